"""The features by which the network judges a position of Pizza Love, from one seat's view."""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import NO_FEATURE, Network, feature_layout
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import pizzas
from pizzacli.core.bits import real
from pizzacli.core.pizzas import NO_PIZZA, PIZZAS
from pizzacli.games.love.ai.distance import FURTHER, HOPES, Prospects, Shortfall, Supply
from pizzacli.games.love.ai.storage_summary import COUNT, WILD, best_trade, numbers_of
from pizzacli.games.love.rules.moves import GIVING, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.table import HAND_SIZE

# "rival" is the next seat. "phase" says whose turn it is: the seat's own, with the swap still to come or spent; the
# rival's, likewise; or another's. A "goal" is a pizza with its maker, and `Shortfall` explains its measures. "fresh"
# counts the cards that the maker draws next, or is _NEW for a pizza new to a rival.
_PHASES: Final = 5
_RIVALS_TURN: Final = 2  # the phase in which the rival may still swap
_OTHERS_TURN: Final = 4
FEATURES: Final[Layout] = feature_layout()
_LEFT: Final = FEATURES.table("left", own=13, fewest_of_a_rival=13, own_turn=2)
_STEP: Final = FEATURES.table("step", phase=_PHASES, step=6, exchanges_left=7)
_RULES: Final = FEATURES.table("rules", players=6, dig=2, most_exchanges=3)
_HANDS: Final = FEATURES.table("hands", phase=_PHASES, own=6, rival=6)
_FILLED: Final = FEATURES.table("filled", phase=_PHASES, own=5, rival=5)
_HEIGHTS: Final = FEATURES.table("heights", own_turn=2, own=13, rival=13)
_TRADE: Final = FEATURES.table("trade", phase=_PHASES, exchanges_left=4, placing=2, own=5, rival=5)
_READY: Final = FEATURES.table("ready", maker=2, phase=_PHASES, turning=2, at_once=9, soon=9)
_TO_PLACE: Final = FEATURES.table("to_place", own_turn=2, own=5, others=5)
_NUMBERS: Final = FEATURES.table("numbers_that_the_tops_make", phase=_PHASES, own=6, rival=6)
_FANTASY: Final = FEATURES.table("fantasy", own_turn=2, held=4, stored=3, stored_by_others=3, unseen=4)
_TOPPING: Final = FEATURES.table("topping", value=HIGHEST + 1, held=3, own_place=6, place_with_others=6)
_PIZZA: Final = FEATURES.table("pizza", own_middle_or_rivals=3, pizza=PIZZAS + 1)
_NEAR: Final = FEATURES.table("near", goal=4, phase=_PHASES, in_hand=4, at_once=4, exchange=4)
_DIG: Final = FEATURES.table("dig", goal=4, exchanges_left=8, absent=3, work=7, trade=5)
_WORK: Final = FEATURES.table("work", goal=4, phase=_PHASES, absent=2, own=5, theirs=6)
_HOPE: Final = FEATURES.table("hope", goal=4, phase=_PHASES, left_and_heart=6, hope=HOPES)
_HOPES: Final = FEATURES.table("hopes", maker=2, phase=_PHASES, own=HOPES // 2, middle=HOPES // 2)
_PRIZE: Final = FEATURES.table("prize", goal=4, phase=_PHASES, left_and_heart=6, stage=6, fresh=5)
_BOTH: Final = FEATURES.table("both_pizzas", maker=2, phase=_PHASES, own=6, middle=6, share_a_topping=2)
_OTHER: Final = FEATURES.table("other_seat", places_on=3, its_turn=2, left=10, exchange=3)
_OTHER_SHELF: Final = FEATURES.table("other_shelf", places_on=3, filled=5, height=6)
_RIVAL_LEFT: Final = FEATURES.table("rival_left", left=13)

_LEAD: Final = 0.4  # about what a pizza is worth, in the log of the odds
_SUSPECT: Final = 0.25  # how much a card counts that a rival has kept, for a pizza that it would have made with it
_NEW: Final = 4
# Stages beyond those of `Shortfall`:
_FEW_EXCHANGES: Final = 2
_ALL_STORED: Final = 3
_ONE_TO_DRAW: Final = 4
_MORE_TO_DRAW: Final = 5
# Goals are the seat's own pizza and the exchange pizza, and then the same two for the rival:
_RIVALS_OWN: Final = 2
_RIVALS_MIDDLE: Final = 3


def _readiness(values: i64) -> i64:
    """From 0 to 8: how many of all pizzas these values make. A heart counts twice."""
    total: i64 = 0
    for pizza in range(i64(PIZZAS)):
        if COUNT[pizzas.MASK[pizza] & ~values] <= values & WILD:
            total += 2 if pizzas.is_heart(pizza) else 1
    return min(i64(8), i64(math.sqrt(1.9 * real(total))))


_READINESS: Final = vec[i64]([_readiness(values) for values in range(2 << HIGHEST)])


def pizzas_left(state: LoveState, seat: i64) -> i64:
    """A gift that is due counts as made, where there is no doubt about who gets it."""
    left = state.score(seat)
    if state.step == GIVING:
        return left - 1 if seat == state.to_move else left + 1 if state.players == 2 else left
    return left


def _stage(shortfall: Shortfall, exchanges: i64) -> i64:
    """`Shortfall.stage`, with FURTHER split by what it would take."""
    if shortfall.stage() != FURTHER:
        return shortfall.stage()
    if shortfall.absent:
        return _ONE_TO_DRAW if shortfall.absent == 1 else _MORE_TO_DRAW
    is_near = max(shortfall.own_work, shortfall.their_work) <= min(exchanges, i64(3))
    return _FEW_EXCHANGES if is_near else _ALL_STORED


@final
class Describer:
    def __init__(self, state: LoveState) -> None:
        self.supply = Supply(state)
        self.shelves = self.supply.shelves
        self.prospects = Prospects()
        self.first_turn = state.turns  # a position does not say what happened before it
        # Of the position being described:
        self.phase: i64 = 0
        self.is_middle_new = False  # to the rival
        self.one_card = 0.0  # its share of the unseen ones

    def describe(self, state: LoveState, seat: i64, network: Network) -> None:
        self.supply.look(state)
        rival = state.after(seat)
        hand = state.hands[seat].cards
        own_turn = i64(1) if state.turn == seat else i64(0)
        spent = i64(1) if state.swapped else i64(0)
        phase = self.phase = spent if own_turn else _RIVALS_TURN + spent if state.turn == rival else i64(_OTHERS_TURN)
        own, theirs = self.shelves[seat], self.shelves[rival]

        unseen = state.deck.unseen + state.deck.aside
        fewest, stored_wild, lifted = i64(12), i64(0), i64(0)
        for other in range(state.players):
            if other != seat:
                unseen += state.hands[other].cards
                fewest = min(fewest, pizzas_left(state, other))
                stored_wild += self.shelves[other].fantasy
                lifted += self.shelves[other].lifted
        left = min(i64(12), pizzas_left(state, seat))
        network.logit = _LEAD * real(fewest - left) - _LEAD * real(state.players - 2)

        self.prospects.unseen = unseen
        self.one_card = 1.0 / real(max(i64(10), cardset.size(unseen)))
        is_starting = phase == _RIVALS_TURN and state.exchanges == 0 and state.turns != self.first_turn
        self.is_middle_new = state.swapped_before if is_starting else state.swapped and state.turn != rival

        options = state.options
        network.see(_LEFT.at(left, fewest, own_turn))
        network.see(_RULES.at(state.players, 1 if options.dig else 0, min(i64(2), options.max_exchanges)))
        network.see(_STEP.at(phase, state.step, min(i64(6), options.max_exchanges - state.exchanges)))
        network.see(_HANDS.at(phase, state.hands[seat].size(), state.hands[rival].size()))
        network.see(_FILLED.at(phase, own.filled, theirs.filled))
        network.see(_HEIGHTS.at(own_turn, min(i64(12), own.height), min(i64(12), theirs.height)))
        left_now = min(i64(3), (options.max_exchanges - state.exchanges + 1) >> 1)
        network.see(
            _TRADE.at(
                phase,
                left_now,
                1 if state.step == PLACING else 0,
                best_trade(own.by_size, theirs.by_size),
                best_trade(theirs.by_size, own.by_size),
            )
        )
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
                cardset.count(unseen, FANTASY),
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
        for value in range(i64(HIGHEST + 1)):
            elsewhere = rival.place_of(value)
            for other in range(state.players if state.players > 2 else i64(0)):
                if other != seat:
                    elsewhere = max(elsewhere, self.shelves[other].place_of(value))
            network.see(_TOPPING.at(value, min(i64(2), cardset.count(hand, value)), own.place_of(value), elsewhere))

    def _describe_maker(self, state: LoveState, maker: i64, side: i64, hand: i64, network: Network) -> None:
        self.prospects.look(self.shelves, maker)
        at_once = self.shelves[maker].tops | self.supply.values_in(hand)
        turning = i64(1) if state.pizza[maker] == NO_PIZZA else i64(0)
        network.see(
            _READY.at(side, self.phase, turning, _READINESS[at_once], _READINESS[at_once | self.prospects.near])
        )
        own = self._describe_shortfall(state, maker, state.pizza[maker], 2 * side, hand, network)
        own_hope = self.supply.shortfall.hope if own >= 0 else i64(0)
        middle = self._describe_shortfall(state, maker, state.exchange_pizza, 2 * side + 1, hand, network)
        hopes = _HOPES.at(side, self.phase, own_hope >> 1, self.supply.shortfall.hope >> 1)
        network.see(hopes if middle >= 0 else i64(NO_FEATURE))
        if own < 0 or middle < 0:
            network.see(NO_FEATURE)
        else:
            shared = i64(1) if pizzas.MASK[state.pizza[maker]] & pizzas.MASK[state.exchange_pizza] else i64(0)
            network.see(_BOTH.at(side, self.phase, own, middle, shared))

    def _describe_shortfall(
        self, state: LoveState, maker: i64, pizza: i64, goal: i64, hand: i64, network: Network
    ) -> i64:
        """Returns its stage, or -1 for a pizza that is not turned yet."""
        if pizza == NO_PIZZA:
            for _feature in range(i64(5)):
                network.see(NO_FEATURE)
            return -1
        shortfall = self.supply.measure(state, maker, pizza, hand)
        is_new = goal == _RIVALS_MIDDLE and self.is_middle_new
        kept = max(i64(0), state.hands[maker].size() - (1 if goal < _RIVALS_OWN and state.turn == maker else 0))
        unknown = 0.0 if goal < _RIVALS_OWN else 1.0 if is_new or shortfall.at_once > 1 else _SUSPECT
        self.prospects.weigh(shortfall, (real(HAND_SIZE - kept) + unknown * real(kept)) * self.one_card)

        heart = i64(1) if pizzas.is_heart(pizza) else i64(0)
        prize = 2 * min(i64(2), max(i64(0), pizzas_left(state, maker) - 1)) + heart
        exchanges = min(i64(6), state.options.max_exchanges - state.exchanges) if state.turn == maker else i64(7)
        work, stage = min(i64(6), max(shortfall.own_work, shortfall.their_work)), _stage(shortfall, exchanges)
        fresh = i64(_NEW) if is_new else min(i64(3), HAND_SIZE - kept)
        network.see(_NEAR.at(goal, self.phase, shortfall.in_hand, shortfall.at_once, shortfall.exchange))
        network.see(_DIG.at(goal, exchanges, min(i64(2), shortfall.absent), work, self.prospects.trade))
        network.see(
            _WORK.at(
                goal,
                self.phase,
                min(i64(1), shortfall.absent),
                min(i64(4), shortfall.own_work),
                min(i64(5), shortfall.their_work),
            )
        )
        network.see(_HOPE.at(goal, self.phase, prize, shortfall.hope))
        network.see(_PRIZE.at(goal, self.phase, prize, stage, fresh))
        return stage

    def _describe_other(self, state: LoveState, other: i64, places: i64, network: Network) -> None:
        pizza, shelf = state.pizza[other], self.shelves[other]
        short = i64(1) if pizza == NO_PIZZA else min(i64(2), self.supply.measure(state, other, pizza, 0).exchange)
        network.see(_OTHER.at(places, 1 if other == state.turn else 0, min(i64(9), pizzas_left(state, other)), short))
        network.see(_OTHER_SHELF.at(places, shelf.filled, min(i64(5), shelf.height >> 1)))
