"""Master of Pizza's cards, stacks, orders and options.

A card is `kind * 8 + value`, and a set of cards is a bit mask. A stack packs its cards into four bits
each, the top one lowest; a seat's tops pack the five top values, 0 for a missing stack, into six bits each.
An order is an index into ORDER_KINDS.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.games import bits

KINDS: Final = 5
VALUES: Final = 8
CARDS: Final = KINDS * VALUES
ALL_CARDS: Final = (1 << CARDS) - 1
UNKNOWN_CARD: Final = CARDS
UNKNOWN_VALUE: Final = VALUES
ROUNDS: Final = 5  # unless the option says otherwise
KIND_NAMES: Final = ("olive", "pepper", "pineapple", "mushroom", "salami")

SIZES: Final = 3
LARGE: Final = 2
SIZE_NAMES: Final = ("small", "medium", "large")
SMALLEST_ORDER: Final = 3  # kinds on a small order; each size has one more
ORDER_KINDS: Final = vec[i64]([kinds for n in (3, 4, 5) for kinds in range(32) if bits.size(kinds) == n])
FIRST_ORDER: Final = vec[i64]([0, 10, 15, 16])  # where each size starts in ORDER_KINDS, and the end
ORDERS: Final = 16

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
    """The set of the values that a set of cards has of one kind."""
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
    """From bottom to top."""
    values: list[int] = []
    while stack:
        values.insert(0, (stack & 15) - 1)
        stack >>= 4
    return values


def order_of(kinds: i64) -> int:
    """The order that shows this set of three or more kinds."""
    return list(ORDER_KINDS).index(kinds)


def order_size(order: i64) -> i64:
    return bits.size(ORDER_KINDS[order]) - SMALLEST_ORDER


def default_order_deck() -> tuple[int, ...]:
    """The five runs of three in a circle, the five that leave out one kind, and five with all kinds."""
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
