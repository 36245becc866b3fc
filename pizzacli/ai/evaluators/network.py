"""Small quantized neural networks in the style of NNUE, and an evaluator that is built on one.

The input is a few dozen active binary features out of thousands. There is one hidden layer of 64 ReLU units, and the
output is the sum of the first 32 minus the sum of the rest. Weights are integers, so that every machine gets the same
result. Four units are packed into one word, in lanes of 15 bits, so that one addition updates all four.

The assertions on lengths let the C compiler drop bounds checks, without which it does not vectorize the loops. That is
why every network's weights are padded to the same length.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.search.model import RootPolicy
from pizzacli.ai.search.stats import Prior, relative_stdev
from pizzacli.core.bits import real
from pizzacli.core.state import State

UNITS: Final = 64
LANES: Final = 4
LANE_BITS: Final = 15
WORDS: Final = 16  # words of weights for each feature
MAX_FEATURES: Final = 1 << 15  # the most features that a network can have
FIRST_WORD: Final = 3  # the weights start here, so that a feature's words fill two cache lines; see `pad_network`
ALL_WORDS: Final = FIRST_WORD + MAX_FEATURES * WORDS
SCALE: Final = 2048.0  # fixed-point scale: this integer stands for a logit of 1
MAX_ACTIVE: Final = 64  # slots for the active features of one position; the last stays empty
MOVE_FEATURES: Final = 8
NO_FEATURE: Final = 0  # padding; its weights are zero

_HALF: Final = WORDS // 2
_ONES: Final = 0x200040008001  # a 1 in each lane
_ZERO: Final = _ONES << 14  # zero is stored with an offset, so a lane's top bit is set unless it is negative
_LARGEST: Final = (1 << 14) - 1  # the largest output of a unit
_EVEN_LANES: Final = 0x1FFFC0007FFF


def feature_layout() -> Layout:
    """Returns a new layout for a network's features, with index 0 reserved for NO_FEATURE."""
    layout = Layout()
    layout.table("no_feature")
    return layout


@final
class Network:
    """A value network. It updates its accumulator incrementally, so only features that changed cost time."""

    def __init__(self, weights: vec[i64]) -> None:
        self.weights = weights
        self.features = vec[i64]([NO_FEATURE] * MAX_ACTIVE)
        self.count: i64 = 0  # features added so far for the next position
        self.base_logit = 0.0  # the caller's rough estimate, to which the network's output is added
        self._summed = vec[i64]([NO_FEATURE] * MAX_ACTIVE)  # the features that `_accumulator` holds
        self._last_count: i64 = 0
        self._accumulator = vec[i64]([_ZERO] * WORDS)
        self._changed = vec[i64]([0] * MAX_ACTIVE)

    def add_feature(self, feature: i64) -> None:
        self.features[self.count] = feature
        self.count += 1

    def predict(self) -> float:
        """Returns the win probability for the features that were added since the last call."""
        features, summed, changed, sums, weights = (
            self.features,
            self._summed,
            self._changed,
            self._accumulator,
            self.weights,
        )
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        assert len(features) == len(summed) == len(changed) == MAX_ACTIVE
        for index in range(self.count, self._last_count):
            features[index] = NO_FEATURE
        changes: i64 = 0
        for index in range(max(self.count, self._last_count)):  # branchless, to avoid mispredictions
            changed[changes] = index
            changes += i64(features[index] != summed[index])
        changed[changes] = MAX_ACTIVE - 1  # changes are applied in pairs, so pad with the empty slot
        for change in range(i64(0), changes, 2):
            first, second = changed[change], changed[change + 1]
            a, b, c, d = _row(features[first]), _row(features[second]), _row(summed[first]), _row(summed[second])
            summed[first], summed[second] = features[first], features[second]
            for word in range(i64(WORDS)):
                sums[word] += weights[a + word] + weights[b + word] - weights[c + word] - weights[d + word]
        self._last_count, self.count = self.count, 0
        return 1.0 / (1.0 + math.exp(-self.base_logit - _output(sums)))


@final
class MoveNetwork:
    """A network that scores moves. It accumulates a position's features once, and adds each move's to that."""

    def __init__(self, weights: vec[i64]) -> None:
        self.weights = weights
        self.features = vec[i64]([NO_FEATURE] * MAX_ACTIVE)  # of the position
        self.count: i64 = 0
        self.move = vec[i64]([NO_FEATURE] * MOVE_FEATURES)  # the move's features, which the caller sets
        self._accumulator = vec[i64]([_ZERO] * WORDS)

    def clear(self) -> None:
        self.count = 0

    def add_feature(self, feature: i64) -> None:
        self.features[self.count] = feature
        self.count += 1

    def accumulate(self) -> None:
        """Computes the accumulator. Call it after adding the position's features, and before asking for an output."""
        while self.count & 3:
            self.add_feature(NO_FEATURE)
        sums, weights, features = self._accumulator, self.weights, self.features
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        for word in range(i64(WORDS)):
            sums[word] = _ZERO
        for first in range(i64(0), self.count, 4):
            a, b = _row(features[first]), _row(features[first + 1])
            c, d = _row(features[first + 2]), _row(features[first + 3])
            for word in range(i64(WORDS)):
                sums[word] += weights[a + word] + weights[b + word] + weights[c + word] + weights[d + word]

    def position_output(self) -> float:
        return _output(self._accumulator)

    def move_output(self) -> float:
        sums, weights, move = self._accumulator, self.weights, self.move
        assert len(sums) == WORDS
        assert len(weights) == ALL_WORDS
        assert len(move) == MOVE_FEATURES
        a, b, c, d = _row(move[0]), _row(move[1]), _row(move[2]), _row(move[3])
        e, f, g, h = _row(move[4]), _row(move[5]), _row(move[6]), _row(move[7])
        every, even = i64(0), i64(0)
        for low in range(i64(_HALF)):
            high = _HALF + low
            plus = sums[low] + weights[a + low] + weights[b + low] + weights[c + low] + weights[d + low]
            plus += weights[e + low] + weights[f + low] + weights[g + low] + weights[h + low]
            minus = sums[high] + weights[a + high] + weights[b + high] + weights[c + high] + weights[d + high]
            minus += weights[e + high] + weights[f + high] + weights[g + high] + weights[h + high]
            lanes = _difference(plus, minus)
            every, even = every + lanes, even + (lanes & _EVEN_LANES)
        return _logit(every, even)


