"""A few answers to choose from, in a row or as a menu, by the mouse, the arrows or a letter."""

import time
from collections.abc import Callable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Static

from pizzacli.app.sitting.front import Option
from pizzacli.cli.screen.theme import CHEESE, FLOUR, OVEN

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_IDLE = "#4a3d33"
DEAF_SECONDS = 0.8


class Options(Static, can_focus=True):
    DEFAULT_CSS = "Options { width: auto; height: auto; }"

    class Chosen(Message):
        def __init__(self, answer: str) -> None:
            super().__init__()
            self.answer = answer

    def __init__(self, is_menu: bool = False, tell: Callable[[str], None] = lambda about: None) -> None:
        """`tell` is given what the option at the cursor is about."""
        super().__init__()
        self.is_menu, self._tell = is_menu, tell
        self.options: Sequence[Option] = ()
        self.cursor: int | None = None
        self._deaf_until = 0.0

    def offer(self, options: Sequence[Option], default: int | None, is_sudden: bool = False) -> None:
        """If they come suddenly, an Enter that was meant to skip ahead chooses nothing."""
        self._deaf_until = time.monotonic() + DEAF_SECONDS * is_sudden
        if options or self.display:
            self.options, self.cursor, self.display = options, default, bool(options)
            self._paint()

    def _paint(self) -> None:
        width, parts = max((cell_len(option.label) for option in self.options), default=0), []
        for index, (label, _, _) in enumerate(self.options):
            is_at = index == self.cursor
            colours = f"bold {OVEN} on {CHEESE}" if is_at else FLOUR if self.is_menu else f"{FLOUR} on {_IDLE}"
            part = Text()
            part.append("▶" if is_at else " ", colours)
            part.append(f" {set_cell_size(label, width)}  " if self.is_menu else f"{label} ", colours)
            part.stylize(Style(meta={"option": index}))
            parts.append(part)
        self.update(Text("\n" if self.is_menu else "  ").join(parts))
        self._tell("" if self.cursor is None or not self.options else self.options[self.cursor].about)

    def _choose(self, index: int | None) -> None:
        if index is not None and index < len(self.options):
            self.post_message(self.Chosen(self.options[index].answer))

    def on_click(self, event: events.Click) -> None:
        self._choose(event.style.meta.get("option"))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := event.style.meta.get("option")) not in (None, self.cursor):
            self.cursor = index
            self._paint()

    def on_key(self, event: events.Key) -> None:
        answers, letter = [option.answer for option in self.options], (event.character or "\0").lower()
        if event.key in _STEPS and answers:
            step = _STEPS[event.key]
            self.cursor = (min(step, 0) if self.cursor is None else self.cursor + step) % len(answers)
            self._deaf_until = 0.0
            self._paint()
        elif event.key in ("enter", "space") and time.monotonic() < self._deaf_until:
            self._deaf_until = time.monotonic() + DEAF_SECONDS
        elif event.key in ("enter", "space"):
            self._choose(self.cursor)
        elif letter in answers:
            self._choose(answers.index(letter))
        else:
            return
        event.stop()
        event.prevent_default()
