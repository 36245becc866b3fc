"""What the evaluator expects of the root's moves, weighed against what the playouts have found.

A short search is noisier than the evaluator is wrong, and alone it would overrule good moves by luck. So the gap
between two moves has a normal prior, which fades as the playouts grow.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.tally import Tally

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
