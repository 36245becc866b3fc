"""Learns many numbers whose sum is a move's advantage, by policy iteration.

Each step plays out several moves of many self-play decisions. Least squares then finds the numbers that best
predict how much better each move did than the others of its decision, in points of the chance of winning.
"""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from pizzacli.ai.games.fitted import Weights
from pizzacli.ai.training.evaluation import Vector
from pizzacli.ai.training.selfplay import CHUNKS, Factory
from pizzacli.ai.training.trials import Experiments
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import State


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
