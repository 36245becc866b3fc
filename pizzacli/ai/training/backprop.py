"""What a network learns from, its loss on that, and the one backward pass."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from pizzacli.ai.evaluators.network import NO_FEATURE, UNITS

SIGNS = np.repeat(np.array([1, -1], np.float32), UNITS // 2)

Matrix = NDArray[np.floating[Any]]
Features = NDArray[np.int32]


@dataclass(frozen=True)
class Examples(ABC):
    """Each is a group of rows, of which the network judges every one: the seats of a position, or some moves."""

    shared: Features  # by all rows of an example
    own: Features  # by example and row

    def __getitem__(self, chosen: NDArray[np.intp]) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[chosen] for field in fields(self)})

    @abstractmethod
    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        """Summed over the examples; and its slope by each output."""


@dataclass(frozen=True)
class Positions(Examples):
    """The cross-entropy of who wins. A single row is one seat against all the others."""

    logits: Matrix  # the rough guess that the network corrects
    targets: Matrix

    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        logits, targets, rows = outputs + self.logits, self.targets, outputs.shape[1]
        if rows == 1:
            logits, targets = np.hstack([logits, 0 * logits]), np.hstack([targets, 1 - targets])
        logs = special.log_softmax(logits, axis=1)
        return -float(np.sum(targets * logs)), (np.exp(logs) - targets)[:, :rows]


@dataclass(frozen=True)
class Decisions(Examples):
    """The squared error in how much better each move did than the others of its decision."""

    stakes: Matrix  # the chance of winning that an output of 1 stands for
    results: Matrix
    shares: Matrix  # how much each move counts

    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        errors = self.stakes * outputs - self.results
        errors -= (self.shares * errors).sum(axis=1, keepdims=True)
        return float(np.sum(5 * self.shares * errors**2 / self.stakes)), 10 * self.shares * errors


def gradient(weights: Matrix, examples: Examples) -> tuple[float, Matrix]:
    """The mean loss, and its slope by each weight."""
    count, rows = examples.own.shape[:2]
    shared, own = _matrix(examples.shared, weights), _matrix(examples.own, weights)
    units = (own @ weights).reshape(count, rows, UNITS)
    if shared.nnz:
        units += (shared @ weights)[:, None]
    loss, by_output = examples.loss(np.maximum(units, 0, out=units) @ SIGNS)
    by_unit = (units > 0) * (by_output / count)[..., None] * SIGNS
    slope: Matrix = own.T @ by_unit.reshape(-1, UNITS)
    if shared.nnz:
        slope += shared.T @ by_unit.sum(axis=1)
    return loss / count, slope


def _matrix(features: Features, weights: Matrix) -> Any:
    """A sparse one, with a row for each list of features."""
    present = features != NO_FEATURE
    ends = np.concatenate([[0], np.cumsum(present.sum(axis=-1))]).astype(np.int32)
    return sparse.csr_matrix((np.ones(ends[-1], weights.dtype), features[present], ends), (len(ends) - 1, len(weights)))
