"""Which card a playout plays. A card's merit is the sum of four entries in learned tables.

Every table has a page for each phase of the round, since what matters early is not what matters late.
This is the search's innermost loop.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.model import Model
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits
from pizzacli.games.master.cards import (
    VALUES,
    card_kind,
    card_value,
    order_points,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.state import PLAY, MasterState
from pizzacli.games.state import encode

# Where each table starts in a page, and what it goes by. "Higher" counts the higher cards of the kind still out,
# "wealth" is a band of a seat's tops, and a trick is "safe" if no later seat can win it.
_KEEP: Final = 0  # any card: its value, higher
_SPARE: Final = _KEEP + 8 * 4  # any card: its value, the low and the high cards in the hand
_LEAD: Final = _SPARE + 8 * 9  # a lead: higher, own wealth, the poorest rival's wealth
_LEAD_CHANGE: Final = _LEAD + 3 * 6 * 3  # a lead: higher, the change to the own top, whether the kind is wanted
_TAKE: Final = _LEAD_CHANGE + 3 * 15 * 2  # a winning card: later seats, higher, own wealth, the rival's gain
_TAKE_GAIN: Final = _TAKE + 3 * 2 * 6 * 3  # a winning card: safe, the gain to all own tops
_TAKE_ORDER: Final = _TAKE_GAIN + 3 * 16  # a winning card: safe, the gain to the smallest order
_DUCK: Final = _TAKE_ORDER + 3 * 16  # a losing card: safe, the change to the winner's top, the winner's threat
_DUCK_VALUE: Final = _DUCK + 2 * 15 * 3  # a losing card: its value, own wealth
_LEAD_VALUE: Final = _DUCK_VALUE + 8 * 6  # a lead: its value, higher
_PAGE: Final = _LEAD_VALUE + 8 * 3
_PAGES: Final = vec[i64]([_PAGE * phase for phase in (0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4)])  # by the cards in the hand
WEIGHTS: Final = 5 * _PAGE

_HIGHER: Final = vec[i64]([min(3, bits.size(values)) for values in range(1 << VALUES)])
_WEALTH: Final = vec[i64]([min(5, points // 4) for points in range(36)])
_LOW_CARDS: Final = 0x0303030303
_HIGH_CARDS: Final = 0xC0C0C0C0C0


def _up_to_two(cards: i64) -> i64:
    return i64(2) if cards & (cards - 1) else i64(1) if cards else i64(0)


def _gain_band(points: i64) -> i64:
    return min(i64(15), max(i64(0), (points + 12) >> 1))


@final
class Tactics:
    def __init__(self, taste: Model) -> None:
        self.taste = taste
        # Set by `look`, for the seat to move:
        self.page: i64 = 0
        self.out: i64 = 0  # the cards that others may hold
        self.spare: i64 = 0
        self.wealth: i64 = 0
        self.order: i64 = 0  # the smallest one held
        self.later: i64 = 0  # seats yet to play, up to two
        self.to_beat: i64 = 0  # the winning card so far, or -1
        self.rival: i64 = 0  # when leading, the poorest rival's wealth; otherwise the winner's threat
        self.rival_gain: i64 = 0
        self.is_safe: i64 = 0  # for the winner so far
        self.tops: i64 = 0
        self.mine: i64 = 0  # the own tops, with the trick on them
        self.theirs: i64 = 0  # the same for the winner so far

    def look(self, state: MasterState) -> None:
        seat = state.seats[state.to_move]
        hand = seat.hand
        self.page = _PAGES[bits.size(hand)]
        self.out = ~(state.played | hand)
        self.spare = _SPARE + 8 * (3 * _up_to_two(hand & _LOW_CARDS) + _up_to_two(hand & _HIGH_CARDS))
        self.tops = seat.tops
        self.wealth = _WEALTH[tops_sum(seat.tops)]
        self.order = seat.smallest_order()
        if state.trick_size == 0:
            self.to_beat = -1
            poorest: i64 = 5
            for other in range(state.players):
                if other != state.to_move:
                    poorest = min(poorest, _WEALTH[tops_sum(state.seats[other].tops)])
            self.rival = min(i64(2), poorest)
            return
        mine = seat.tops
        before = state.seats[state.taker].tops
        theirs = before
        for index in range(state.trick_size):
            mine = with_top(mine, state.trick_card(index))
            theirs = with_top(theirs, state.trick_card(index))
        self.mine = mine
        self.theirs = theirs
        self.to_beat = state.high_card
        self.later = min(i64(2), state.players - 1 - state.trick_size)
        self.is_safe = 1 if self.later == 0 or self._higher(self.to_beat) == 0 else 0
        gain = tops_sum(theirs) - tops_sum(before)
        self.rival_gain = 0 if gain < 0 else 1 if gain < 5 else 2
        self.rival = _WEALTH[tops_sum(theirs)] >> 1

    def _higher(self, card: i64) -> i64:
        return _HIGHER[values_in(self.out, card_kind(card)) >> card_value(card)]

    def merit(self, card: i64) -> float:
        page = self.page
        kind = card_kind(card)
        value = card_value(card)
        higher = self._higher(card)
        keep = page + _KEEP + 8 * higher + value
        spare = page + self.spare + value
        higher = min(i64(2), higher)
        if self.to_beat < 0:
            is_wanted = order_points(with_top(0, card | 7), self.order) & 1
            return self.taste.sum_of(
                page + _LEAD_VALUE + 8 * higher + value,
                spare,
                page + _LEAD + (higher * 6 + self.wealth) * 3 + self.rival,
                page + _LEAD_CHANGE + (higher * 2 + is_wanted) * 15 + 7 + value - top_in(self.tops, kind),
            )
        if card < self.to_beat or kind != card_kind(self.to_beat):
            return self.taste.sum_of(
                keep,
                spare,
                page + _DUCK + (self.is_safe * 3 + self.rival) * 15 + 7 + value - top_in(self.theirs, kind),
                page + _DUCK_VALUE + 8 * self.wealth + value,
            )
        tops = with_top(self.mine, card)
        risk = min(i64(1), higher)
        safety = 16 * (i64(0) if self.later == 0 else 1 + risk)
        return self.taste.sum_of(
            keep,
            page + _TAKE + ((self.later * 2 + risk) * 6 + self.wealth) * 3 + self.rival_gain,
            page + _TAKE_GAIN + safety + _gain_band(tops_sum(tops) - tops_sum(self.tops)),
            page
            + _TAKE_ORDER
            + safety
            + _gain_band(order_points(tops, self.order) - order_points(self.tops, self.order)),
        )

    def rank(self, state: MasterState, ranking: Ranking) -> None:
        self.look(state)
        hand = state.seats[state.to_move].hand
        while hand:
            ranking.offer(encode(PLAY, bits.lowest(hand)), self.merit(bits.lowest(hand)))
            hand &= hand - 1

    def best(self, state: MasterState) -> i64:
        self.look(state)
        hand = state.seats[state.to_move].hand
        best: i64 = 0
        best_merit = -1e9
        while hand:
            card = bits.lowest(hand)
            hand &= hand - 1
            merit = self.merit(card)
            if merit > best_merit:
                best = card
                best_merit = merit
        return encode(PLAY, best)
