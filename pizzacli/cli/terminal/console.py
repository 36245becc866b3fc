"""Reads lines: in a terminal with completion and history, and otherwise plainly from standard input."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

import click

from pizzacli import limits
from pizzacli.cli.terminal import output
from pizzacli.errors import InputError
from pizzacli.io.files import disk
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

T = TypeVar("T")
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it


class Console:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self.is_rich = self.is_terminal and os.environ.get("TERM") != "dumb"
        self._lines = disk.input_lines()
        self._sessions: dict[int, PromptSession[str]] = {}

    def read(
        self, prompt: str, words: Callable[[], Iterable[str]] = list, owner: int = 0, seconds: float | None = None
    ) -> str:
        """Raises EOFError at the end of input, and TimeoutError after `seconds`. Each owner has its own history."""
        if self.is_rich:
            return self._read_richly(prompt, words, owner, seconds).strip()
        output.show(prompt, newline=False)
        data = next(self._lines, "")
        line = data.strip()
        if not (data and self.is_terminal):
            output.show(safe(layout.clip(line, limits.MOVE_LENGTH)))
        if not data:
            raise EOFError
        return line

    def _read_richly(self, prompt: str, words: Callable[[], Iterable[str]], owner: int, seconds: float | None) -> str:
        import asyncio

        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.output import create_output
        from prompt_toolkit.shortcuts import CompleteStyle

        if owner not in self._sessions:
            screen = create_output()
            screen.enable_cpr = False  # type: ignore[attr-defined]  # some terminals never answer, which delays each prompt
            self._sessions[owner] = PromptSession(output=screen, complete_while_typing=False)
        session = self._sessions[owner]

        async def time_out(delay: float) -> None:
            await asyncio.sleep(delay)
            if not session.app.is_done:
                session.app.exit(exception=TimeoutError())

        def start() -> None:
            if seconds is not None:
                session.app.create_background_task(time_out(seconds))

        completer = WordCompleter(lambda: list(words()), ignore_case=True, sentence=True)
        return session.prompt(prompt, completer=completer, complete_style=CompleteStyle.READLINE_LIKE, pre_run=start)

    def ask(self, question: str, read: Callable[[str], T]) -> T:
        """Asks until `read` accepts the answer."""
        while True:
            output.show(layout.wrap(question))
            answer = self.read("> ")
            if answer.lower() == "quit":
                raise EOFError
            try:
                return read(answer)
            except InputError as error:
                complain(error)

    def clear(self) -> None:
        if self.is_rich:
            click.echo(_CLEAR, nl=False)


def complain(error: InputError) -> None:
    output.show(layout.wrap(grammar.sentence(safe(error.message))))
