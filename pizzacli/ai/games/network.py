"""A small network that gives a seat's chance of winning, in whole numbers so that every machine agrees.

A position is some dozens of features, out of thousands. Each adds its weights to 64 units. A unit below zero counts as
zero; the first half of the units speak for the seat, and the second half against it. Four units share one word, in
lanes of 15 bits, so one addition serves them all.
"""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.weights import Layout
from pizzacli.games.bits import real

UNITS: Final = 64
LANES: Final = 4
LANE_BITS: Final = 15
WORDS: Final = 16  # of one feature
SCALE: Final = 2048.0  # a unit's value that stands for 1 in the log of the odds
MOST_FEATURES: Final = 64  # of one position
NO_FEATURE: Final = 0  # it weighs nothing

_ONES: Final = 0x200040008001  # a 1 in each lane
_ZERO: Final = _ONES << 14  # so a lane's top bit says that it is not below zero
_EVERY_OTHER: Final = 0x1FFFC0007FFF


def feature_layout() -> Layout:
    layout = Layout()
    layout.table("no_feature")
    return layout


@final
class Network:
    """It keeps the sums for the last position, so a similar one costs only the features that differ."""

    def __init__(self, weights: vec[i64]) -> None:
        self.weights = weights
        self.features = vec[i64]([NO_FEATURE] * MOST_FEATURES)
        self.sums = vec[i64]([_ZERO] * WORDS)
        self.count: i64 = 0  # features seen of the position being shown
        self.last_count: i64 = 0
        self.lean = 0.0  # a rough guess at the log of the odds, which the units only correct

    def see(self, feature: i64) -> None:
        old = self.features[self.count]
        if old != feature:
            self.features[self.count] = feature
            self._replace(old * WORDS, feature * WORDS)
        self.count += 1

    def _replace(self, old: i64, new: i64) -> None:
        sums, weights = self.sums, self.weights
        for word in range(i64(WORDS)):
            sums[word] += weights[new + word] - weights[old + word]

    def chance(self) -> float:
        """For the features seen since the last call."""
        count = self.count
        while self.count < self.last_count:
            self.see(NO_FEATURE)
        self.last_count = count
        self.count = 0
        total = self._above_zero(0) - self._above_zero(WORDS // 2)
        return 1.0 / (1.0 + math.exp(-self.lean - real(total) / SCALE))

    def _above_zero(self, first: i64) -> i64:
        """The sum of half of the units."""
        total: i64 = 0
        sums = self.sums
        for word in range(i64(WORDS // 2)):
            signs = sums[first + word] & _ZERO
            lanes = sums[first + word] & (signs - (signs >> 14))
            total += (lanes & _EVERY_OTHER) + ((lanes >> LANE_BITS) & _EVERY_OTHER)
        return (total & ((1 << 2 * LANE_BITS) - 1)) + (total >> 2 * LANE_BITS)
