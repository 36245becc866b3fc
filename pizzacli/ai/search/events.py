"""Outcomes that come in steps, such as "makes a pizza" and "makes 2 or more".

Notes what happens in a rollout, so that advice can say how a move wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli.core.state import State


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


@final
class Ladder:
    """Adds an outcome for each seat and each of its steps: `name` for a step of 1, and else like `name_2`."""

    def __init__(self, outcomes: list[Outcome], name: str, steps: Sequence[Sequence[int]]) -> None:
        self._starts = vec[i64]([0] * (len(steps) + 1))  # each seat's first place in `_steps`, and the end
        self._steps = vec[i64]([step for own in steps for step in own])
        self._first: i64 = len(outcomes)
        for seat, own in enumerate(steps):
            outcomes += [Outcome(name if step == 1 else f"{name}_{step}", seat) for step in own]
            self._starts[seat + 1] = len(outcomes) - self._first

    def reached(self, seat: i64, amount: i64) -> i64:
        """The set of the seat's outcomes that take no more than this."""
        found: i64 = 0
        for place in range(self._starts[seat], self._starts[seat + 1]):
            if self._steps[place] <= amount:
                found |= 1 << (self._first + place)
        return found


def steps(view: State, seat: int, own: Sequence[int] = (1,), others: Sequence[int] = ()) -> list[Sequence[int]]:
    """Some steps for one seat, and some for each of the rest."""
    return [own if other == seat else others for other in range(int(view.players))]
