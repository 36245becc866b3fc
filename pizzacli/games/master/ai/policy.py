"""The playout policy of Master of Pizza: a network that rates each move. This is the search's innermost loop."""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import MOVE_FEATURES, NO_FEATURE, MoveNetwork
from pizzacli.core import bits
from pizzacli.core.state import detail_of, kind_of
from pizzacli.games.master.ai.features import POSITION, FeatureExtractor, bucket, count_around, has_yet_to_score, shape
from pizzacli.games.master.rules.cards import (
    KINDS,
    ORDER_KINDS,
    ROUNDS,
    SIZES,
    SMALLEST_ORDER,
    VALUES,
    card_kind,
    card_value,
    order_points,
    top_in,
    tops_sum,
    with_top,
)
from pizzacli.games.master.rules.state import PLAY, WAIT, MasterState

# A card's "use" is to lead, to take the trick so far, or to duck. Its "role" adds whether a later seat may still win.
_LEADS: Final = 0
_TAKES: Final = 1
_DUCKS: Final = 2

# The names and the order of these tables are hashed into the weight file. `features.py` explains more of their axes.
MOVES: Final = POSITION.extended()
_VALUE: Final = MOVES.table("value", role=6, phase=5, higher=3, value=VALUES)
_SHAPE: Final = MOVES.table("shape", part=3, shape=216)
_KIND: Final = MOVES.table("own_kind", use=3, own_lower=3, own_higher=3, higher=4, lower=4)
_COVER: Final = MOVES.table("cover", part=3, wanted_or_standing_of_taker=8, change_to_top=15)
_RESULT: Final = MOVES.table("result", role=6, part=3, tops_of_taker=36)
_GAIN: Final = MOVES.table("gain", role=6, phase=5, to_order_or_lead_of_taker=16)
_KEPT: Final = MOVES.table("kept", use=3, phase=5, sure_winners=3, low=3, high=3)
_WEAPON: Final = MOVES.table("weapon", part=3, leads=2, top_of_best_rival=VALUES, value=VALUES)
# These describe a scoring move. Its "choice" is a size of order, or waiting.
_POINTS: Final = MOVES.table("order_points", choice=4, points=36)
_ORDERS: Final = MOVES.table("orders_kept", choice=4, sizes_held=8, rounds_left=ROUNDS, fewest_of_a_rival=SIZES)
_SURPLUS: Final = MOVES.table("surplus", waits=2, spare_rounds=4, rival_may_end=2, over_usual_points=16)
_MARGIN: Final = MOVES.table("margin", waits=2, own_or_rivals_last_order=4, is_last_seat=2, lead_if_game_ends=32)

_PHASES: Final = vec[i64]([0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4])  # The index is the number of cards in the hand.
_LOW_CARDS: Final = 0x0303030303
_HIGH_CARDS: Final = 0xC0C0C0C0C0
_POINTS_PER_ADVANTAGE: Final = 4.0  # How many points an advantage of 1 stands for.
_LEAST_VARIANCE: Final = 0.04


def _up_to_two(cards: i64) -> i64:
    return i64(cards != 0) + i64(cards & (cards - 1) != 0)


def _and_below(cards: i64) -> i64:
    """Returns the cards together with all lower cards of their kinds."""
    cards |= (cards >> 1) & 0x7F7F7F7F7F
    cards |= (cards >> 2) & 0x3F3F3F3F3F
    return cards | (cards >> 4) & 0x0F0F0F0F0F


