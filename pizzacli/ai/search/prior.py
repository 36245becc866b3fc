"""What the policy expects of the root's moves, weighed against what the simulations have found.

A short search is noisier than the policy is wrong, and alone it would overrule good moves by luck. As the
simulations grow, the policy's opinion fades to nothing.
"""

from __future__ import annotations

import math
from typing import final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.ai.search.tally import Tally
from pizzacli.games.state import State


@final
class Prior:
    def __init__(self, view: State, policy: Policy, moves: list[int]) -> None:
        deal = view.copy()
        deal.redeal(Random(0))
        ranking = Ranking()
        policy.rank(deal, ranking)
        self.settings = settings = policy.settings
        gaps = {
            ranking.moves[place]: (ranking.merits[place] - ranking.merits[0]) * settings.merit_worth
            for place in range(ranking.size)
        }
        self.gaps = vec[float]([max(-settings.widest_gap, gaps.get(move, -1.0)) for move in moves])

    def ahead(self, tally: Tally, a: i64, b: i64, surprise: float, optimism: float = 0.0) -> float:
        """How much better move `a` seems than move `b`, plus `optimism` times the standard error of that."""
        settings = self.settings
        expected = self.gaps[a] - self.gaps[b]
        found = tally.mean(a, b)
        miss = found - expected
        error = tally.error(a, b, surprise)
        usual = settings.fallibility * settings.fallibility + settings.gap_doubt * expected * expected
        doubt = max(usual, miss * miss - settings.refutation * settings.refutation * error * error)
        weight = doubt / (doubt + error * error)  # of the simulations
        return weight * found + (1.0 - weight) * expected + optimism * (error * math.sqrt(weight))
