"""Pizza Basso's playout policy, which values a move by a linear model with fitted weights.

A move is judged by the hand that it leaves: its shape, how soon it could be emptied, and what it would cost.
A pass is judged by the hands that a draw could leave, and by who is left facing the pizza.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout, LinearModel
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipes import BASSO, MOST_TOPPINGS, Recipe
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.core.pizzas import PizzaCoverage
from pizzacli.core.state import detail_of
from pizzacli.core.toppings import DECK, DECK_SIZE
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.ai.evaluator import UNIT, Candidates
from pizzacli.games.party_basso.rules.state import NO_TURN, REMEMBERED_TURNS

_THREATS: Final = vec[i64]([0, 0, 0, 1, 1, 2, 2, 3])  # The threat level, by the size of the smallest rival hand.
_LARGE: Final = 9  # Larger hands share the weights of this size.

PLAYOUT: Final = Layout()
# The features of the hand that a move leaves.
_SHAPE: Final = PLAYOUT.table("shape", threat=4, cards=_LARGE, different_values=7)
_AT_ONCE: Final = PLAYOUT.table("at_once", threat=4, cards=_LARGE)  # The share of pizzas that would empty it.
_IN_TWO: Final = PLAYOUT.table("in_two", threat=4, cards=_LARGE)  # The chance that two pizzas would empty it.
_FANTASY: Final = PLAYOUT.table("fantasy", threat=4, cards=_LARGE)  # The number of fantasy cards.
_CARDS: Final = PLAYOUT.table("cards", threat=4, value=HIGHEST)  # The number of cards of each value.
# The features of a pass: a constant, and the chance that after the draw the whole hand makes this pizza.
_PASS: Final = PLAYOUT.table("pass", threat=4, toppings=MOST_TOPPINGS, next_seat_passed=2)
_SAME_PIZZA: Final = PLAYOUT.table("same_pizza", threat=4, toppings=MOST_TOPPINGS, next_seat_passed=2)

GOING_OUT: Final = 1 << 40  # The value of emptying the hand, which beats every other move.
_MAX_LOOKAHEAD_HAND: Final = 6  # The largest hand that gets the feature `in_two`.
_SPARE_VALUES: Final = 3  # A large hand with so many more values than the pizza needs uses all copies of a value.


def heuristic_weights() -> list[float]:
    """Returns hand-set weights that shed cards, for house rules under which the fitted ones hoard cards for ever."""
    weights = [0.0] * PLAYOUT.size
    for threat in range(4):
        for size in range(_LARGE):
            weights[_AT_ONCE.at(threat, size)] = 20.0
            weights[_IN_TWO.at(threat, size)] = 30.0
        for card in range(HIGHEST):
            weights[_CARDS.at(threat, card)] = -2.0 - 0.02 * (card + 1)
    return weights


def with_pass_penalty(weights: list[float], penalty: float) -> list[float]:
    """Returns the weights with every pass made worse, which keeps playouts short where hoarding pays only a little."""
    adjusted = list(weights)
    for threat in range(4):
        for toppings in range(MOST_TOPPINGS):
            for next_passed in range(2):
                adjusted[_PASS.at(threat, toppings, next_passed)] -= penalty
    return adjusted


def context_of(state: BassoState, seat: i64) -> i64:
    """Packs the threat level (from bit 1 up) and whether the next seat passed in its last turn (bit 0)."""
    fewest: i64 = len(_THREATS) - 1
    for other in range(state.players):
        if other != seat:
            fewest = min(fewest, state.hands[other].size())
    turn = state.turns[state.seat_after(seat) * REMEMBERED_TURNS]
    return _THREATS[fewest] * 2 + (i64(1) if turn != NO_TURN and detail_of(turn) == 0 else i64(0))


@final
class PlayoutPolicy:
    """Computes and caches the values of moves. A move is a set of cards, and the empty set is a pass."""

    def __init__(self, recipe: Recipe, weights: tuple[float, ...], pizzas_in_game: i64) -> None:
        self.recipe = recipe
        self.odds = PizzaCoverage(pizzas_in_game)
        self.model = LinearModel(list(weights))
        self.candidates = Candidates(recipe)
        self._best_moves = Cache(15, 2)
        self._hand_values = Cache(16)
        self._in_two = Cache(14)
        self._demands_by_coverage = vec[i64]([0] * (self.odds.size + 1))

    def best_set(self, hand: i64, pizza: i64, context: i64) -> i64:
        """Returns the best cards to use, or 0 to pass."""
        row = self._best_row(hand, pizza, context)
        return self._best_moves.slots[row]

    def regret(self, hand: i64, pizza: i64, context: i64, cards: i64) -> float:
        """Returns how much worse it is to use these cards than to make the best move."""
        row = self._best_row(hand, pizza, context)
        if self._best_moves.slots[row] == cards:
            return 0.0
        return real(max(i64(0), self._best_moves.slots[row + 1] - self.advantage(hand, pizza, context, cards))) / UNIT

    def _best_row(self, hand: i64, pizza: i64, context: i64) -> i64:
        """Returns the row of `_best_moves` that has the best set and its value, and fills it in if it is new."""
        key = cardset.tagged(hand, context) << 6 | pizzas.DEMAND[pizza]
        row = self._best_moves.row(key)
        if row != MISSING:
            return row
        best: i64 = 0
        best_advantage: i64 = -GOING_OUT
        is_wide = cardset.different(hand) >= pizzas.SIZE[pizza] + _SPARE_VALUES and self.recipe.way == BASSO
        self.candidates.find(hand, pizza, is_wide and cardset.size(hand) > _MAX_LOOKAHEAD_HAND)
        for index in range(self.candidates.size + 1 if self.candidates.size else i64(0)):
            cards = self.candidates.sets[index] if index < self.candidates.size else i64(0)
            advantage = self.advantage(hand, pizza, context, cards)
            if advantage > best_advantage:
                best = cards
                best_advantage = advantage
        row = self._best_moves.new_row(key)
        self._best_moves.slots[row] = best
        self._best_moves.slots[row + 1] = best_advantage
        return row

    def advantage(self, hand: i64, pizza: i64, context: i64, cards: i64) -> i64:
        """Returns the value of using these cards, in UNITs. A pass is averaged over the cards that may be drawn."""
        if cards:
            return i64(GOING_OUT) if cards == hand else self._hand_value(hand - cards, context >> 1)
        total: i64 = 0
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(DECK - hand, card):
                total += cardset.count(DECK - hand, card) * self._hand_value(hand + cardset.one(card), context >> 1)
        self.model.total = 0.0
        self._add_pass_features(hand, pizza, context, self.model)
        return total // max(i64(1), DECK_SIZE - cardset.size(hand)) + i64(self.model.total * UNIT)

    def _hand_value(self, hand: i64, threat: i64) -> i64:
        if cardset.size(hand) > _MAX_LOOKAHEAD_HAND:
            return self._large_hand_value(hand, threat)
        key = cardset.tagged(hand, threat)
        known = self._hand_values.get(key)
        if known != MISSING:
            return known
        self.model.total = 0.0
        self._add_hand_features(hand, threat, 1.0, self.model)
        return self._hand_values.put(key, i64(self.model.total * UNIT))

    def _large_hand_value(self, hand: i64, threat: i64) -> i64:
        """Sums the features of `_add_hand_features` directly. Large hands seldom repeat, so they are not cached."""
        weights = self.model.weights
        size = min(i64(_LARGE), cardset.size(hand)) - 1
        total = weights[_SHAPE.at(threat, size, min(i64(6), cardset.different(hand)))]
        demands = self.recipe.demands_met(hand)
        if demands:
            total += weights[_AT_ONCE.at(threat, size)] * self.odds.share(demands)
        total += weights[_FANTASY.at(threat, size)] * real(cardset.count(hand, FANTASY))
        for card in range(i64(1), HIGHEST + 1):
            total += weights[_CARDS.at(threat, card - 1)] * real(cardset.count(hand, card))
        return i64(total * UNIT)

    def add_move_features(self, hand: i64, pizza: i64, context: i64, cards: i64, model: LinearModel) -> None:
        """Adds the features whose sum `advantage` returns. Going out has none, since it is always best."""
        if cards == 0:
            self._add_pass_features(hand, pizza, context, model)
            for card in range(i64(HIGHEST + 1)):
                if cardset.count(DECK - hand, card):
                    self._add_hand_features(
                        hand + cardset.one(card), context >> 1, _draw_probability(card, hand), model
                    )
        elif cards != hand:
            self._add_hand_features(hand - cards, context >> 1, 1.0, model)

    def _add_hand_features(self, hand: i64, threat: i64, chance: float, model: LinearModel) -> None:
        size = min(i64(_LARGE), cardset.size(hand)) - 1
        model.add(_SHAPE.at(threat, size, min(i64(6), cardset.different(hand))), chance)
        model.add(_AT_ONCE.at(threat, size), chance * self.odds.share(self.recipe.demands_met(hand)))
        if size < _MAX_LOOKAHEAD_HAND:
            model.add(_IN_TWO.at(threat, size), chance * self._chance_in_two(hand))
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(hand, card):
                feature = _FANTASY.at(threat, size) if card == FANTASY else _CARDS.at(threat, card - 1)
                model.add(feature, chance * real(cardset.count(hand, card)))

    def _add_pass_features(self, hand: i64, pizza: i64, context: i64, model: LinearModel) -> None:
        fitting = 0.0
        for card in range(i64(HIGHEST + 1)):
            is_left = cardset.count(DECK - hand, card) > 0
            if is_left and bits.has(self.recipe.demands_met(hand + cardset.one(card)), pizzas.DEMAND[pizza]):
                fitting += _draw_probability(card, hand)
        toppings = pizzas.SIZE[pizza] - 1
        model.add(_PASS.at(context >> 1, toppings, context & 1), 1.0)
        model.add(_SAME_PIZZA.at(context >> 1, toppings, context & 1), fitting)

    def _chance_in_two(self, hand: i64) -> float:
        """Returns the chance that two random pizzas empty the hand, with the best choice of cards for the first."""
        known = self._in_two.get(hand)
        if known == MISSING:
            for covered in range(self.odds.size + 1):
                self._demands_by_coverage[covered] = 0
            self._split(hand, 0, 0)
            known = 0
            met: i64 = 0
            for covered in range(self.odds.size, 0, -1):
                known += covered * self.odds.covered(self._demands_by_coverage[covered] & ~met)
                met |= self._demands_by_coverage[covered]
            self._in_two.put(hand, known)
        return real(known) / real(self.odds.size * self.odds.size)

    def _split(self, kept: i64, used: i64, first: i64) -> None:
        """Records the demands that each part of the hand meets, under the number of pizzas that the rest makes."""
        covered = self.odds.covered(self.recipe.demands_met(kept)) if kept else self.odds.size
        self._demands_by_coverage[covered] |= self.recipe.demands_met(used)
        for card in range(first, HIGHEST + 1):
            if cardset.count(kept, card):
                self._split(kept - cardset.one(card), used + cardset.one(card), card)


def _draw_probability(card: i64, hand: i64) -> float:
    """Returns the probability of drawing the card, if every card outside the hand may be in the pile."""
    return real(cardset.count(DECK - hand, card)) / real(DECK_SIZE - cardset.size(hand))
