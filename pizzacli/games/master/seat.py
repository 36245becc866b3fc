"""One Master of Pizza player's hand, orders and score, as far as they are known."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.master.cards import ORDERS, SIZES, UNKNOWN_CARD

# A seat has one place for each size of order. It holds an order, or one of these:
SCORED: Final = ORDERS
HIDDEN: Final = ORDERS + 1  # held, but its kinds are unknown
UNSURE: Final = ORDERS + 2  # hidden or scored: only the number of orders held is known
_PLACE_BITS: Final = 5


@final
class Seat:
    def __init__(self) -> None:
        self.hand: i64 = 0
        self.unknown: i64 = 0  # cards in the hand beyond the known ones
        self.secret = True  # whether the cards dealt to this seat stay unknown
        self.places: i64 = HIDDEN | HIDDEN << _PLACE_BITS | HIDDEN << 2 * _PLACE_BITS
        self.orders_left: i64 = SIZES
        self.tops: i64 = 0
        self.score: i64 = 0

    def copy_from(self, other: Seat) -> None:
        self.hand = other.hand
        self.unknown = other.unknown
        self.secret = other.secret
        self.places = other.places
        self.orders_left = other.orders_left
        self.tops = other.tops
        self.score = other.score

    def hand_size(self) -> i64:
        return bits.size(self.hand) + self.unknown

    def receive(self, card: i64) -> None:
        if card == UNKNOWN_CARD:
            self.unknown += 1
        else:
            self.hand |= bits.bit(card)
        self.secret = self.unknown > 0

    def order(self, size: i64) -> i64:
        return (self.places >> size * _PLACE_BITS) & 31

    def smallest_order(self) -> i64:
        """The small order, or else the medium one, or else the large one, which shows every kind."""
        if self.order(0) < ORDERS:
            return self.order(0)
        return self.order(1) if self.order(1) < ORDERS else i64(ORDERS - 1)

    def set_order(self, size: i64, order: i64) -> None:
        self.places += (order - self.order(size)) << size * _PLACE_BITS

    def sizes(self, mark: i64) -> i64:
        """The set of sizes whose place holds this mark."""
        found: i64 = 0
        for size in range(i64(SIZES)):
            if self.order(size) == mark:
                found |= bits.bit(size)
        return found

    def held_sizes(self) -> i64:
        """The set of sizes not known to be scored."""
        return 7 & ~self.sizes(SCORED)

    def deduce_sizes(self) -> None:
        """Settles the UNSURE places where the number of orders held leaves no doubt."""
        unsure = self.sizes(UNSURE)
        if unsure:
            gone = bits.size(self.held_sizes()) - self.orders_left
            if gone == 0 or gone == bits.size(unsure):
                self.settle_sizes(unsure if gone else 0)

    def settle_sizes(self, scored: i64) -> None:
        """Marks the UNSURE places in this set of sizes as scored, and the others as held."""
        for size in range(i64(SIZES)):
            if self.order(size) == UNSURE:
                self.set_order(size, SCORED if bits.has(scored, size) else HIDDEN)
