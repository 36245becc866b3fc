"""What both networks of Master of Pizza see of a position: only what one seat may know."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import ChoiceNetwork, feature_layout
from pizzacli.core import bits
from pizzacli.core.bits import real
from pizzacli.core.state import MAX_PLAYERS
from pizzacli.games.master.rules.cards import (
    ALL_CARDS,
    KINDS,
    ORDER_KINDS,
    ORDERS,
    ROUNDS,
    SIZES,
    SMALLEST_ORDER,
    VALUES,
    card_kind,
    card_value,
    order_points,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.rules.state import DEALING, TRICKS, MasterState

# The axes. A seat's "promise" is about the points that it will end with, and its "standing" a band of that against the
# viewer's. The "ending" is 0 in the last round, and otherwise the fewest rounds that the game may still last. The
# "part" is the end, middle or start of a round. "higher" and "lower" count the cards of a kind that others may hold.
POSITION: Final = feature_layout()
_SEATING: Final = POSITION.table("seating", players=3, cards=12, seats_after_leader=MAX_PLAYERS)
_ORDERS: Final = POSITION.table("orders", is_between=2, sizes_held=8, rounds_left=ROUNDS, fewest_of_a_rival=SIZES + 1)
_LEAD: Final = POSITION.table("lead", ending=4, is_early=2, over_best_rival=41)
_RIVAL: Final = POSITION.table("rival", ending=4, orders=SIZES + 1, standing=16)
# Once the cards are dealt:
_TOPS: Final = POSITION.table("tops", part=3, is_leader=2, total=36)
_POINTS: Final = POSITION.table("points", part=3, is_closing=2, of_next_order=36)
_RIVAL_TOPS: Final = POSITION.table("rival_tops", seats_away=MAX_PLAYERS, standing=4, total=9)
# While tricks are played:
_KIND: Final = POSITION.table("kind", in_small_and_medium_order=4, top=VALUES, lowest_out=VALUES + 1)
_OUT: Final = POSITION.table("out", values_of_a_kind=1 << VALUES)
_CARD: Final = POSITION.table("card", part=3, shape=216)
_HIGH_CARD: Final = POSITION.table("high_card", later_seats=3, higher=4, value=VALUES)
_TAKER: Final = POSITION.table("taker", seats_before=MAX_PLAYERS - 1, standing=4, gain=8)
_IF_TAKEN: Final = POSITION.table("if_taken", part=3, gain_to_own_tops=16)

PARTS: Final = vec[i64]([0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2])  # by the cards in the hand
_AROUND: Final = vec[i64](
    [
        min(3, bits.size(values >> value + 1)) << 2 | min(3, bits.size(values & ((1 << value) - 1)))
        for values in range(1 << VALUES)
        for value in range(VALUES)
    ]
)
_LOWEST: Final = vec[i64]([bits.lowest(values | 1 << VALUES) for values in range(1 << VALUES)])
# By the set of sizes held: the kinds on all of these orders, and on the largest.
ALL_KINDS: Final = vec[i64]([sum(size + SMALLEST_ORDER for size in bits.members(held)) for held in range(8)])
MOST_KINDS: Final = vec[i64]([0, 3, 4, 4, 5, 5, 5, 5])
_USUAL_TOP: Final = 3
_USUAL_TOPS: Final = 16
_POINT_WORTH: Final = vec[float]([0.2, 0.18, 0.135, 0.115])  # in the log of the odds, by the ending


def band(number: i64, shift: i64, bands: i64) -> i64:
    """Each is 2 ** shift wide, and the upper half starts at 0."""
    return min(bands - 1, max(i64(0), (number >> shift) + (bands >> 1)))


def around(cards: i64, card: i64) -> i64:
    """How many of the cards are higher ones of its kind, times four, and how many are lower; up to three of each."""
    return _AROUND[values_in(cards, card_kind(card)) << 3 | card_value(card)]


def shape(card: i64, out: i64, tops: i64) -> i64:
    """One of 216: by its value, the cards out `around` it, and the third of the own top that it would cover."""
    ranked = (card_value(card) * 3 + min(i64(2), out >> 2)) * 3 + min(i64(2), out & 3)
    return ranked * 3 + (top_in(tops, card_kind(card)) * 11 >> 5)


def is_to_score(state: MasterState, seat: i64) -> bool:
    """Whether the seat has yet to score or wait in this round."""
    if state.step == DEALING or state.step == TRICKS:
        return True
    return _seats_after(state, state.starter, seat) >= _seats_after(state, state.starter, state.to_move)


def _seats_after(state: MasterState, first: i64, seat: i64) -> i64:
    return seat - first if seat >= first else seat - first + state.players


@final
class Survey:
    """One seat's view of the table. `look` serves all seats, and `show` then one."""

    def __init__(self) -> None:
        # Set by `look`:
        self.cards: i64 = 0  # in each hand at the start of this trick
        self.part: i64 = 0
        self.rounds_left: i64 = 0
        self.ending: i64 = 0
        self.promises = vec[i64]([0] * MAX_PLAYERS)
        self.held = vec[i64]([0] * MAX_PLAYERS)  # the sizes of each seat's orders
        # Set by `show`:
        self.hand: i64 = 0
        self.out: i64 = 0  # the cards that others may hold
        self.tops: i64 = 0
        self.order: i64 = 0  # the one to score next, most likely
        self.promise: i64 = 0
        self.fewest: i64 = 0  # orders of a rival
        self.best_rival: i64 = 0
        self.later: i64 = 0  # seats yet to play, up to two
        self.mine: i64 = 0  # the own tops, with the trick on them
        self.theirs: i64 = 0  # the same for the seat that is winning it

    def look(self, state: MasterState) -> None:
        self.cards = 10 if state.step == DEALING else state.seats[state.to_move].hand_size()
        self.part = PARTS[self.cards]
        self.rounds_left = min(i64(ROUNDS), state.options.rounds - state.round + 1)
        self.ending = self.rounds_left if self.rounds_left > 1 else 0
        for seat in range(state.players):
            self.ending = min(self.ending, state.seats[seat].orders_left)
        for seat in range(state.players):
            self.held[seat] = state.seats[seat].held_sizes()
            self.promises[seat] = self._promise(state, seat)

    def _promise(self, state: MasterState, seat: i64) -> i64:
        """The tops count for more as the round goes on."""
        own = state.seats[seat]
        tops = (tops_sum(own.tops) * (12 - self.cards) + _USUAL_TOPS * self.cards) // 12
        if self.ending > 1:
            promise = own.score + _USUAL_TOP * ALL_KINDS[self.held[seat]]
            return promise + max(i64(-4), tops - _USUAL_TOPS) if is_to_score(state, seat) else promise
        return own.score + tops * MOST_KINDS[self.held[seat]] // KINDS if is_to_score(state, seat) else own.score

    def point_worth(self) -> float:
        return _POINT_WORTH[self.ending]

    def logit(self, seat: i64) -> float:
        """A rough guess at the seat's strength, which a network only corrects."""
        return self.point_worth() * real(self.promises[seat])

    def show(self, state: MasterState, seat: i64, network: ChoiceNetwork) -> None:
        own = state.seats[seat]
        is_between = i64(1) if state.step == DEALING else i64(0)
        self.tops = own.tops
        self.promise = self.promises[seat]
        self.order = own.smallest_order() if self.ending > 1 else own.order(bits.highest(self.held[seat]))
        network.forget()
        self._show_rivals(state, seat, network)
        place = _seats_after(state, state.to_move, seat) + state.trick_size  # a trick is only shown to the mover
        network.see(_SEATING.at(state.players - 3, self.cards + is_between, place))
        network.see(_ORDERS.at(is_between, self.held[seat], self.rounds_left - 1, self.fewest))
        lead = self.promise - self.promises[self.best_rival]
        network.see(_LEAD.at(self.ending, self.part >> 1, band(lead, 1, 41)))
        if not is_between:
            network.see(_TOPS.at(self.part, 1 if place == 0 else 0, tops_sum(own.tops)))
            network.see(_POINTS.at(self.part, 1 if self.ending < 2 else 0, order_points(own.tops, self.order)))
        if state.step == TRICKS:
            self._show_cards(state, seat, network)
            if state.trick_size:
                self._show_trick(state, network)
        network.sum_up()

    def _show_rivals(self, state: MasterState, seat: i64, network: ChoiceNetwork) -> None:
        self.fewest = SIZES
        self.best_rival = rival = state.after(seat)
        for away in range(i64(1), state.players):
            other = state.seats[rival]
            ahead = self.promises[rival] - self.promise
            network.see(_RIVAL.at(self.ending, other.orders_left, band(ahead, 2, 16)))
            if state.step != DEALING and is_to_score(state, rival):
                seats_away = away if state.step == TRICKS else i64(0)
                network.see(_RIVAL_TOPS.at(seats_away, band(ahead, 3, 4), tops_sum(other.tops) >> 2))
            self.fewest = min(self.fewest, other.orders_left)
            if self.promises[rival] > self.promises[self.best_rival]:
                self.best_rival = rival
            rival = state.after(rival)

    def _show_cards(self, state: MasterState, seat: i64, network: ChoiceNetwork) -> None:
        own = state.seats[seat]
        self.hand = hand = own.hand
        self.out = ALL_CARDS & ~(state.played | hand)
        small = ORDER_KINDS[own.order(0)] if own.order(0) < ORDERS else i64(0)
        medium = ORDER_KINDS[own.order(1)] if own.order(1) < ORDERS else i64(0)
        for kind in range(i64(KINDS)):
            out = values_in(self.out, kind)
            wanted = ((small >> kind) & 1) * 2 + ((medium >> kind) & 1)
            network.see(_KIND.at(wanted, top_in(own.tops, kind), _LOWEST[out]))
            network.see(_OUT.at(out))
        while hand:
            card = bits.lowest(hand)
            network.see(_CARD.at(self.part, shape(card, around(self.out, card), own.tops)))
            hand &= hand - 1

    def _show_trick(self, state: MasterState, network: ChoiceNetwork) -> None:
        taker = state.seats[state.taker]
        mine = self.tops
        theirs = taker.tops
        for index in range(state.trick_size):
            mine = with_top(mine, state.trick_card(index))
            theirs = with_top(theirs, state.trick_card(index))
        self.mine = mine
        self.theirs = theirs
        self.later = min(i64(2), state.players - 1 - state.trick_size)
        network.see(_HIGH_CARD.at(self.later, self.higher(state.high_card), card_value(state.high_card)))
        gain = tops_sum(theirs) - tops_sum(taker.tops)
        standing = band(self.promises[state.taker] - self.promises[self.best_rival] + 15, 3, 4)
        network.see(_TAKER.at(_seats_after(state, state.taker, state.to_move) - 1, standing, band(gain, 2, 8)))
        network.see(_IF_TAKEN.at(self.part, band(tops_sum(mine) - tops_sum(self.tops), 1, 16)))

    def higher(self, card: i64) -> i64:
        return around(self.out, card) >> 2
