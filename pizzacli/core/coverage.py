"""Counts how many of the pizzas a hand could make."""

from __future__ import annotations

from collections.abc import Sequence
from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import Recipe, Ways
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real


@final
class Odds:
    """Counts the pizzas in play whose demand (see `recipes.demand`) is in a bit set, by table lookup."""

    def __init__(self, in_game: i64) -> None:
        self.size = bits.size(in_game)
        self.counts = vec[i64]([0] * (4 << HIGHEST))
        for pizza in bits.members(in_game):
            row, place = divmod(int(pizzas.DEMAND[pizza]), HIGHEST)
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
    examples = {pizzas.DEMAND[pizza]: pizza for pizza in coming}
    met = {
        demand
        for demand, pizza in examples.items()
        if next(Ways(recipe, hand, pizzas.VALUE[pizza], pizzas.SIZE[pizza]).sets(), 0)
    }
    return sum(pizzas.DEMAND[pizza] in met for pizza in coming)
