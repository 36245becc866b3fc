"""Linear models over sparse features, and an evaluator that uses them for its value function and its policy."""

from __future__ import annotations

import math
import zlib
from abc import abstractmethod
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Evaluator, softmax
from pizzacli.core.state import State

Features = list[tuple[int, float]]


@final
class Tensor:
    """Maps the indexes of one table of weights, with up to five axes, to an index in the flat weight vector."""

    def __init__(self, start: i64, shape: list[int]) -> None:
        self.start = start
        strides = [math.prod(shape[axis + 1 :]) for axis in range(4)]
        self.a: i64 = strides[0]
        self.b: i64 = strides[1]
        self.c: i64 = strides[2]
        self.d: i64 = strides[3]

    def at(self, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0, e: i64 = 0) -> i64:
        return self.start + a * self.a + b * self.b + c * self.c + d * self.d + e


@final
class Layout:
    """Describes how named tables of weights are laid end to end in one flat vector."""

    def __init__(self) -> None:
        self.axes: dict[str, dict[str, int]] = {}  # for each table, the name and length of each axis
        self.size = 0

    def extended(self) -> Layout:
        """Returns a copy to which more tables can be added."""
        layout = Layout()
        layout.axes, layout.size = dict(self.axes), self.size
        return layout

    def table(self, name: str, **axes: int) -> Tensor:
        """Appends a table. Each keyword gives the name and the length of one axis."""
        tensor = Tensor(self.size, list(axes.values()))
        self.axes[name] = axes
        self.size += math.prod(axes.values())
        return tensor

    def hash(self) -> str:
        """Returns a checksum of the tables' names, order and axes, by which outdated weight files are detected."""
        return f"{zlib.crc32(repr(self.axes).encode()):08x}"


@final
class LinearModel:
    """Accumulates a weighted sum of features in `total`. Training sets `trace` to also record the features."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self.total = 0.0
        self.trace: Features | None = None

    def add(self, feature: i64, amount: float) -> None:
        self.total += self.weights[feature] * amount
        if self.trace is not None:
            self.trace.append((int(feature), amount))

    def sum_of(self, a: i64, b: i64, c: i64, d: i64) -> float:
        """Returns the sum of four features' weights, faster than four calls of `add`. It leaves `total` alone."""
        if self.trace is not None:
            self._record([a, b, c, d], self.trace)
        return self.weights[a] + self.weights[b] + self.weights[c] + self.weights[d]

    def _record(self, features: list[int], trace: Features) -> None:
        for feature in features:
            trace.append((feature, 1.0))


class LinearEvaluator(Evaluator):
    """An evaluator with two linear models: `playout` scores moves, and `evaluation` gives each seat a logit."""

    def __init__(self, playout: list[float], evaluation: list[float]) -> None:
        super().__init__()
        self.playout = LinearModel(playout)
        self.evaluation = LinearModel(evaluation)
        self.greedy_seats: i64 = 0  # in training: the bit set of seats that play much like the bot `greedy`
        self.greedy_seat_probability = 0.0  # in training: the probability that a seat is one of those
        self.opening_ticks: i64 = 3  # in training: random moves may be played in up to this many first ticks

    @abstractmethod
    def add_features(self, state: State, seat: i64) -> None:
        """Adds the seat's features to the `evaluation` model. The state is at the start of a tick."""

    def add_move_features(self, state: State, move: i64) -> None:
        """Adds the move's features to the `playout` model, for training. Moves without a learned value add none."""
        return

    def evaluate(self, state: State) -> vec[float]:
        for seat in range(state.players):
            self.buffer[seat] = self.seat_logit(state, seat)
        return softmax(self.buffer, state.players)

    def seat_logit(self, state: State, seat: i64) -> float:
        self.evaluation.total = 0.0
        self.add_features(state, seat)
        return self.evaluation.total
