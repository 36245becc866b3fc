"""Small networks that judge a position or a move for a seat, in whole numbers so that every machine agrees.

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
MOVE_FEATURES: Final = 8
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
        self.logit = 0.0  # a rough guess at the log of the odds, which the units only correct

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
        return 1.0 / (1.0 + math.exp(-self.logit - _output(self.sums)))


@final
class ChoiceNetwork:
    """For choosing between moves: it sums a position's features once, and then adds those of each move in turn."""

    def __init__(self, weights: vec[i64]) -> None:
        self.weights = weights
        self.features = vec[i64]([NO_FEATURE] * MOST_FEATURES)  # of the position
        self.count: i64 = 0
        self.move = vec[i64]([NO_FEATURE] * MOVE_FEATURES)  # the caller fills these in
        self.sums = vec[i64]([_ZERO] * WORDS)

    def forget(self) -> None:
        self.count = 0

    def see(self, feature: i64) -> None:
        self.features[self.count] = feature
        self.count += 1

    def sum_up(self) -> None:
        """Call it once the whole position is seen."""
        while self.count & 3:
            self.see(NO_FEATURE)
        sums, weights, features = self.sums, self.weights, self.features
        for word in range(i64(WORDS)):
            sums[word] = _ZERO
        for first in range(i64(0), self.count, 4):
            a, b = features[first] * WORDS, features[first + 1] * WORDS
            c, d = features[first + 2] * WORDS, features[first + 3] * WORDS
            for word in range(i64(WORDS)):
                sums[word] += weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]

    def of_position(self) -> float:
        return _output(self.sums)

    def of_move(self) -> float:
        sums, weights, move = self.sums, self.weights, self.move
        a, b, c, d = move[0] * WORDS, move[1] * WORDS, move[2] * WORDS, move[3] * WORDS
        e, f, g, h = move[4] * WORDS, move[5] * WORDS, move[6] * WORDS, move[7] * WORDS
        in_favour: i64 = 0
        total: i64 = 0
        for word in range(i64(WORDS)):
            if word == WORDS // 2:
                in_favour = total
                total = 0
            lanes = sums[word] + weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]
            total += _above_zero(lanes + weights[e + word] + weights[f + word] + weights[g + word] + weights[h + word])
        return real(_both(in_favour) - _both(total)) / SCALE


def _above_zero(word: i64) -> i64:
    """The word's units that are above zero, added in pairs into two wide lanes."""
    signs = word & _ZERO
    lanes = word & (signs - (signs >> 14))
    return (lanes & _EVERY_OTHER) + ((lanes >> LANE_BITS) & _EVERY_OTHER)


def _both(wide: i64) -> i64:
    return (wide & ((1 << 2 * LANE_BITS) - 1)) + (wide >> 2 * LANE_BITS)


def _output(sums: vec[i64]) -> float:
    in_favour: i64 = 0
    against: i64 = 0
    for word in range(i64(WORDS // 2)):
        in_favour += _above_zero(sums[word])
        against += _above_zero(sums[WORDS // 2 + word])
    return real(_both(in_favour) - _both(against)) / SCALE
