"""A round of self-play for a network, as arrays to learn from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import numpy as np
from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.fitted import POSITIONS
from pizzacli.ai.games.network import MOST_FEATURES
from pizzacli.ai.search.agent import Agent
from pizzacli.ai.training.experience import Experience, Hyperparameters
from pizzacli.ai.training.gradient import Examples, Features, Matrix, Positions
from pizzacli.games.state import State


def of_turns(
    new_agent: Callable[[State, vec[i64]], Agent],
    tables: Sequence[State],
    hyperparameters: Hyperparameters,
    rows: int,
    words: Mapping[str, vec[i64]],
    rng: Random,
) -> dict[str, Examples]:
    """For a network that judges the position after each move. Each game is played at one of the tables, at random."""
    agents = [new_agent(table, words[POSITIONS]) for table in tables]
    played = Experience(rng, hyperparameters)
    while len(played.targets) < rows:
        place = rng.randrange(len(tables))
        played.play(tables[place], agents[place])
    own = as_features(played.features, 1, MOST_FEATURES)
    return {POSITIONS: Positions(own[:, 0, :0], own, as_numbers(played.logits, 1), as_numbers(played.targets, 1))}


def as_features(column: object, *shape: int) -> Features:
    return np.frombuffer(cast(Any, column), np.int64).astype(np.int32).reshape(-1, *shape)


def as_numbers(column: object, *shape: int) -> Matrix:
    return np.frombuffer(cast(Any, column), np.float64).astype(np.float32).reshape(-1, *shape)
