"""Writes to the terminal: results to standard output, and warnings and progress to standard error."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from pizzacli import interrupts
from pizzacli.ai import budget
from pizzacli.io.files import jsontext
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

T = TypeVar("T")

BAD_INPUT, INTERRUPTED = 2, 130  # Exit statuses.
ENGINE = "compiled" if budget.IS_COMPILED else "interpreted"
_NEEDED = "Python's headers (on Debian: apt install python3-dev)" if sys.platform == "linux" else "a C compiler"
_SLOW_ENGINE = (
    f"Note: pizzacli could not be compiled, so it thinks about {budget.SLOWER} times more slowly. "
    f"Install {_NEEDED}, then uninstall pizzacli and install it again (with uv, add --no-cache)."
)
_PLAIN_SIGNS = {"±": "+-", **dict(zip("▁▂▃▄▅▆▇█", "_.-:=+*#", strict=True))}


def show(message: str = "", *, err: bool = False, newline: bool = True) -> None:
    """Prints text, without colour in a pipe or under NO_COLOR."""
    click.echo(
        _encodable(message, sys.stderr if err else sys.stdout),
        err=err,
        nl=newline,
        color=False if layout.is_colourless() else None,
    )


def _encodable(message: str, stream: object) -> str:
    """Replaces the characters that the stream's encoding lacks."""
    encoding = getattr(stream, "encoding", None) or "ascii"
    for sign, plain in _PLAIN_SIGNS.items():
        if not sign.encode(encoding, "ignore"):
            message = message.replace(" " * (len(plain) - 1) + sign, plain).replace(sign, plain)
    return message.encode(encoding, "backslashreplace").decode(encoding)


def show_json(value: Any) -> None:
    click.echo(jsontext.dump(value))


def warn(message: str) -> None:
    show(safe(message), err=True)


def note_slow_engine() -> None:
    """Warns if the engine is not compiled. Commands that search call this."""
    if not budget.IS_COMPILED:
        show(layout.wrap(_SLOW_ENGINE), err=True)


def answer(yes: bool, data: dict[str, Any], words: str, form: str) -> None:
    """Prints an answer that may be "no", which is exit status 1."""
    if form == "json":
        show_json(data)
    else:
        show(words)
    if not yes:
        raise click.exceptions.Exit(1)


def show_utf8(line: str) -> None:
    """Prints a line for programs to read. Unless it goes to a terminal, it is UTF-8 on every system."""
    if sys.stdout.isatty():
        show(line)
    else:
        click.echo(line.encode(errors="backslashreplace"))


def warn_of(warnings: Iterable[str]) -> None:
    for warning in warnings:
        show(layout.wrap(f"Warning: {warning}"), err=True)


def as_argument(word: str) -> str:
    """Quotes a word for this system's shell. On Windows, double quotes serve both cmd and PowerShell."""
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


@contextmanager
def stoppable() -> Iterator[None]:
    """Makes Ctrl-C end the search in the block, rather than the program."""
    with interrupts.catching_ctrl_c():
        yield
        if interrupts.is_due():
            warn("Stopped early: this is what was found so far.")


def until_ctrl_c(items: Iterable[T], noun: str) -> Iterator[T]:
    """Yields the items that come before Ctrl-C. If there are none, Ctrl-C ends the program as usual."""
    count = 0
    try:
        for item in items:
            yield item
            count += 1
    except KeyboardInterrupt:
        if not count:
            raise
        warn(f"Stopped early: these are the {noun} so far.")


class Interruption:
    """Remembers whether Ctrl-C cut the work short, so that the answer and the exit status can say so."""

    def __init__(self) -> None:
        self.has_happened = False

    def until_ctrl_c(self, items: Iterable[T], noun: str) -> Iterator[T]:
        """Yields the items that come before Ctrl-C."""
        has_any = False
        try:
            for item in items:
                yield item
                has_any = True
        except KeyboardInterrupt:
            self.has_happened = True
            warn(f"Stopped early: these are the {noun} so far." if has_any else "Stopped early.")

    def marked(self, answer: dict[str, Any]) -> dict[str, Any]:
        """Adds `"stopped": true` to an answer that is incomplete."""
        return {**answer, "stopped": True} if self.has_happened else answer

    def exit_if_happened(self) -> None:
        if self.has_happened:
            raise click.exceptions.Exit(INTERRUPTED)


def rows() -> int:
    return shutil.get_terminal_size().lines


def page(message: str) -> None:
    """Prints text, through the pager if it is too long. Windows needs PAGER set, since its `more` garbles Unicode."""
    has_pager = os.name != "nt" or "PAGER" in os.environ
    if has_pager and sys.stdout.isatty() and message.count("\n") >= rows():
        click.echo_via_pager(_encodable(message, sys.stdout), color=False if layout.is_colourless() else None)
    else:
        show(message)


def with_progress(items: Iterable[T], length: int, label: str, streams: bool = False) -> Iterator[T]:
    """Yields the items under a progress bar, which is shown only in a terminal.

    `streams` says that results are printed as they come. The bar then makes way for each, and stays below them.
    """
    hidden = not sys.stderr.isatty()
    with click.progressbar(items, length, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        for item in bar:
            if streams and not hidden:
                click.echo("\r" + " " * (shutil.get_terminal_size().columns - 1) + "\r", err=True, nl=False)
            yield item
