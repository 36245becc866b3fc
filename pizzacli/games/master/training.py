"""Converts self-play games of Master of Pizza into NumPy arrays for training."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64
from scipy import special

from pizzacli.ai.evaluators.network import MOVE_FEATURES
from pizzacli.ai.training.backprop import Decisions, Examples, Positions
from pizzacli.ai.training.network_training import as_features, as_numbers
from pizzacli.ai.weights import MOVE_NETWORK, VALUE_NETWORK
from pizzacli.core.state import MAX_PLAYERS, State
from pizzacli.games.master.ai.evaluator import MasterEvaluator
from pizzacli.games.master.ai.selfplay import NOT_TRIED, TRIED, WIDTH, SelfPlayData
from pizzacli.games.master.rules.state import MasterState

_TEMPERATURE = (
    1.0  # The temperature of the softmax that weights moves in the loss, since errors on bad moves matter little.
)


def self_play_examples(
    tables: Sequence[State], decisions: int, weights: Mapping[str, vec[i64]], rng: Random
) -> dict[str, Examples]:
    """Plays at least `decisions` decisions with the packed weights, and returns the examples for both networks."""
    played = SelfPlayData(MasterEvaluator(weights[MOVE_NETWORK], weights[VALUE_NETWORK]), rng)
    while len(played.stakes) < decisions:
        played.play(cast(MasterState, tables[rng.randrange(len(tables))]))
    views, moves = as_features(played.views, WIDTH), as_features(played.moves, TRIED, MOVE_FEATURES)
    results, seats = as_numbers(played.results, TRIED), as_features(played.positions, MAX_PLAYERS, WIDTH)
    shares = special.softmax(
        np.where(results == NOT_TRIED, -np.inf, as_numbers(played.advantages, TRIED) / _TEMPERATURE), axis=1
    )
    return {
        MOVE_NETWORK: Decisions(views, moves, as_numbers(played.stakes, 1), results, shares),
        VALUE_NETWORK: Positions(
            seats[:, 0, :0], seats, as_numbers(played.logits, MAX_PLAYERS), as_numbers(played.targets, MAX_PLAYERS)
        ),
    }
