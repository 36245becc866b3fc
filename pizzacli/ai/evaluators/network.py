"""An evaluator that ranks every legal move by what a network thinks of the position after it.

Small networks that judge a position or a move for a seat, in whole numbers so that every machine agrees.

A position is some dozens of features, out of thousands. Each adds its weights to 64 units. A unit below zero counts as
zero; the first half of the units speak for the seat, and the second half against it. Four units share one word, in
lanes of 15 bits, so one addition serves them all.

The assertions let the C compiler drop the checks of each index, and only then does it use vector instructions. That is
why every network has room for the same number of features.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.search.stats import Prior, at_stake
from pizzacli.core.bits import real
from pizzacli.core.state import State

UNITS: Final = 64
LANES: Final = 4
LANE_BITS: Final = 15
WORDS: Final = 16  # of one feature
ROOM: Final = 1 << 15  # features of a network
ALL_WORDS: Final = ROOM * WORDS
SCALE: Final = 2048.0  # a unit's value that stands for 1 in the log of the odds
MOST_FEATURES: Final = 64  # places for those of one position; the last stays empty
MOVE_FEATURES: Final = 8
NO_FEATURE: Final = 0  # it weighs nothing

_HALF: Final = WORDS // 2
_ONES: Final = 0x200040008001  # a 1 in each lane
_ZERO: Final = _ONES << 14  # so a lane's top bit says that it is not below zero
_ALL_LANES: Final = (1 << LANES * LANE_BITS) - 1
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
        self.count: i64 = 0  # features seen of the position being shown
        self.logit = 0.0  # a rough guess at the log of the odds, which the units only correct
        self._summed = vec[i64]([NO_FEATURE] * MOST_FEATURES)  # the features that `_sums` holds
        self._last_count: i64 = 0
        self._sums = vec[i64]([_ZERO] * WORDS)
        self._changed = vec[i64]([0] * MOST_FEATURES)

    def see(self, feature: i64) -> None:
        self.features[self.count] = feature
        self.count += 1

    def chance(self) -> float:
        """For the features seen since the last call."""
        features, summed, changed, sums, weights = self.features, self._summed, self._changed, self._sums, self.weights
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        for place in range(self.count, self._last_count):
            features[place] = NO_FEATURE
        changes: i64 = 0
        for place in range(max(self.count, self._last_count)):  # without a branch, which the processor would misjudge
            changed[changes] = place
            changes += i64(features[place] != summed[place])
        changed[changes] = MOST_FEATURES - 1  # they are taken in pairs, and this place is always empty
        for change in range(i64(0), changes, 2):
            first, second = changed[change], changed[change + 1]
            a, b, c, d = _row(features[first]), _row(features[second]), _row(summed[first]), _row(summed[second])
            summed[first], summed[second] = features[first], features[second]
            for word in range(i64(WORDS)):
                sums[word] += weights[a + word] + weights[b + word] - weights[c + word] - weights[d + word]
        self._last_count, self.count = self.count, 0
        return 1.0 / (1.0 + math.exp(-self.logit - _output(sums)))


@final
class ChoiceNetwork:
    """For choosing between moves: it sums a position's features once, and then adds those of each move in turn."""

    def __init__(self, weights: vec[i64]) -> None:
        self.weights = weights
        self.features = vec[i64]([NO_FEATURE] * MOST_FEATURES)  # of the position
        self.count: i64 = 0
        self.move = vec[i64]([NO_FEATURE] * MOVE_FEATURES)  # the caller fills these in
        self._sums = vec[i64]([_ZERO] * WORDS)

    def forget(self) -> None:
        self.count = 0

    def see(self, feature: i64) -> None:
        self.features[self.count] = feature
        self.count += 1

    def sum_up(self) -> None:
        """Call it once the whole position is seen."""
        while self.count & 3:
            self.see(NO_FEATURE)
        sums, weights, features = self._sums, self.weights, self.features
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        for word in range(i64(WORDS)):
            sums[word] = _ZERO
        for first in range(i64(0), self.count, 4):
            a, b = _row(features[first]), _row(features[first + 1])
            c, d = _row(features[first + 2]), _row(features[first + 3])
            for word in range(i64(WORDS)):
                sums[word] += weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]

    def of_position(self) -> float:
        return _output(self._sums)

    def of_move(self) -> float:
        sums, weights, move = self._sums, self.weights, self.move
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        assert len(move) == MOVE_FEATURES
        a, b, c, d = _row(move[0]), _row(move[1]), _row(move[2]), _row(move[3])
        e, f, g, h = _row(move[4]), _row(move[5]), _row(move[6]), _row(move[7])
        every, even = i64(0), i64(0)
        for word in range(i64(_HALF)):
            lanes = sums[word] + weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]
            lanes = _above_zero(lanes + weights[e + word] + weights[f + word] + weights[g + word] + weights[h + word])
            every, even = every + lanes, even + (lanes & _EVERY_OTHER)
        in_favour = _lanes_added(every, even)
        every, even = i64(0), i64(0)
        for word in range(i64(_HALF), i64(WORDS)):
            lanes = sums[word] + weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]
            lanes = _above_zero(lanes + weights[e + word] + weights[f + word] + weights[g + word] + weights[h + word])
            every, even = every + lanes, even + (lanes & _EVERY_OTHER)
        return real(in_favour - _lanes_added(every, even)) / SCALE


