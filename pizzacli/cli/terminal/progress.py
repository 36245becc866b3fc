"""A progress bar on standard error, in a terminal only."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

T = TypeVar("T")


def with_progress(items: Iterable[T], length: int, label: str, streams: bool = False) -> Iterator[T]:
    """If results are printed as they come (`streams`) to the same terminal, they are the progress."""
    hidden = not sys.stderr.isatty() or (streams and sys.stdout.isatty())
    with click.progressbar(items, length, label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield from bar
