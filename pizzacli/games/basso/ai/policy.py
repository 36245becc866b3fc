"""How a Pizza Basso playout weighs a move, by learned numbers.

A move is judged by the hand that it leaves: its shape, how soon it could be emptied, and what it would cost.
A pass is judged by the hands that a draw could leave, and by who is left facing the pizza.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout, Model
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipes import BASSO, MOST_TOPPINGS, Recipe
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.core.coverage import Odds
from pizzacli.core.state import detail_of
from pizzacli.core.toppings import DECK, DECK_SIZE
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.ai.evaluator import UNIT, Candidates
from pizzacli.games.party_basso.rules.state import NO_TURN, REMEMBERED

_THREATS: Final = vec[i64]([0, 0, 0, 1, 1, 2, 2, 3])  # by the smallest hand of a rival
_LARGE: Final = 9  # cards; larger hands share the weights of this size

PLAYOUT: Final = Layout()
# The hand that a move leaves:
_SHAPE: Final = PLAYOUT.table("shape", threat=4, cards=_LARGE, different_values=7)
_AT_ONCE: Final = PLAYOUT.table("at_once", threat=4, cards=_LARGE)  # times the share of the pizzas that would empty it
_IN_TWO: Final = PLAYOUT.table("in_two", threat=4, cards=_LARGE)  # times the chance that two pizzas would
_FANTASY: Final = PLAYOUT.table("fantasy", threat=4, cards=_LARGE)  # for each fantasy card
_CARDS: Final = PLAYOUT.table("cards", threat=4, value=HIGHEST)  # for each other card
# A pass: as it is, and times the chance that the draw fits the whole hand to this pizza.
_PASS: Final = PLAYOUT.table("pass", threat=4, toppings=MOST_TOPPINGS, next_seat_passed=2)
_SAME_PIZZA: Final = PLAYOUT.table("same_pizza", threat=4, toppings=MOST_TOPPINGS, next_seat_passed=2)

GOING_OUT: Final = 1 << 40
_MOST_PLANNED: Final = 6  # cards, for the chance of emptying the hand with two pizzas
_SPARE_VALUES: Final = 3  # a large hand with so many more values than the pizza takes never splits a value


def rules_of_thumb() -> list[float]:
    """Weights for house rules under which the learned ones hoard cards for ever: shed, and keep what can go out."""
    weights = [0.0] * PLAYOUT.size
    for threat in range(4):
        for size in range(_LARGE):
            weights[_AT_ONCE.at(threat, size)] = 20.0
            weights[_IN_TWO.at(threat, size)] = 30.0
        for card in range(HIGHEST):
            weights[_CARDS.at(threat, card)] = -2.0 - 0.02 * (card + 1)
    return weights


def with_dearer_passes(weights: list[float], price: float) -> list[float]:
    """Where hoarding pays only a little, this keeps the rounds of a playout short."""
    dearer = list(weights)
    for threat in range(4):
        for toppings in range(MOST_TOPPINGS):
            for next_passed in range(2):
                dearer[_PASS.at(threat, toppings, next_passed)] -= price
    return dearer


def context_of(state: BassoState, seat: i64) -> i64:
    """What a seat's choice depends on besides its hand and the pizza: the threat, and a pass by the next seat."""
    fewest: i64 = len(_THREATS) - 1
    for other in range(state.players):
        if other != seat:
            fewest = min(fewest, state.hands[other].size())
    turn = state.turns[state.after(seat) * REMEMBERED]
    return _THREATS[fewest] * 2 + (i64(1) if turn != NO_TURN and detail_of(turn) == 0 else i64(0))


