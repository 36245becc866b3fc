"""Plays Pizza Love against itself, and records how the value network ranks the moves of each decision."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import MOVE_FEATURES, NO_FEATURE
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.core.state import CHANCE
from pizzacli.games.love.ai.evaluator import LoveEvaluator
from pizzacli.games.love.rules.state import LoveState

RANKED: Final = 24  # A decision records this many of its best moves.
NO_VALUE: Final = -1.0  # The value that pads a decision with fewer moves.
_EPSILON: Final = 0.05  # How often the game goes on with a random one of those moves, for exploration.


@final
class RankedDecisions:
    """Collects the pruning network's features and the value network's values in flat vectors."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.count: i64 = 0
        self.views = vec[i64]()
        self.moves = vec[i64]()
        self.values = vec[float]()

    def play(self, table: LoveState, evaluator: LoveEvaluator) -> None:
        state, ranking = table.copy(), Ranking()
        state.determinize(self.rng)
        while not state.over:
            if state.current_player() == CHANCE:
                state.apply(state.sample_chance(self.rng))
                continue
            ranking.clear(RANKED)
            evaluator.rank_all_moves(state, ranking)
            if ranking.size > 1:
                self._record(state, evaluator, ranking)
            state.apply(ranking.moves[self.rng.randrange(ranking.size) if self.rng.random() < _EPSILON else 0])

    def _record(self, state: LoveState, evaluator: LoveEvaluator, ranking: Ranking) -> None:
        network = evaluator.pruner.network
        evaluator.pruner.start(state)
        self.views = extend(self.views, network.features[: network.count])
        for place in range(i64(RANKED)):
            is_ranked = place < ranking.size and not evaluator.repeats_position(state, ranking.moves[place])
            if is_ranked:
                evaluator.pruner.logit(state, ranking.moves[place])
            for feature in range(i64(MOVE_FEATURES)):
                self.moves = append(self.moves, network.move[feature] if is_ranked else i64(NO_FEATURE))
            self.values = append(self.values, ranking.values[place] if is_ranked else NO_VALUE)
        self.count += 1
