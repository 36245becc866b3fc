"""The chart of a seat's chance of winning through a game.

The list of ranked moves on the analysis board.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from pizzacli.app.review.ponder import Entry
from pizzacli.cli.tui.sprites import SHADE, clipped
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, CRUST, FLOUR, STONE, TOMATO
from pizzacli.io.text import layout

_WIDE = 40
_CLOSE, _FAR = 0.02, 0.05  # behind the best, for a move's colour


def _shortened(move: str, room: int) -> str:
    """Lists of cards are drawn together before anything is cut off."""
    return move if len(move) <= room else clipped(re.sub(", | and ", ",", move).replace(" (slot ", "("), room)


class RankingPanel(Widget):
    """The chosen row follows its move while the order changes."""

    class Chosen(Message):
        def __init__(self, is_again: bool) -> None:
            super().__init__()
            self.is_again = is_again  # a second click on the row

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.wanted: int | None = None  # the move of the chosen row; by default the first
        self._signs: Mapping[int | None, str] = {}

    def show(self, entries: Sequence[Entry], signs: Mapping[int | None, str]) -> None:
        """`signs` go after some of the moves."""
        self.entries, self._signs = entries, signs
        self.refresh()

    @property
    def chosen(self) -> Entry | None:
        return self.entries[self._row] if self.entries else None

    @property
    def has_margins(self) -> bool:
        """Whether there is room for them beside the moves."""
        return self.size.width >= _WIDE

    @property
    def _row(self) -> int:
        return next((row for row, entry in enumerate(self.entries) if entry.move == self.wanted), 0)

    @property
    def _top(self) -> int:
        return max(0, self._row + 1 - self.size.height)

    def shift(self, rows: int) -> None:
        if self.entries:
            self.wanted = self.entries[min(max(self._row + rows, 0), len(self.entries) - 1)].move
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

    def _line(self, entry: Entry, best: float) -> Text:
        is_chosen, sign = entry is self.chosen, self._signs.get(entry.move, "")
        win = "" if entry.win is None else layout.chance(entry.win, entry.margin is None)
        margin = f"{entry.doubt:>6}" * self.has_margins
        behind, room = best - (entry.win or 0.0), self.size.width - 8 - len(margin)
        move = _shortened(entry.text, room - len(sign) - bool(sign))
        return Text.assemble(
            ("▶ " if is_chosen else "  ", CHEESE),
            (move, f"bold {FLOUR}" if is_chosen else FLOUR),
            (set_cell_size(f" {sign}", max(0, room - Text(move).cell_len)), TOMATO if "?" in sign else CHEESE),
            (f"{win:>6}", BASIL if behind < _CLOSE else CHEESE if behind < _FAR else TOMATO),
            (margin, ASH),
            style=f"on {STONE}" if is_chosen else "",
        )


_BARS = " ▁▂▃▄▅▆▇█"
_AXIS = 5  # columns for the scale


class Chart(Widget):
    """A bar for each stretch of the line. Its last row holds the mistakes, and ▲ for the place that is looked at."""

    class Clicked(Message):
        def __init__(self, place: int) -> None:
            super().__init__()
            self.place = place

    def __init__(self) -> None:
        super().__init__()
        self.show([None], (), 0, 1)

    def show(self, wins: Sequence[float | None], mistakes: Collection[int], here: int, played: int) -> None:
        """All by place in the line. Only the first `played` places are the game's own."""
        self._wins, self._mistakes, self._here, self._played = wins, mistakes, here, played
        self.refresh()

    def _places(self, column: int) -> range:
        count, columns = len(self._wins), max(1, self.size.width - _AXIS)
        first = column * count // columns
        return range(first, max(first + 1, (column + 1) * count // columns))

    def on_click(self, event: events.Click) -> None:
        places = self._places(max(0, event.x - _AXIS))
        self.post_message(self.Clicked(next((place for place in places if place in self._mistakes), places[0])))

    def render(self) -> Text:
        rows = self.size.height - 1
        scale = {rows // 2: "50%"} if rows % 2 and rows > 2 else {}
        lines = [Text(f"{ {**scale, 0: '100%', rows - 1: '0%'}.get(row, ''):>4} ", ASH) for row in range(rows)]
        foot, before = Text(" " * _AXIS), range(0)
        for column in range(self.size.width - _AXIS):
            places = self._places(column)
            is_marked = any(place in self._mistakes for place in places)
            is_here = self._here in places
            win = self._wins[self._here if is_here else places[-1]]
            colour = CHEESE if is_here else TOMATO if is_marked else CRUST if places[0] < self._played else BASIL
            eighths = 0 if win is None else max(1, round(win * rows * 8))
            for row, line in enumerate(lines):
                bar = _BARS[min(8, max(0, eighths - (rows - 1 - row) * 8))]
                line.append(*(("·", SHADE) if bar == " " and row in scale else (bar, colour)))
            foot.append(" " if places == before else "▲" if is_here else "?" if is_marked else " ", colour)
            before = places
        return Text("\n", no_wrap=True, overflow="crop").join([*lines, foot])
