"""A multiset of topping cards, packed into one integer, so that `+` and `-` add and remove cards.

A card is its value, 1 to 10, or FANTASY, the wild card. Five bits count the copies of each card. A count stays below
16, which leaves the fifth bit free as a guard that stops a subtraction from borrowing from the next count.
"""

from typing import Final

from mypy_extensions import i64

FANTASY: Final = 0
HIGHEST: Final = 10
MOST_COPIES: Final = 15
FANTASY_POINTS: Final = 20
_BITS: Final = 5
_ONES: Final = 0x4210842108421  # The set with one copy of each card.
_GUARDS: Final = _ONES << 4
_EVEN_CARDS: Final = 0x7C1F07C1F07C1F


def one(card: i64) -> i64:
    """Returns the set that holds just this card."""
    return 1 << card * _BITS


def count(cards: i64, card: i64) -> i64:
    return (cards >> card * _BITS) & 31


def size(cards: i64) -> i64:
    return ((cards & _EVEN_CARDS) + ((cards >> _BITS) & _EVEN_CARDS)) % 1023


def holds(cards: i64, part: i64) -> bool:
    return ((cards | _GUARDS) - part) & _GUARDS == _GUARDS


def lacking(cards: i64, wanted: i64) -> i64:
    """Returns those of the `wanted` cards that `cards` cannot supply."""
    difference = (wanted | _GUARDS) - cards
    return difference & ((difference & _GUARDS) >> 4) * MOST_COPIES


def common(a: i64, b: i64) -> i64:
    return a - lacking(b, a)


def plain(cards: i64) -> i64:
    """Returns the set without its fantasy cards."""
    return cards & ~31


def different(cards: i64) -> i64:
    """Returns how many different values the set has, not counting fantasy cards."""
    return size((((plain(cards) | _GUARDS) - _ONES) & _GUARDS) >> 4)


def points(cards: i64) -> i64:
    """Returns the sum of the face values, with 20 for each fantasy card."""
    total = FANTASY_POINTS * count(cards, FANTASY)
    for card in range(i64(1), HIGHEST + 1):
        total += card * count(cards, card)
    return total


def nth(cards: i64, index: i64) -> i64:
    """Returns the card at an index from 0, where fantasy cards come first and the rest in rising order."""
    card: i64 = 0
    index -= cards & 31
    while index >= 0:
        card += 1
        index -= count(cards, card)
    return card


def tagged(cards: i64, tag: i64) -> i64:
    """Returns a cache key that combines the cards with a number below 16, which it stores in the guard bits."""
    return cards | (tag & 1) << 4 | (tag & 2) << 8 | (tag & 4) << 12 | (tag & 8) << 16


def pack(cards: list[int]) -> i64:
    packed: i64 = 0
    for card in cards:
        packed += one(card)
    return packed


def unpack(cards: i64) -> list[int]:
    """Lists the cards in rising order, with fantasy cards last."""
    listed: list[int] = []
    for card in range(i64(1), HIGHEST + 2):
        for _copy in range(count(cards, card % (HIGHEST + 1))):
            listed.append(card % (HIGHEST + 1))
    return listed


def parts(cards: i64) -> list[int]:
    """Lists every sub-multiset, from the empty one to the whole."""
    found: list[int] = [0]
    for card in range(i64(HIGHEST + 1)):
        copies: int = count(cards, card)
        if copies:
            found = [part + one(card) * taken for taken in range(copies + 1) for part in found]
    return found
