"""An evaluator whose values are sums of fitted weights, and what fitting needs of it.

Fitted weights: named tables with shapes, kept end to end in one vector.
"""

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
    """Where one table's weights lie. It has up to five axes."""

    def __init__(self, start: i64, shape: list[int]) -> None:
        self.start = start
        steps = [math.prod(shape[axis + 1 :]) for axis in range(4)]
        self.a: i64 = steps[0]
        self.b: i64 = steps[1]
        self.c: i64 = steps[2]
        self.d: i64 = steps[3]

    def at(self, a: i64 = 0, b: i64 = 0, c: i64 = 0, d: i64 = 0, e: i64 = 0) -> i64:
        return self.start + a * self.a + b * self.b + c * self.c + d * self.d + e


@final
class Layout:
    def __init__(self) -> None:
        self.axes: dict[str, dict[str, int]] = {}  # of each table
        self.size = 0

    def extended(self) -> Layout:
        """A copy to add more tables to."""
        layout = Layout()
        layout.axes, layout.size = dict(self.axes), self.size
        return layout

    def table(self, name: str, **axes: int) -> Tensor:
        """Adds a table. Each axis has a name, for the reader, and a length."""
        tensor = Tensor(self.size, list(axes.values()))
        self.axes[name] = axes
        self.size += math.prod(axes.values())
        return tensor

    def hash(self) -> str:
        """It changes with the name, the order or the shape of any table."""
        return f"{zlib.crc32(repr(self.axes).encode()):08x}"


@final
class Model:
    """Sums weighted features. For fitting, it also lists them in `trace`."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self.total = 0.0
        self.trace: Features | None = None

    def add(self, feature: i64, amount: float) -> None:
        self.total += self.weights[feature] * amount
        if self.trace is not None:
            self.trace.append((int(feature), amount))

    def sum_of(self, a: i64, b: i64, c: i64, d: i64) -> float:
        """The weights of four features that each count once. Quicker than four calls of `add`."""
        if self.trace is not None:
            self._list([a, b, c, d], self.trace)
        return self.weights[a] + self.weights[b] + self.weights[c] + self.weights[d]

    def _list(self, features: list[int], trace: Features) -> None:
        for feature in features:
            trace.append((feature, 1.0))


class LinearEvaluator(Evaluator):
    """Built from `(state, playout, evaluation)`: a state for its table size and options, and two lists of weights."""

    def __init__(self, playout: list[float], evaluation: list[float]) -> None:
        super().__init__()
        self.playout = Model(playout)
        self.evaluation = Model(evaluation)
        self.plain: i64 = 0  # in games for fitting: the seats that play about like `greedy`, as many people do
        self.plain_share = 0.0  # the chance that a seat is one of them
        self.opening: i64 = 3  # ticks of the clock in which a game for fitting may have stray moves

    @abstractmethod
    def describe(self, state: State, seat: i64) -> None:
        """Adds the seat's features to `evaluation`, at a tick of the clock."""

    def describe_move(self, state: State, move: i64) -> None:
        """Where `rank` goes by a sum of fitted numbers, adds the move's features to `playout`, for fitting."""
        return

    def evaluate(self, state: State) -> None:
        for seat in range(state.players):
            self.wins[seat] = self.strength(state, seat)
        softmax(self.wins, state.players)

    def strength(self, state: State, seat: i64) -> float:
        self.evaluation.total = 0.0
        self.describe(state, seat)
        return self.evaluation.total
