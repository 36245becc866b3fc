"""The only way to the terminal: results to standard output, everything else to standard error."""

import os
import sys
from typing import Any

import click

from pizzacli.games import bits
from pizzacli.io import jsontext, text

BAD_INPUT = 2  # the exit status
ENGINE = "interpreted" if bits.__file__.endswith(".py") else "compiled"
_PLAIN_SIGNS = {"±": "+-", **dict(zip("▁▂▃▄▅▆▇█", "_.-:=+*#", strict=True))}


def show(message: str = "", *, err: bool = False, newline: bool = True) -> None:
    """Prints text, without colour in a pipe or under NO_COLOR, and in whatever characters the terminal has."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    for sign, plain in _PLAIN_SIGNS.items():
        if not sign.encode(encoding, "ignore"):
            message = message.replace(" " * (len(plain) - 1) + sign, plain).replace(sign, plain)
    message = message.encode(encoding, "backslashreplace").decode(encoding)
    colourless = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(message, err=err, nl=newline, color=False if colourless else None)


def show_json(value: Any) -> None:
    click.echo(jsontext.dump(value))


def warn(message: str) -> None:
    show(text.safe(message), err=True)


def note_slow_engine() -> None:
    """For commands that search."""
    if ENGINE == "interpreted":
        warn("Note: the engine is interpreted, and slow. Reinstall with a C compiler to compile it.")


def answer(yes: bool, data: dict[str, Any], words: str, as_json: bool) -> None:
    """Prints an answer that may be "no", which is exit status 1."""
    if as_json:
        show_json(data)
    else:
        show(words)
    if not yes:
        raise click.exceptions.Exit(1)
