"""A round of self-play for each kind of network, as arrays to learn from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

import numpy as np
from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64
from scipy import special

from pizzacli.ai.games.fitted import POSITIONS
from pizzacli.ai.games.master.evaluator import MasterEvaluator
from pizzacli.ai.games.network import MOST_FEATURES, MOVE_FEATURES
from pizzacli.ai.search.agent import Agent
from pizzacli.ai.training.experience import Experience, Hyperparameters
from pizzacli.ai.training.gradient import Decisions, Examples, Features, Matrix, Positions
from pizzacli.ai.training.lessons import NOT_TRIED, TRIED, WIDTH, Lessons
from pizzacli.games.master.state import MasterState
from pizzacli.games.state import MAX_PLAYERS, State

FOCUS = 1.0  # a move with this much less advantage than another counts e times less: how bad it is matters little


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
    own = _features(played.features, 1, MOST_FEATURES)
    return {POSITIONS: Positions(own[:, 0, :0], own, _numbers(played.logits, 1), _numbers(played.targets, 1))}


def of_tricks(
    tables: Sequence[State], decisions: int, words: Mapping[str, vec[i64]], rng: Random
) -> dict[str, Examples]:
    """For the two networks of Master of Pizza, together: each one's lessons depend on the other."""
    played = Lessons(MasterEvaluator(words["moves"], words[POSITIONS]), rng)
    while len(played.stakes) < decisions:
        played.play(cast(MasterState, tables[rng.randrange(len(tables))]))
    views, moves = _features(played.views, WIDTH), _features(played.moves, TRIED, MOVE_FEATURES)
    results, seats = _numbers(played.results, TRIED), _features(played.positions, MAX_PLAYERS, WIDTH)
    shares = special.softmax(
        np.where(results == NOT_TRIED, -np.inf, _numbers(played.advantages, TRIED) / FOCUS), axis=1
    )
    return {
        "moves": Decisions(views, moves, _numbers(played.stakes, 1), results, shares),
        POSITIONS: Positions(
            seats[:, 0, :0], seats, _numbers(played.logits, MAX_PLAYERS), _numbers(played.targets, MAX_PLAYERS)
        ),
    }


def _features(column: object, *shape: int) -> Features:
    return np.frombuffer(cast(Any, column), np.int64).astype(np.int32).reshape(-1, *shape)


def _numbers(column: object, *shape: int) -> Matrix:
    return np.frombuffer(cast(Any, column), np.float64).astype(np.float32).reshape(-1, *shape)
