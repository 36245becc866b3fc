"""Estimates how far a seat is from making a pizza: what it lacks, where that lies, and how likely it is to get it."""

from __future__ import annotations

import functools
import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.games.love.ai.storage_summary import (
    ABSENT,
    COUNT,
    LOWEST,
    Offers,
    StorageSummary,
    best_trade,
    depth_of,
    min_depths,
    numbers_of,
    obtainable,
    values_of,
)
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import WILD

CHANCE_BUCKETS: Final = 12
NONE_TO_DRAW: Final = 5  # The `Shortfall.scarcest` of a seat that needs to draw no card.
# A stage says how soon a pizza can be made.
AT_ONCE: Final = 0
ONE_EXCHANGE: Final = 1
FURTHER: Final = 2
# The rough chance of getting a stored card is a factor for the exchanges needed times one for the `best_trade`.
_EASE: Final = vec[float]([1.0, 0.85, 0.65, 0.45, 0.3, 0.15, 0.05, 0.0])
_TRADE_EASE: Final = vec[float]([0.1, 0.6, 0.7, 1.0, 1.0])
_offers_for: Final = functools.lru_cache(maxsize=4)(Offers)


def _short(missing: i64, wild: i64) -> i64:
    """Returns how many of the missing toppings remain after `wild` fantasy cards are used, but at most 3."""
    return min(i64(3), max(i64(0), COUNT[missing] - wild))


@final
class Shortfall:
    """Holds the measures of how far one seat is from making one pizza."""

    def __init__(self) -> None:
        # These count the cards lacking with the hand, with its storage, after one exchange, and with all storages.
        self.in_hand: i64 = 0
        self.at_once: i64 = 0
        self.exchange: i64 = 0
        self.in_all: i64 = 0
        self.missing: i64 = 0  # The set of toppings that it cannot use at once.
        self.wild: i64 = 0  # How many fantasy cards it can use at once.
        # `Prospects.complete` sets the rest.
        self.absent: i64 = 0  # How many of the missing cards are in no storage.
        self.own_work: i64 = 0  # How many exchanges it takes to uncover the others in its own storage.
        self.their_work: i64 = 0  # How many it takes to get those in the rivals' storages.
        self.chance_bucket: i64 = 0  # The square root of a rough chance of making the pizza, in CHANCE_BUCKETS steps.
        self.scarcest: i64 = 0  # The fewest unseen copies of a topping that it must draw, up to 4.

    def stage(self) -> i64:
        """Returns how soon the pizza can be made: AT_ONCE, after ONE_EXCHANGE, or FURTHER off."""
        return AT_ONCE if self.at_once == 0 else ONE_EXCHANGE if self.exchange == 0 else FURTHER


@final
class ShortfallEstimator:
    """Keeps a summary of every storage, and estimates from them how far a seat is from making a pizza."""

    def __init__(self, state: LoveState) -> None:
        self.offers: Offers = _offers_for(state.options.barter)
        self.summaries = [StorageSummary(self.offers) for _ in range(state.players)]
        self.shortfall = Shortfall()
        self._hand: i64 = 0
        self._held: i64 = 0

    def update(self, state: LoveState) -> None:
        """Brings the summaries up to date with the state."""
        for seat in range(state.players):
            lifted = (
                state.to_place if seat == state.to_move else state.partner_gets if seat == state.partner else i64(0)
            )
            self.summaries[seat].update(state.storage, seat, lifted)

    def values_in(self, hand: i64) -> i64:
        """Returns the set of values in a hand, and caches the last result."""
        if hand and hand != self._hand:
            self._hand = hand
            self._held = values_of(hand)
        return self._held if hand else i64(0)

    def measure(self, state: LoveState, maker: i64, pizza: i64, hand: i64) -> Shortfall:
        """Estimates what `maker` lacks for a pizza if it holds `hand`. Call `update` first.

        The estimate is optimistic where two toppings compete for one exchange. The next call overwrites the result.
        """
        shortfall, summary = self.shortfall, self.summaries[maker]
        toppings = pizzas.MASK[pizza]
        missing = toppings & ~self.values_in(hand)
        wild = cardset.count(hand, FANTASY)
        shortfall.in_hand = _short(missing, wild)
        reach = summary.within_reach(toppings, state.options.dig)
        missing &= ~reach
        stored_wild = summary.fantasy - (reach >> 12)
        wild += reach >> 12
        shortfall.at_once = _short(missing, wild)
        shortfall.missing = missing
        shortfall.wild = wild

        exchanges = state.options.max_exchanges - (state.exchanges if maker == state.turn else i64(0))
        spare = summary.top_cards - cardset.common(summary.top_cards, cardset.lacking(hand, pizzas.CARDS[pizza]))
        numbers = (
            numbers_of(summary.offers if spare == summary.top_cards else self.offers.of(spare)) if exchanges else i64(0)
        )
        near: i64 = 0
        anywhere = summary.all
        for seat in range(state.players):
            if seat != maker:
                other = self.summaries[seat]
                near |= obtainable(other.offers, numbers)
                anywhere |= other.all
                stored_wild += other.fantasy
        if near:
            near |= summary.seconds  # Giving cards away uncovers these.
        shortfall.exchange = _short(missing & ~near, wild + (near & WILD))
        shortfall.in_all = _short(missing & ~anywhere, wild + stored_wild)
        return shortfall


