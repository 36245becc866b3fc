"""The features by which the network judges a position of Pizza Love, from one seat's view."""

from __future__ import annotations

import functools
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.love.shelf import WILD, Offers, Shelf, numbers_of, obtainable, values_of
from pizzacli.ai.games.network import NO_FEATURE, Network, feature_layout
from pizzacli.ai.games.weights import Layout
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.games import bits, pizzas
from pizzacli.games.bits import real
from pizzacli.games.love.moves import GIVING
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.table import HAND_SIZE
from pizzacli.games.pizzas import NO_PIZZA, PIZZAS

# "rival" is the next seat. "phase" says whose turn it is: the seat's own, with the swap still to come or spent; the
# rival's, likewise; or another's. A "job" is a pizza with its maker: own or middle for the seat, then for the rival.
# A job is some cards short "in_hand"; "at_once", with the maker's storage; after one "exchange"; and "in_all" storages.
# "rarity" counts the unseen copies of the rarest topping that is then still needed.
_PHASES: Final = 5
FEATURES: Final[Layout] = feature_layout()
_LEFT: Final = FEATURES.table("left", own=13, fewest_of_a_rival=13, own_turn=2)
_STEP: Final = FEATURES.table("step", phase=_PHASES, step=6, exchanges_left=7)
_RULES: Final = FEATURES.table("rules", players=6, dig=2, most_exchanges=3)
_HANDS: Final = FEATURES.table("hands", phase=_PHASES, own=6, rival=6)
_FILLED: Final = FEATURES.table("filled", phase=_PHASES, own=5, rival=5)
_HEIGHTS: Final = FEATURES.table("heights", own_turn=2, own=10, rival=10)
_TO_PLACE: Final = FEATURES.table("to_place", own_turn=2, own=5, others=5)
_NUMBERS: Final = FEATURES.table("numbers_that_the_tops_make", phase=_PHASES, own=6, rival=6)
_FANTASY: Final = FEATURES.table("fantasy", own_turn=2, held=4, stored=3, stored_by_others=3, unseen=4)
_TOPPING: Final = FEATURES.table("topping", value=HIGHEST + 1, held=3, own_place=5, place_with_others=5)
_PIZZA: Final = FEATURES.table("pizza", own_middle_or_rivals=3, pizza=PIZZAS + 1)
_NEAR: Final = FEATURES.table("near", job=4, phase=_PHASES, in_hand=4, at_once=4, exchange=4)
_FAR: Final = FEATURES.table("far", job=4, own_turn=2, exchange=4, in_all=4, rarity=7)
_DRAW: Final = FEATURES.table("draw", job=4, at_once=4, rarity=7, cards_to_draw=4)
_PRIZE: Final = FEATURES.table("prize", job=4, phase=_PHASES, left_and_heart=6, at_once=3, exchange=3)
_BOTH: Final = FEATURES.table("both_pizzas", maker=2, phase=_PHASES, own=5, middle=5, share_a_topping=2)
_OTHER: Final = FEATURES.table("other_seat", places_on=3, its_turn=2, left=10, exchange=3)
_OTHER_SHELF: Final = FEATURES.table("other_shelf", places_on=3, filled=5, height=6)
_RIVAL_LEFT: Final = FEATURES.table("rival_left", left=13)

_LEAD: Final = 0.4  # about what a pizza is worth, in the log of the odds
_offers_for: Final = functools.lru_cache(maxsize=4)(Offers)


def _short(missing: i64, wild: i64) -> i64:
    return min(i64(3), max(i64(0), COUNT[missing] - wild))


COUNT: Final = vec[i64]([bits.size(values) for values in range(2 << HIGHEST)])


def pizzas_left(state: LoveState, seat: i64) -> i64:
    """A gift that is due counts as made, where there is no doubt about who gets it."""
    left = state.score(seat)
    if state.step == GIVING:
        return left - 1 if seat == state.to_move else left + 1 if state.players == 2 else left
    return left


