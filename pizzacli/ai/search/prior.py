"""What the policy expects of the root's moves, weighed against what the simulations have found.

A short search is noisier than the policy is wrong, and alone it would overrule good moves by luck. As the
simulations grow, the policy's opinion fades to nothing.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.ai.search.tally import Tally
from pizzacli.games.state import State

_GROWING: Final = 0.4  # the policy misjudges large gaps more: this share of their square adds to the variance
_PROOF: Final = 3.0  # standard errors; a result further from the policy's opinion shows that it is wrong here


@final
class Prior:
    def __init__(self, view: State, policy: Policy, moves: list[int]) -> None:
        deal = view.copy()
        deal.redeal(Random(0))
        ranking = Ranking()
        policy.rank(deal, ranking)
        gaps = {ranking.moves[place]: policy.gap(ranking, place) for place in range(ranking.size)}
        self.gaps = vec[float]([gaps.get(move, -policy.widest_gap) for move in moves])
        self.fallibility = policy.fallibility

    def ahead(self, tally: Tally, a: i64, b: i64, surprise: float, optimism: float = 0.0) -> float:
        """How much better move `a` seems than move `b`, plus `optimism` times the standard error of that."""
        expected = self.gaps[a] - self.gaps[b]
        found = tally.mean(a, b)
        miss = found - expected
        error = tally.error(a, b, surprise)
        usual = self.fallibility * self.fallibility + _GROWING * expected * expected
        doubt = max(usual, miss * miss - _PROOF * _PROOF * error * error)
        weight = doubt / (doubt + error * error)  # of the simulations
        return weight * found + (1.0 - weight) * expected + optimism * (error * math.sqrt(weight))
