"""Which card a playout plays. A card's merit is the sum of eight entries in learned tables.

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
    ALL_CARDS,
    ORDER_KINDS,
    VALUES,
    card_kind,
    card_value,
    cards_of_kind,
    order_points,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.seat import Seat
from pizzacli.games.master.state import PLAY, MasterState
from pizzacli.games.state import encode

# Where each table starts in a page, and what it goes by. "Higher" counts the higher cards of the kind still out,
# "wealth" is a band of a seat's tops, and a trick is "safe" if no later seat can win it. A seat's "standing" is a band
# of its `_promise` against its best rival's; a "rank" is the same among the mover's rivals alone.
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
_WEAPON: Final = _LEAD_VALUE + 8 * 3  # any card: its value, the leading rival's top of the kind
_KIND: Final = _WEAPON + 8 * 8  # any card: higher, its kind's other cards in the hand, lower ones out, own top
_LEAD_JUNK: Final = _KIND + 3 * 3 * 3 * 3  # a lead: higher, own wealth, the low cards out
_LEAD_REST: Final = _LEAD_JUNK + 3 * 6 * 4  # a lead: higher, sure winners kept, own standing, own wealth halved
_TAKE_FROM: Final = _LEAD_REST + 3 * 3 * 4 * 3  # a winning card: safe, the winner's rank, its gain
_TAKE_REST: Final = _TAKE_FROM + 3 * 4 * 8  # a winning card: safe, sure winners kept, low cards kept, wealth after
_TAKE_STANDING: Final = _TAKE_REST + 3 * 3 * 3 * 6  # a winning card: safe, own standing, wealth after
_DUCK_RANK: Final = _TAKE_STANDING + 3 * 4 * 6  # a losing card: safe, the winner's rank, the change to its top
_DUCK_REST: Final = _DUCK_RANK + 2 * 4 * 15  # a losing card: sure winners kept, low cards kept, own wealth
_PAGE: Final = _DUCK_REST + 3 * 3 * 6
_PAGES: Final = vec[i64]([_PAGE * phase for phase in (0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4)])  # by the cards in the hand
WEIGHTS: Final = 5 * _PAGE

_HIGHER: Final = vec[i64]([min(3, bits.size(values)) for values in range(1 << VALUES)])
_WEALTH: Final = vec[i64]([min(5, points // 4) for points in range(36)])
_THIRD: Final = vec[i64]([value // 3 for value in range(VALUES)])
_LOW_CARDS: Final = 0x0303030303
_HIGH_CARDS: Final = 0xC0C0C0C0C0


def _up_to_two(cards: i64) -> i64:
    return i64(2) if cards & (cards - 1) else i64(1) if cards else i64(0)


def _and_below(cards: i64) -> i64:
    """The cards, and all lower ones of their kinds."""
    cards |= (cards >> 1) & 0x7F7F7F7F7F
    cards |= (cards >> 2) & 0x3F3F3F3F3F
    return cards | (cards >> 4) & 0x0F0F0F0F0F


def _promise(seat: Seat) -> i64:
    """Roughly the points that a seat will end with, for comparing seats."""
    return seat.score + tops_sum(seat.tops) + 12 * seat.orders_left


def _quarter(lead: i64) -> i64:
    """Far behind, behind, ahead or far ahead."""
    return min(i64(3), max(i64(0), (lead + 16) >> 3))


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
        self.hand: i64 = 0
        self.winners: i64 = 0  # the cards that no card still out can beat
        self.junk: i64 = 0  # a band of the low cards out, which spoil a trick
        self.standing: i64 = 0
        self.target: i64 = 0  # the tops of the leading rival
        self.taker_rank: i64 = 0
        self.taker_gain: i64 = 0

    def look(self, state: MasterState) -> None:
        seat = state.seats[state.to_move]
        hand = seat.hand
        self.hand = hand
        self.page = _PAGES[bits.size(hand)]
        self.out = ALL_CARDS & ~(state.played | hand)
        self.winners = hand & ~_and_below(self.out)
        self.spare = _SPARE + 8 * (3 * _up_to_two(hand & _LOW_CARDS) + _up_to_two(hand & _HIGH_CARDS))
        self.tops = seat.tops
        self.wealth = _WEALTH[tops_sum(seat.tops)]
        self.order = seat.smallest_order()
        best: i64 = -1
        to_catch: i64 = -1  # the best promise of the rivals that are not winning the trick
        poorest: i64 = 5
        for index in range(state.players):
            if index != state.to_move:
                other = state.seats[index]
                promise = _promise(other)
                poorest = min(poorest, _WEALTH[tops_sum(other.tops)])
                if promise > best:
                    best = promise
                    self.target = other.tops
                if index != state.taker:
                    to_catch = max(to_catch, promise)
        self.standing = _quarter(_promise(seat) - best + 4)
        if state.trick_size:
            self._look_at_trick(state, to_catch)
        else:
            self.to_beat = -1
            self.junk = min(i64(3), bits.size(self.out & _LOW_CARDS) >> 1)
            self.rival = min(i64(2), poorest)

    def _look_at_trick(self, state: MasterState, to_catch: i64) -> None:
        taker = state.seats[state.taker]
        mine = self.tops
        theirs = taker.tops
        for index in range(state.trick_size):
            mine = with_top(mine, state.trick_card(index))
            theirs = with_top(theirs, state.trick_card(index))
        self.mine = mine
        self.theirs = theirs
        self.to_beat = state.high_card
        self.later = min(i64(2), state.players - 1 - state.trick_size)
        self.is_safe = 1 if self.later == 0 or self._higher(self.to_beat) == 0 else 0
        gain = tops_sum(theirs) - tops_sum(taker.tops)
        self.rival_gain = 0 if gain < 0 else 1 if gain < 5 else 2
        self.rival = _WEALTH[tops_sum(theirs)] >> 1
        self.taker_gain = _gain_band(gain) >> 1
        self.taker_rank = _quarter(_promise(taker) + gain - to_catch)

    def _higher(self, card: i64) -> i64:
        return _HIGHER[values_in(self.out, card_kind(card)) >> card_value(card) + 1]

    def merit(self, card: i64) -> float:
        page = self.page
        kind = card_kind(card)
        value = card_value(card)
        higher = self._higher(card)
        keep = page + _KEEP + 8 * higher + value
        spare = page + self.spare + value
        higher = min(i64(2), higher)
        rest = self.hand & ~bits.bit(card)
        own_top = top_in(self.tops, kind)
        lower = _up_to_two(self.out & cards_of_kind(kind) & (bits.bit(card) - 1))
        weapon = page + _WEAPON + 8 * top_in(self.target, kind) + value
        shape = page + _KIND + ((higher * 3 + _up_to_two(rest & cards_of_kind(kind))) * 3 + lower) * 3 + _THIRD[own_top]
        winners = _up_to_two(self.winners & rest)
        if self.to_beat < 0:
            is_wanted = (ORDER_KINDS[self.order] >> kind) & 1
            return self.taste.sum_of(
                page + _LEAD_VALUE + 8 * higher + value,
                spare,
                page + _LEAD + (higher * 6 + self.wealth) * 3 + self.rival,
                page + _LEAD_CHANGE + (higher * 2 + is_wanted) * 15 + 7 + value - own_top,
            ) + self.taste.sum_of(
                weapon,
                shape,
                page + _LEAD_JUNK + (higher * 6 + self.wealth) * 4 + self.junk,
                page + _LEAD_REST + ((higher * 3 + winners) * 4 + self.standing) * 3 + (self.wealth >> 1),
            )
        kept = winners * 3 + _up_to_two(rest & _LOW_CARDS)
        if card < self.to_beat or kind != card_kind(self.to_beat):
            change = 7 + value - top_in(self.theirs, kind)
            return self.taste.sum_of(
                keep,
                spare,
                page + _DUCK + (self.is_safe * 3 + self.rival) * 15 + change,
                page + _DUCK_VALUE + 8 * self.wealth + value,
            ) + self.taste.sum_of(
                weapon,
                shape,
                page + _DUCK_RANK + (self.is_safe * 4 + self.taker_rank) * 15 + change,
                page + _DUCK_REST + kept * 6 + self.wealth,
            )
        tops = with_top(self.mine, card)
        risk = min(i64(1), higher)
        safety = i64(0) if self.later == 0 else 1 + risk
        wealth = _WEALTH[tops_sum(tops)]
        order_gain = order_points(tops, self.order) - order_points(self.tops, self.order)
        return self.taste.sum_of(
            keep,
            page + _TAKE + ((self.later * 2 + risk) * 6 + self.wealth) * 3 + self.rival_gain,
            page + _TAKE_GAIN + 16 * safety + _gain_band(tops_sum(tops) - tops_sum(self.tops)),
            page + _TAKE_ORDER + 16 * safety + _gain_band(order_gain),
        ) + self.taste.sum_of(
            shape,
            page + _TAKE_FROM + (safety * 4 + self.taker_rank) * 8 + self.taker_gain,
            page + _TAKE_REST + (safety * 9 + kept) * 6 + wealth,
            page + _TAKE_STANDING + (safety * 4 + self.standing) * 6 + wealth,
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
