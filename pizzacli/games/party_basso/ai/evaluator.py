"""The parts of the AI that Pizza Party and Pizza Basso share: move generation and the search model's base classes."""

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
from pizzacli.ai.search.evaluator import MAX_MOVES
from pizzacli.ai.search.model import Endgame, RejectionSampler, RootPolicy
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipes import ANY, BASSO, PRINTED, Recipe
from pizzacli.core import pizzas
from pizzacli.core.bits import real
from pizzacli.core.state import MAX_PLAYERS, State, detail_of, kind_of
from pizzacli.core.toppings import DECK, random_card
from pizzacli.games.party_basso.rules.state import DEALING, NO_TURN, PASS, REMEMBERED_TURNS, PartyBassoState

# The features of the evaluation between two rounds.
EVALUATION: Final = Layout()
DISTANCE: Final = EVALUATION.table("distance", curve=3)  # The root, logarithm and inverse of the distance to a win.
SEATING: Final = EVALUATION.table("seating", near_for_anyone_or_self=2, place_in_next_round=MAX_PLAYERS)

UNIT: Final = 4096.0  # The caches hold integers, so a policy's values are multiplied by this.
MAX_CANDIDATES: Final = 1024
SMALL_HAND: Final = 10  # The largest hand for which every card set is a candidate.

INFERENCE_TURNS: Final = 4  # A rival's older turns say little about the cards that it holds now.
MAX_INFERRED_HAND: Final = 12  # The moves of a larger hand say little about it, and are slow to judge.
_SAMPLING_TRIES: Final = 24
_MIN_LIKELIHOOD: Final = 0.1  # Even the worst move is this likely relative to the best, as people overlook things.


@final
class Candidates:
    """Generates the card sets that the playout policy considers, into the first `size` places of `sets`.

    In a hand of more than SMALL_HAND cards, a set uses all copies of a value, all but one, or none (unless the way is
    PRINTED, which limits the size of a set anyway).
    """

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.sets = vec[i64]([0] * MAX_CANDIDATES)
        self.size: i64 = 0
        self._hand: i64 = 0
        self._demand: i64 = 0
        self._value: i64 = 0
        self._toppings: i64 = 0
        self._spare: i64 = 0  # How many copies of a value a set may leave in the hand, if it uses that value.

    def find(self, hand: i64, pizza: i64, whole: bool = False) -> None:
        """Finds sets in the hand that make the pizza. With `whole`, a set must use all copies of its values."""
        self.size = 0
        self._hand = hand
        self._demand = pizzas.DEMAND[pizza]
        self._value = pizzas.VALUE[pizza]
        self._toppings = pizzas.SIZE[pizza]
        self._spare = i64(HIGHEST) if cardset.size(hand) <= SMALL_HAND or self.recipe.way == PRINTED else i64(1)
        if whole:
            self._spare = 0
        self._extend(0, 1, i64(HIGHEST) if self.recipe.way == ANY else self._toppings)

    def _extend(self, cards: i64, first: i64, values_left: i64) -> None:
        """Tries `cards` with up to `values_left` more values from `first` on, and then `cards` itself."""
        if self.recipe.only_grows and self.recipe.overshoots(cards, self._value):
            return
        for value in range(first, i64(HIGHEST + 1) if values_left else first):
            held = cardset.count(self._hand, value)
            if held == 0:
                continue
            most = min(held, self._toppings - cardset.size(cards)) if self.recipe.way == PRINTED else held
            for copies in range(most, max(i64(0), held - self._spare - 1), -1):
                if self.size < MAX_CANDIDATES:
                    self._extend(cards + copies * cardset.one(value), value + 1, values_left - 1)
        fewest = values_left if self.recipe.way == BASSO else i64(0)
        for fantasy in range(fewest, cardset.count(self._hand, FANTASY) + 1):
            if self.size < MAX_CANDIDATES and (self.recipe.demands_met(cards + fantasy) >> self._demand) & 1:
                self.sets[self.size] = cards + fantasy
                self.size += 1


class PartyBassoEvaluator(LinearEvaluator):
    """Estimates the chances of winning between two rounds, from each seat's distance to a win and the turn order."""

    @abstractmethod
    def distance(self, state: PartyBassoState, seat: i64) -> float:
        """Returns roughly how many rounds the seat must still win in order to win the game."""

    def add_features(self, state: State, seat: i64) -> None:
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


class PartyBassoRootPolicy(RootPolicy):
    def root_moves(self, state: State, deadline: float) -> list[int]:
        """Adds the legal moves that the playout policy never considers, such as those that need `^` or `!`."""
        moves = super().root_moves(state, deadline)
        with interrupts.until(deadline):
            for move in itertools.islice(state.legal_moves(), MAX_MOVES):
                moves.append(move)
        return list(dict.fromkeys([*moves[: MAX_MOVES - 1], PASS, *moves]))[:MAX_MOVES]

    def is_stalling(self, state: State, move: i64) -> bool:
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
    """Returns the name of the weights for rules under which all tables of three or more share one set."""
    return "two" if state.players == 2 else "many"


class PartyBassoDeterminizer(RejectionSampler):
    """Samples the rivals' hands, favouring those that explain their latest turns."""

    def __init__(self) -> None:
        super().__init__(_SAMPLING_TRIES)

    @abstractmethod
    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """Rates from 0 to 1 how plausible it is that this hand made the pizza with `cards`, or passed if that is 0."""

    @abstractmethod
    def drawn_after(self, cards: i64, held: i64) -> i64:
        """Returns how many cards a seat drew in a turn in which it used `cards` and ended with `held` cards."""

    def determinize(self, view: State, rng: Random) -> None:
        table = cast(PartyBassoState, view)
        self.deal_hands(table, table.deck, table.hands, rng)

    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        """Undoes the seat's latest turns, guessing the cards drawn, and may reject the hand at each unlikely one."""
        table = cast(PartyBassoState, state)
        for age in range(i64(INFERENCE_TURNS)):
            turn = table.turns[seat * REMEMBERED_TURNS + age]
            if turn == NO_TURN:
                break
            cards = detail_of(turn)
            for _card in range(self.drawn_after(cards, cardset.size(hand))):
                hand -= cardset.one(random_card(hand, rng))
            if not cardset.holds(DECK - hand, cards) or cardset.size(hand + cards) > MAX_INFERRED_HAND:
                break
            hand += cards
            fit = self.likelihood(table, seat, hand, kind_of(turn), cards)
            if rng.random() >= _MIN_LIKELIHOOD + (1.0 - _MIN_LIKELIHOOD) * fit:
                return False
        return True


class PartyBassoEndgame(Endgame):
    """Tells the endgame solver when a win may be near enough to prove."""

    @abstractmethod
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        """Returns whether winning this round could win the game for the seat."""

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Requires a round that can win the game, and either known hands up to the seat's turn or a certain win."""
        table = cast(PartyBassoState, state)
        if table.step == DEALING or not self.may_end_game(table, seat):
            return False
        is_near = seat == table.to_move or seat == table.seat_after(table.to_move)
        return (is_near and table.knows(seat) and table.knows(table.to_move)) or self.has_won(state, seat)
