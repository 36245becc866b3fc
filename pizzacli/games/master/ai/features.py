"""The features of a position that both networks of Master of Pizza use. They hold only what one seat may know."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from pizzacli.ai.evaluators.network import MoveNetwork, feature_layout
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
    Seat,
    card_kind,
    card_value,
    order_points,
    top_in,
    tops_sum,
    values_in,
    with_top,
)
from pizzacli.games.master.rules.state import DEALING, TRICKS, MasterState

# Each table has one binary feature for every combination of its axes. The names and their order are hashed into the
# weight file. "standing" is a bucket of the difference between two seats' projected final scores. "ending" is 0 in the
# last round, and otherwise the fewest rounds that the game may still last. "part" is 0, 1 or 2 for the end, middle or
# start of a round. A card is "out" if others may hold it, and "higher" and "lower" count such cards of one kind.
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

PARTS: Final = vec[i64]([0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2])  # The index is the number of cards in the hand.
_AROUND: Final = vec[u8](
    [
        u8(min(3, bits.size(values >> value + 1)) << 2 | min(3, bits.size(values & ((1 << value) - 1))))
        for values in range(1 << VALUES)
        for value in range(VALUES)
    ]
)
_LOWEST: Final = vec[i64]([bits.lowest(values | 1 << VALUES) for values in range(1 << VALUES)])
# For each set of sizes held, these give the number of kinds on all those orders together, and on the largest.
ALL_KINDS: Final = vec[i64]([sum(size + SMALLEST_ORDER for size in bits.members(held)) for held in range(8)])
MOST_KINDS: Final = vec[i64]([0, 3, 4, 4, 5, 5, 5, 5])
_USUAL_TOP: Final = 3
_USUAL_TOPS: Final = 16
_POINT_WORTH: Final = vec[float]([0.2, 0.18, 0.135, 0.115])  # A point's worth in logits, for each "ending".


def bucket(number: i64, shift: i64, buckets: i64) -> i64:
    """Returns which of the buckets a number falls in. Each is 2 ** `shift` wide, and the upper half starts at 0."""
    return min(buckets - 1, max(i64(0), (number >> shift) + (buckets >> 1)))


def count_around(cards: i64, card: i64) -> i64:
    """Returns `4 * higher + lower`, which count the `cards` of this card's kind above and below it, up to 3 each."""
    return i64(_AROUND[values_in(cards, card_kind(card)) << 3 | card_value(card)])


def shape(card: i64, out: i64, tops: i64) -> i64:
    """Classifies a card, from 0 to 215, by its value, its `count_around` (`out`), and the top card it would cover."""
    ranked = (card_value(card) * 3 + min(i64(2), out >> 2)) * 3 + min(i64(2), out & 3)
    return ranked * 3 + (top_in(tops, card_kind(card)) * 11 >> 5)


def has_yet_to_score(state: MasterState, seat: i64) -> bool:
    """Returns whether the seat's choice between scoring and waiting is still to come in this round."""
    if state.step == DEALING or state.step == TRICKS:
        return True
    return _seats_after(state, state.starter, seat) >= _seats_after(state, state.starter, state.to_move)


def _seats_after(state: MasterState, first: i64, seat: i64) -> i64:
    return seat - first if seat >= first else seat - first + state.players


