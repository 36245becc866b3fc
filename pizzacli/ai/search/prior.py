"""What the policy expects of the root's moves, weighed against what the simulations have found.

A short search is noisier than the policy is wrong, and alone it would overrule good moves by luck. As the
simulations grow, the policy's opinion fades to nothing.
"""

from __future__ import annotations

import math
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.settings import Settings
from pizzacli.ai.search.tally import Tally


@final
class Prior:
    def __init__(self, settings: Settings, opinions: list[float]) -> None:
        self.settings = settings
        self.opinions = vec[float](opinions)
        self.scale = at_stake(max(opinions)) if settings.judges_all else 1.0
        self.error = 0.0  # the standard error of the last answer

    def ahead(self, tally: Tally, a: i64, b: i64, surprise: float, optimism: float = 0.0) -> float:
        """How much better move `a` seems than move `b`, plus `optimism` times the standard error of that."""
        expected = self.opinions[a] - self.opinions[b]
        fallibility = self.settings.fallibility * self.scale
        usual = fallibility * fallibility + self.settings.gap_doubt * expected * expected
        if self.settings.judges_all and (max(a, b) >= tally.moves or tally.count(a, b) == 0.0):
            self.error = math.sqrt(usual)
            return expected + optimism * self.error
        return self._blend(expected, usual, tally.mean(a, b), tally.error(a, b, surprise)) + optimism * self.error

    def level(self, tally: Tally, move: i64) -> float:
        """The move's own chance of winning, where the policy's opinions are chances."""
        doubt = self.settings.level_doubt * self.scale
        error = tally.error(move, move, self.settings.surprise * self.scale) if tally.count(move, move) else 1e3
        return self._blend(self.opinions[move], doubt * doubt, tally.mean(move, move), error)

    def _blend(self, expected: float, usual: float, found: float, error: float) -> float:
        miss = found - expected
        doubt = max(usual, miss * miss - self.settings.refutation * self.settings.refutation * error * error)
        weight = doubt / (doubt + error * error)  # of the simulations
        self.error = error * math.sqrt(weight)
        return weight * found + (1.0 - weight) * expected


def at_stake(chance: float) -> float:
    """How large errors tend to be at this chance of winning, against an even game."""
    return math.sqrt(max(0.02, 4.0 * chance * (1.0 - chance)))