@final
class PlayoutPolicy:
    """Rates the mover's moves. Call `prepare`, and then `advantage` for each move. Only differences matter."""

    def __init__(self, weights: vec[i64]) -> None:
        self.network = MoveNetwork(weights)
        self.extractor = FeatureExtractor()
        # `prepare` sets these, which are the same for all moves.
        self._phase: i64 = 0
        self._sure: i64 = 0  # The cards that no other seat can beat.
        self._wanted: i64 = 0  # The kinds on the order that the mover will probably score next.
        self._points: i64 = 0  # What that order is worth now.
        self._rival_tops: i64 = 0
        self._duck_role: i64 = 0
        self._duck_cover: i64 = 0
        self._duck_lead: i64 = 0  # The taker's projection without its top cards, minus the mover's projection.

    def prepare(self, state: MasterState) -> None:
        extractor = self.extractor
        extractor.prepare(state)
        extractor.extract(state, state.to_move, self.network)
        self._phase = _PHASES[extractor.cards]
        self._sure = ~_and_below(extractor.out)
        self._wanted = ORDER_KINDS[extractor.order]
        self._points = order_points(extractor.tops, extractor.order)
        self._rival_tops = state.seats[extractor.best_rival].tops
        if state.trick_size:
            projection = extractor.projections[state.taker]
            self._duck_role = 2 * _DUCKS + i64(extractor.later > 0 and extractor.higher(state.high_card) > 0)
            self._duck_cover = 4 + bucket(projection - extractor.projections[extractor.best_rival] + 15, 3, 4)
            self._duck_lead = projection - tops_sum(state.seats[state.taker].tops) - extractor.projection

    def stake(self, state: MasterState) -> float:
        """Returns the change in the chance to win that an advantage of 1 stands for. It is small in a decided game."""
        total = 0.0
        for seat in range(state.players):
            total += math.exp(self.extractor.logit(seat) - self.extractor.logit(state.to_move))
        return (
            _POINTS_PER_ADVANTAGE * self.extractor.point_worth() * max(_LEAST_VARIANCE, (total - 1.0) / (total * total))
        )

    def advantage(self, state: MasterState, move: i64) -> float:
        if kind_of(move) == PLAY:
            self._set_card_features(state, detail_of(move))
        else:
            self._set_scoring_features(state, move)
        return self.network.move_output()

    def _set_card_features(self, state: MasterState, card: i64) -> None:
        extractor, features = self.extractor, self.network.move
        assert len(features) == MOVE_FEATURES
        part, phase, kind, value = extractor.part, self._phase, card_kind(card), card_value(card)
        out, kept = count_around(extractor.out, card), extractor.hand & ~bits.bit(card)
        higher = out >> 2
        if state.beats(card):
            use = i64(_TAKES) if state.trick_size else i64(_LEADS)
            role = 2 * use + i64(higher > 0 and (use == _LEADS or extractor.later > 0))
            before = extractor.mine if use == _TAKES else extractor.tops
            after = with_top(before, card)
            cover = 2 * use + ((self._wanted >> kind) & 1)
            gain = bucket(order_points(after, extractor.order) - self._points, 1, 16)
        else:
            use, role, before, cover = i64(_DUCKS), self._duck_role, extractor.theirs, self._duck_cover
            after = with_top(before, card)
            gain = bucket(self._duck_lead + tops_sum(after), 2, 16)
        own = count_around(kept, card)
        features[0] = _VALUE.at(role, phase, min(i64(2), higher), value)
        features[1] = _SHAPE.at(part, shape(card, out, extractor.tops))
        features[2] = _KIND.at(use, min(i64(2), own & 3), min(i64(2), own >> 2), higher, out & 3)
        features[3] = _COVER.at(part, cover, 7 + value - top_in(before, kind))
        features[4] = _RESULT.at(role, part, tops_sum(after))
        features[5] = _GAIN.at(role, phase, gain)
        features[6] = _KEPT.at(
            use, phase, _up_to_two(kept & self._sure), _up_to_two(kept & _LOW_CARDS), _up_to_two(kept & _HIGH_CARDS)
        )
        features[7] = _WEAPON.at(part, i64(use == _LEADS), top_in(self._rival_tops, kind), value)

    def _set_scoring_features(self, state: MasterState, move: i64) -> None:
        """Sets the features of a scoring move. Waiting gets those of the smallest order, which it passes up."""
        extractor, features, own = self.extractor, self.network.move, state.seats[state.to_move]
        waits = i64(1) if move == WAIT else i64(0)
        held = extractor.held[state.to_move]
        size = bits.lowest(held) if waits else detail_of(move)
        points = order_points(own.tops, own.order(size))
        choice = i64(SIZES) if waits else size
        to_beat: i64 = 0  # The best score that a rival can expect if the game ends with this round.
        is_last_seat: i64 = 1
        rival_may_end: i64 = 0
        for rival in range(state.players):
            if rival != state.to_move:
                other = state.seats[rival]
                score = other.score
                if has_yet_to_score(state, rival):
                    is_last_seat = 0
                    rival_may_end |= 1 if other.orders_left == 1 else 0
                    score += tops_sum(other.tops) * (bits.highest(extractor.held[rival]) + SMALLEST_ORDER) // KINDS
                to_beat = max(to_beat, score)
        spare = min(i64(3), max(i64(0), extractor.rounds_left - own.orders_left + 1))
        last_orders = 2 * rival_may_end + (i64(1) if own.orders_left == 1 else i64(0))
        for place in range(i64(MOVE_FEATURES)):
            features[place] = NO_FEATURE
        features[0] = _POINTS.at(choice, points)
        features[1] = _ORDERS.at(choice, held, extractor.rounds_left - 1, max(i64(0), extractor.fewest - 1))
        features[2] = _SURPLUS.at(waits, spare, rival_may_end, bucket(points - 3 * (size + SMALLEST_ORDER), 1, 16))
        lead = own.score + points - to_beat
        features[3] = _MARGIN.at(waits, last_orders, is_last_seat, bucket(lead, 0 if is_last_seat else 1, 32))
