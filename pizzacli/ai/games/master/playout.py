"""Which card a playout plays. A card's merit is the sum of eight entries in learned tables.

Every table has a part for each phase of the round, since what matters early is not what matters late.
This is the search's innermost loop.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.weights import Layout, Model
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

# The axes. "phase" goes by the cards in the hand. "higher" counts the higher cards of the kind still out. "wealth" is a
# band of a seat's tops. A trick is "safe" if no later seat can win it. A seat's "standing" is a band of its `_promise`
# against its best rival's; a "rank" is the same among the mover's rivals alone. "kept" counts the sure winners and
# the low cards that stay in the hand, and "spare" the low and the high cards in it.
PLAYOUT: Final = Layout()
# For any card:
_KEEP: Final = PLAYOUT.table("keep", phase=5, higher=4, value=8)
_SPARE: Final = PLAYOUT.table("spare", phase=5, spare=9, value=8)
_WEAPON: Final = PLAYOUT.table("weapon", phase=5, top_of_leading_rival=8, value=8)
_KIND: Final = PLAYOUT.table("kind", phase=5, higher=3, others_in_hand=3, lower_out=3, own_top=3)
# For a lead:
_LEAD: Final = PLAYOUT.table("lead", phase=5, higher=3, wealth=6, poorest_rival=3)
_LEAD_CHANGE: Final = PLAYOUT.table("lead_change", phase=5, higher=3, wanted=2, change_to_own_top=15)
_LEAD_VALUE: Final = PLAYOUT.table("lead_value", phase=5, higher=3, value=8)
_LEAD_JUNK: Final = PLAYOUT.table("lead_junk", phase=5, higher=3, wealth=6, low_cards_out=4)
_LEAD_REST: Final = PLAYOUT.table("lead_rest", phase=5, higher=3, winners_kept=3, standing=4, wealth=3)
# For a card that beats the trick so far:
_TAKE: Final = PLAYOUT.table("take", phase=5, later_seats=3, higher=2, wealth=6, rival_gain=3)
_TAKE_GAIN: Final = PLAYOUT.table("take_gain", phase=5, safe=3, gain_to_tops=16)
_TAKE_ORDER: Final = PLAYOUT.table("take_order", phase=5, safe=3, gain_to_smallest_order=16)
_TAKE_FROM: Final = PLAYOUT.table("take_from", phase=5, safe=3, rank_of_winner=4, gain_of_winner=8)
_TAKE_REST: Final = PLAYOUT.table("take_rest", phase=5, safe=3, kept=9, wealth_after=6)
_TAKE_STANDING: Final = PLAYOUT.table("take_standing", phase=5, safe=3, standing=4, wealth_after=6)
# For a card that does not:
_DUCK: Final = PLAYOUT.table("duck", phase=5, safe=2, threat_of_winner=3, change_to_its_top=15)
_DUCK_VALUE: Final = PLAYOUT.table("duck_value", phase=5, wealth=6, value=8)
_DUCK_RANK: Final = PLAYOUT.table("duck_rank", phase=5, safe=2, rank_of_winner=4, change_to_its_top=15)
_DUCK_REST: Final = PLAYOUT.table("duck_rest", phase=5, kept=9, wealth=6)

_PHASES: Final = vec[i64]([0, 0, 0, 1, 2, 3, 3, 4, 4, 4, 4])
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
class Chooser:
    def __init__(self, model: Model) -> None:
        self.model = model
        # Set by `look`, for the seat to move:
        self.phase: i64 = 0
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
        self.phase = _PHASES[bits.size(hand)]
        self.out = ALL_CARDS & ~(state.played | hand)
        self.winners = hand & ~_and_below(self.out)
        self.spare = 3 * _up_to_two(hand & _LOW_CARDS) + _up_to_two(hand & _HIGH_CARDS)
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
        phase = self.phase
        kind = card_kind(card)
        value = card_value(card)
        higher = self._higher(card)
        keep = _KEEP.at(phase, higher, value)
        spare = _SPARE.at(phase, self.spare, value)
        higher = min(i64(2), higher)
        rest = self.hand & ~bits.bit(card)
        own_top = top_in(self.tops, kind)
        lower = _up_to_two(self.out & cards_of_kind(kind) & (bits.bit(card) - 1))
        weapon = _WEAPON.at(phase, top_in(self.target, kind), value)
        shape = _KIND.at(phase, higher, _up_to_two(rest & cards_of_kind(kind)), lower, _THIRD[own_top])
        winners = _up_to_two(self.winners & rest)
        if self.to_beat < 0:
            is_wanted = (ORDER_KINDS[self.order] >> kind) & 1
            return self.model.sum_of(
                _LEAD_VALUE.at(phase, higher, value),
                spare,
                _LEAD.at(phase, higher, self.wealth, self.rival),
                _LEAD_CHANGE.at(phase, higher, is_wanted, 7 + value - own_top),
            ) + self.model.sum_of(
                weapon,
                shape,
                _LEAD_JUNK.at(phase, higher, self.wealth, self.junk),
                _LEAD_REST.at(phase, higher, winners, self.standing, self.wealth >> 1),
            )
        kept = winners * 3 + _up_to_two(rest & _LOW_CARDS)
        if card < self.to_beat or kind != card_kind(self.to_beat):
            change = 7 + value - top_in(self.theirs, kind)
            return self.model.sum_of(
                keep,
                spare,
                _DUCK.at(phase, self.is_safe, self.rival, change),
                _DUCK_VALUE.at(phase, self.wealth, value),
            ) + self.model.sum_of(
                weapon,
                shape,
                _DUCK_RANK.at(phase, self.is_safe, self.taker_rank, change),
                _DUCK_REST.at(phase, kept, self.wealth),
            )
        tops = with_top(self.mine, card)
        risk = min(i64(1), higher)
        safety = i64(0) if self.later == 0 else 1 + risk
        wealth = _WEALTH[tops_sum(tops)]
        order_gain = order_points(tops, self.order) - order_points(self.tops, self.order)
        return self.model.sum_of(
            keep,
            _TAKE.at(phase, self.later, risk, self.wealth, self.rival_gain),
            _TAKE_GAIN.at(phase, safety, _gain_band(tops_sum(tops) - tops_sum(self.tops))),
            _TAKE_ORDER.at(phase, safety, _gain_band(order_gain)),
        ) + self.model.sum_of(
            shape,
            _TAKE_FROM.at(phase, safety, self.taker_rank, self.taker_gain),
            _TAKE_REST.at(phase, safety, kept, wealth),
            _TAKE_STANDING.at(phase, safety, self.standing, wealth),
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