@final
class Chooser:
    def __init__(self, recipe: Recipe, weights: tuple[float, ...], in_game: i64) -> None:
        self.recipe = recipe
        self.odds = Odds(in_game)
        self.model = Model(list(weights))
        self.candidates = Candidates(recipe)
        self._choices = Cache(15, 2)
        self._worths = Cache(16)
        self._in_two = Cache(14)
        self._leaving = vec[i64]([0] * (self.odds.size + 1))

    def best(self, hand: i64, pizza: i64, context: i64) -> i64:
        """The best cards to use; none is a pass."""
        row = self._choice(hand, pizza, context)
        return self._choices.slots[row]

    def regret(self, hand: i64, pizza: i64, context: i64, cards: i64) -> float:
        """How much worse than the best it is to use these cards."""
        row = self._choice(hand, pizza, context)
        if self._choices.slots[row] == cards:
            return 0.0
        return real(max(i64(0), self._choices.slots[row + 1] - self.advantage(hand, pizza, context, cards))) / UNIT

    def _choice(self, hand: i64, pizza: i64, context: i64) -> i64:
        key = cardset.tagged(hand, context) << 6 | pizzas.DEMAND[pizza]
        row = self._choices.row(key)
        if row != MISSING:
            return row
        best: i64 = 0
        best_advantage: i64 = -GOING_OUT
        is_wide = cardset.different(hand) >= pizzas.SIZE[pizza] + _SPARE_VALUES and self.recipe.way == BASSO
        self.candidates.find(hand, pizza, is_wide and cardset.size(hand) > _MOST_PLANNED)
        for index in range(self.candidates.size + 1 if self.candidates.size else i64(0)):
            cards = self.candidates.sets[index] if index < self.candidates.size else i64(0)
            advantage = self.advantage(hand, pizza, context, cards)
            if advantage > best_advantage:
                best = cards
                best_advantage = advantage
        row = self._choices.new_row(key)
        self._choices.slots[row] = best
        self._choices.slots[row + 1] = best_advantage
        return row

    def advantage(self, hand: i64, pizza: i64, context: i64, cards: i64) -> i64:
        """In UNITs."""
        if cards:
            return i64(GOING_OUT) if cards == hand else self._worth(hand - cards, context >> 1)
        total: i64 = 0
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(DECK - hand, card):
                total += cardset.count(DECK - hand, card) * self._worth(hand + cardset.one(card), context >> 1)
        self.model.total = 0.0
        self._describe_pass(hand, pizza, context, self.model)
        return total // max(i64(1), DECK_SIZE - cardset.size(hand)) + i64(self.model.total * UNIT)

    def _worth(self, hand: i64, threat: i64) -> i64:
        if cardset.size(hand) > _MOST_PLANNED:
            return self._worth_of_many(hand, threat)
        key = cardset.tagged(hand, threat)
        known = self._worths.get(key)
        if known != MISSING:
            return known
        self.model.total = 0.0
        self._describe_hand(hand, threat, 1.0, self.model)
        return self._worths.put(key, i64(self.model.total * UNIT))

    def _worth_of_many(self, hand: i64, threat: i64) -> i64:
        """What `_describe_hand` sums. Large hands seldom repeat, so they would only crowd the cache."""
        weights = self.model.weights
        size = min(i64(_LARGE), cardset.size(hand)) - 1
        total = weights[_SHAPE.at(threat, size, min(i64(6), cardset.different(hand)))]
        demands = self.recipe.profile(hand)
        if demands:
            total += weights[_AT_ONCE.at(threat, size)] * self.odds.share(demands)
        total += weights[_FANTASY.at(threat, size)] * real(cardset.count(hand, FANTASY))
        for card in range(i64(1), HIGHEST + 1):
            total += weights[_CARDS.at(threat, card - 1)] * real(cardset.count(hand, card))
        return i64(total * UNIT)

    def describe(self, hand: i64, pizza: i64, context: i64, cards: i64, model: Model) -> None:
        """The features that `advantage` sums. Going out has none: nothing is better."""
        if cards == 0:
            self._describe_pass(hand, pizza, context, model)
            for card in range(i64(HIGHEST + 1)):
                if cardset.count(DECK - hand, card):
                    self._describe_hand(hand + cardset.one(card), context >> 1, _chance_of(card, hand), model)
        elif cards != hand:
            self._describe_hand(hand - cards, context >> 1, 1.0, model)

    def _describe_hand(self, hand: i64, threat: i64, chance: float, model: Model) -> None:
        size = min(i64(_LARGE), cardset.size(hand)) - 1
        model.add(_SHAPE.at(threat, size, min(i64(6), cardset.different(hand))), chance)
        model.add(_AT_ONCE.at(threat, size), chance * self.odds.share(self.recipe.profile(hand)))
        if size < _MOST_PLANNED:
            model.add(_IN_TWO.at(threat, size), chance * self._chance_in_two(hand))
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(hand, card):
                feature = _FANTASY.at(threat, size) if card == FANTASY else _CARDS.at(threat, card - 1)
                model.add(feature, chance * real(cardset.count(hand, card)))

    def _describe_pass(self, hand: i64, pizza: i64, context: i64, model: Model) -> None:
        fitting = 0.0
        for card in range(i64(HIGHEST + 1)):
            is_left = cardset.count(DECK - hand, card) > 0
            if is_left and bits.has(self.recipe.profile(hand + cardset.one(card)), pizzas.DEMAND[pizza]):
                fitting += _chance_of(card, hand)
        toppings = pizzas.SIZE[pizza] - 1
        model.add(_PASS.at(context >> 1, toppings, context & 1), 1.0)
        model.add(_SAME_PIZZA.at(context >> 1, toppings, context & 1), fitting)

    def _chance_in_two(self, hand: i64) -> float:
        """If for each first pizza it keeps the cards that make the most second ones."""
        known = self._in_two.get(hand)
        if known == MISSING:
            for covered in range(self.odds.size + 1):
                self._leaving[covered] = 0
            self._split(hand, 0, 0)
            known = 0
            met: i64 = 0
            for covered in range(self.odds.size, 0, -1):
                known += covered * self.odds.covered(self._leaving[covered] & ~met)
                met |= self._leaving[covered]
            self._in_two.put(hand, known)
        return real(known) / real(self.odds.size * self.odds.size)

    def _split(self, kept: i64, used: i64, first: i64) -> None:
        """Files the demands that each part of the hand meets, under how many pizzas the rest would make."""
        covered = self.odds.covered(self.recipe.profile(kept)) if kept else self.odds.size
        self._leaving[covered] |= self.recipe.profile(used)
        for card in range(first, HIGHEST + 1):
            if cardset.count(kept, card):
                self._split(kept - cardset.one(card), used + cardset.one(card), card)


def _chance_of(card: i64, hand: i64) -> float:
    """Of drawing it, going by the hand alone."""
    return real(cardset.count(DECK - hand, card)) / real(DECK_SIZE - cardset.size(hand))
