"""Paired statistics of the root moves' results, and the Bayesian prior that they update.

Root moves are played on the same determinizations and chance outcomes (common random numbers), so the gap between two
moves has far less variance than either move's mean. A short search is still noisier than the evaluator, so each gap has
a Gaussian prior from the evaluator, which the samples gradually outweigh.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

OUTLIER_Z: Final = 3.0  # a sample mean more than this many standard errors from the prior mean widens the prior
_SUMS: Final = 3  # numbers stored for each pair of moves: the count, the sum and the sum of squares
# The columns of the totals that are stored for each single move:
SCORE_COUNT: Final = 0  # the number of playouts whose score was read
SCORE_SUM: Final = 1  # the sum of those scores
CUTOFF_VARIANCE: Final = 2  # the sum of 4 * result * (1 - result) over playouts that were cut off
FIRST_EVENT: Final = 3  # from here on, three for each event: its count, and the sums of results and scores with it


@final
class PairedStats:
    """Accumulates results for every pair of root moves, which are identified by their index.

    Pair (a, b) holds result(a) - result(b) on the determinizations that both played. Pair (a, a) holds result(a).
    """

    def __init__(self, moves: i64, events: i64 = 0) -> None:
        self.moves = moves
        self.events = events
        self._totals = moves * moves * _SUMS  # where the single moves' totals start in `sums`
        self.sums = vec[float]([0.0] * (self._totals + moves * (FIRST_EVENT + 3 * events)))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.moves, self.events, list(self.sums))

    def add(self, a: i64, b: i64, amount: float) -> None:
        index = self._offset(a, b)
        self.sums[index] += 1.0
        self.sums[index + 1] += amount if a >= b else -amount
        self.sums[index + 2] += amount * amount

    def add_to_total(self, move: i64, column: i64, amount: float) -> None:
        self.sums[self._totals + column * self.moves + move] += amount

    def merge(self, other: PairedStats) -> None:
        for index in range(len(self.sums)):
            self.sums[index] += other.sums[index]

    def total(self, move: i64, column: i64) -> float:
        return self.sums[self._totals + column * self.moves + move] if move < self.moves else 0.0

    def count(self, a: i64, b: i64) -> float:
        return self.sums[self._offset(a, b)] if max(a, b) < self.moves else 0.0

    def mean(self, a: i64, b: i64) -> float:
        count = self.count(a, b)
        mean = self.sums[self._offset(a, b) + 1] / count if count else 0.0
        return mean if a >= b else -mean

    def variance(self, a: i64, b: i64, prior_stdev: float) -> float:
        """Returns the variance of one sample, plus `prior_stdev` ** 2 / n so that few samples never look certain."""
        count = max(1.0, self.count(a, b))
        mean = self.mean(a, b)
        squares = self.sums[self._offset(a, b) + 2] if self.count(a, b) else 0.0
        return max(0.0, squares / count - mean * mean) + prior_stdev * prior_stdev / count

    def standard_error(self, a: i64, b: i64, prior_stdev: float) -> float:
        """Returns the standard error of the pair's mean."""
        return math.sqrt(self.variance(a, b, prior_stdev) / max(1.0, self.count(a, b)))

    def _offset(self, a: i64, b: i64) -> i64:
        return (a * self.moves + b if a >= b else b * self.moves + a) * _SUMS


def _unpickle(moves: int, events: int, sums: list[float]) -> PairedStats:
    stats = PairedStats(moves, events)
    stats.sums = vec[float](sums)
    return stats


def measurement_weight(residual: float, variance: float, error: float) -> float:
    """Returns the weight, from 0 to 1, of a measurement with standard error `error` against a Gaussian prior.

    `residual` is the measurement minus the prior mean. Evaluators have blind spots, so a residual that is too large to
    be noise widens the prior's `variance`.
    """
    variance = max(variance, residual * residual - OUTLIER_Z * OUTLIER_Z * error * error)
    return variance / (variance + error * error)


def relative_stdev(probability: float) -> float:
    """Returns the standard deviation of a win or loss at this probability, relative to that of an even game."""
    return math.sqrt(max(0.02, 4.0 * probability * (1.0 - probability)))


@final
class Prior:
    """A Gaussian prior on the gaps in win probability between root moves, which are identified by their index."""

    def __init__(self, means: list[float], stdev: float, gap_variance: float) -> None:
        self.means = vec[float](means)  # only the differences between them matter
        self.stdev = stdev  # of a gap whose mean is zero
        self.gap_variance = gap_variance  # the variance grows by this times the squared gap

    def __reduce__(self) -> tuple[object, ...]:
        return Prior, (list(self.means), self.stdev, self.gap_variance)

    def variance(self, gap: float) -> float:
        return self.stdev * self.stdev + self.gap_variance * gap * gap

    def posterior_gap(self, stats: PairedStats, a: i64, b: i64, prior_stdev: float, z: float = 0.0) -> float:
        """Returns the posterior mean of win(a) - win(b), plus `z` posterior standard deviations."""
        expected = self.means[a] - self.means[b]
        if stats.count(a, b) == 0.0:
            return expected + z * math.sqrt(self.variance(expected))
        residual, error = stats.mean(a, b) - expected, stats.standard_error(a, b, prior_stdev)
        weight = measurement_weight(residual, self.variance(expected), error)
        return expected + weight * residual + z * error * math.sqrt(weight)