@final
class Prospects:
    """Estimates what one seat may get by drawing cards and by making several exchanges."""

    def __init__(self) -> None:
        self.unseen: i64 = 0  # The card set of the cards that the evaluated seat cannot see.
        self.trade: i64 = 0  # The highest `best_trade` with any rival.
        self.near: i64 = 0  # The values that one exchange might bring.
        self._own: i64 = 0  # The depth table of its own storage.
        self._theirs: i64 = 0  # The depth table of all the rivals' storages together.

    def update(self, summaries: list[StorageSummary], maker: i64) -> None:
        """Prepares the estimates for the seat `maker`."""
        summary = summaries[maker]
        self.trade = 0
        self.near = summary.seconds
        self._own = summary.depths
        self._theirs = -1
        for seat in range(len(summaries)):
            if seat != maker:
                other = summaries[seat]
                self.trade = max(self.trade, best_trade(summary.by_size, other.by_size))
                self._theirs = other.depths if self._theirs < 0 else min_depths(self._theirs, other.depths)
                self.near |= other.tops
        if self.trade == 0:
            self.near = 0

    def complete(self, shortfall: Shortfall, drawn: float) -> None:
        """Fills in the rest of a shortfall, for a seat that will draw the share `drawn` of the unseen cards."""
        none, one, two = 1.0, 0.0, 0.0  # These are the chances that so many toppings stay missing.
        works: i64 = 0  # A histogram of the toppings by their `_work`, with three bits for each count.
        missing, scarcest = shortfall.missing, i64(NONE_TO_DRAW - 1)
        while missing:
            value = LOWEST[missing]
            missing &= missing - 1
            work = self._work(value)
            works += 1 << 3 * work
            if work >= 2 * ABSENT:
                scarcest = min(scarcest, cardset.count(self.unseen, value))
            chance = self._chance(value, drawn)
            two = two * chance + one * (1.0 - chance)
            one = one * chance + none * (1.0 - chance)
            none *= chance
        wild = self._chance(FANTASY, drawn) if depth_of(self._own, FANTASY) else 0.0
        total = none + (one * wild if shortfall.wild == 0 else one + two * (wild if shortfall.wild == 1 else 1.0))
        shortfall.chance_bucket = i64((CHANCE_BUCKETS - 0.5) * math.sqrt(total))
        self._count_work(shortfall, works)
        shortfall.scarcest = scarcest if shortfall.absent else i64(NONE_TO_DRAW)

    def _count_work(self, shortfall: Shortfall, works: i64) -> None:
        """Sets `absent`, `own_work` and `their_work`. Fantasy cards replace the toppings that are hardest to get."""
        at_hand, stored = shortfall.wild, self._work(FANTASY)
        shortfall.absent = 0
        shortfall.own_work = 0
        shortfall.their_work = 0
        while works:
            work = bits.highest(works) // 3
            works -= 1 << 3 * work
            if at_hand:
                at_hand -= 1
                continue
            if 0 < stored < work:
                work, stored = stored, 0
            if work >= 2 * ABSENT:
                shortfall.absent += 1
            elif work & 1:
                shortfall.their_work = max(shortfall.their_work, work >> 1)
            else:
                shortfall.own_work = max(shortfall.own_work, work >> 1)

    def _work(self, value: i64) -> i64:
        """Returns twice the number of exchanges needed to get the value, plus one if it comes from a rival."""
        return min(2 * depth_of(self._own, value), 2 * (depth_of(self._theirs, value) + 1) + 1)

    def _chance(self, value: i64, drawn: float) -> float:
        """Returns a rough chance of getting the value, by drawing it or by exchanges."""
        copies = real(cardset.count(self.unseen, value)) * drawn
        held = min(0.95, copies / (1.0 + 0.5 * copies))
        return held + (1.0 - held) * _EASE[self._work(value) >> 1] * _TRADE_EASE[self.trade]
