"""The cards, stacks, orders and options of Master of Pizza, and what one seat holds.

A card is `kind * 8 + value`, and a set of cards is a bit mask. A stack packs its values into four bits each, with the
top card lowest. A seat's `tops` packs the top values of its five stacks into six bits each, with 0 for an empty stack.
An order is an index into ORDER_KINDS, which gives the set of kinds that it shows. Its size is 0 (small) to 2 (large).
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.core import bits

KINDS: Final = 5
VALUES: Final = 8
CARDS: Final = KINDS * VALUES
ALL_CARDS: Final = (1 << CARDS) - 1
UNKNOWN_CARD: Final = CARDS
UNKNOWN_VALUE: Final = VALUES
ROUNDS: Final = 5  # The default of the option `rounds`.
KIND_NAMES: Final = ("olive", "pepper", "pineapple", "mushroom", "salami")

SIZES: Final = 3
LARGE: Final = 2
SIZE_NAMES: Final = ("small", "medium", "large")
SMALLEST_ORDER: Final = 3  # The number of kinds on a small order. Each larger size has one more.
ORDER_KINDS: Final = vec[i64]([kinds for n in (3, 4, 5) for kinds in range(32) if bits.size(kinds) == n])
FIRST_ORDER: Final = vec[i64]([0, 10, 15, 16])  # Where each size starts in ORDER_KINDS, followed by the end.
ORDERS: Final = 16

# A seat has one slot for each size of order. It holds a known order, or one of these marks.
SCORED: Final = ORDERS
HIDDEN: Final = ORDERS + 1  # The order is held, but its kinds are unknown.
UNSURE: Final = ORDERS + 2  # The order is either hidden or scored, as only the number of orders held is known.
_SLOT_BITS: Final = 5

_TOP_BITS: Final = 6
_EACH_TOP: Final = 0o0101010101
_ORDER_TOPS: Final = vec[i64]([sum(7 << kind * _TOP_BITS for kind in bits.members(kinds)) for kinds in ORDER_KINDS])


def card_of(kind: i64, value: i64) -> i64:
    return kind << 3 | value


def card_kind(card: i64) -> i64:
    return card >> 3


def card_value(card: i64) -> i64:
    return card & 7


def values_in(cards: i64, kind: i64) -> i64:
    """Returns the bit set of the values that a set of cards has of one kind."""
    return (cards >> (kind << 3)) & 255


def cards_of_kind(kind: i64) -> i64:
    return 255 << (kind << 3)


def pushed(stack: i64, value: i64) -> i64:
    return stack << 4 | (value + 1)


def top_in(tops: i64, kind: i64) -> i64:
    return (tops >> kind * _TOP_BITS) & 7


def with_top(tops: i64, card: i64) -> i64:
    shift = card_kind(card) * _TOP_BITS
    return tops & ~(7 << shift) | card_value(card) << shift


def tops_sum(tops: i64) -> i64:
    return ((tops * _EACH_TOP) >> (KINDS - 1) * _TOP_BITS) & 63


def order_points(tops: i64, order: i64) -> i64:
    return tops_sum(tops & _ORDER_TOPS[order])


def stack_values(stack: i64) -> list[int]:
    """Lists a stack's values from bottom to top."""
    values: list[int] = []
    while stack:
        values.insert(0, (stack & 15) - 1)
        stack >>= 4
    return values


def order_of(kinds: i64) -> int:
    """Returns the order that shows this set of three or more kinds."""
    return list(ORDER_KINDS).index(kinds)


def order_size(order: i64) -> i64:
    return bits.size(ORDER_KINDS[order]) - SMALLEST_ORDER


def default_order_deck() -> tuple[int, ...]:
    """Returns the five cyclic runs of three kinds, the five orders that lack one kind, and five with all kinds."""
    small = [bits.mask_of([(first + step) % KINDS for step in range(3)]) for first in range(KINDS)]
    medium = [31 & ~bits.bit(kind) for kind in range(KINDS)]
    return tuple(order_of(kinds) for kinds in [*small, *medium, *[31] * KINDS])


def default_hand_size(players: int) -> int:
    return 8 if players == 5 else 10


@final
class Options:
    def __init__(self, hand_size: i64, kinds: tuple[str, ...], order_deck: tuple[int, ...], rounds: i64) -> None:
        self.rounds = rounds
        self.hand_size = hand_size
        self.kinds = kinds
        self.order_deck = order_deck
        self.order_copies = vec[i64]([order_deck.count(order) for order in range(ORDERS)])

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (self.hand_size, self.kinds, self.order_deck, self.rounds)

    def card_name(self, card: i64) -> str:
        return "?" if card == UNKNOWN_CARD else f"{self.kinds[card_kind(card)]}{card_value(card)}"


@final
class Seat:
    """One player's hand, orders, top cards and score, as far as they are known."""

    def __init__(self) -> None:
        self.hand: i64 = 0
        self.unknown: i64 = 0  # How many cards the hand has besides the known ones.
        self.secret = True  # Whether cards dealt to this seat stay unknown.
        self.slots: i64 = HIDDEN | HIDDEN << _SLOT_BITS | HIDDEN << 2 * _SLOT_BITS
        self.orders_left: i64 = SIZES
        self.tops: i64 = 0
        self.score: i64 = 0

    def copy_from(self, other: Seat) -> None:
        self.hand = other.hand
        self.unknown = other.unknown
        self.secret = other.secret
        self.slots = other.slots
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
        """Returns the seat's order of this size, or SCORED, HIDDEN or UNSURE."""
        return (self.slots >> size * _SLOT_BITS) & 31

    def smallest_order(self) -> i64:
        """Returns the small or else the medium order, if it is known and still held, and otherwise the large one."""
        if self.order(0) < ORDERS:
            return self.order(0)
        return self.order(1) if self.order(1) < ORDERS else i64(ORDERS - 1)

    def set_order(self, size: i64, order: i64) -> None:
        self.slots += (order - self.order(size)) << size * _SLOT_BITS

    def sizes(self, mark: i64) -> i64:
        """Returns the set of sizes whose slot holds this mark."""
        found: i64 = 0
        for size in range(i64(SIZES)):
            if self.order(size) == mark:
                found |= bits.bit(size)
        return found

    def held_sizes(self) -> i64:
        """Returns the set of sizes that are not known to be scored."""
        return 7 & ~self.sizes(SCORED)

    def deduce_sizes(self) -> None:
        """Marks all UNSURE orders as SCORED, or all as HIDDEN, if `orders_left` allows nothing else."""
        unsure = self.sizes(UNSURE)
        if unsure:
            gone = bits.size(self.held_sizes()) - self.orders_left
            if gone == 0 or gone == bits.size(unsure):
                self.settle_sizes(unsure if gone else 0)

    def settle_sizes(self, scored: i64) -> None:
        """Marks the UNSURE slots as SCORED if their size is in `scored`, and otherwise as HIDDEN."""
        for size in range(i64(SIZES)):
            if self.order(size) == UNSURE:
                self.set_order(size, SCORED if bits.has(scored, size) else HIDDEN)
