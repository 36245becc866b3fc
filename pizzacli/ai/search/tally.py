"""The results of the root's moves, kept in pairs.

Moves are compared on the same deals and dice. Luck then mostly cancels in the difference between two
moves, which is known far better than either move's own chance.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_SUMS: Final = 3  # for each pair: how many results, their sum, the sum of their squares


@final
class Tally:
    """Pair (a, b) sums result(a) - result(b) over the deals that both played. Pair (a, a) sums result(a)."""

    def __init__(self, moves: i64) -> None:
        self.moves = moves
        self.sums = vec[float]([0.0] * (moves * moves * _SUMS))
        self.scores = vec[float]([0.0] * moves)
        self.scored = vec[i64]([0] * moves)  # the playouts whose score is in `scores`
        self.sims = vec[i64]([0] * moves)  # spent on each move

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.moves, list(self.sums), list(self.scores), list(self.scored), list(self.sims))

    def add(self, a: i64, b: i64, amount: float) -> None:
        place = self._place(a, b)
        self.sums[place] += 1.0
        self.sums[place + 1] += amount if a >= b else -amount
        self.sums[place + 2] += amount * amount

    def absorb(self, other: Tally) -> None:
        for place in range(len(self.sums)):
            self.sums[place] += other.sums[place]
        for move in range(self.moves):
            self.scores[move] += other.scores[move]
            self.scored[move] += other.scored[move]
            self.sims[move] += other.sims[move]

    def count(self, a: i64, b: i64) -> float:
        return self.sums[self._place(a, b)]

    def mean(self, a: i64, b: i64) -> float:
        count = self.count(a, b)
        mean = self.sums[self._place(a, b) + 1] / count if count else 0.0
        return mean if a >= b else -mean

    def variance(self, a: i64, b: i64, surprise: float) -> float:
        """Of one result. `surprise` stands for one extreme result not met yet, so that few never seem sure."""
        count = max(1.0, self.count(a, b))
        mean = self.mean(a, b)
        return max(0.0, self.sums[self._place(a, b) + 2] / count - mean * mean) + surprise * surprise / count

    def error(self, a: i64, b: i64, surprise: float) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.variance(a, b, surprise) / max(1.0, self.count(a, b)))

    def _place(self, a: i64, b: i64) -> i64:
        return (a * self.moves + b if a >= b else b * self.moves + a) * _SUMS


def _unpickle(moves: int, sums: list[float], scores: list[float], scored: list[int], sims: list[int]) -> Tally:
    tally = Tally(moves)
    tally.sums = vec[float](sums)
    tally.scores = vec[float](scores)
    tally.scored = vec[i64](scored)
    tally.sims = vec[i64](sims)
    return tally
