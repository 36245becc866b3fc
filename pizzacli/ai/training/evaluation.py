"""Fits a card game's chance of winning: a conditional logit over the seats, by maximum likelihood."""

from concurrent.futures import Executor

import numpy as np
from librt.vecs import vec
from numpy.typing import NDArray
from scipy import special

from pizzacli.ai.games.fitted import Weights
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.selfplay import CHUNKS, Factory
from pizzacli.ai.training.targets import CUT, td_targets
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State

RIDGE = 0.5
LAMBDA = 0.85  # how much of a target comes from beyond the next position
STEPS = 12

Vector = NDArray[np.float64]


def collect(new: Factory, table: State, numbers: Weights, positions: int, seed: int) -> tuple[Vector, Vector, Vector]:
    """For each position of whole games: each seat's features, its share of the win, and whether it is a last one."""
    evaluator = new(table, numbers)
    rng = stream(seed)
    features: list[Vector] = []
    shares: list[list[float]] = []
    is_last: list[bool] = []
    while len(shares) < positions:
        samples, result = selfplay.sample_game(table, evaluator, rng)
        features += [np.array(samples)] if samples else []
        shares += [result] * len(samples)
        is_last += [sample is samples[-1] for sample in samples]
    return np.concatenate(features), np.array(shares), np.array(is_last)


def fit_evaluation(
    pool: Executor, new: Factory, table: State, numbers: Weights, positions: int, seed: int
) -> list[float]:
    chunks = [pool.submit(collect, new, table, numbers, positions // CHUNKS, derive(seed, n)) for n in range(CHUNKS)]
    features, shares, is_last = (np.concatenate([chunk.result()[part] for chunk in chunks]) for part in range(3))
    rows = features.reshape(-1, features.shape[2])
    weights = np.zeros(rows.shape[1])
    for step in range(STEPS):
        chances = special.softmax((rows @ weights).reshape(shares.shape), axis=1)
        lambda_ = LAMBDA if step >= STEPS // 3 else 1.0  # the first steps go by the results alone
        estimates = vec[float](np.where(is_last[:, None], shares, chances).ravel().tolist())
        blended = td_targets(estimates, vec[float](np.where(is_last, CUT, lambda_).tolist()))
        targets = np.array(list(blended)).reshape(shares.shape)
        # One step of Newton's method.
        weighted = features * chances[..., None]
        means = weighted.sum(axis=1)
        curvature = weighted.reshape(rows.shape).T @ rows - means.T @ means + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, rows.T @ (chances - targets).ravel() + RIDGE * weights)
    return [round(float(weight), 4) for weight in weights]