def _row(feature: i64) -> i64:
    """Returns the index of the feature's first word. The mask only shows the C compiler that it is in bounds."""
    return FIRST_WORD + (feature & (MAX_FEATURES - 1)) * WORDS


def _relu(word: i64) -> i64:
    """Applies ReLU to each lane."""
    signs = word & _ZERO
    return word & (signs - (signs >> 14))


def _difference(plus: i64, minus: i64) -> i64:
    """Returns the difference of the units' outputs in each lane, plus _LARGEST so that no lane is negative."""
    return _relu(plus) + _LARGEST * _ONES - _relu(minus)


def _logit(every: i64, even: i64) -> float:
    """Returns the output, given the sum of all `_difference` words (whose lanes overflow) and of their even lanes."""
    wide = even + ((every - even) >> LANE_BITS)
    total = (wide & ((1 << 2 * LANE_BITS) - 1)) + (wide >> 2 * LANE_BITS)
    return real(total - _LARGEST * _HALF * LANES) / SCALE


def _output(sums: vec[i64]) -> float:
    assert len(sums) == WORDS
    every, even = i64(0), i64(0)
    for word in range(i64(_HALF)):
        lanes = _difference(sums[word], sums[_HALF + word])
        every, even = every + lanes, even + (lanes & _EVEN_LANES)
    return _logit(every, even)


class NetworkEvaluator(Evaluator):
    """An evaluator whose value for a move is a network's win probability for the position after it."""

    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__()
        self.networks = [Network(weights) for _ in range(state.players)]  # one per seat keeps updates small
        self._board = state.copy()
        params = self.params
        params.initial_root_moves = 4
        params.root_widening_sims = 120
        params.max_root_moves = 32
        params.min_paired_samples = 2.0
        params.min_visit_fraction = 0.005
        params.prior_gap_variance = 0.1
        params.prior_result_stdev = 0.25
        params.prior_visits = 30.0

    @abstractmethod
    def add_features(self, state: State, seat: i64, network: Network) -> None:
        """Adds the position's features to the network, using only what the seat can know."""

    def win_probability(self, state: State, seat: i64) -> float:
        """Returns the seat's win probability by the network, or its return if the game is over."""
        if state.over:
            return state.returns(seat)
        self.evaluations += 1
        network = self.networks[seat]
        self.add_features(state, seat, network)
        return network.predict()

    def cached_value(self, state: State, seat: i64) -> float:
        """Returns `win_probability`. A game whose positions recur overrides this with a cache."""
        return self.win_probability(state, seat)

    def move_value(self, state: State, move: i64) -> float:
        """Returns the win probability of the player to move, after the move."""
        self._board.copy_from(state)
        self._board.apply(move)
        return self.win_probability(self._board, state.to_move)

    def is_evaluated(self, state: State) -> bool:
        """Returns whether the search ever evaluates positions like this one, so that training must include it."""
        return True

    def evaluate(self, state: State) -> vec[float]:
        """Returns each seat's own estimate, normalized to sum to 1 unless the game is cooperative."""
        wins, total = self.buffer, 0.0
        for seat in range(state.players):
            wins[seat] = wins[0] if seat and state.is_cooperative() else self.cached_value(state, seat)
            total += wins[seat]
        for seat in range(i64(0) if state.is_cooperative() else state.players):
            wins[seat] /= total
        return wins


class NetworkRootPolicy(RootPolicy):
    """Lists every legal move at the root, with the network's value of the position after it as its prior."""

    def __init__(self, evaluator: NetworkEvaluator) -> None:
        super().__init__(evaluator)
        self._network = evaluator
        self.values: dict[int, float] = {}  # The value of each root move, once it has been worked out.

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        moves = list(deal.legal_moves())
        order = sorted([(-self._value(deal, move), index) for index, move in enumerate(moves)])
        return [moves[index] for _, index in order]

    def prior(self, view: State, moves: list[int]) -> Prior:
        """Returns a prior whose means are the network's values. It is narrower when the game is nearly decided."""
        means = [self._value(view, move) for move in moves]
        stdev = self._network.params.prior_gap_stdev * relative_stdev(max(means, default=0.5))
        return Prior(means, stdev, self._network.params.prior_gap_variance)

    def _value(self, view: State, move: i64) -> float:
        move = self._network.canonical_move(view, move)
        if move not in self.values:
            self.values[move] = self._network.move_value(view, move)
        return self.values[move]
