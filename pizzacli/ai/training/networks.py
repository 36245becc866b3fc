"""Trains a network from nothing: it plays itself in the compiled engine, and learns from that by Adam."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray
from scipy import sparse, special

from pizzacli import registry
from pizzacli.ai.games.network import LANE_BITS, LANES, MOST_FEATURES, NO_FEATURE, SCALE, UNITS, WORDS
from pizzacli.ai.training.experience import Experience
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State

BATCH = 2_048
BATCHES_A_ROUND = 16  # then the games go on with the new weights
FIRST_RATE, LAST_RATE = 5e-4, 5e-6
SHRINKING = 2.0  # over the whole training, a weight that nothing holds up falls to exp(-SHRINKING) of itself
FIRST_SPREAD = 0.004
SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Course:
    game: str
    name: str
    tables: Sequence[State]  # each game is played at one of these, at random
    rounds: int
    share: float  # of the positions met that it learns from


def packed(weights: Matrix) -> NDArray[np.int64]:
    lanes = np.rint(weights * SCALE).astype(np.int64).reshape(-1, WORDS, LANES)
    words: NDArray[np.int64] = (lanes << LANE_BITS * np.arange(LANES)).sum(axis=2).ravel()
    return words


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
    weights = shuffler.normal(0, FIRST_SPREAD, (game.NETWORKS[course.name].size, UNITS)).astype(np.float32)
    weights[NO_FEATURE] = 0
    mean, square, is_met = np.zeros_like(weights), np.zeros_like(weights), np.zeros(len(weights), bool)
    steps = games = 0
    for number in range(course.rounds):
        words = vec[i64](packed(weights))
        policies = [game.new_policy(table, words) for table in course.tables]
        played = Experience(rng, course.share)
        while len(played.targets) < BATCH * BATCHES_A_ROUND:
            place = rng.randrange(len(policies))
            played.play(course.tables[place], policies[place])
        games += played.games
        features = np.frombuffer(cast(Any, played.features), np.int64).reshape(-1, MOST_FEATURES).astype(np.int32)
        leans, targets = (np.array(list(column), np.float32) for column in (played.leans, played.targets))
        is_met[features] = True
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - number / course.rounds) ** 2
        for batch in np.array_split(shuffler.permutation(len(features)), BATCHES_A_ROUND):
            slope, error = gradient(weights, features[batch], leans[batch], targets[batch])
            steps += 1
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope * slope - square)
            weights -= (
                np.float32(rate * math.sqrt(1 - 0.998**steps) / (1 - 0.9**steps))
                * mean
                / (np.sqrt(square) + np.float32(1e-6))
            )
        weights *= np.float32(math.exp(-SHRINKING * rate / (FIRST_RATE / 3 * course.rounds)))
        mean[np.abs(mean) < 1e-20] = 0  # numbers near zero are very slow
        if (number + 1) % max(1, course.rounds // 10) == 0:
            tell(f"{course.name}: round {number + 1} of {course.rounds}, {games:,} games, error {math.sqrt(error):.4f}")
    weights[~is_met] = 0
    return zlib.compress(packed(weights).astype("<i8").tobytes(), 9)