@final
class Job:
    """How far one seat is from one pizza."""

    def __init__(self) -> None:
        self.in_hand: i64 = 0
        self.at_once: i64 = 0
        self.exchange: i64 = 0
        self.in_all: i64 = 0
        self.lacks: i64 = 0  # the toppings that are not at hand, less the rarest if fantasy cards stand in,
        self.still_lacks: i64 = 0  # and those that one exchange does not bring either

    def stage(self) -> i64:
        """From 0, if it can be made at once, to 4."""
        return (
            0
            if self.at_once == 0
            else 1
            if self.exchange == 0
            else 2
            if self.in_all == 0
            else min(i64(2), self.exchange) + 2
        )


def _commonest(missing: i64, wild: i64) -> i64:
    for _card in range(wild):
        if missing:
            missing ^= bits.bit(bits.highest(missing))
    return missing


@final
class Sight:
    def __init__(self, state: LoveState) -> None:
        self.offers: Offers = _offers_for(state.options.barter)
        self.shelves = [Shelf(self.offers) for _ in range(state.players)]
        self.job = Job()
        self._hand: i64 = 0
        self._held: i64 = 0  # its values
        # Set by `describe`:
        self.unseen: i64 = 0
        self.phase: i64 = 0

    def look(self, state: LoveState) -> None:
        for seat in range(state.players):
            lifted = (
                state.to_place if seat == state.to_move else state.partner_gets if seat == state.partner else i64(0)
            )
            self.shelves[seat].look(state.storage, seat, lifted)

    def measure(self, state: LoveState, maker: i64, pizza: i64, hand: i64) -> Job:
        """After `look`. It may be too hopeful where cards compete."""
        if hand and hand != self._hand:
            self._hand = hand
            self._held = values_of(hand)
        job, shelf = self.job, self.shelves[maker]
        toppings = pizzas.MASK[pizza]
        missing = toppings & ~self._held if hand else toppings
        wild = cardset.count(hand, FANTASY)
        job.in_hand = _short(missing, wild)
        reach = shelf.within_reach(toppings, state.options.dig)
        missing &= ~reach
        stored_wild = shelf.fantasy - (reach >> 12)
        wild += reach >> 12
        job.at_once = _short(missing, wild)
        job.lacks = _commonest(missing, wild)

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
        job.exchange = _short(missing & ~near, wild + (near & WILD))
        job.still_lacks = _commonest(missing & ~near, wild + (near & WILD))
        job.in_all = _short(missing & ~anywhere, wild + stored_wild)
        return job

    def _rarity(self, missing: i64) -> i64:
        return min(i64(6), cardset.count(self.unseen, bits.highest(missing))) if missing else i64(0)

    def describe(self, state: LoveState, seat: i64, network: Network) -> None:
        self.look(state)
        rival = state.after(seat)
        hand = state.hands[seat].cards
        own_turn = i64(1) if state.turn == seat else i64(0)
        spent = i64(1) if state.swapped else i64(0)
        phase = self.phase = spent if own_turn else 2 + spent if state.turn == rival else i64(4)
        own, theirs = self.shelves[seat], self.shelves[rival]

        self.unseen = state.deck.unseen + state.deck.aside
        fewest, stored_wild, lifted = i64(12), i64(0), i64(0)
        for other in range(state.players):
            if other != seat:
                self.unseen += state.hands[other].cards
                fewest = min(fewest, pizzas_left(state, other))
                stored_wild += self.shelves[other].fantasy
                lifted += self.shelves[other].lifted
        left = min(i64(12), pizzas_left(state, seat))
        network.lean = _LEAD * real(fewest - left) - _LEAD * real(state.players - 2)

        options = state.options
        network.see(_LEFT.at(left, fewest, own_turn))
        network.see(_RULES.at(state.players, 1 if options.dig else 0, min(i64(2), options.max_exchanges)))
        network.see(_STEP.at(phase, state.step, min(i64(6), options.max_exchanges - state.exchanges)))
        network.see(_HANDS.at(phase, state.hands[seat].size(), state.hands[rival].size()))
        network.see(_FILLED.at(phase, own.filled, theirs.filled))
        network.see(_HEIGHTS.at(own_turn, min(i64(9), (own.height + 1) >> 1), min(i64(9), (theirs.height + 1) >> 1)))
        network.see(_TO_PLACE.at(own_turn, cardset.size(own.lifted), min(i64(4), cardset.size(lifted))))
        network.see(
            _NUMBERS.at(phase, (COUNT[numbers_of(own.offers)] + 1) >> 1, (COUNT[numbers_of(theirs.offers)] + 1) >> 1)
        )
        network.see(
            _FANTASY.at(
                own_turn,
                cardset.count(hand, FANTASY),
                min(i64(2), own.fantasy),
                min(i64(2), stored_wild),
                cardset.count(self.unseen, FANTASY),
            )
        )
        network.see(_PIZZA.at(0, state.pizza[seat]))
        network.see(_PIZZA.at(1, state.exchange_pizza))
        network.see(_PIZZA.at(2, state.pizza[rival]))
        self._describe_toppings(state, seat, network)
        self._describe_maker(state, seat, 0, hand, network)
        self._describe_maker(state, rival, 1, 0, network)
        if state.players > 2:
            network.see(_RIVAL_LEFT.at(min(i64(12), pizzas_left(state, rival))))
            for places in range(state.players - 2):
                rival = state.after(rival)
                self._describe_other(state, rival, places, network)

    def _describe_toppings(self, state: LoveState, seat: i64, network: Network) -> None:
        hand, own, rival = state.hands[seat].cards, self.shelves[seat], self.shelves[state.after(seat)]
        for value in range(i64(1), HIGHEST + 1):
            elsewhere = rival.place_of(value)
            for other in range(state.players if state.players > 2 else i64(0)):
                if other != seat:
                    elsewhere = max(elsewhere, self.shelves[other].place_of(value))
            network.see(_TOPPING.at(value, min(i64(2), cardset.count(hand, value)), own.place_of(value), elsewhere))

    def _describe_maker(self, state: LoveState, maker: i64, side: i64, hand: i64, network: Network) -> None:
        own = self._describe_job(state, maker, state.pizza[maker], 2 * side, hand, network)
        middle = self._describe_job(state, maker, state.exchange_pizza, 2 * side + 1, hand, network)
        if own < 0 or middle < 0:
            network.see(NO_FEATURE)
        else:
            shared = i64(1) if pizzas.MASK[state.pizza[maker]] & pizzas.MASK[state.exchange_pizza] else i64(0)
            network.see(_BOTH.at(side, self.phase, own, middle, shared))

    def _describe_job(self, state: LoveState, maker: i64, pizza: i64, number: i64, hand: i64, network: Network) -> i64:
        """Returns its stage, or -1 for a pizza that is not turned yet."""
        if pizza == NO_PIZZA:
            for _feature in range(i64(4)):
                network.see(NO_FEATURE)
            return -1
        job = self.measure(state, maker, pizza, hand)
        prize = 2 * min(i64(2), max(i64(0), pizzas_left(state, maker) - 1)) + (
            i64(1) if pizzas.is_heart(pizza) else i64(0)
        )
        draws = min(i64(3), max(i64(0), HAND_SIZE - 1 - state.hands[maker].size()))
        network.see(_NEAR.at(number, self.phase, job.in_hand, job.at_once, job.exchange))
        network.see(
            _FAR.at(number, 1 if self.phase < 2 else 0, job.exchange, job.in_all, self._rarity(job.still_lacks))
        )
        network.see(_DRAW.at(number, job.at_once, self._rarity(job.lacks), draws))
        network.see(_PRIZE.at(number, self.phase, prize, min(i64(2), job.at_once), min(i64(2), job.exchange)))
        return job.stage()

    def _describe_other(self, state: LoveState, other: i64, places: i64, network: Network) -> None:
        pizza, shelf = state.pizza[other], self.shelves[other]
        short = i64(1) if pizza == NO_PIZZA else min(i64(2), self.measure(state, other, pizza, 0).exchange)
        network.see(_OTHER.at(places, 1 if other == state.turn else 0, min(i64(9), pizzas_left(state, other)), short))
        network.see(_OTHER_SHELF.at(places, shelf.filled, min(i64(5), shelf.height >> 1)))