def _row(feature: i64) -> i64:
    """Where its weights start. The mask changes nothing, but shows the C compiler that they are in bounds."""
    return (feature & (ROOM - 1)) * WORDS


def _above_zero(word: i64) -> i64:
    """The word with its units that are below zero set to zero. The last mask shows that this is no error code."""
    signs = word & _ZERO
    return word & (signs - (signs >> 14)) & _ALL_LANES


def _lanes_added(every: i64, even: i64) -> i64:
    """From a sum of words, whose lanes have run over, and the sum of only their first and third lanes."""
    wide = even + ((every - even) >> LANE_BITS)
    return (wide & ((1 << 2 * LANE_BITS) - 1)) + (wide >> 2 * LANE_BITS)


def _output(sums: vec[i64]) -> float:
    assert len(sums) == WORDS
    in_favour, even_in_favour, against, even_against = i64(0), i64(0), i64(0), i64(0)
    for word in range(i64(_HALF)):
        first, second = _above_zero(sums[word]), _above_zero(sums[_HALF + word])
        in_favour, even_in_favour = in_favour + first, even_in_favour + (first & _EVERY_OTHER)
        against, even_against = against + second, even_against + (second & _EVERY_OTHER)
    return real(_lanes_added(in_favour, even_in_favour) - _lanes_added(against, even_against)) / SCALE


class LearnedEvaluator(Evaluator):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__()
        self.networks = [Network(weights) for _ in range(state.players)]  # each stays close to one seat's view
        self._board = state.copy()
        self.root_values: dict[int, float] = {}
        settings = self.settings
        settings.first_entries = 4
        settings.sims_per_entry = 120
        settings.most_entries = 32
        settings.fewest_trials = 2.0
        settings.floor = 0.005
        settings.prior_gap_variance = 0.1
        settings.surprise = 0.25
        settings.prior_visits = 30.0

    @abstractmethod
    def describe(self, state: State, seat: i64, network: Network) -> None:
        """Shows the network the position, as far as the seat may know it."""

    def chance(self, state: State, seat: i64) -> float:
        if state.over:
            return state.share(seat)
        self.evaluations += 1
        network = self.networks[seat]
        self.describe(state, seat, network)
        return network.chance()

    def estimate(self, state: State, seat: i64) -> float:
        """The same, from memory where a game's positions come up again."""
        return self.chance(state, seat)

    def value(self, state: State, move: i64) -> float:
        """The mover's chance after the move."""
        self._board.copy_from(state)
        self._board.apply(move)
        return self.chance(self._board, state.to_move)

    def is_judged(self, state: State) -> bool:
        """Whether the network is ever asked about such a position, and so has to learn it."""
        return True

    def evaluate(self, state: State) -> None:
        """Each seat's own estimate, scaled so that they make one win together."""
        total = 0.0
        for seat in range(state.players):
            self.wins[seat] = self.wins[0] if seat and state.is_cooperative() else self.estimate(state, seat)
            total += self.wins[seat]
        for seat in range(i64(0) if state.is_cooperative() else state.players):
            self.wins[seat] /= total

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        moves = list(deal.moves())
        order = sorted([(-self._root_value(deal, move), place) for place, move in enumerate(moves)])
        return [moves[place] for _, place in order]

    def prior(self, view: State, moves: list[int]) -> Prior:
        """Its values are chances, so it knows how much is at stake."""
        chances = [self._root_value(view, move) for move in moves]
        error = self.settings.prior_error * at_stake(max(chances, default=0.5))
        return Prior(chances, error, self.settings.prior_gap_variance)

    def _root_value(self, view: State, move: i64) -> float:
        move = self.canonical(view, move)
        if move not in self.root_values:
            self.root_values[move] = self.value(view, move)
        return self.root_values[move]
