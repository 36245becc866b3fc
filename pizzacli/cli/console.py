"""The plain, line-by-line UI for pipes, dumb terminals and screen readers, and the choice between the two UIs."""

import codecs
import os
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from pizzacli import limits
from pizzacli.app.session.ui import UI, LogEntry, Question, Tone
from pizzacli.cli import output
from pizzacli.cli.output import with_progress
from pizzacli.io.files import disk
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

T = TypeVar("T")
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # This clears the screen and the scrollback.


class PlainUI(UI):
    def __init__(self) -> None:
        self.is_terminal = sys.stdout.isatty() and sys.stdin is not None and not sys.stdin.closed and sys.stdin.isatty()
        self.has_cursor = self.is_terminal and os.environ.get("TERM") != "dumb"
        self._lines = disk.input_lines()

    def read(self, question: Question) -> str:
        """Reads a line. The clock cannot interrupt typing, so a late answer raises TimeoutError once it is entered."""
        if not question.prompt:
            return ""
        output.show(question.prompt, newline=False)
        started, data = time.monotonic(), next(self._lines, "")
        line = data.strip()
        if not (data and self.is_terminal):
            output.show(safe(layout.clip(line, limits.MOVE_LENGTH)))
        if not data:
            raise EOFError
        if clock := question.clock:
            clock.used += time.monotonic() - started
            if clock.used >= clock.limit:
                raise TimeoutError
        return line

    def say(self, text: str, tone: Tone = "plain") -> None:
        output.show(layout.wrap(text))

    def warn(self, text: str) -> None:
        output.warn(f"Warning: {text}")

    def log(self, entry: LogEntry) -> None:
        for sentence in entry.sentences:
            output.show(layout.wrap(sentence, "  "))

    def write(self, text: str) -> None:
        output.show(text)

    def show_page(self, title: str, text: str) -> None:
        output.page(text)

    def hide_secrets(self) -> None:
        if self.has_cursor:
            click.echo(_CLEAR, nl=False)

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        return output.until_ctrl_c(with_progress(items, length, label), "decisions")

    def print_on_exit(self, text: str, path: Path | None = None) -> None:
        output.show(text if path is None else f"{text} {safe(output.as_argument(str(path)))}")


plain = click.option("--plain", is_flag=True, help="Reads and writes lines instead of using the full screen.")


def open_ui(is_plain: bool) -> UI:
    """Returns the full-screen UI if it is wanted and possible, or else the plain one, without importing Textual."""
    if is_plain or not supports_full_screen():
        return PlainUI()
    from pizzacli.cli.tui.ui import FullScreenUI

    return FullScreenUI(PlainUI())


def supports_full_screen() -> bool:
    """Returns whether the terminal can show the full-screen UI, which Textual draws on standard error in UTF-8."""
    return PlainUI().has_cursor and sys.stderr.isatty() and codecs.lookup(sys.stderr.encoding).name == "utf-8"
