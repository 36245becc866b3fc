"""Two widgets of the analysis board: the list of ranked moves, and the chart of a seat's chance of winning."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from pizzacli.app.review.background_analysis import MoveRow
from pizzacli.cli.tui.sprites import clipped
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, CRUST, FLOUR, SHADE, STONE, TOMATO

_WIDE = 40
_CLOSE, _FAR = 0.02, 0.05  # A move's colour changes where its chance is this far behind the best.


def _shortened(move: str, room: int) -> str:
    """Fits a move's text into `room` columns, by removing spaces from its lists of cards before cutting it off."""
    return move if len(move) <= room else clipped(re.sub(", | and ", ",", move).replace(" (slot ", "("), room)


class RankingPanel(Widget):
    """Lists the moves with their chances of winning. The selection follows its move when the order changes."""

    @dataclass
    class Chosen(Message):
        is_again: bool  # Whether the row that was already selected was clicked.

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[MoveRow] = ()
        self.selected_move: int | None = None  # The selected move. If it is not listed, the first row is selected.
        self._signs: Mapping[int | None, str] = {}

    def show(self, entries: Sequence[MoveRow], signs: Mapping[int | None, str]) -> None:
        """Replaces the list. `signs` maps some moves to a mark, such as "?", that is shown after them."""
        self.entries, self._signs = entries, signs
        self.refresh()

    @property
    def chosen(self) -> MoveRow | None:
        return self.entries[self._row] if self.entries else None

    @property
    def has_margins(self) -> bool:
        """Whether the panel is wide enough to show each move's margin of error."""
        return self.size.width >= _WIDE

    @property
    def _row(self) -> int:
        return next((row for row, entry in enumerate(self.entries) if entry.move == self.selected_move), 0)

    @property
    def _top(self) -> int:
        return max(0, self._row + 1 - self.size.height)

    def shift(self, rows: int) -> None:
        if self.entries:
            self.selected_move = self.entries[min(max(self._row + rows, 0), len(self.entries) - 1)].move
            self.post_message(self.Chosen(False))

    def on_mouse_scroll_down(self) -> None:
        self.shift(1)

    def on_mouse_scroll_up(self) -> None:
        self.shift(-1)

    def on_click(self, event: events.Click) -> None:
        row = self._top + event.y
        if row == self._row:
            self.post_message(self.Chosen(True))
        elif row < len(self.entries):
            self.shift(row - self._row)

    def render(self) -> Text:
        best = max((entry.win or 0.0 for entry in self.entries), default=0.0)
        shown = self.entries[self._top : self._top + self.size.height]
        return Text("\n", no_wrap=True).join(self._line(entry, best) for entry in shown)

    def _line(self, entry: MoveRow, best: float) -> Text:
        is_chosen, sign = entry is self.chosen, self._signs.get(entry.move, "")
        margin = f"{entry.margin_text:>6}" if self.has_margins else ""
        behind, room = best - (entry.win or 0.0), self.size.width - 8 - len(margin)
        move = _shortened(entry.text, room - len(sign) - bool(sign))
        return Text.assemble(
            ("▶ " if is_chosen else "  ", CHEESE),
            (move, f"bold {FLOUR}" if is_chosen else FLOUR),
            (set_cell_size(f" {sign}", max(0, room - Text(move).cell_len)), TOMATO if "?" in sign else CHEESE),
            (f"{entry.win_text:>6}", BASIL if behind < _CLOSE else CHEESE if behind < _FAR else TOMATO),
            (margin, ASH),
            style=f"on {STONE}" if is_chosen else "",
        )


_BARS = " ▁▂▃▄▅▆▇█"
_AXIS = 5  # The width of the axis labels.


class WinChart(Widget):
    """Draws the chance of winning along a line as bars. The last row marks mistakes and the current position."""

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self.show([None], (), 0, 1)

    def show(self, wins: Sequence[float | None], mistakes: Collection[int], here: int, played: int) -> None:
        """Replaces the data. Positions are indexes into the line, whose first `played` are from the real game."""
        self._wins, self._mistakes, self._here, self._played = wins, mistakes, here, played
        self.refresh()

    def _indexes(self, column: int) -> range:
        """Returns the indexes of the positions that a column of the chart stands for."""
        count, columns = len(self._wins), max(1, self.size.width - _AXIS)
        first = column * count // columns
        return range(first, max(first + 1, (column + 1) * count // columns))

    def on_click(self, event: events.Click) -> None:
        indexes = self._indexes(max(0, event.x - _AXIS))
        self.post_message(self.Clicked(next((index for index in indexes if index in self._mistakes), indexes[0])))

    def render(self) -> Text:
        rows = self.size.height - 1
        scale = {rows // 2: "50%"} if rows % 2 and rows > 2 else {}
        lines = [Text(f"{ {**scale, 0: '100%', rows - 1: '0%'}.get(row, ''):>4} ", ASH) for row in range(rows)]
        foot, before = Text(" " * _AXIS), range(0)
        for column in range(self.size.width - _AXIS):
            indexes = self._indexes(column)
            is_marked = any(index in self._mistakes for index in indexes)
            is_here = self._here in indexes
            win = self._wins[self._here if is_here else indexes[-1]]
            colour = CHEESE if is_here else TOMATO if is_marked else CRUST if indexes[0] < self._played else BASIL
            eighths = 0 if win is None else max(1, round(win * rows * 8))
            for row, line in enumerate(lines):
                bar = _BARS[min(8, max(0, eighths - (rows - 1 - row) * 8))]
                line.append(*(("·", SHADE) if bar == " " and row in scale else (bar, colour)))
            foot.append(" " if indexes == before else "▲" if is_here else "?" if is_marked else " ", colour)
            before = indexes
        return Text("\n", no_wrap=True, overflow="crop").join([*lines, foot])
