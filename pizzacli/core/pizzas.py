"""The 42 pizza cards and their pile. A pizza is an index into the tables here, and a set of pizzas is a bit mask."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import Recipe, WayFinder, demand
from pizzacli.core import bits
from pizzacli.core.bits import real

HEART_VALUE: Final = 10
TOPPINGS: Final[list[list[int]]] = [
    list(toppings)
    for count in range(1, 5)
    for toppings in itertools.combinations(range(1, 11), count)
    if sum(toppings) <= HEART_VALUE
]
PIZZAS: Final = 42
ALL_PIZZAS: Final = (1 << PIZZAS) - 1
ONE_TOPPING_PIZZAS: Final = (1 << 10) - 1
SMALL_PIZZAS: Final = (1 << 30) - 1  # The pizzas with one or two toppings.
NO_PIZZA: Final = PIZZAS
VALUE: Final = vec[i64]([sum(toppings) for toppings in TOPPINGS])
SIZE: Final = vec[i64]([len(toppings) for toppings in TOPPINGS])
CARDS: Final = vec[i64]([cardset.pack(toppings) for toppings in TOPPINGS])  # The toppings as a `cardset`.
MASK: Final = vec[i64]([bits.mask_of(toppings) for toppings in TOPPINGS])  # The toppings as a bit set of values.
DEMAND: Final = vec[i64]([demand(sum(toppings), len(toppings)) for toppings in TOPPINGS])

# The values of the option `scoring`.
FLAT: Final = 0
BY_TOPPINGS: Final = 1
BY_VALUE: Final = 2
SCORING_NAMES: Final = ("flat", "toppings", "value")


def is_heart(pizza: i64) -> bool:
    return VALUE[pizza] == HEART_VALUE


def pizza_points(pizza: i64, scoring: i64) -> i64:
    points = i64(1) if scoring == FLAT else SIZE[pizza] if scoring == BY_TOPPINGS else VALUE[pizza]
    return points + 1 if is_heart(pizza) else points


def pizza_name(pizza: i64) -> str:
    return "+".join([str(topping) for topping in TOPPINGS[pizza]])


@final
class PizzaPile:
    """The face-down pile, which holds `size` of the `unseen` pizzas. The rest are hidden elsewhere, or out of play."""

    def __init__(self, in_game: i64 = 0) -> None:
        self.in_game = in_game  # The pizzas that the options put in play.
        self.unseen = in_game
        self.size = bits.size(in_game)
        self.used: i64 = 0  # The discarded pizzas, which become the new pile when it runs out.

    def reset(self) -> None:
        self.unseen = self.in_game
        self.size = bits.size(self.in_game)
        self.used = 0

    def copy_from(self, other: PizzaPile) -> None:
        self.unseen = other.unseen
        self.size = other.size
        self.used = other.used

    def refill_if_empty(self) -> None:
        if self.size == 0:
            self.unseen = self.used
            self.size = bits.size(self.used)
            self.used = 0

    def sample(self, rng: Random) -> i64:
        return bits.pick(self.unseen, rng)

    def why_illegal(self, pizza: i64) -> str:
        """Says why the pizza cannot be turned over next, or returns "" if it can."""
        return "" if bits.has(self.unseen, pizza) else f"the pizza {pizza_name(pizza)} is not in the pile"

    def turn_over(self, pizza: i64) -> None:
        self.unseen ^= bits.bit(pizza)
        self.size -= 1


@final
class PizzaCoverage:
    """Counts the pizzas in play whose demand (see `recipes.demand`) is in a bit set, by table lookup."""

    def __init__(self, in_game: i64) -> None:
        self.size = bits.size(in_game)
        self.counts = vec[i64]([0] * (4 << HIGHEST))
        for pizza in bits.members(in_game):
            row, place = divmod(int(DEMAND[pizza]), HIGHEST)
            for values in range(i64(1 << HIGHEST)):
                self.counts[row << HIGHEST | values] += (values >> place) & 1

    def covered(self, demands: i64) -> i64:
        total: i64 = 0
        for row in range(i64(4)):
            total += self.counts[row << HIGHEST | (demands >> row * HIGHEST) & ((1 << HIGHEST) - 1)]
        return total

    def share(self, demands: i64) -> float:
        return real(self.covered(demands)) / real(self.size)


def pizzas_covered(recipe: Recipe, hand: int, coming: Sequence[int]) -> int:
    """Returns how many of the `coming` pizzas could each be made with some of the hand's cards."""
    examples = {DEMAND[pizza]: pizza for pizza in coming}
    met = {
        demand
        for demand, pizza in examples.items()
        if next(WayFinder(recipe, hand, VALUE[pizza], SIZE[pizza]).sets(), 0)
    }
    return sum(DEMAND[pizza] in met for pizza in coming)
