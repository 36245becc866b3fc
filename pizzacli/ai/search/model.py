"""The linear model behind the chance of winning, and behind the moves of a learned playout policy."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

Features = list[tuple[int, float]]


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
