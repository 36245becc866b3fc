"""Collects the examples from which the pruning network learns to imitate the value networks of Pizza Love."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64
from scipy import special

from pizzacli.ai.evaluators.network import MOVE_FEATURES
from pizzacli.ai.training.backprop import Examples, Positions
from pizzacli.ai.training.network_training import as_features, as_numbers
from pizzacli.ai.weights import MOVE_NETWORK
from pizzacli.core.state import State
from pizzacli.games.love.ai.evaluator import new_evaluator
from pizzacli.games.love.ai.selfplay import NO_VALUE, RANKED, RankedDecisions
from pizzacli.games.love.rules.state import LoveState

_TEMPERATURE = 0.004  # A move that is worse by this much win probability gets 1 / e of the best move's target.


def pruning_examples(
    tables: Sequence[State], decisions: int, weights: Mapping[str, vec[i64]], rng: Random
) -> dict[str, Examples]:
    """Plays at least `decisions` decisions, and returns for each a softmax over the values of its moves."""
    played = RankedDecisions(rng)
    while played.count < decisions:
        table = cast(LoveState, tables[rng.randrange(len(tables))])
        played.play(table, new_evaluator(table, pruning=weights[MOVE_NETWORK]))
    values = as_numbers(played.values, RANKED)
    return {
        MOVE_NETWORK: Positions(
            as_features(played.views, len(played.views) // played.count),
            as_features(played.moves, RANKED, MOVE_FEATURES),
            np.where(values == NO_VALUE, np.float32(-1e3), np.float32(0)),
            special.softmax(values / _TEMPERATURE, axis=1),
        )
    }
