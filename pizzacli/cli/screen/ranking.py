"""The list of ranked moves on the analysis board."""

import re
from collections.abc import Mapping, Sequence

from rich.cells import set_cell_size
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from pizzacli.app.pondering import Entry
from pizzacli.cli.screen.sprites import clipped
from pizzacli.cli.screen.theme import ASH, BASIL, CHEESE, FLOUR, STONE, TOMATO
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
