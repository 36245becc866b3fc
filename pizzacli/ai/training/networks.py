"""Trains a network from nothing: it plays itself in the compiled engine, and learns from that by Adam."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray
from scipy import sparse, special

from pizzacli.ai.games.learned import LearnedEvaluator
from pizzacli.ai.games.network import MOST_FEATURES, NO_FEATURE
from pizzacli.ai.games.weights import Layout
from pizzacli.ai.training.adam import SIGNS, Learner, Matrix
from pizzacli.ai.training.experience import Experience, Hyperparameters
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State

BATCH = 2_048
BATCHES_A_ROUND = 16  # then the games go on with the new weights


@dataclass(frozen=True)
class Course:
    name: str
    layout: Layout
    new_evaluator: Callable[[State, vec[i64]], LearnedEvaluator]  # for a table, with these weights
    tables: Sequence[State]  # each game is played at one of these, at random
    rounds: int
    hyperparameters: Hyperparameters


def gradient(weights: Matrix, features: NDArray[np.int32], logits: Matrix, targets: Matrix) -> tuple[Matrix, float]:
    """Of the cross-entropy; and the mean squared error."""
    present = features != NO_FEATURE
    ends = np.concatenate([[0], np.cumsum(present.sum(axis=1))]).astype(np.int32)
    rows = sparse.csr_matrix((np.ones(ends[-1], np.float32), features[present], ends), (len(features), len(weights)))
    units = np.maximum(rows @ weights, 0)
    errors = special.expit(units @ SIGNS + logits) - targets
    return rows.T @ ((units > 0) * np.outer(errors / len(features), SIGNS)), float(np.mean(errors**2))


def train(course: Course, seed: int, tell: Callable[[str], None]) -> bytes:
    """The contents of the network's file."""
    shuffler, rng = np.random.default_rng(derive(seed, course.name)), stream(seed, course.name)
    learner = Learner(course.layout.size, course.rounds, course.hyperparameters.first_rate, shuffler)
    games = 0
    for number in range(course.rounds):
        words = learner.words()
        evaluators = [course.new_evaluator(table, words) for table in course.tables]
        played = Experience(rng, course.hyperparameters)
        while len(played.targets) < BATCH * BATCHES_A_ROUND:
            place = rng.randrange(len(evaluators))
            played.play(course.tables[place], evaluators[place])
        games += played.games
        features = np.frombuffer(cast(Any, played.features), np.int64).reshape(-1, MOST_FEATURES).astype(np.int32)
        logits, targets = (np.array(list(column), np.float32) for column in (played.logits, played.targets))
        learner.is_met[features] = True
        for batch in np.array_split(shuffler.permutation(len(features)), BATCHES_A_ROUND):
            slope, error = gradient(learner.weights, features[batch], logits[batch], targets[batch])
            learner.step(slope)
        learner.end_round()
        if (number + 1) % max(1, course.rounds // 10) == 0:
            tell(f"{course.name}: round {number + 1} of {course.rounds}, {games:,} games, error {math.sqrt(error):.4f}")
    return learner.file()
