"""The card sets that a playout considers: all that make the pizza in a small hand, a fair choice in a big one."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipe import ANY, BASSO, PRINTED, Recipe
from pizzacli.games import pizzas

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
