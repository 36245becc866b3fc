"""How far a seat is from making a pizza: what it lacks, where that lies, and how likely it is to get it."""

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
    WILD,
    Offers,
    Shelf,
    best_trade,
    cover_of,
    nearest,
    numbers_of,
    obtainable,
    values_of,
)
from pizzacli.games.love.rules.state import LoveState

HOPES: Final = 12
# Stages: when a pizza can be made.
AT_ONCE: Final = 0
ONE_EXCHANGE: Final = 1
FURTHER: Final = 2
# Rough chances, which the network corrects: of getting a card that takes so many exchanges, for each `best_trade`.
_EASE: Final = vec[float]([1.0, 0.85, 0.65, 0.45, 0.3, 0.15, 0.05, 0.0])
_TRADE_EASE: Final = vec[float]([0.1, 0.6, 0.7, 1.0, 1.0])
_offers_for: Final = functools.lru_cache(maxsize=4)(Offers)


def _short(missing: i64, wild: i64) -> i64:
    return min(i64(3), max(i64(0), COUNT[missing] - wild))


@final
class Shortfall:
    """How far one seat is from one pizza."""

    def __init__(self) -> None:
        # How many cards it is short: in the hand; with its storage; after one exchange; and with all storages.
        self.in_hand: i64 = 0
        self.at_once: i64 = 0
        self.exchange: i64 = 0
        self.in_all: i64 = 0
        self.missing: i64 = 0  # the toppings that are not at hand,
        self.wild: i64 = 0  # and the number of fantasy cards that are
        # Set by `Prospects.weigh`:
        self.absent: i64 = 0  # cards that it lacks and no storage holds
        self.own_work: i64 = 0  # exchanges that it takes to get the others from its own storage,
        self.their_work: i64 = 0  # and from a rival's
        self.hope: i64 = 0  # the square root of a rough chance to make it, in steps up to HOPES

    def stage(self) -> i64:
        return AT_ONCE if self.at_once == 0 else ONE_EXCHANGE if self.exchange == 0 else FURTHER


@final
class Supply:
    """What the storages offer."""

    def __init__(self, state: LoveState) -> None:
        self.offers: Offers = _offers_for(state.options.barter)
        self.shelves = [Shelf(self.offers) for _ in range(state.players)]
        self.shortfall = Shortfall()
        self._hand: i64 = 0
        self._held: i64 = 0

    def look(self, state: LoveState) -> None:
        for seat in range(state.players):
            lifted = (
                state.to_place if seat == state.to_move else state.partner_gets if seat == state.partner else i64(0)
            )
            self.shelves[seat].look(state.storage, seat, lifted)

    def values_in(self, hand: i64) -> i64:
        if hand and hand != self._hand:
            self._hand = hand
            self._held = values_of(hand)
        return self._held if hand else i64(0)

    def measure(self, state: LoveState, maker: i64, pizza: i64, hand: i64) -> Shortfall:
        """After `look`. It may be too hopeful where cards compete."""
        shortfall, shelf = self.shortfall, self.shelves[maker]
        toppings = pizzas.MASK[pizza]
        missing = toppings & ~self.values_in(hand)
        wild = cardset.count(hand, FANTASY)
        shortfall.in_hand = _short(missing, wild)
        reach = shelf.within_reach(toppings, state.options.dig)
        missing &= ~reach
        stored_wild = shelf.fantasy - (reach >> 12)
        wild += reach >> 12
        shortfall.at_once = _short(missing, wild)
        shortfall.missing = missing
        shortfall.wild = wild

        exchanges = state.options.max_exchanges - (state.exchanges if maker == state.turn else i64(0))
        spare = shelf.top_cards - cardset.common(shelf.top_cards, cardset.lacking(hand, pizzas.CARDS[pizza]))
        numbers = (
            numbers_of(shelf.offers if spare == shelf.top_cards else self.offers.of(spare)) if exchanges else i64(0)
        )
        near: i64 = 0
        anywhere = shelf.all
        for seat in range(state.players):
            if seat != maker:
                other = self.shelves[seat]
                near |= obtainable(other.offers, numbers)
                anywhere |= other.all
                stored_wild += other.fantasy
        if near:
            near |= shelf.seconds  # giving cards away uncovers these
        shortfall.exchange = _short(missing & ~near, wild + (near & WILD))
        shortfall.in_all = _short(missing & ~anywhere, wild + stored_wild)
        return shortfall


@final
class Prospects:
    """What one seat may get by drawing, and by several exchanges."""

    def __init__(self) -> None:
        self.unseen: i64 = 0  # cards
        self.trade: i64 = 0  # its `best_trade` with any rival
        self.near: i64 = 0  # the values that one exchange might bring
        self._own: i64 = 0  # covers
        self._theirs: i64 = 0

    def look(self, shelves: list[Shelf], maker: i64) -> None:
        shelf = shelves[maker]
        self.trade = 0
        self.near = shelf.seconds
        self._own = shelf.covers
        self._theirs = -1
        for seat in range(len(shelves)):
            if seat != maker:
                other = shelves[seat]
                self.trade = max(self.trade, best_trade(shelf.by_size, other.by_size))
                self._theirs = other.covers if self._theirs < 0 else nearest(self._theirs, other.covers)
                self.near |= other.tops
        if self.trade == 0:
            self.near = 0

    def weigh(self, shortfall: Shortfall, drawn: float) -> None:
        """For a seat that draws this share of the unseen cards."""
        none, one, two = 1.0, 0.0, 0.0  # the chances that so many toppings stay missing
        works: i64 = 0  # for each `_work`, in three bits: how many toppings need it
        missing = shortfall.missing
        while missing:
            value = LOWEST[missing]
            missing &= missing - 1
            works += 1 << 3 * self._work(value)
            chance = self._chance(value, drawn)
            two = two * chance + one * (1.0 - chance)
            one = one * chance + none * (1.0 - chance)
            none *= chance
        wild = self._chance(FANTASY, drawn) if cover_of(self._own, FANTASY) else 0.0
        hope = none + (one * wild if shortfall.wild == 0 else one + two * (wild if shortfall.wild == 1 else 1.0))
        shortfall.hope = i64((HOPES - 0.5) * math.sqrt(hope))
        self._share_out(shortfall, works)

    def _share_out(self, shortfall: Shortfall, works: i64) -> None:
        """Fantasy cards stand in for the toppings that need the most work."""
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
        """Twice the exchanges that bring the value, plus one if it comes from a rival."""
        return min(2 * cover_of(self._own, value), 2 * (cover_of(self._theirs, value) + 1) + 1)

    def _chance(self, value: i64, drawn: float) -> float:
        copies = real(cardset.count(self.unseen, value)) * drawn
        held = min(0.95, copies / (1.0 + 0.5 * copies))
        return held + (1.0 - held) * _EASE[self._work(value) >> 1] * _TRADE_EASE[self.trade]
