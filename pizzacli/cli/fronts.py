"""Chooses between the full screen and plain lines."""

import codecs
import sys

import click

from pizzacli.app.sitting.front import Front
from pizzacli.cli.terminal.console import Console

plain = click.option("--plain", is_flag=True, help="Reads and writes lines instead of using the full screen.")


def open_front(is_plain: bool) -> Front:
    """Textual is loaded only if it is used."""
    if is_plain or not has_screen():
        return Console()
    from pizzacli.cli.screen.front import ScreenFront

    return ScreenFront(Console())


def has_screen() -> bool:
    """Textual draws on standard error, and in Unicode."""
    return Console().has_cursor and sys.stderr.isatty() and codecs.lookup(sys.stderr.encoding).name == "utf-8"
