"""Lets a command that works through many items answer with what it has after Ctrl-C."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

from pizzacli.cli import output

T = TypeVar("T")

INTERRUPTED = 130  # the exit status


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
            output.warn(f"Stopped early: these are the {noun} so far." if has_any else "Stopped early.")

    def marked(self, answer: dict[str, Any]) -> dict[str, Any]:
        """Adds `"stopped": true` to an answer that is incomplete."""
        return {**answer, "stopped": True} if self.has_happened else answer

    def exit_if_happened(self) -> None:
        if self.has_happened:
            raise click.exceptions.Exit(INTERRUPTED)
