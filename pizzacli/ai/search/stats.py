"""What the evaluator expects of the root's moves, weighed against what the playouts have found.

A short search is noisier than the evaluator is wrong, and alone it would overrule good moves by luck. So the gap
between two moves has a normal prior, which fades as the playouts grow.

The results of the root's moves, kept in pairs.

Moves are compared on the same deals and dice. Luck then mostly cancels in the difference between two
moves, which is known far better than either move's own chance.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_SUMS: Final = 3  # for each pair: how many results, their sum, the sum of their squares
# The columns of a move's other totals:
SCORED: Final = 0  # playouts whose score was read
SCORE: Final = 1  # the sum of those scores
UNDECIDED: Final = 2  # the sum of 4 * result * (1 - result): how much was left to the evaluator
OUTCOMES: Final = 3  # from here on, three for each outcome: how often it happened, and those results and scores


@final
class Tally:
    """Pair (a, b) sums result(a) - result(b) over the trials that both played. Pair (a, a) sums result(a)."""

    def __init__(self, moves: i64, outcomes: i64 = 0) -> None:
        self.moves = moves
        self.outcomes = outcomes
        self._totals = moves * moves * _SUMS  # where they start in `sums`
        self.sums = vec[float]([0.0] * (self._totals + moves * (OUTCOMES + 3 * outcomes)))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.moves, self.outcomes, list(self.sums))

    def add(self, a: i64, b: i64, amount: float) -> None:
        place = self._place(a, b)
        self.sums[place] += 1.0
        self.sums[place + 1] += amount if a >= b else -amount
        self.sums[place + 2] += amount * amount

    def add_to_total(self, move: i64, column: i64, amount: float) -> None:
        self.sums[self._totals + column * self.moves + move] += amount

    def absorb(self, other: Tally) -> None:
        for place in range(len(self.sums)):
            self.sums[place] += other.sums[place]

    def total(self, move: i64, column: i64) -> float:
        return self.sums[self._totals + column * self.moves + move] if move < self.moves else 0.0

    def count(self, a: i64, b: i64) -> float:
        return self.sums[self._place(a, b)] if max(a, b) < self.moves else 0.0

    def mean(self, a: i64, b: i64) -> float:
        count = self.count(a, b)
        mean = self.sums[self._place(a, b) + 1] / count if count else 0.0
        return mean if a >= b else -mean

    def variance(self, a: i64, b: i64, surprise: float) -> float:
        """Of one result. `surprise` stands for one extreme result not met yet, so that few never seem sure."""
        count = max(1.0, self.count(a, b))
        mean = self.mean(a, b)
        squares = self.sums[self._place(a, b) + 2] if self.count(a, b) else 0.0
        return max(0.0, squares / count - mean * mean) + surprise * surprise / count

    def error(self, a: i64, b: i64, surprise: float) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.variance(a, b, surprise) / max(1.0, self.count(a, b)))

    def _place(self, a: i64, b: i64) -> i64:
        return (a * self.moves + b if a >= b else b * self.moves + a) * _SUMS


def _unpickle(moves: int, outcomes: int, sums: list[float]) -> Tally:
    tally = Tally(moves, outcomes)
    tally.sums = vec[float](sums)
    return tally


REFUTATION: Final = 3.0  # standard errors; a result further from what was expected shows that to be wrong here


def weight_of(miss: float, variance: float, error: float) -> float:
    """How much a measurement with this standard error counts, against an expectation with this variance.

    The two differ by `miss`. Evaluators have blind spots, so a miss that luck cannot explain widens the variance.
    """
    variance = max(variance, miss * miss - REFUTATION * REFUTATION * error * error)
    return variance / (variance + error * error)


def at_stake(chance: float) -> float:
    """How large errors tend to be at this chance of winning, against an even game."""
    return math.sqrt(max(0.02, 4.0 * chance * (1.0 - chance)))


@final
class Prior:
    """Moves go by their place at the root."""

    def __init__(self, chances: list[float], error: float, gap_variance: float) -> None:
        self.chances = vec[float](chances)  # give or take a constant
        self.error = error  # the standard deviation of what is misjudged between two moves
        self.gap_variance = gap_variance  # the share of a gap's square that adds to the variance of that error

    def __reduce__(self) -> tuple[object, ...]:
        return Prior, (list(self.chances), self.error, self.gap_variance)

    def variance(self, gap: float) -> float:
        return self.error * self.error + self.gap_variance * gap * gap

    def ahead(self, tally: Tally, a: i64, b: i64, surprise: float, optimism: float = 0.0) -> float:
        """How much better move `a` seems than move `b`, plus `optimism` times the standard error of that."""
        expected = self.chances[a] - self.chances[b]
        if tally.count(a, b) == 0.0:
            return expected + optimism * math.sqrt(self.variance(expected))
        miss, error = tally.mean(a, b) - expected, tally.error(a, b, surprise)
        weight = weight_of(miss, self.variance(expected), error)
        return expected + weight * miss + optimism * error * math.sqrt(weight)
