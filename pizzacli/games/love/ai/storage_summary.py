"""Summarizes a seat's storage in a few bit fields, from which the network's features are quick to compute.

A set of values is a bit mask, with bit 0 for a fantasy card. A depth table has four bits for each value, which hold the
fewest cards that lie on a card of that value. A group is the top cards that one side gives in an exchange.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.exchange import ExchangeRules
from pizzacli.core import bits
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS, WILD, Storage

LAYERS: Final = 3  # A pizza is assumed to take at most this many cards from one stack.
ABSENT: Final = 7  # The depth of a value that is missing, or is buried too deep to matter.
_ALL_ABSENT: Final = 0x77777777777  # The depth table in which every value is ABSENT.
_GUARDS: Final = 0x88888888888  # The top bit of each entry, which stops a borrow when two tables are subtracted.
_VALUES: Final = (2 << HIGHEST) - 1
_NUMBERS: Final = (1 << HIGHEST) - 1  # The set of the results 1 to 10, with bit 0 for 1.
_OFFER_BITS: Final = 14
COUNT: Final = vec[i64]([bits.size(values) for values in range(_VALUES + 1)])
LOWEST: Final = vec[i64]([bits.lowest(values) for values in range(_VALUES + 1)])
HIGHEST_IN: Final = vec[i64]([bits.highest(values) for values in range(_VALUES + 1)])


def values_of(cards: i64) -> i64:
    """Returns the set of values that occur in a card set."""
    values: i64 = 0
    for card in range(i64(HIGHEST + 1)):
        values |= min(i64(1), cardset.count(cards, card)) << card
    return values


@final
class Offers:
    """Computes and caches which of the numbers 1 to 10 the groups of up to four top cards can make."""

    def __init__(self, barter: ExchangeRules) -> None:
        self.recipe = barter.recipe
        self._known = Cache(13)
        self._known_sizes = Cache(13)

    def of(self, tops: i64) -> i64:
        """Returns _OFFER_BITS bits for each top card: its value, and the numbers that the groups with it make."""
        known = self._known.get(tops)
        return known if known != MISSING else self._known.put(tops, self._compute(tops))

    def by_size(self, tops: i64) -> i64:
        """Returns the numbers that groups of one, two, three and four of the cards make, in ten bits each."""
        known = self._known_sizes.get(tops)
        if known != MISSING:
            return known
        numbers: i64 = 0
        for members in range(i64(1), 1 << min(i64(SLOTS), cardset.size(tops))):
            numbers |= self._numbers(tops, members) << HIGHEST * (bits.size(members) - 1)
        return self._known_sizes.put(tops, numbers)

    def _numbers(self, tops: i64, members: i64) -> i64:
        group: i64 = 0
        for member in range(i64(SLOTS)):
            if bits.has(members, member):
                group += cardset.one(cardset.nth(tops, member))
        return self.recipe.demands_met(group) & _NUMBERS

    def _compute(self, tops: i64) -> i64:
        offers: i64 = 0
        size = min(i64(SLOTS), cardset.size(tops))
        for place in range(size):
            numbers: i64 = 0
            for members in range(i64(1), 1 << size):
                if bits.has(members, place):
                    numbers |= self._numbers(tops, members)
            offers = offers << _OFFER_BITS | cardset.nth(tops, place) << HIGHEST | numbers
        return offers


def numbers_of(offers: i64) -> i64:
    """Returns the set of all numbers in a result of `Offers.of`."""
    offers |= offers >> 2 * _OFFER_BITS
    return (offers | offers >> _OFFER_BITS) & _NUMBERS


def best_trade(own: i64, theirs: i64) -> i64:
    """Rates the best exchange between two results of `Offers.by_size`, by how many cards the owner of `own` gains.

    The rating is 0 if there is no exchange, 1 for a loss, 2 for an even trade, 3 for one card and 4 for more.
    """
    if own & (theirs >> 2 * HIGHEST | theirs >> 3 * HIGHEST):
        return 4
    if own & theirs >> HIGHEST:
        return 3
    if own & theirs:
        return 2
    return 1 if theirs & (own >> HIGHEST | own >> 2 * HIGHEST | own >> 3 * HIGHEST) else 0


def depth_of(depths: i64, value: i64) -> i64:
    """Returns a value's entry in a depth table."""
    return (depths >> 4 * value) & 15


