"""When to look for a proof in Pizza Party and Pizza Basso.

In Pizza Party and Pizza Basso, a rival probably holds a hand that would have led to its latest turns.

What the evaluators of Pizza Party and Pizza Basso share. Playouts run to the end of the round.

The card sets that a playout considers: all that make the pizza in a small hand, a fair choice in a big one.

The chance of winning between two rounds of Pizza Party or Pizza Basso goes by these weights.
"""

from __future__ import annotations

import itertools
import math
from abc import abstractmethod
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.evaluators.linear import Layout, LinearEvaluator
from pizzacli.ai.evaluators.rejection_sampler import HandDealer
from pizzacli.ai.search.evaluator import MAX_MOVES
from pizzacli.ai.search.model import Endgame
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipes import ANY, BASSO, PRINTED, Recipe
from pizzacli.core import pizzas
from pizzacli.core.bits import real
from pizzacli.core.state import MAX_PLAYERS, State, detail_of, kind_of
from pizzacli.core.toppings import DECK, random_card
from pizzacli.games.party_basso.rules.state import DEALING, NO_TURN, PASS, REMEMBERED, PartyBassoState

EVALUATION: Final = Layout()
DISTANCE: Final = EVALUATION.table("distance", curve=3)  # from winning the game: its root, logarithm and inverse
SEATING: Final = EVALUATION.table("seating", near_for_anyone_or_self=2, place_in_next_round=MAX_PLAYERS)


UNIT: Final = 4096.0  # advantages are cached as whole numbers of these parts
ROOM: Final = 1024
SMALL_HAND: Final = 10  # in a larger one, each value is used wholly, all but once, or not at all


@final
class Candidates:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.sets = vec[i64]([0] * ROOM)
        self.size: i64 = 0
        self._hand: i64 = 0
        self._demand: i64 = 0
        self._value: i64 = 0
        self._toppings: i64 = 0
        self._spare: i64 = 0  # the most copies of a value that may stay in the hand, once it is used

    def find(self, hand: i64, pizza: i64, whole: bool = False) -> None:
        """With `whole`, only the sets that use all the copies of their values."""
        self.size = 0
        self._hand = hand
        self._demand = pizzas.DEMAND[pizza]
        self._value = pizzas.VALUE[pizza]
        self._toppings = pizzas.SIZE[pizza]
        self._spare = i64(HIGHEST) if cardset.size(hand) <= SMALL_HAND or self.recipe.way == PRINTED else i64(1)
        if whole:
            self._spare = 0
        self._extend(0, 1, i64(HIGHEST) if self.recipe.way == ANY else self._toppings)

    def _extend(self, cards: i64, first: i64, room: i64) -> None:
        """Tries the set, and then the set with up to `room` more values from `first` on. Long sets come first."""
        if self.recipe.only_grows and self.recipe.overshoots(cards, self._value):
            return
        for value in range(first, i64(HIGHEST + 1) if room else first):
            held = cardset.count(self._hand, value)
            if held == 0:
                continue
            most = min(held, self._toppings - cardset.size(cards)) if self.recipe.way == PRINTED else held
            for copies in range(most, max(i64(0), held - self._spare - 1), -1):
                if self.size < ROOM:
                    self._extend(cards + copies * cardset.one(value), value + 1, room - 1)
        fewest = room if self.recipe.way == BASSO else i64(0)
        for fantasy in range(fewest, cardset.count(self._hand, FANTASY) + 1):
            if self.size < ROOM and (self.recipe.profile(cards + fantasy) >> self._demand) & 1:
                self.sets[self.size] = cards + fantasy
                self.size += 1


class PartyBassoEvaluator(LinearEvaluator):
    @abstractmethod
    def distance(self, state: PartyBassoState, seat: i64) -> float:
        """How far the seat is from winning the game, in about the worth of a round."""

    def describe(self, state: State, seat: i64) -> None:
        table = cast(PartyBassoState, state)
        distance = self.distance(table, seat)
        self.evaluation.add(DISTANCE.at(0), math.sqrt(distance))
        self.evaluation.add(DISTANCE.at(1), math.log(distance + 0.5))
        self.evaluation.add(DISTANCE.at(2), 1.0 / (distance + 0.5))
        # Where the seat sits in the next round matters more as the end nears.
        nearest = distance
        for other in range(state.players):
            nearest = min(nearest, self.distance(table, other))
        order = (seat - state.starter + state.players) % state.players
        self.evaluation.add(SEATING.at(0, order), 1.0 / (1.0 + nearest))
        self.evaluation.add(SEATING.at(1, order), 1.0 / (1.0 + distance))

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """Also the ways that playouts never look for, such as those that need `^` or `!`."""
        moves = super().root_moves(deal, deadline)
        with interrupts.until(deadline):
            for move in itertools.islice(deal.moves(), MAX_MOVES):
                moves.append(move)
        return list(dict.fromkeys([*moves[: MAX_MOVES - 1], PASS, *moves]))[:MAX_MOVES]

    def stalls(self, state: State, move: i64) -> bool:
        return move == PASS

    def difficulty(self, state: State, move: i64) -> int:
        table = cast(PartyBassoState, state)
        if move == PASS:
            return 0
        way = table.recipe.simplest(detail_of(move), pizzas.VALUE[table.pizza], pizzas.SIZE[table.pizza])
        return NO_LIMIT if way is None else way.calculation.cost


def rounds_needed(state: PartyBassoState, seat: i64, rounds_to_win: i64) -> float:
    return real(rounds_to_win - state.rounds_won[seat])


def two_or_many(state: State) -> str:
    return "two" if state.players == 2 else "many"


TURNS_READ: Final = 4  # older ones say little about the cards held now
LARGEST_READ: Final = 12  # cards; what a larger hand did tells little, and is slow to judge
_OVERSIGHTS: Final = 0.1  # how likely even the worst move seems, against the best: people overlook things


class PartyBassoDealer(HandDealer):
    def __init__(self) -> None:
        super().__init__(24)

    @abstractmethod
    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """From 0 to 1, how well it fits this hand to make the pizza with the cards, or with none to pass."""

    @abstractmethod
    def drawn_after(self, cards: i64, held: i64) -> i64:
        """How many cards a seat drew in a turn in which it used these, if it then held so many."""

    def deal(self, view: State, rng: Random) -> None:
        table = cast(PartyBassoState, view)
        self.deal_hands(table, table.deck, table.hands, rng)

    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        """Takes back the seat's turns one by one, and passes each by its likelihood. Any card may be one drawn."""
        table = cast(PartyBassoState, state)
        for age in range(i64(TURNS_READ)):
            turn = table.turns[seat * REMEMBERED + age]
            if turn == NO_TURN:
                break
            cards = detail_of(turn)
            for _card in range(self.drawn_after(cards, cardset.size(hand))):
                hand -= cardset.one(random_card(hand, rng))
            if not cardset.holds(DECK - hand, cards) or cardset.size(hand + cards) > LARGEST_READ:
                break
            hand += cards
            fit = self.likelihood(table, seat, hand, kind_of(turn), cards)
            if rng.random() >= _OVERSIGHTS + (1.0 - _OVERSIGHTS) * fit:
                return False
        return True


class PartyBassoEndgame(Endgame):
    @abstractmethod
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        """Whether winning this round could win the seat the game."""

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """A proof follows only hands that are known."""
        table = cast(PartyBassoState, state)
        if table.step == DEALING or not self.may_end_game(table, seat):
            return False
        is_near = seat == table.to_move or seat == table.after(table.to_move)
        return (is_near and table.knows(seat) and table.knows(table.to_move)) or self.has_won(state, seat)
