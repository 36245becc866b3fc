"""Trains a network from nothing: it plays itself in the compiled engine, and learns from that by Adam."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from pizzacli import registry
from pizzacli.ai.games.network import MOST_FEATURES, NO_FEATURE
from pizzacli.ai.training.adam import SIGNS, Learner, Matrix
from pizzacli.ai.training.experience import Experience, Manner
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State

BATCH = 2_048
BATCHES_A_ROUND = 16  # then the games go on with the new weights


@dataclass(frozen=True)
class Course:
    game: str
    name: str
    tables: Sequence[State]  # each game is played at one of these, at random
    rounds: int
    manner: Manner


def gradient(weights: Matrix, features: NDArray[np.int32], leans: Matrix, targets: Matrix) -> tuple[Matrix, float]:
    """Of the cross-entropy; and the mean squared error."""
    present = features != NO_FEATURE
    ends = np.concatenate([[0], np.cumsum(present.sum(axis=1))]).astype(np.int32)
    rows = sparse.csr_matrix((np.ones(ends[-1], np.float32), features[present], ends), (len(features), len(weights)))
    units = np.maximum(rows @ weights, 0)
    errors = special.expit(units @ SIGNS + leans) - targets
    return rows.T @ ((units > 0) * np.outer(errors / len(features), SIGNS)), float(np.mean(errors**2))


def train(course: Course, seed: int, tell: Callable[[str], None]) -> bytes:
    """The contents of the network's file."""
    game = registry.module(f"ai.games.{course.game}.policy")
    shuffler, rng = np.random.default_rng(derive(seed, course.name)), stream(seed, course.name)
    learner = Learner(game.NETWORKS[course.name].size, course.rounds, course.manner.first_rate, shuffler)
    games = 0
    for number in range(course.rounds):
        words = learner.words()
        policies = [game.new_policy(table, words) for table in course.tables]
        played = Experience(rng, course.manner)
        while len(played.targets) < BATCH * BATCHES_A_ROUND:
            place = rng.randrange(len(policies))
            played.play(course.tables[place], policies[place])
        games += played.games
        features = np.frombuffer(cast(Any, played.features), np.int64).reshape(-1, MOST_FEATURES).astype(np.int32)
        leans, targets = (np.array(list(column), np.float32) for column in (played.leans, played.targets))
        learner.is_met[features] = True
        for batch in np.array_split(shuffler.permutation(len(features)), BATCHES_A_ROUND):
            slope, error = gradient(learner.weights, features[batch], leans[batch], targets[batch])
            learner.step(slope)
        learner.end_round()
        if (number + 1) % max(1, course.rounds // 10) == 0:
            tell(f"{course.name}: round {number + 1} of {course.rounds}, {games:,} games, error {math.sqrt(error):.4f}")
    return learner.file()