def min_depths(a: i64, b: i64) -> i64:
    """Returns the depth table that has, for each value, the smaller entry of two tables."""
    is_more = ((a | _GUARDS) - b) & _GUARDS
    take_b = is_more - (is_more >> 3)
    return a & ~take_b | b & take_b


def obtainable(offers: i64, numbers: i64) -> i64:
    """Returns the values that one exchange can take from a rival's `offers` for a group that makes one of `numbers`."""
    values: i64 = 0
    while offers:
        if offers & numbers:
            values |= bits.bit((offers >> HIGHEST) & 15)
        offers >>= _OFFER_BITS
    return values


@final
class StorageSummary:
    """Summarizes one seat's storage. Cards from an exchange that are yet to be placed count as top cards."""

    def __init__(self, offers: Offers) -> None:
        self._offers = offers
        self.upper: i64 = -1  # The top LAYERS cards of all four stacks, in four bits each.
        self.lower: i64 = 0  # A hash of the cards below those.
        self.lifted: i64 = 0
        self.depths: i64 = _ALL_ABSENT
        self.by_size: i64 = 0
        self.height: i64 = 0  # How many cards all four stacks hold.
        self.filled: i64 = 0  # How many slots hold a card.
        self.top_cards: i64 = 0
        self.offers: i64 = 0
        self.fantasy: i64 = 0
        # The rest are sets of values.
        self.to_place: i64 = 0
        self.tops: i64 = 0
        self.doubles: i64 = 0  # The values that are on top twice.
        self.seconds: i64 = 0  # The values that lie directly under a top card.
        self.all: i64 = 0

    def update(self, storage: Storage, seat: i64, lifted: i64) -> None:
        """Recomputes the summary if the storage has changed. `lifted` is the cards that the seat has yet to place."""
        upper: i64 = 0
        lower: i64 = 0
        self.height = 0
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            height = storage.heights[stack]
            self.height += height
            for depth in range(i64(LAYERS), min(height, i64(ABSENT))):
                lower = (lower & 0xFFFFFFFFFFFF) * 1021 + (lower >> 48) + (depth << 4 | storage.card(stack, depth))
            upper = (
                upper << 4 * LAYERS | storage.card(stack, 2) << 8 | storage.card(stack, 1) << 4 | storage.tops[stack]
            )
        if upper != self.upper or lower != self.lower or lifted != self.lifted:
            self.upper = upper
            self.lower = lower
            self.lifted = lifted
            self._summarize_tops()
            self._find_depths(storage, seat)

    def _find_depths(self, storage: Storage, seat: i64) -> None:
        depths: i64 = _ALL_ABSENT
        self.all = self.to_place
        self.fantasy = cardset.count(self.lifted, FANTASY)
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            for depth in range(min(storage.heights[stack], i64(ABSENT))):
                card = storage.card(stack, depth)
                if card <= HIGHEST:
                    self.all |= bits.bit(card)
                    self.fantasy += bits.bit(card) & WILD
                    depths -= max(i64(0), depth_of(depths, card) - depth) << 4 * card
        values = self.to_place
        while values:
            depths &= ~(15 << 4 * LOWEST[values])
            values &= values - 1
        self.depths = depths

    def _summarize_tops(self) -> None:
        self.to_place = values_of(self.lifted) if self.lifted else i64(0)
        self.top_cards = self.lifted
        tops, doubles, seconds = self.to_place, i64(0), i64(0)
        size = cardset.size(self.lifted)
        self.filled = 0
        for slot in range(i64(SLOTS)):
            stack = self.upper >> slot * 4 * LAYERS
            top, second = stack & 15, (stack >> 4) & 15
            if top <= HIGHEST:
                self.filled += 1
                doubles |= tops & bits.bit(top)
                tops |= bits.bit(top)
                if size < SLOTS:
                    size += 1
                    self.top_cards += cardset.one(top)
            seconds |= bits.bit(second)
        self.tops = tops
        self.doubles = doubles
        self.seconds = seconds & _VALUES
        self.offers = self._offers.of(self.top_cards)
        self.by_size = self._offers.by_size(self.top_cards)

    def within_reach(self, toppings: i64, dig: bool) -> i64:
        """Returns the set of toppings that a pizza could take from here, with a count of fantasy cards from bit 12."""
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

    def accessibility(self, value: i64) -> i64:
        """Rates how easy a value is to reach: 0 if absent, 1 to 3 if buried, 4 if on top and 5 if on top twice."""
        cover = depth_of(self.depths, value)
        return 0 if cover == ABSENT else 4 - min(i64(3), cover) + ((self.doubles >> value) & 1)
