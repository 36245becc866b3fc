"""The line on which moves are typed. It keeps the focus, and shares the keyboard with a table."""

import re
from typing import Any

from textual import events
from textual.widgets import Input

from pizzacli.cli.tui.table import DIRECTIONS, TableView
from pizzacli.io.scene import Edit

_LAST_PART = re.compile(r" *(\[\d+\]|\d+|[a-z_]+|.) *$")


class Prompt(Input):
    def __init__(self, table: TableView, **settings: Any) -> None:
        super().__init__(**{"select_on_focus": False, **settings})
        self.table = table
        table.write = self._write

    def _write(self, edit: str | Edit) -> None:
        if edit is Edit.SEND:
            if self.value.strip():
                self.post_message(TableView.Moved(self.value))
        elif edit is Edit.ERASE:
            self.value = _LAST_PART.sub("", self.value, count=1)
        else:
            # Two cards in a row must not run together into one number.
            self.value += " " * (self.value[-1:].isdigit() and edit[0].isdigit()) + edit
        self.cursor_position = len(self.value)

    def on_input_changed(self) -> None:
        self.table.show_written(self.value)

    def on_key(self, event: events.Key) -> None:
        if self.offer(event.key):
            event.stop()
            event.prevent_default()
        elif event.is_printable:
            self.table.hide_cursor()

    def offer(self, key: str) -> bool:
        """Whether the table takes the key. Left, right, space and Enter belong to a move that is being typed."""
        table = self.table
        is_typing = bool(self.value) and table.cursor is None
        if key in ("up", "down") or (key in DIRECTIONS and not is_typing):
            table.step(key)
            return True
        if key in ("pageup", "pagedown"):
            table.scroll_relative(y=table.size.height * (1 if key == "pagedown" else -1), animate=False)
            return True
        if key in ("enter", "space") and not is_typing:
            return table.enter()
        return key == "escape" and table.cancel()
