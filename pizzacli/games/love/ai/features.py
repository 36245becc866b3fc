"""Extracts the features by which the network evaluates a position of Pizza Love, from one seat's view."""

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
from pizzacli.games.love.ai.distance import (
    CHANCE_BUCKETS,
    FURTHER,
    NONE_TO_DRAW,
    Prospects,
    Shortfall,
    ShortfallEstimator,
)
from pizzacli.games.love.ai.storage_summary import COUNT, best_trade, numbers_of
from pizzacli.games.love.rules.moves import GIVING, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import WILD
from pizzacli.games.love.rules.table import HAND_SIZE

# In the tables below, "rival" is the next seat, and "middle" is the exchange pizza. "phase" is 0 or 1 in the seat's own
# turn (before and after its swap), 2 or 3 in the rival's, and 4 in another's. A "goal" is a pizza together with who
# would make it, and `Shortfall` explains its measures ("hope" is its `chance_bucket`). "fresh" counts the cards that
# the maker draws next, or is _NEW for an exchange pizza that the rival has had no turn to make.
_PHASES: Final = 5
_RIVALS_TURN: Final = 2  # The phase in which the rival may still swap.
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
_HOPE: Final = FEATURES.table("hope", goal=4, phase=_PHASES, left_and_heart=6, hope=CHANCE_BUCKETS)
_HOPES: Final = FEATURES.table("hopes", maker=2, phase=_PHASES, own=CHANCE_BUCKETS // 2, middle=CHANCE_BUCKETS // 2)
_PRIZE: Final = FEATURES.table("prize", goal=4, phase=_PHASES, left_and_heart=6, stage=6, fresh=5)
_BOTH: Final = FEATURES.table("both_pizzas", maker=2, phase=_PHASES, own=6, middle=6, share_a_topping=2)
_OTHER: Final = FEATURES.table("other_seat", places_on=3, its_turn=2, left=10, exchange=3)
_OTHER_STORAGE: Final = FEATURES.table("other_shelf", places_on=3, filled=5, height=6)
_RIVAL_LEFT: Final = FEATURES.table("rival_left", left=13)
_SCARCE: Final = FEATURES.table("scarce", goal=4, left_and_heart=6, scarcest=6, draw_pile=4, unseen_fantasy=2)
_STUCK: Final = FEATURES.table("stuck", maker=2, left=3, own_scarcest=6, middle_scarcest=6, rival_left=3)

_LEAD: Final = 0.4  # About what a lead of one pizza is worth, in log-odds.
_KEPT_CARD_WEIGHT: Final = (
    0.25  # The weight of a card that a rival has kept, towards a pizza that it would have made with it.
)
_NEW: Final = 4
# These stages divide the stage FURTHER.
_FEW_EXCHANGES: Final = 2
_ALL_STORED: Final = 3
_ONE_TO_DRAW: Final = 4
_MORE_TO_DRAW: Final = 5
# Goals 0 and 1 are the seat's own pizza and the exchange pizza. Goals 2 and 3 are the same for the rival.
_RIVALS_OWN: Final = 2
_RIVALS_MIDDLE: Final = 3


def _readiness(values: i64) -> i64:
    """Rates from 0 to 8 how many of the game's pizzas a set of values can make. A heart pizza counts twice."""
    total: i64 = 0
    for pizza in range(i64(PIZZAS)):
        if COUNT[pizzas.MASK[pizza] & ~values] <= values & WILD:
            total += 2 if pizzas.is_heart(pizza) else 1
    return min(i64(8), i64(math.sqrt(1.9 * real(total))))


_READINESS: Final = vec[i64]([_readiness(values) for values in range(2 << HIGHEST)])


def pizzas_left(state: LoveState, seat: i64) -> i64:
    """Returns how many pizzas the seat has left after any gift that is due, as far as its receiver is certain."""
    left = state.score(seat)
    if state.step == GIVING:
        return left - 1 if seat == state.to_move else left + 1 if state.players == 2 else left
    return left


def _near_end(state: LoveState, seat: i64) -> i64:
    """Returns 0 if the seat has at most one pizza left, 1 if it has two, and otherwise 2."""
    return min(i64(2), max(i64(0), pizzas_left(state, seat) - 1))


def _stage(shortfall: Shortfall, exchanges: i64) -> i64:
    """Returns `Shortfall.stage`, but divides FURTHER by what it would take to make the pizza."""
    if shortfall.stage() != FURTHER:
        return shortfall.stage()
    if shortfall.absent:
        return _ONE_TO_DRAW if shortfall.absent == 1 else _MORE_TO_DRAW
    is_near = max(shortfall.own_work, shortfall.their_work) <= min(exchanges, i64(3))
    return _FEW_EXCHANGES if is_near else _ALL_STORED


@final
class FeatureExtractor:
    def __init__(self, state: LoveState) -> None:
        self.estimator = ShortfallEstimator(state)
        self.summaries = self.estimator.summaries
        self.prospects = Prospects()
        self.first_turn = state.turns  # Nothing is known about the turns before this one.
        # The rest belongs to the state that is being described.
        self.seat: i64 = 0
        self.rival: i64 = 0
        self.phase: i64 = 0
        self.draw_pile: i64 = 0  # Its size, in four steps. The used cards come back once it is empty.
        self.unseen_fantasy: i64 = 0  # This is 1 if a fantasy card is unseen.
        self.is_middle_new = False  # Whether the rival has had no turn with this exchange pizza.
        self.one_card = 0.0  # One card's share of the unseen cards.

    def describe(self, state: LoveState, seat: i64, network: Network) -> None:
        """Gives the network the active features of the state, as the seat sees it."""
        self.estimator.update(state)
        rival = state.seat_after(seat)
        self.seat, self.rival = seat, rival
        hand = state.hands[seat].cards
        own_turn = i64(1) if state.turn == seat else i64(0)
        spent = i64(1) if state.swapped else i64(0)
        phase = self.phase = spent if own_turn else _RIVALS_TURN + spent if state.turn == rival else i64(_OTHERS_TURN)
        own, theirs = self.summaries[seat], self.summaries[rival]

        unseen = state.deck.unseen + state.deck.aside
        fewest, stored_wild, lifted = i64(12), i64(0), i64(0)
        for other in range(state.players):
            if other != seat:
                unseen += state.hands[other].cards
                fewest = min(fewest, pizzas_left(state, other))
                stored_wild += self.summaries[other].fantasy
                lifted += self.summaries[other].lifted
        left = min(i64(12), pizzas_left(state, seat))
        network.base_logit = _LEAD * real(fewest - left) - _LEAD * real(state.players - 2)

        self.prospects.unseen = unseen
        self.draw_pile = min(i64(3), (state.deck.pile + 4) >> 3)
        self.unseen_fantasy = min(i64(1), cardset.count(unseen, FANTASY))
        self.one_card = 1.0 / real(max(i64(10), cardset.size(unseen)))
        is_starting = phase == _RIVALS_TURN and state.exchanges == 0 and state.turns != self.first_turn
        self.is_middle_new = state.swapped_before if is_starting else state.swapped and state.turn != rival

        options = state.options
        network.add_feature(_LEFT.at(left, fewest, own_turn))
        network.add_feature(_RULES.at(state.players, 1 if options.dig else 0, min(i64(2), options.max_exchanges)))
        network.add_feature(_STEP.at(phase, state.step, min(i64(6), options.max_exchanges - state.exchanges)))
        network.add_feature(_HANDS.at(phase, state.hands[seat].size(), state.hands[rival].size()))
        network.add_feature(_FILLED.at(phase, own.filled, theirs.filled))
        network.add_feature(_HEIGHTS.at(own_turn, min(i64(12), own.height), min(i64(12), theirs.height)))
        left_now = min(i64(3), (options.max_exchanges - state.exchanges + 1) >> 1)
        network.add_feature(
            _TRADE.at(
                phase,
                left_now,
                1 if state.step == PLACING else 0,
                best_trade(own.by_size, theirs.by_size),
                best_trade(theirs.by_size, own.by_size),
            )
        )
        network.add_feature(_TO_PLACE.at(own_turn, cardset.size(own.lifted), min(i64(4), cardset.size(lifted))))
        network.add_feature(
            _NUMBERS.at(phase, (COUNT[numbers_of(own.offers)] + 1) >> 1, (COUNT[numbers_of(theirs.offers)] + 1) >> 1)
        )
        network.add_feature(
            _FANTASY.at(
                own_turn,
                cardset.count(hand, FANTASY),
                min(i64(2), own.fantasy),
                min(i64(2), stored_wild),
                cardset.count(unseen, FANTASY),
            )
        )
        network.add_feature(_PIZZA.at(0, state.pizza[seat]))
        network.add_feature(_PIZZA.at(1, state.exchange_pizza))
        network.add_feature(_PIZZA.at(2, state.pizza[rival]))
        self._describe_toppings(state, seat, network)
        self._describe_maker(state, seat, 0, hand, network)
        self._describe_maker(state, rival, 1, 0, network)
        if state.players > 2:
            network.add_feature(_RIVAL_LEFT.at(min(i64(12), pizzas_left(state, rival))))
            for places in range(state.players - 2):
                rival = state.seat_after(rival)
                self._describe_other(state, rival, places, network)

    def _describe_toppings(self, state: LoveState, seat: i64, network: Network) -> None:
        hand, own, rival = state.hands[seat].cards, self.summaries[seat], self.summaries[state.seat_after(seat)]
        for value in range(i64(HIGHEST + 1)):
            elsewhere = rival.accessibility(value)
            for other in range(state.players if state.players > 2 else i64(0)):
                if other != seat:
                    elsewhere = max(elsewhere, self.summaries[other].accessibility(value))
            network.add_feature(
                _TOPPING.at(value, min(i64(2), cardset.count(hand, value)), own.accessibility(value), elsewhere)
            )

    def _describe_maker(self, state: LoveState, maker: i64, side: i64, hand: i64, network: Network) -> None:
        """Adds the features of how near `maker` is to both pizzas. `side` is 0 for the seat and 1 for its rival."""
        self.prospects.update(self.summaries, maker)
        at_once = self.summaries[maker].tops | self.estimator.values_in(hand)
        turning = i64(1) if state.pizza[maker] == NO_PIZZA else i64(0)
        network.add_feature(
            _READY.at(side, self.phase, turning, _READINESS[at_once], _READINESS[at_once | self.prospects.near])
        )
        own = self._describe_shortfall(state, maker, state.pizza[maker], 2 * side, hand, network)
        own_chance = self.estimator.shortfall.chance_bucket if own >= 0 else i64(0)
        own_scarcest = self.estimator.shortfall.scarcest if own >= 0 else i64(NONE_TO_DRAW)
        middle = self._describe_shortfall(state, maker, state.exchange_pizza, 2 * side + 1, hand, network)
        chances = _HOPES.at(side, self.phase, own_chance >> 1, self.estimator.shortfall.chance_bucket >> 1)
        network.add_feature(chances if middle >= 0 else i64(NO_FEATURE))
        left, rival_left = _near_end(state, maker), _near_end(state, self.rival if side == 0 else self.seat)
        network.add_feature(_STUCK.at(side, left, own_scarcest, self.estimator.shortfall.scarcest, rival_left))
        if own < 0 or middle < 0:
            network.add_feature(NO_FEATURE)
        else:
            shared = i64(1) if pizzas.MASK[state.pizza[maker]] & pizzas.MASK[state.exchange_pizza] else i64(0)
            network.add_feature(_BOTH.at(side, self.phase, own, middle, shared))

    def _describe_shortfall(
        self, state: LoveState, maker: i64, pizza: i64, goal: i64, hand: i64, network: Network
    ) -> i64:
        """Adds the features of one goal. Returns its stage, or -1 if the pizza is not turned yet."""
        if pizza == NO_PIZZA:
            for _feature in range(i64(6)):
                network.add_feature(NO_FEATURE)
            return -1
        shortfall = self.estimator.measure(state, maker, pizza, hand)
        is_new = goal == _RIVALS_MIDDLE and self.is_middle_new
        kept = max(i64(0), state.hands[maker].size() - (1 if goal < _RIVALS_OWN and state.turn == maker else 0))
        unknown = 0.0 if goal < _RIVALS_OWN else 1.0 if is_new or shortfall.at_once > 1 else _KEPT_CARD_WEIGHT
        self.prospects.complete(shortfall, (real(HAND_SIZE - kept) + unknown * real(kept)) * self.one_card)

        heart = i64(1) if pizzas.is_heart(pizza) else i64(0)
        prize = 2 * _near_end(state, maker) + heart
        exchanges = min(i64(6), state.options.max_exchanges - state.exchanges) if state.turn == maker else i64(7)
        work, stage = min(i64(6), max(shortfall.own_work, shortfall.their_work)), _stage(shortfall, exchanges)
        fresh = i64(_NEW) if is_new else min(i64(3), HAND_SIZE - kept)
        network.add_feature(_NEAR.at(goal, self.phase, shortfall.in_hand, shortfall.at_once, shortfall.exchange))
        network.add_feature(_DIG.at(goal, exchanges, min(i64(2), shortfall.absent), work, self.prospects.trade))
        network.add_feature(
            _WORK.at(
                goal,
                self.phase,
                min(i64(1), shortfall.absent),
                min(i64(4), shortfall.own_work),
                min(i64(5), shortfall.their_work),
            )
        )
        network.add_feature(_HOPE.at(goal, self.phase, prize, shortfall.chance_bucket))
        network.add_feature(_PRIZE.at(goal, self.phase, prize, stage, fresh))
        network.add_feature(_SCARCE.at(goal, prize, shortfall.scarcest, self.draw_pile, self.unseen_fantasy))
        return stage

    def _describe_other(self, state: LoveState, other: i64, places: i64, network: Network) -> None:
        """Adds the few features of a seat that sits `places` + 1 seats after the rival."""
        pizza, summary = state.pizza[other], self.summaries[other]
        short = i64(1) if pizza == NO_PIZZA else min(i64(2), self.estimator.measure(state, other, pizza, 0).exchange)
        network.add_feature(
            _OTHER.at(places, 1 if other == state.turn else 0, min(i64(9), pizzas_left(state, other)), short)
        )
        network.add_feature(_OTHER_STORAGE.at(places, summary.filled, min(i64(5), summary.height >> 1)))
