"""A progress bar on standard error, in a terminal only.

The only way to the terminal: results to standard output, everything else to standard error.
"""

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

BAD_INPUT = 2  # the exit status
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
        _fitted(message, sys.stderr if err else sys.stdout),
        err=err,
        nl=newline,
        color=False if layout.is_colourless() else None,
    )


def _fitted(message: str, stream: object) -> str:
    """In whatever characters the terminal has."""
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
    """For commands that search."""
    if not budget.IS_COMPILED:
        show(layout.wrap(_SLOW_ENGINE), err=True)


def answer(yes: bool, data: dict[str, Any], words: str, as_json: bool) -> None:
    """Prints an answer that may be "no", which is exit status 1."""
    if as_json:
        show_json(data)
    else:
        show(words)
    if not yes:
        raise click.exceptions.Exit(1)


def show_utf8(line: str) -> None:
    """For files that programs read: the same bytes on every system, whatever its code page."""
    if sys.stdout.isatty():
        show(line)
    else:
        click.echo(line.encode(errors="backslashreplace"))


def warn_of(warnings: Iterable[str]) -> None:
    for warning in warnings:
        show(layout.wrap(f"Warning: {warning}"), err=True)


def as_argument(word: str) -> str:
    """Quoted for this system's shell. On Windows, double quotes serve both cmd and PowerShell."""
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)


@contextmanager
def stoppable() -> Iterator[None]:
    """Inside, Ctrl-C ends the work rather than the program."""
    with interrupts.catching_ctrl_c():
        yield
        if interrupts.is_due():
            warn("Stopped early: this is what was found so far.")


def until_ctrl_c(items: Iterable[T], noun: str) -> Iterator[T]:
    """The items that come before Ctrl-C. If there are none, it ends the program as usual."""
    count = 0
    try:
        for item in items:
            yield item
            count += 1
    except KeyboardInterrupt:
        if not count:
            raise
        warn(f"Stopped early: these are the {noun} so far.")


def rows() -> int:
    return shutil.get_terminal_size().lines


def page(message: str) -> None:
    """Through the pager, if it is too long for the terminal. Windows' own, `more`, garbles all but its code page."""
    has_pager = os.name != "nt" or "PAGER" in os.environ
    if has_pager and sys.stdout.isatty() and message.count("\n") >= rows():
        click.echo_via_pager(_fitted(message, sys.stdout), color=False if layout.is_colourless() else None)
    else:
        show(message)


def with_progress(items: Iterable[T], length: int, label: str, streams: bool = False) -> Iterator[T]:
    """If results are printed as they come (`streams`) to the same terminal, they are the progress."""
    hidden = not sys.stderr.isatty() or (streams and sys.stdout.isatty())
    with click.progressbar(items, length, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar
