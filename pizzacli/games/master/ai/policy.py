"""Which move a playout makes: the one that a network likes best. This is the search's innermost loop."""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import MOVE_FEATURES, NO_FEATURE, ChoiceNetwork
from pizzacli.core import bits
from pizzacli.core.state import detail_of, kind_of
from pizzacli.games.master.ai.features import POSITION, Survey, around, band, is_to_score, shape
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

# A card leads, takes the trick so far, or ducks. Its "role" adds whether a later seat could still win the trick.
_LEADS: Final = 0
_TAKES: Final = 1
_DUCKS: Final = 2

MOVES: Final = POSITION.extended()
_VALUE: Final = MOVES.table("value", role=6, phase=5, higher=3, value=VALUES)
_SHAPE: Final = MOVES.table("shape", part=3, shape=216)
_KIND: Final = MOVES.table("own_kind", use=3, own_lower=3, own_higher=3, higher=4, lower=4)
_COVER: Final = MOVES.table("cover", part=3, wanted_or_standing_of_taker=8, change_to_top=15)
_RESULT: Final = MOVES.table("result", role=6, part=3, tops_of_taker=36)
_GAIN: Final = MOVES.table("gain", role=6, phase=5, to_order_or_lead_of_taker=16)
_KEPT: Final = MOVES.table("kept", use=3, phase=5, sure_winners=3, low=3, high=3)
_WEAPON: Final = MOVES.table("weapon", part=3, leads=2, top_of_best_rival=VALUES, value=VALUES)
# A choice is a size of order, or waiting:
_POINTS: Final = MOVES.table("order_points", choice=4, points=36)
_ORDERS: Final = MOVES.table("orders_kept", choice=4, sizes_held=8, rounds_left=ROUNDS, fewest_of_a_rival=SIZES)
_SURPLUS: Final = MOVES.table("surplus", waits=2, spare_rounds=4, rival_may_end=2, over_usual_points=16)
_MARGIN: Final = MOVES.table("margin", waits=2, own_or_rivals_last_order=4, is_last_seat=2, lead_if_game_ends=32)

_PHASES: Final = vec[i64]([0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4])
_LOW_CARDS: Final = 0x0303030303
_HIGH_CARDS: Final = 0xC0C0C0C0C0
_UNIT: Final = 4.0  # the points of score that an advantage of 1 stands for
_LEAST_DOUBT: Final = 0.04


def _up_to_two(cards: i64) -> i64:
    return i64(cards != 0) + i64(cards & (cards - 1) != 0)


def _and_below(cards: i64) -> i64:
    """The cards, and all lower ones of their kinds."""
    cards |= (cards >> 1) & 0x7F7F7F7F7F
    cards |= (cards >> 2) & 0x3F3F3F3F3F
    return cards | (cards >> 4) & 0x0F0F0F0F0F


@final
class Chooser:
    """Call `look`, and then ask for the advantage of each move. Only their differences mean anything."""

    def __init__(self, weights: vec[i64]) -> None:
        self.network = ChoiceNetwork(weights)
        self.survey = Survey()
        # What all cards of the hand share:
        self._phase: i64 = 0
        self._sure: i64 = 0  # the cards that no other seat can beat
        self._wanted: i64 = 0  # the kinds of the next order
        self._points: i64 = 0  # that it brings now
        self._rival_tops: i64 = 0
        self._duck_role: i64 = 0
        self._duck_concern: i64 = 0
        self._duck_lead: i64 = 0  # the taker's promise without its tops, over the mover's

    def look(self, state: MasterState) -> None:
        survey = self.survey
        survey.look(state)
        survey.show(state, state.to_move, self.network)
        self._phase = _PHASES[survey.cards]
        self._sure = ~_and_below(survey.out)
        self._wanted = ORDER_KINDS[survey.order]
        self._points = order_points(survey.tops, survey.order)
        self._rival_tops = state.seats[survey.best_rival].tops
        if state.trick_size:
            promise = survey.promises[state.taker]
            self._duck_role = 2 * _DUCKS + i64(survey.later > 0 and survey.higher(state.high_card) > 0)
            self._duck_concern = 4 + band(promise - survey.promises[survey.best_rival] + 15, 3, 4)
            self._duck_lead = promise - tops_sum(state.seats[state.taker].tops) - survey.promise

    def stake(self, state: MasterState) -> float:
        """The chance of winning that an advantage of 1 stands for. It is small in a game that is all but decided."""
        total = 0.0
        for seat in range(state.players):
            total += math.exp(self.survey.logit(seat) - self.survey.logit(state.to_move))
        return _UNIT * self.survey.point_worth() * max(_LEAST_DOUBT, (total - 1.0) / (total * total))

    def advantage(self, state: MasterState, move: i64) -> float:
        if kind_of(move) == PLAY:
            self._describe_card(state, detail_of(move))
        else:
            self._describe_scoring(state, move)
        return self.network.of_move()

    def _describe_card(self, state: MasterState, card: i64) -> None:
        survey, features = self.survey, self.network.move
        assert len(features) == MOVE_FEATURES
        part, phase, kind, value = survey.part, self._phase, card_kind(card), card_value(card)
        out, kept = around(survey.out, card), survey.hand & ~bits.bit(card)
        higher = out >> 2
        if state.beats(card):
            use = i64(_TAKES) if state.trick_size else i64(_LEADS)
            role = 2 * use + i64(higher > 0 and (use == _LEADS or survey.later > 0))
            before = survey.mine if use == _TAKES else survey.tops
            after = with_top(before, card)
            concern = 2 * use + ((self._wanted >> kind) & 1)
            gain = band(order_points(after, survey.order) - self._points, 1, 16)
        else:
            use, role, before, concern = i64(_DUCKS), self._duck_role, survey.theirs, self._duck_concern
            after = with_top(before, card)
            gain = band(self._duck_lead + tops_sum(after), 2, 16)
        own = around(kept, card)
        features[0] = _VALUE.at(role, phase, min(i64(2), higher), value)
        features[1] = _SHAPE.at(part, shape(card, out, survey.tops))
        features[2] = _KIND.at(use, min(i64(2), own & 3), min(i64(2), own >> 2), higher, out & 3)
        features[3] = _COVER.at(part, concern, 7 + value - top_in(before, kind))
        features[4] = _RESULT.at(role, part, tops_sum(after))
        features[5] = _GAIN.at(role, phase, gain)
        features[6] = _KEPT.at(
            use, phase, _up_to_two(kept & self._sure), _up_to_two(kept & _LOW_CARDS), _up_to_two(kept & _HIGH_CARDS)
        )
        features[7] = _WEAPON.at(part, i64(use == _LEADS), top_in(self._rival_tops, kind), value)

    def _describe_scoring(self, state: MasterState, move: i64) -> None:
        """Waiting is described by the order that it forgoes."""
        survey, features, own = self.survey, self.network.move, state.seats[state.to_move]
        waits = i64(1) if move == WAIT else i64(0)
        held = survey.held[state.to_move]
        size = bits.lowest(held) if waits else detail_of(move)
        points = order_points(own.tops, own.order(size))
        choice = i64(SIZES) if waits else size
        to_beat: i64 = 0  # the best score of a rival, if the game ends with this round
        is_last_seat: i64 = 1
        rival_may_end: i64 = 0
        for rival in range(state.players):
            if rival != state.to_move:
                other = state.seats[rival]
                score = other.score
                if is_to_score(state, rival):
                    is_last_seat = 0
                    rival_may_end |= 1 if other.orders_left == 1 else 0
                    score += tops_sum(other.tops) * (bits.highest(survey.held[rival]) + SMALLEST_ORDER) // KINDS
                to_beat = max(to_beat, score)
        spare = min(i64(3), max(i64(0), survey.rounds_left - own.orders_left + 1))
        last_orders = 2 * rival_may_end + (i64(1) if own.orders_left == 1 else i64(0))
        for place in range(i64(MOVE_FEATURES)):
            features[place] = NO_FEATURE
        features[0] = _POINTS.at(choice, points)
        features[1] = _ORDERS.at(choice, held, survey.rounds_left - 1, max(i64(0), survey.fewest - 1))
        features[2] = _SURPLUS.at(waits, spare, rival_may_end, band(points - 3 * (size + SMALLEST_ORDER), 1, 16))
        lead = own.score + points - to_beat
        features[3] = _MARGIN.at(waits, last_orders, is_last_seat, band(lead, 0 if is_last_seat else 1, 32))
