"""The linear model behind each game's chance of winning."""

from __future__ import annotations

from typing import final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Model:
    """Sums weighted features. For fitting, it also lists them in `trace`."""

    def __init__(self, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self.total = 0.0
        self.trace: list[tuple[int, float]] | None = None

    def add(self, feature: i64, amount: float) -> None:
        self.total += self.weights[feature] * amount
        if self.trace is not None:
            self.trace.append((int(feature), amount))
