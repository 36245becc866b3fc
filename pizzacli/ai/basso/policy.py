"""Pizza Basso for the search.

A playout judges a move by the hand that it leaves: how few cards and values, how many pizzas would empty
it at one go, and what it would cost. Passing is judged by the hands that a draw could leave.
"""

from __future__ import annotations

import functools
from typing import ClassVar, Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.making.candidates import ODDS
from pizzacli.ai.making.policy import FEATURES, UNIT, MakingPolicy, easy_sets, rounds_needed
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipe import Recipe
from pizzacli.games import pizzas
from pizzacli.games.basso.state import BassoState
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.state import State, encode
from pizzacli.games.toppings import DECK, DECK_SIZE

_START: Final[tuple[float, ...]] = (
    2.0,  # a hand that every pizza would empty, in thirds
    0.3,  # a fantasy card
    -0.1,  # ten points of face value
    0.0,  # passing
    *(0.0, 0.0, 0.0, -0.1, -0.2, -0.3, -0.4),  # holding 1, ..., 7 or more cards
    *(0.0, 0.0, 0.0, -0.3, -0.6, -0.9, -1.2),  # holding 0, ..., 6 or more different values
)
_SIZES: Final = 4
_VALUES: Final = 11
_EASY_CARDS: Final = 4
_EASY_COST: Final = 44  # one multiplication and two subtractions
_GOING_OUT: Final = 1 << 40
_ROUND_POINTS: Final = 15.0  # about what a round brings from each rival


@final
class Tactics:
    def __init__(self, recipe: Recipe, weights: tuple[float, ...]) -> None:
        self.recipe = recipe
        self.weights = vec[i64]([round(weight * UNIT) for weight in weights])
        self.choices = Cache(17)
        self._worths = Cache(16)

    def worth(self, hand: i64) -> i64:
        if hand == 0:
            return _GOING_OUT
        known = self._worths.get(hand)
        if known != MISSING:
            return known
        size = cardset.size(hand)
        worth = 3 * self.weights[0] * ODDS.covered(self.recipe.profile(hand)) // pizzas.PIZZAS
        worth += self.weights[1] * cardset.count(hand, FANTASY)
        worth += self.weights[2] * cardset.points(cardset.plain(hand)) // 10
        worth += self.weights[_SIZES + min(size, i64(7)) - 1] - size
        worth += self.weights[_VALUES + min(cardset.different(hand), i64(6))] - 16 * cardset.different(hand)
        return self._worths.put(hand, worth)

    def worth_of_passing(self, hand: i64) -> i64:
        total: i64 = 0
        for card in range(i64(HIGHEST + 1)):
            copies = cardset.count(DECK - hand, card)
            if copies:
                total += copies * self.worth(hand + cardset.one(card))
        return total // max(i64(1), DECK_SIZE - cardset.size(hand)) + self.weights[3]


_tactics_for: Final = functools.lru_cache(maxsize=2)(Tactics)


@final
class BassoPolicy(MakingPolicy):
    TACTICS: ClassVar[tuple[float, ...]] = _START
    FEATURES: ClassVar[int] = FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        super().__init__(state, weights)
        self.tactics: Tactics = _tactics_for(cast(BassoState, state).recipe, tuple(tactics))

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(BassoState, state)
        hand = table.hands[table.to_move].cards
        self.candidates.find(hand, table.pizza)
        for index in range(self.candidates.size):
            cards = self.candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.tactics.worth(hand - cards)))
        ranking.offer(PASS, real(self.tactics.worth_of_passing(hand)) if self.candidates.size else 0.0)

    def choose(self, state: State, rng: Random) -> i64:
        table = cast(BassoState, state)
        key = table.hands[table.to_move].cards << 6 | pizzas.DEMAND[table.pizza]
        move = self.tactics.choices.get(key)
        return move if move != MISSING else self.tactics.choices.put(key, super().choose(state, rng))

    def greedy(self, view: State, rng: Random) -> i64:
        """The most cards, and of those the most points."""
        ways = cast(BassoState, view).ways()
        for size in reversed(ways.sizes()):
            sets = list(ways.sets([size]))
            if sets:
                return encode(MAKE, max(sets, key=cardset.points))
        return PASS

    def gentle(self, view: State, rng: Random) -> i64:
        """The longest of the short, easy ways."""
        easy = easy_sets(view, _EASY_CARDS, _EASY_COST, rng)
        return encode(MAKE, easy[-1]) if easy else i64(PASS)

    def distance(self, state: MakingState, seat: i64) -> float:
        options = cast(BassoState, state).options
        if options.rounds_to_win:
            return rounds_needed(state, seat, options.rounds_to_win)
        return real(options.target - state.points[seat]) / (_ROUND_POINTS * real(state.players - 1))
