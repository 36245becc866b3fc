"""Decides which mistake puzzles are due, by spaced repetition with fixed intervals (the Leitner system)."""

import datetime
import itertools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pydantic import NonNegativeInt, StrictBool

from pizzacli.io.files.store import Store

# The days until a puzzle comes back, by how often in a row it was solved unaided. The last interval repeats.
INTERVALS = (0, 1, 3, 7, 21, 60)


def today() -> datetime.date:
    return datetime.date.today()


@dataclass(frozen=True)
class Progress:
    """What has happened to one puzzle so far."""

    attempts: NonNegativeInt
    streak: NonNegativeInt  # How many of the latest attempts in a row solved it unaided.
    date: datetime.date  # The day of the latest attempt.

    @property
    def days_to_wait(self) -> int:
        """The days until the puzzle is due. The number is negative if it is overdue."""
        return INTERVALS[min(self.streak, len(INTERVALS) - 1)] - max(0, (today() - self.date).days)


_Stored = dict[str, Progress | StrictBool]  # By key, with the latest attempt last.


def _dated(stored: _Stored) -> dict[str, Progress]:
    """Converts the entries of earlier versions, which say only whether a puzzle was solved, to attempts of today."""
    return {key: Progress(1, int(each), today()) if isinstance(each, bool) else each for key, each in stored.items()}


class Schedule:
    """The progress in all mistake puzzles, each of which is known by its key."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._store = Store("puzzles/mistakes.json", _Stored, "the progress in mistakes", warn)
        stored = self._store.load()
        self.progress = _dated(stored)
        if self.progress != stored:  # The first interval of an undated entry must start once, and not on every day.
            self._store.update(lambda current: {**_dated(current)})

    def due(self, keys: Sequence[str]) -> list[str]:
        """Returns those of the keys that are due, with repeats and new puzzles in turn so that neither can block.

        New puzzles keep their order, and repeats go by how long they are overdue. The list starts with a new puzzle if
        the latest attempt was a repeat, so the turns carry over from one session to the next.
        """
        tried = self._tried(set(keys))
        repeats = sorted(
            (key for key in tried if tried[key].days_to_wait <= 0), key=lambda key: tried[key].days_to_wait
        )
        new = [key for key in keys if key not in tried]
        was_repeat = bool(tried) and next(reversed(tried.values())).attempts > 1
        pairs = itertools.zip_longest(new, repeats) if was_repeat else itertools.zip_longest(repeats, new)
        return [key for pair in pairs for key in pair if key is not None]

    def days_until_next(self, keys: Collection[str]) -> int:
        """Returns the days until the first of these puzzles comes back."""
        return min((each.days_to_wait for each in self._tried(keys).values()), default=0)

    def _tried(self, keys: Collection[str]) -> dict[str, Progress]:
        return {key: each for key, each in self.progress.items() if key in keys}

    def record(self, key: str, is_solved: bool) -> None:
        """Stores an attempt. `is_solved` says whether it succeeded without help or error."""

        def with_attempt(stored: _Stored) -> _Stored:
            others = _dated(stored)
            before = others.pop(key, Progress(0, 0, today()))
            return {**others, key: Progress(before.attempts + 1, before.streak + 1 if is_solved else 0, today())}

        self._store.update(with_attempt)
