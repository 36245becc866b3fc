"""Notes what happens in a rollout, so that advice can say how a move wins."""

from __future__ import annotations

from typing import NamedTuple

from mypy_extensions import i64, mypyc_attr

from pizzacli.games.state import State


class Outcome(NamedTuple):
    """Something that may happen after a move."""

    name: str
    seat: int  # that it happens to


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """It is built for one view, and then follows many rollouts from there. This one notes nothing."""

    def __init__(self) -> None:
        self.outcomes: list[Outcome] = []  # the nearest first, and at most 62
        self.end: i64 = 0  # what the clock shows once all of them are decided; no rollout stops earlier
        self.happened: i64 = 0  # a set of places in `outcomes`

    def start(self) -> None:
        """Before a rollout."""
        self.happened = 0

    def play(self, state: State, move: i64) -> None:
        """Makes each move of the rollout, the root's and those of chance included, and notes what it brings about."""
        state.apply(move)
