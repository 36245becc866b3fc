"""Trains the two models of a `LinearEvaluator` in alternation, since each depends on the other.

The playout policy is improved by approximate policy iteration: several moves of many self-play decisions are played
out, and ridge regression fits each move's advantage, in percentage points of win probability. The value function is a
conditional logit over the seats, fitted to TD(lambda) targets by Newton's method.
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

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.selfplay import CHUNKS, DecisionSampler, Factory
from pizzacli.ai.training.td_learning import CUT, td_targets
from pizzacli.ai.training.trainer import Arrays, Progress, TrainingRun
from pizzacli.ai.weights import Weights, read_array
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import State

Vector = NDArray[np.float64]
RIDGE = 0.5  # the L2 penalty on the value function's weights
LAMBDA = 0.85  # of TD(lambda)
NEWTON_STEPS = 12  # of Newton's method


def normal_equations(
    factory: Factory, table: State, current: Weights, decisions: int, playouts: int, seed: int
) -> tuple[sparse.csr_matrix, Vector]:
    """Samples decisions, and returns X'X and X'y for their features and results, centred within each decision."""
    samples = DecisionSampler(table, factory(table, current), playouts, stream(seed))
    samples.run(decisions)
    results, sizes = 100 * np.array(samples.results), np.array(samples.sizes)
    features = sparse.csr_matrix(
        (samples.amounts, samples.columns, samples.row_ends), (len(results), len(current["playout"]))
    )
    groups = sparse.csr_matrix((np.repeat(sizes**-0.5, sizes), np.arange(len(results)), [0, *np.cumsum(sizes)]))
    sums = groups @ features
    return features.T @ features - sums.T @ sums, features.T @ results - sums.T @ (groups @ results)


@dataclass(frozen=True)
class PolicyIteration:
    """The settings of one step of policy iteration."""

    decisions: int
    playouts: int  # for each move tried
    ridge: float = 100.0  # ridge penalty towards the previous weights, in samples

    def improve(self, pool: Executor, factory: Factory, table: State, current: Weights, seed: int) -> list[float]:
        """Returns the playout policy's weights after one step of policy iteration."""
        chunks = [
            pool.submit(
                normal_equations, factory, table, current, self.decisions // CHUNKS, self.playouts, derive(seed, chunk)
            )
            for chunk in range(CHUNKS)
        ]
        last = np.array(current["playout"])
        squares = sum(chunk.result()[0] for chunk in chunks) + self.ridge * sparse.identity(len(last))
        products = sum(chunk.result()[1] for chunk in chunks) + self.ridge * last
        return [round(float(value), 2) for value in spsolve(squares.tocsc(), products, permc_spec="NATURAL")]


def collect(
    factory: Factory, table: State, current: Weights, positions: int, seed: int
) -> tuple[Vector, Vector, Vector]:
    """Plays games, and returns for each position the seats' features, their returns, and whether it ends its game."""
    evaluator = factory(table, current)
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
    pool: Executor, factory: Factory, table: State, current: Weights, positions: int, seed: int
) -> list[float]:
    """Returns the value function's weights, fitted to about `positions` positions from self-play."""
    chunks = [
        pool.submit(collect, factory, table, current, positions // CHUNKS, derive(seed, n)) for n in range(CHUNKS)
    ]
    features, shares, is_last = (np.concatenate([chunk.result()[part] for chunk in chunks]) for part in range(3))
    rows = features.reshape(-1, features.shape[2])
    weights = np.zeros(rows.shape[1])
    for step in range(NEWTON_STEPS):
        predicted = special.softmax((rows @ weights).reshape(shares.shape), axis=1)
        lambda_ = LAMBDA if step >= NEWTON_STEPS // 3 else 1.0  # early steps use the returns alone
        estimates = vec[float](np.where(is_last[:, None], shares, predicted).ravel().tolist())
        blended = td_targets(estimates, vec[float](np.where(is_last, CUT, lambda_).tolist()))
        targets = np.array(list(blended)).reshape(shares.shape)
        # One step of Newton's method.
        weighted = features * predicted[..., None]
        means = weighted.sum(axis=1)
        hessian = weighted.reshape(rows.shape).T @ rows - means.T @ means + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(hessian, rows.T @ (predicted - targets).ravel() + RIDGE * weights)
    return [round(float(weight), 4) for weight in weights]


@dataclass(frozen=True)
class Schedule:
    """How much training each kind of table gets. A pass is one fit of the value function and one of the policy."""

    method: PolicyIteration
    first_passes: int  # for the first table, which starts afresh
    later_passes: int  # for each later table, which starts from the policy of the one before
    positions: int  # for the last fit of the value function; earlier fits use a quarter of this
    check_games: int = 1_200


@dataclass(frozen=True)
class LinearGameSpec:
    """What training needs to know about a game with a `LinearEvaluator`."""

    new_evaluator: Factory
    layouts: dict[str, Layout]
    table_name: Callable[[State], str]


class LinearTrainingRun(TrainingRun):
    """Trains linear weights for each kind of table in turn. A round is one pass, or a table's last value fit."""

    def __init__(self, pool: Executor, family: LinearGameSpec, tables: Sequence[State], schedule: Schedule) -> None:
        self.pool, self.family, self.schedule = pool, family, schedule
        self.names = [family.table_name(table) for table in tables]
        passes = [schedule.first_passes] + [schedule.later_passes] * (len(tables) - 1)
        self.steps = [
            (table, turn, last) for table, last in zip(tables, passes, strict=True) for turn in range(last + 1)
        ]
        self.rounds = len(self.steps)

    def start(self, seed: int, earlier: Path | None) -> Progress:
        return {
            name: np.array(read_array(earlier, name, layout)) if earlier else np.zeros(layout.size)
            for name, layout in self._layouts().items()
        }

    def train_round(self, progress: Progress, number: int, seed: int) -> str:
        pool, factory, schedule = self.pool, self.family.new_evaluator, self.schedule
        table, turn, last = self.steps[number]
        name = self.family.table_name(table)
        seed = derive(seed, name)
        if number and not progress[f"{name}.playout"].any():  # it starts from the playout of the table before
            progress[f"{name}.playout"] = progress[f"{self.names[self.names.index(name) - 1]}.playout"]
        weights = {part: progress[f"{name}.{part}"].tolist() for part in self.family.layouts}
        if turn == last:
            weights["evaluation"] = fit_evaluation(
                pool, factory, table, weights, schedule.positions, derive(seed, "standings")
            )
            summary = f"table {name} is done"
        else:
            early = derive(seed, "early", turn)
            weights["evaluation"] = fit_evaluation(pool, factory, table, weights, schedule.positions // 4, early)
            before = factory(table, weights)
            weights["playout"] = schedule.method.improve(pool, factory, table, weights, derive(seed, "tactics", turn))
            wins = selfplay.duel(
                table, factory(table, weights), before, schedule.check_games, derive(seed, "check") >> 8
            )
            summary = f"at table {name} the new playout wins {wins:.1%} against the last"
        progress |= {f"{name}.{part}": np.array(values) for part, values in weights.items()}
        return summary

    def final_arrays(self, progress: Progress) -> Arrays:
        return {name: (layout, array("d", progress[name])) for name, layout in self._layouts().items()}

    def _layouts(self) -> dict[str, Layout]:
        return {f"{name}.{part}": layout for name in self.names for part, layout in self.family.layouts.items()}
