"""A course for a card game's tables of weights. They are linear, so they are solved for, and need no gradient.

The playout's weights choose moves, and the evaluation's give the chance of winning. Each depends on the other, so
their fits take turns.

Fits a card game's chance of winning: a conditional logit over the seats, by maximum likelihood.

Learns many numbers whose sum is a move's advantage, by policy iteration.

Each step plays out several moves of many self-play decisions. Least squares then finds the numbers that best
predict how much better each move did than the others of its decision, in points of the chance of winning.
"""

from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from librt.vecs import vec
from numpy.typing import NDArray
from scipy import sparse, special
from scipy.sparse.linalg import spsolve

from pizzacli.ai import weights as fitted
from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.selfplay import CHUNKS, Experiments, Factory
from pizzacli.ai.training.td_learning import CUT, td_targets
from pizzacli.ai.training.trainer import Arrays, Course, Progress
from pizzacli.ai.weights import Weights
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import State


def normal_equations(
    new: Factory, table: State, numbers: Weights, decisions: int, playouts: int, seed: int
) -> tuple[sparse.csr_matrix, Vector]:
    """Of the features and results, each less its decision's mean."""
    trials = Experiments(table, new(table, numbers), playouts, stream(seed))
    trials.run(decisions)
    results, sizes = 100 * np.array(trials.results), np.array(trials.sizes)
    features = sparse.csr_matrix(
        (trials.amounts, trials.columns, trials.row_ends), (len(results), len(numbers["playout"]))
    )
    groups = sparse.csr_matrix((np.repeat(sizes**-0.5, sizes), np.arange(len(results)), [0, *np.cumsum(sizes)]))
    sums = groups @ features
    return features.T @ features - sums.T @ sums, features.T @ results - sums.T @ (groups @ results)


@dataclass(frozen=True)
class Learning:
    decisions: int
    playouts: int  # of each move
    caution: float = 100.0  # a number's last value counts like so many moves tried, which steadies the rare ones

    def improve(self, pool: Executor, new: Factory, table: State, numbers: Weights, seed: int) -> list[float]:
        chunks = [
            pool.submit(
                normal_equations, new, table, numbers, self.decisions // CHUNKS, self.playouts, derive(seed, chunk)
            )
            for chunk in range(CHUNKS)
        ]
        last = np.array(numbers["playout"])
        squares = sum(chunk.result()[0] for chunk in chunks) + self.caution * sparse.identity(len(last))
        products = sum(chunk.result()[1] for chunk in chunks) + self.caution * last
        return [round(float(value), 2) for value in spsolve(squares.tocsc(), products, permc_spec="NATURAL")]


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


@dataclass(frozen=True)
class Schedule:
    method: Learning
    first_passes: int  # for a table that starts afresh
    later_passes: int  # for one that starts from the weights of the one before
    positions: int  # for the last fit of the evaluation; the earlier ones take a quarter
    check_games: int = 1_200


@dataclass(frozen=True)
class Family:
    """What fitting needs of a game."""

    new_evaluator: Factory
    layouts: dict[str, Layout]
    table_name: Callable[[State], str]


class TableCourse(Course):
    """A round is one pass at one table, or the last fit of its evaluation."""

    def __init__(self, pool: Executor, family: Family, tables: Sequence[State], schedule: Schedule) -> None:
        self.pool, self.family, self.schedule = pool, family, schedule
        self.names = [family.table_name(table) for table in tables]
        passes = [schedule.first_passes] + [schedule.later_passes] * (len(tables) - 1)
        self.steps = [
            (table, turn, last) for table, last in zip(tables, passes, strict=True) for turn in range(last + 1)
        ]
        self.rounds = len(self.steps)

    def start(self, seed: int, earlier: Path | None) -> Progress:
        return {
            name: np.array(fitted.read(earlier, name, layout)) if earlier else np.zeros(layout.size)
            for name, layout in self._layouts().items()
        }

    def teach(self, progress: Progress, number: int, seed: int) -> str:
        pool, new, schedule = self.pool, self.family.new_evaluator, self.schedule
        table, turn, last = self.steps[number]
        name = self.family.table_name(table)
        seed = derive(seed, name)
        if number and not progress[f"{name}.playout"].any():  # it starts from the playout of the table before
            progress[f"{name}.playout"] = progress[f"{self.names[self.names.index(name) - 1]}.playout"]
        weights = {part: progress[f"{name}.{part}"].tolist() for part in self.family.layouts}
        if turn == last:
            weights["evaluation"] = fit_evaluation(
                pool, new, table, weights, schedule.positions, derive(seed, "standings")
            )
            news = f"table {name} is done"
        else:
            early = derive(seed, "early", turn)
            weights["evaluation"] = fit_evaluation(pool, new, table, weights, schedule.positions // 4, early)
            before = new(table, weights)
            weights["playout"] = schedule.method.improve(pool, new, table, weights, derive(seed, "tactics", turn))
            wins = selfplay.duel(table, new(table, weights), before, schedule.check_games, derive(seed, "check") >> 8)
            news = f"at table {name} the new playout wins {wins:.1%} against the last"
        progress |= {f"{name}.{part}": np.array(numbers) for part, numbers in weights.items()}
        return news

    def finished(self, progress: Progress) -> Arrays:
        return {name: (layout, array("d", progress[name])) for name, layout in self._layouts().items()}

    def _layouts(self) -> dict[str, Layout]:
        return {f"{name}.{part}": layout for name in self.names for part, layout in self.family.layouts.items()}
