"""A network's weights while it learns, by Adam (Kingma and Ba, 2015), at a rate that falls from round to round."""

import math
import zlib

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64
from numpy.typing import NDArray

from pizzacli.ai.games.network import LANE_BITS, LANES, NO_FEATURE, SCALE, UNITS, WORDS

LAST_RATE = 5e-6
SHRINKING = 2.0  # over the whole training, a weight that nothing holds up falls to exp(-SHRINKING) of itself
FIRST_SPREAD = 0.004
SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)

Matrix = NDArray[np.float32]


def packed(weights: Matrix) -> NDArray[np.int64]:
    lanes = np.rint(weights * SCALE).astype(np.int64).reshape(-1, WORDS, LANES)
    words: NDArray[np.int64] = (lanes << LANE_BITS * np.arange(LANES)).sum(axis=2).ravel()
    return words


class Learner:
    def __init__(self, features: int, rounds: int, first_rate: float, rng: np.random.Generator) -> None:
        self.weights = rng.normal(0, FIRST_SPREAD, (features, UNITS)).astype(np.float32)
        self.weights[NO_FEATURE] = 0
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self.is_met = np.zeros(features, bool)  # the caller marks the features that it meets
        self.rounds = rounds
        self.first_rate = first_rate
        self.round = self.steps = 0

    def words(self) -> vec[i64]:
        return vec[i64](packed(self.weights))

    def rate(self) -> float:
        return LAST_RATE + (self.first_rate - LAST_RATE) * (1 - self.round / self.rounds) ** 2

    def step(self, slope: Matrix) -> None:
        self.steps += 1
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.002 * (slope * slope - self.square)
        rate = np.float32(self.rate() * math.sqrt(1 - 0.998**self.steps) / (1 - 0.9**self.steps))
        self.weights -= rate * self.mean / (np.sqrt(self.square) + np.float32(1e-6))

    def end_round(self) -> None:
        self.weights *= np.float32(math.exp(-SHRINKING * self.rate() / (self.first_rate / 3 * self.rounds)))
        self.mean[np.abs(self.mean) < 1e-20] = 0  # numbers near zero are very slow
        self.round += 1

    def file(self) -> bytes:
        self.weights[~self.is_met] = 0
        return zlib.compress(packed(self.weights).astype("<i8").tobytes(), 9)
