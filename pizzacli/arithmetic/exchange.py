"""Decides whether two groups of up to four cards can make the same number, as an exchange in Pizza Love requires."""

from __future__ import annotations

import functools
from typing import Final, final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import ANY, Way, namings, recipe_for


def _key(cards: i64) -> i64:
    """Packs a group of up to four cards into 16 bits."""
    key: i64 = 0
    for card in range(i64(HIGHEST + 1)):
        for _copy in range(cardset.count(cards, card)):
            key = key << 4 | (card + 1)
    return key


@final
class ExchangeRules:
    """Checks exchanges for one set of operators. Use `exchange_rules_for`, so that instances and caches are shared."""

    def __init__(self, operators: int) -> None:
        self.operators = operators
        self.recipe = recipe_for(ANY, operators, False)
        self._known = Cache(15)

    def __reduce__(self) -> tuple[object, ...]:
        return exchange_rules_for, (self.operators,)

    def allows(self, a: i64, b: i64) -> bool:
        if self.recipe.demands_met(a) & self.recipe.demands_met(b):
            return True
        key = _key(a) << 16 | _key(b)
        known = self._known.get(key)
        if known == MISSING:
            known = self._known.put(key, 0 if self._search(a, b, True) is None else 1)
        return known == 1

    def equation(self, a: i64, b: i64) -> tuple[Way, Way] | None:
        """Returns the simplest calculations of the groups with equal results, preferring results from 1 to 10."""
        best: tuple[Way, Way] | None = None
        common = self.recipe.demands_met(a) & self.recipe.demands_met(b)
        for target in range(i64(1), HIGHEST + 1):
            if (common >> (target - 1)) & 1:
                left, right = self.recipe.simplest(a, target, 1), self.recipe.simplest(b, target, 1)
                if left is not None and right is not None and (best is None or _cost((left, right)) < _cost(best)):
                    best = (left, right)
        return best if best is not None else self._search(a, b, False)

    def _search(self, a: i64, b: i64, any_will_do: bool) -> tuple[Way, Way] | None:
        """Finds an equation by trying to make each value of the smaller group with the larger one."""
        if cardset.size(a) > cardset.size(b):
            swapped = self._search(b, a, any_will_do)
            return None if swapped is None else (swapped[1], swapped[0])
        search = self.recipe.solver.search
        best: tuple[Way, Way] | None = None
        for a_named in namings(a):
            for left in list(search.values(cardset.plain(a) + a_named, False).values()):
                for b_named in namings(b):
                    limit = NO_LIMIT if best is None else _cost(best) - left.cost
                    right = search.find(cardset.plain(b) + b_named, left.value, False, limit)
                    if right is not None:
                        best = (Way(a, left, a_named), Way(b, right, b_named))
                        if any_will_do:
                            return best
        return best


def _cost(equation: tuple[Way, Way]) -> int:
    return equation[0].calculation.cost + equation[1].calculation.cost


_shared: Final = functools.lru_cache(maxsize=4)(ExchangeRules)


def exchange_rules_for(operators: int) -> ExchangeRules:
    return _shared(operators)