@final
class FeatureExtractor:
    """Feeds a position's features to a network. Call `prepare` once, and then `extract` for each seat wanted."""

    def __init__(self) -> None:
        # `prepare` sets these.
        self.cards: i64 = 0  # The number of cards in each hand at the start of this trick.
        self.part: i64 = 0
        self.rounds_left: i64 = 0
        self.ending: i64 = 0
        self.projections = vec[i64]([0] * MAX_PLAYERS)
        self.held = vec[i64]([0] * MAX_PLAYERS)  # The set of sizes of each seat's orders.
        # `extract` sets these, for its seat.
        self.hand: i64 = 0
        self.out: i64 = 0  # The cards that others may hold.
        self.tops: i64 = 0
        self.order: i64 = 0  # The order that the seat will probably score next.
        self.projection: i64 = 0
        self.fewest: i64 = 0  # The fewest orders that any rival has left.
        self.best_rival: i64 = 0
        self.later: i64 = 0  # How many seats play after this one, up to two.
        self.mine: i64 = 0  # The seat's tops if it took the trick as it lies.
        self.theirs: i64 = 0  # The same for the seat that is winning the trick.

    def prepare(self, state: MasterState) -> None:
        self.cards = 10 if state.step == DEALING else state.seats[state.to_move].hand_size()
        self.part = PARTS[self.cards]
        self.rounds_left = min(i64(ROUNDS), state.options.rounds - state.round + 1)
        self.ending = self.rounds_left if self.rounds_left > 1 else 0
        for seat in range(state.players):
            self.ending = min(self.ending, state.seats[seat].orders_left)
        for seat in range(state.players):
            own = state.seats[seat]
            self.held[seat] = held = own.held_sizes()
            self.projections[seat] = own.score + self._expected_gain(own, held, has_yet_to_score(state, seat))

    def _expected_gain(self, own: Seat, held: i64, may_score: bool) -> i64:
        """Estimates the points that a seat will still score. Its top cards count for more as the round goes on."""
        tops = (tops_sum(own.tops) * (12 - self.cards) + _USUAL_TOPS * self.cards) // 12
        if self.ending > 1:
            return _USUAL_TOP * ALL_KINDS[held] + (max(i64(-4), tops - _USUAL_TOPS) if may_score else i64(0))
        return tops * MOST_KINDS[held] // KINDS if may_score else i64(0)

    def point_worth(self) -> float:
        return _POINT_WORTH[self.ending]

    def logit(self, seat: i64) -> float:
        """Returns a rough logit of the seat's chance to win, to which the value network adds a correction."""
        return self.point_worth() * real(self.projections[seat])

    def extract(self, state: MasterState, seat: i64, network: MoveNetwork) -> None:
        own = state.seats[seat]
        is_between = i64(1) if state.step == DEALING else i64(0)
        self.tops = own.tops
        self.projection = self.projections[seat]
        self.order = own.smallest_order() if self.ending > 1 else own.order(bits.highest(self.held[seat]))
        network.clear()
        self._extract_rivals(state, seat, network)
        # Only the mover is ever shown a trick in progress.
        place = _seats_after(state, state.to_move, seat) + state.trick_size
        network.add_feature(_SEATING.at(state.players - 3, self.cards + is_between, place))
        network.add_feature(_ORDERS.at(is_between, self.held[seat], self.rounds_left - 1, self.fewest))
        lead = self.projection - self.projections[self.best_rival]
        network.add_feature(_LEAD.at(self.ending, self.part >> 1, bucket(lead, 1, 41)))
        if not is_between:
            network.add_feature(_TOPS.at(self.part, 1 if place == 0 else 0, tops_sum(own.tops)))
            network.add_feature(_POINTS.at(self.part, 1 if self.ending < 2 else 0, order_points(own.tops, self.order)))
        if state.step == TRICKS:
            self._extract_cards(state, seat, network)
            if state.trick_size:
                self._extract_trick(state, network)
        network.accumulate()

    def _extract_rivals(self, state: MasterState, seat: i64, network: MoveNetwork) -> None:
        self.fewest = SIZES
        best = rival = state.seat_after(seat)
        for away in range(i64(1), state.players):
            other = state.seats[rival]
            ahead = self.projections[rival] - self.projection
            network.add_feature(_RIVAL.at(self.ending, other.orders_left, bucket(ahead, 2, 16)))
            if state.step != DEALING and has_yet_to_score(state, rival):
                seats_away = away if state.step == TRICKS else i64(0)
                network.add_feature(_RIVAL_TOPS.at(seats_away, bucket(ahead, 3, 4), tops_sum(other.tops) >> 2))
            self.fewest = min(self.fewest, other.orders_left)
            best = rival if self.projections[rival] > self.projections[best] else best
            rival = state.seat_after(rival)
        self.best_rival = best

    def _extract_cards(self, state: MasterState, seat: i64, network: MoveNetwork) -> None:
        own = state.seats[seat]
        self.hand = hand = own.hand
        self.out = ALL_CARDS & ~(state.played | hand)
        small = ORDER_KINDS[own.order(0)] if own.order(0) < ORDERS else i64(0)
        medium = ORDER_KINDS[own.order(1)] if own.order(1) < ORDERS else i64(0)
        for kind in range(i64(KINDS)):
            out = values_in(self.out, kind)
            wanted = ((small >> kind) & 1) * 2 + ((medium >> kind) & 1)
            network.add_feature(_KIND.at(wanted, top_in(own.tops, kind), _LOWEST[out]))
            network.add_feature(_OUT.at(out))
        while hand:
            card = bits.lowest(hand)
            network.add_feature(_CARD.at(self.part, shape(card, count_around(self.out, card), own.tops)))
            hand &= hand - 1

    def _extract_trick(self, state: MasterState, network: MoveNetwork) -> None:
        taker = state.seats[state.taker]
        mine = self.tops
        theirs = taker.tops
        for index in range(state.trick_size):
            mine = with_top(mine, state.trick_card(index))
            theirs = with_top(theirs, state.trick_card(index))
        self.mine = mine
        self.theirs = theirs
        self.later = min(i64(2), state.players - 1 - state.trick_size)
        network.add_feature(_HIGH_CARD.at(self.later, self.higher(state.high_card), card_value(state.high_card)))
        gain = tops_sum(theirs) - tops_sum(taker.tops)
        standing = bucket(self.projections[state.taker] - self.projections[self.best_rival] + 15, 3, 4)
        network.add_feature(
            _TAKER.at(_seats_after(state, state.taker, state.to_move) - 1, standing, bucket(gain, 2, 8))
        )
        network.add_feature(_IF_TAKEN.at(self.part, bucket(tops_sum(mine) - tops_sum(self.tops), 1, 16)))

    def higher(self, card: i64) -> i64:
        return count_around(self.out, card) >> 2
