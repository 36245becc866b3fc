"""Fits the chance of winning: a conditional logit over the seats, by maximum likelihood.

Who won is mostly luck, so a position's target is a blend of the model's own later estimates of that game and its
result, as in TD(lambda). That takes far fewer games.
"""

from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray
from scipy import special

from pizzacli.ai.games.fitted import Weights
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.selfplay import CHUNKS, Factory
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State

RIDGE = 0.5
LAMBDA = 0.85  # how much of a target comes from beyond the next position
STEPS = 12

Vector = NDArray[np.float64]


def collect(new: Factory, table: State, numbers: Weights, positions: int, seed: int) -> tuple[Vector, Vector, Vector]:
    """For each position of whole games: each seat's features, its share of the win, and how many positions follow."""
    evaluator = new(table, numbers)
    rng = stream(seed)
    features: list[Vector] = []
    shares: list[list[float]] = []
    following: list[int] = []
    while len(shares) < positions:
        samples, result = selfplay.sample_game(table, evaluator, rng)
        features += [np.array(samples)] if samples else []
        shares += [result] * len(samples)
        following += reversed(range(len(samples)))
    return np.concatenate(features), np.array(shares), np.array(following)


def fit_evaluation(
    pool: Executor, new: Factory, table: State, numbers: Weights, positions: int, seed: int
) -> list[float]:
    chunks = [pool.submit(collect, new, table, numbers, positions // CHUNKS, derive(seed, n)) for n in range(CHUNKS)]
    features, shares, following = (np.concatenate([chunk.result()[part] for chunk in chunks]) for part in range(3))
    from_the_end = [np.flatnonzero(following == count) for count in range(1, following.max() + 1)]
    rows = features.reshape(-1, features.shape[2])
    weights = np.zeros(rows.shape[1])
    for step in range(STEPS):
        chances = special.softmax((rows @ weights).reshape(shares.shape), axis=1)
        targets = shares.copy()
        for places in from_the_end if step >= STEPS // 3 else []:  # the first steps go by the results alone
            targets[places] = LAMBDA * targets[places + 1] + (1 - LAMBDA) * chances[places + 1]
        # One step of Newton's method.
        weighted = features * chances[..., None]
        means = weighted.sum(axis=1)
        curvature = weighted.reshape(rows.shape).T @ rows - means.T @ means + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - targets).ravel() + RIDGE * weights)
    return [round(float(weight), 4) for weight in weights]
