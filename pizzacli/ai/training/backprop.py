"""The networks' training examples, their loss functions, and backpropagation."""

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
    """A batch of examples. Each has several rows with one output each: a position's seats, or a decision's moves."""

    shared: Features  # the features that all rows of an example share
    own: Features  # each row's own features, indexed by example and row

    def __getitem__(self, chosen: NDArray[np.intp]) -> Self:
        return replace(self, **{field.name: getattr(self, field.name)[chosen] for field in fields(self)})

    @abstractmethod
    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        """Returns the loss summed over the examples, and its gradient with respect to each output."""


@dataclass(frozen=True)
class Positions(Examples):
    """Examples for a value network, with cross-entropy loss. A single row stands for one seat against the rest."""

    logits: Matrix  # the base logits, to which the network's outputs are added
    targets: Matrix

    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        logits, targets, rows = outputs + self.logits, self.targets, outputs.shape[1]
        if rows == 1:
            logits, targets = np.hstack([logits, 0 * logits]), np.hstack([targets, 1 - targets])
        logs = special.log_softmax(logits, axis=1)
        return -float(np.sum(targets * logs)), (np.exp(logs) - targets)[:, :rows]


@dataclass(frozen=True)
class Decisions(Examples):
    """Examples for a move network. The loss is the squared error of each move's advantage within its decision."""

    stakes: Matrix  # the win probability that an output of 1 stands for
    results: Matrix
    shares: Matrix  # each move's weight in the loss

    def loss(self, outputs: Matrix) -> tuple[float, Matrix]:
        errors = self.stakes * outputs - self.results
        errors -= (self.shares * errors).sum(axis=1, keepdims=True)
        return float(np.sum(5 * self.shares * errors**2 / self.stakes)), 10 * self.shares * errors


def gradient(weights: Matrix, examples: Examples) -> tuple[float, Matrix]:
    """Returns the mean loss, and its gradient with respect to the weights."""
    count, rows = examples.own.shape[:2]
    shared, own = _multi_hot(examples.shared, weights), _multi_hot(examples.own, weights)
    units = (own @ weights).reshape(count, rows, UNITS)
    if shared.nnz:
        units += (shared @ weights)[:, None]
    loss, by_output = examples.loss(np.maximum(units, 0, out=units) @ SIGNS)
    by_unit = (units > 0) * (by_output / count)[..., None] * SIGNS
    by_weight: Matrix = own.T @ by_unit.reshape(-1, UNITS)
    if shared.nnz:
        by_weight += shared.T @ by_unit.sum(axis=1)
    return loss / count, by_weight


def _multi_hot(features: Features, weights: Matrix) -> Any:
    """Returns a sparse matrix of zeros and ones, with one row for each list of features."""
    present = features != NO_FEATURE
    ends = np.concatenate([[0], np.cumsum(present.sum(axis=-1))]).astype(np.int32)
    return sparse.csr_matrix((np.ones(ends[-1], weights.dtype), features[present], ends), (len(ends) - 1, len(weights)))
