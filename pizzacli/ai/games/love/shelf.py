"""What a seat's storage offers, worked out once for as long as its upper cards stay the same.

A set of values is a bit mask, with bit 0 for a fantasy card.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.barter import Barter
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.games import bits
from pizzacli.games.love.storage import NO_CARD, SLOTS, Storage

WILD: Final = 1 << FANTASY
LAYERS: Final = 3  # cards deep that a stack is looked into
_VALUES: Final = (2 << HIGHEST) - 1
_NUMBERS: Final = (1 << HIGHEST) - 1  # 1 to 10, as a calculation's results
_OFFER_BITS: Final = 14


def values_of(cards: i64) -> i64:
    values: i64 = 0
    for card in range(i64(HIGHEST + 1)):
        values |= min(i64(1), cardset.count(cards, card)) << card
    return values


@final
class Offers:
    """For up to four top cards: each card, with the numbers from 1 to 10 that some group holding it makes."""

    def __init__(self, barter: Barter) -> None:
        self.recipe = barter.recipe
        self._known = Cache(13)

    def of(self, tops: i64) -> i64:
        known = self._known.get(tops)
        return known if known != MISSING else self._known.put(tops, self._work_out(tops))

    def _work_out(self, tops: i64) -> i64:
        offers: i64 = 0
        size = min(i64(SLOTS), cardset.size(tops))
        for place in range(size):
            numbers: i64 = 0
            for members in range(i64(1), 1 << size):
                if bits.has(members, place):
                    group: i64 = 0
                    for member in range(size):
                        group += cardset.one(cardset.nth(tops, member)) * ((members >> member) & 1)
                    numbers |= self.recipe.profile(group) & _NUMBERS
            offers = offers << _OFFER_BITS | cardset.nth(tops, place) << HIGHEST | numbers
        return offers


def numbers_of(offers: i64) -> i64:
    offers |= offers >> 2 * _OFFER_BITS
    return (offers | offers >> _OFFER_BITS) & _NUMBERS


def obtainable(offers: i64, numbers: i64) -> i64:
    """The values that one exchange gets, for a group that makes one of the numbers."""
    values: i64 = 0
    while offers:
        if offers & numbers:
            values |= bits.bit((offers >> HIGHEST) & 15)
        offers >>= _OFFER_BITS
    return values


@final
class Shelf:
    """Cards that are still to be placed count as lying on top."""

    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self.upper: i64 = -1  # the upper cards of all four stacks, in four bits each
        self.lifted: i64 = 0
        self.height: i64 = 0
        self.filled: i64 = 0  # slots
        self.top_cards: i64 = 0
        self.offers: i64 = 0
        self.fantasy: i64 = 0
        # Sets of values:
        self.to_place: i64 = 0
        self.tops: i64 = 0
        self.doubles: i64 = 0  # on top twice
        self.seconds: i64 = 0
        self.all: i64 = 0

    def look(self, storage: Storage, seat: i64, lifted: i64) -> None:
        upper: i64 = 0
        self.height = 0
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            self.height += storage.heights[stack]
            upper = (
                upper << 4 * LAYERS | storage.card(stack, 2) << 8 | storage.card(stack, 1) << 4 | storage.tops[stack]
            )
        if upper != self.upper or lifted != self.lifted:
            self.upper = upper
            self.lifted = lifted
            self._sum_up()

    def _sum_up(self) -> None:
        self.to_place = values_of(self.lifted) if self.lifted else i64(0)
        self.top_cards = self.lifted
        self.fantasy = cardset.count(self.lifted, FANTASY)
        tops, doubles, seconds, thirds = self.to_place, i64(0), i64(0), i64(0)
        size = cardset.size(self.lifted)
        self.filled = 0
        for slot in range(i64(SLOTS)):
            stack = self.upper >> slot * 4 * LAYERS
            top, second, third = stack & 15, (stack >> 4) & 15, (stack >> 8) & 15
            if top <= HIGHEST:
                self.filled += 1
                doubles |= tops & bits.bit(top)
                tops |= bits.bit(top)
                if size < SLOTS:
                    size += 1
                    self.top_cards += cardset.one(top)
            seconds |= bits.bit(second)
            thirds |= bits.bit(third)
            self.fantasy += (bits.bit(top) & WILD) + (bits.bit(second) & WILD) + (bits.bit(third) & WILD)
        self.tops = tops
        self.doubles = doubles
        self.seconds = seconds & _VALUES
        self.all = (tops | seconds | thirds) & _VALUES
        self.offers = self._offers.of(self.top_cards)

    def within_reach(self, toppings: i64, dig: bool) -> i64:
        """The toppings that a pizza could take from here; and from bit 12 on, the number of fantasy cards."""
        found = self.to_place & toppings | cardset.count(self.lifted, FANTASY) << 12
        for slot in range(i64(SLOTS) if self.tops & (toppings | WILD) else i64(0)):
            stack = (self.upper >> slot * 4 * LAYERS) & 0xFFF | NO_CARD << 12
            usable = toppings | WILD
            while bits.has(usable, stack & 15):
                taken = bits.bit(stack & 15) & ~WILD
                found = found | taken if taken else found + (1 << 12)
                usable ^= taken
                stack = stack >> 4 if dig else i64(NO_CARD)
        return found

    def place_of(self, value: i64) -> i64:
        """0 if it is not here; then deep down, under a top card, on top, and on top twice."""
        if bits.has(self.tops, value):
            return 3 + ((self.doubles >> value) & 1)
        return ((self.all >> value) & 1) + ((self.seconds >> value) & 1)
