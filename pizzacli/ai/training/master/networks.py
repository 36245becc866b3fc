"""Trains the two networks of Master of Pizza from nothing, together: each one's lessons depend on the other."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from pizzacli.ai.games.master.evaluator import NETWORKS, MasterEvaluator
from pizzacli.ai.games.network import MOVE_FEATURES, NO_FEATURE, UNITS
from pizzacli.ai.training.adam import SIGNS, Learner, Matrix
from pizzacli.ai.training.master.lessons import NOT_TRIED, TRIED, WIDTH, Lessons
from pizzacli.games.master.state import MasterState
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import MAX_PLAYERS, State

DECISIONS = 16_384  # of a round; then the games go on with the new weights
BATCHES = 8  # of a round
FIRST_RATE = 1.2e-3
FOCUS = 1.0  # a move with this much less value than another counts e times less: how bad it is matters little

Features = NDArray[np.int32]


def _rows(features: Features, weights: Matrix) -> Any:
    """A sparse matrix with a row for each list of features."""
    present = features != NO_FEATURE
    ends = np.concatenate([[0], np.cumsum(present.sum(axis=-1))]).astype(np.int32)
    return sparse.csr_matrix((np.ones(ends[-1], np.float32), features[present], ends), (len(ends) - 1, len(weights)))


def moves_gradient(weights: Matrix, views: Features, moves: Features, stakes: Matrix, results: Matrix) -> Matrix:
    """Of the squared error in how much better each move did than the others of its decision."""
    shared, own = _rows(views, weights), _rows(moves, weights)
    units = (own @ weights).reshape(-1, TRIED, UNITS)
    units += (shared @ weights)[:, None]
    values = np.maximum(units, 0, out=units) @ SIGNS
    shares = special.softmax(np.where(results == NOT_TRIED, -np.inf, values / FOCUS), axis=1)
    errors = stakes[:, None] * values - results
    errors = shares * (errors - (shares * errors).sum(axis=1, keepdims=True)) * np.float32(10 / len(views))
    slopes = (units > 0) * errors[..., None]
    slope: Matrix = (shared.T @ slopes.sum(axis=1) + own.T @ slopes.reshape(-1, UNITS)) * SIGNS
    return slope


def positions_gradient(weights: Matrix, positions: Features, logits: Matrix, targets: Matrix) -> Matrix:
    """Of the cross-entropy of who wins."""
    rows = _rows(positions, weights)
    units = np.maximum(rows @ weights, 0)
    errors = special.softmax((units @ SIGNS).reshape(logits.shape) + logits, axis=1) - targets
    slope: Matrix = (rows.T @ ((units > 0) * (errors.reshape(-1, 1) / len(logits)))) * SIGNS
    return slope


def _features(column: object, *shape: int) -> Features:
    return np.frombuffer(cast(Any, column), np.int64).astype(np.int32).reshape(-1, *shape)


def _numbers(column: object, *shape: int) -> Matrix:
    return np.frombuffer(cast(Any, column), np.float64).astype(np.float32).reshape(-1, *shape)


def train(tables: Sequence[State], rounds: int, seed: int, tell: Callable[[str], None]) -> dict[str, bytes]:
    """The contents of each network's file. Each game is played at one of the tables, at random."""
    shuffler, rng = np.random.default_rng(derive(seed, "master")), stream(seed, "master")
    learners = {name: Learner(layout.size, rounds, FIRST_RATE, shuffler) for name, layout in NETWORKS.items()}
    chooser, judge = learners["moves"], learners["positions"]
    for number in range(rounds):
        lessons = Lessons(MasterEvaluator(chooser.words(), judge.words()), rng)
        while len(lessons.stakes) < DECISIONS:
            lessons.play(cast(MasterState, tables[rng.randrange(len(tables))]))
        views, moves = _features(lessons.views, WIDTH), _features(lessons.moves, TRIED, MOVE_FEATURES)
        stakes, results = _numbers(lessons.stakes), _numbers(lessons.results, TRIED)
        for batch in np.array_split(shuffler.permutation(len(views)), BATCHES):
            chooser.step(moves_gradient(chooser.weights, views[batch], moves[batch], stakes[batch], results[batch]))
        positions = _features(lessons.positions, MAX_PLAYERS, WIDTH)
        logits, targets = _numbers(lessons.logits, MAX_PLAYERS), _numbers(lessons.targets, MAX_PLAYERS)
        for batch in np.array_split(shuffler.permutation(len(positions)), BATCHES):
            judge.step(positions_gradient(judge.weights, positions[batch], logits[batch], targets[batch]))
        chooser.is_met[views] = chooser.is_met[moves] = judge.is_met[positions] = True
        chooser.end_round()
        judge.end_round()
        if (number + 1) % max(1, rounds // 10) == 0:
            tell(f"round {number + 1} of {rounds}")
    return {name: learner.file() for name, learner in learners.items()}
