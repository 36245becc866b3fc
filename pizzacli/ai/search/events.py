"""Tracks events in rollouts, such as "makes a pizza", so that advice can say why one move beats another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli.core.state import State


class Event(NamedTuple):
    """Something that may happen to a seat after a root move."""

    name: str
    seat: int


@mypyc_attr(allow_interpreted_subclasses=True)
class EventTracker:
    """Records which events happen in each rollout from one view. This base class tracks none."""

    def __init__(self) -> None:
        self.events: list[Event] = []  # at most 62, the earliest first
        self.end: i64 = 0  # the clock value by which all events are decided; no rollout stops earlier
        self.happened: i64 = 0  # a bit set of indexes into `events`

    def start(self) -> None:
        """Resets the tracker for a new rollout."""
        self.happened = 0

    def play(self, state: State, move: i64) -> None:
        """Applies a move and records its events. Every move of a rollout, chance included, goes through here."""
        state.apply(move)


@final
class ThresholdEvents:
    """A family of events of the form "the seat reaches at least n", such as "makes 2 or more pizzas".

    It appends one event to `events` for each seat and threshold, named `name` for 1, `name_2` for 2, and so on.
    """

    def __init__(self, events: list[Event], name: str, thresholds: Sequence[Sequence[int]]) -> None:
        self._starts = vec[i64]([0] * (len(thresholds) + 1))  # seat s has the indexes from [s] up to [s + 1]
        self._thresholds = vec[i64]([n for own in thresholds for n in own])
        self._first: i64 = len(events)
        for seat, own in enumerate(thresholds):
            events += [Event(name if n == 1 else f"{name}_{n}", seat) for n in own]
            self._starts[seat + 1] = len(events) - self._first

    def reached(self, seat: i64, amount: i64) -> i64:
        """Returns the bit set of the seat's events whose threshold is at most `amount`."""
        found: i64 = 0
        for index in range(self._starts[seat], self._starts[seat + 1]):
            if self._thresholds[index] <= amount:
                found |= 1 << (self._first + index)
        return found


def seat_thresholds(
    view: State, seat: int, own: Sequence[int] = (1,), others: Sequence[int] = ()
) -> list[Sequence[int]]:
    """Returns, by seat, the counts at which a `ThresholdEvents` event fires: `own` for `seat`, and else `others`."""
    return [own if other == seat else others for other in range(int(view.players))]
