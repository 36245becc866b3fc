"""Decides which sets of cards make a pizza under a table's options, and lists those sets in a hand.

A pizza asks for its value, the `target`, and has a number of `toppings`. A fantasy card is wild: the player names a
value for it, and a "naming" is a card set of such values.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import Final, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.calculation import NO_LIMIT, Calculation, simpler
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import ADD, MULTIPLY
from pizzacli.arithmetic.solver import ALL_TARGETS, Solver
from pizzacli.arithmetic.table import MOST_CARDS, table

# The values of the option `way`, which says how the cards must match the pizza's number of toppings.
ANY: Final = 0  # Any cards will do.
BASSO: Final = 1  # They must have as many different values as there are toppings.
PRINTED: Final = 2  # There must be as many cards as toppings.
WAY_NAMES: Final = ("any", "basso", "printed")
MOST_TOPPINGS: Final = 4
MOST_FANTASY: Final = 3
_MOST_RECIPES: Final = 8
_LONG_NAMINGS: Final = 10  # How many namings are tried on a set that is too large to search.
_CHECKPOINT_STEPS: Final = 256  # The steps between two checks for Ctrl-C.
_MOST_MISSES: Final = 40  # A size too large to search is given up after this many sets in a row make nothing.

# For each number of fantasy cards, every set of values that they can be named.
_NAMINGS: Final[list[list[int]]] = [
    [cardset.pack(list(values)) for values in itertools.combinations_with_replacement(range(1, HIGHEST + 1), count)]
    for count in range(MOST_FANTASY + 1)
]


def namings(cards: i64) -> list[int]:
    return _NAMINGS[cardset.count(cards, FANTASY)]


def demand(target: i64, toppings: i64) -> i64:
    """Numbers a pizza's demand, which is all that matters for making it: its value and its number of toppings."""
    return (toppings - 1) * HIGHEST + target - 1


def _large_basso_set_demands(cards: i64) -> i64:
    """Returns the demands that over six cards meet. They make any value, so only their different values count."""
    found: i64 = 0
    fewest = cardset.different(cardset.plain(cards))
    for toppings in range(fewest, min(fewest + cardset.count(cards, FANTASY), i64(MOST_TOPPINGS)) + 1):
        found |= ALL_TARGETS << demand(1, toppings)
    return found


@final
class Way:
    """One way to make a number: the cards as they are held, the calculation, and the values named for fantasy cards."""

    def __init__(self, cards: int, calculation: Calculation, named: int) -> None:
        self.cards = cards
        self.calculation = calculation
        self.named = named

    def text(self) -> str:
        return self.calculation.text(self.named)


@final
class Recipe:
    """A table's rules for making a pizza. Use `recipe_for`, so that instances and their caches are shared."""

    def __init__(self, way: i64, operators: int, must_multiply: bool) -> None:
        self.way = way
        self.operators = operators
        self.must_multiply = must_multiply
        self.solver = Solver(operators, must_multiply)
        self.only_grows = operators & ~(ADD | MULTIPLY) == 0  # A large set then cannot make a small number.
        self._free_ones = operators & MULTIPLY != 0
        self._demands_cache = Cache(16)

    def __reduce__(self) -> tuple[object, ...]:
        return recipe_for, (self.way, self.operators, self.must_multiply)

    def fits(self, plain: i64, toppings: i64) -> bool:
        """Returns whether the option `way` allows these cards, with fantasy cards already named, for the toppings."""
        return self.way == ANY or toppings == (cardset.different(plain) if self.way == BASSO else cardset.size(plain))

    def overshoots(self, cards: i64, target: i64) -> bool:
        """Returns whether these cards, and any superset, must make more than the target. It assumes `only_grows`."""
        least = cardset.points(cardset.plain(cards))
        return least - (cardset.count(cards, 1) if self._free_ones else i64(0)) > target

    def demands_met(self, cards: i64) -> i64:
        """Returns a bit set of demands that exactly these cards meet. With `+-*/` or `+-`, none is missing."""
        if self.way == BASSO and self.solver.has_basic and cardset.size(cards) > MOST_CARDS:
            return _large_basso_set_demands(cards)
        if self.only_grows and self.overshoots(cards, HIGHEST):
            return 0
        known = self._demands_cache.get(cards)
        return known if known != MISSING else self._demands_cache.put(cards, self._find_demands_met(cards))

    def _find_demands_met(self, cards: i64) -> i64:
        plain = cardset.plain(cards)
        found: i64 = 0
        if cards:
            for named in namings(cards):
                wanted: i64 = 0
                for toppings in range(i64(1), MOST_TOPPINGS + 1):
                    if self.fits(plain + named, toppings):
                        wanted |= 1 << demand(1, toppings)
                if wanted * ALL_TARGETS & ~found:
                    found |= wanted * self.solver.quick_targets(plain + named)
        return found

    def makes(self, cards: i64, target: i64, toppings: i64) -> bool:
        """Returns whether a calculation with exactly these cards is found. See `Solver.is_complete` for misses."""
        if 1 <= target <= HIGHEST:
            if (self.demands_met(cards) >> demand(target, toppings)) & 1:
                return True
            if self.solver.is_quick(target):
                return False
        return self.simplest(cards, target, toppings) is not None

    def simplest(self, cards: i64, target: i64, toppings: i64) -> Way | None:
        """Returns the simplest way found to make the pizza with exactly these cards, or None."""
        if self.only_grows and self.overshoots(cards, target):
            return None
        plain = cardset.plain(cards)
        solver = self.solver
        size = cardset.size(cards)
        choices = [named for named in namings(cards) if cards and self.fits(plain + named, toppings)]
        if solver.is_tabled(target) and size <= MOST_CARDS:
            way = self._from_table(cards, choices, target)
        else:
            way = self._first_quick(cards, choices, target)
        searchable = size <= solver.searched_size(target)
        if way is not None and (not searchable or way.calculation.has_natural_steps()):
            return way
        for named in choices if searchable else choices[:_LONG_NAMINGS]:
            best = None if way is None else way.calculation
            found = simpler(best, solver.thorough(plain + named, target, NO_LIMIT if best is None else best.cost))
            if found is not None and found is not best:
                way = Way(cards, found, named)
                if not searchable or found.has_natural_steps():
                    break
        return way

    def _from_table(self, cards: i64, choices: list[int], target: i64) -> Way | None:
        entries = table()
        best: i64 = 0
        lowest: i64 = NO_LIMIT
        for named in choices:
            cost = entries.cost(cardset.plain(cards) + named, target, self.must_multiply)
            if 0 <= cost < lowest:
                best, lowest = named, cost
        calculation = None if lowest == NO_LIMIT else self.solver.quick(cardset.plain(cards) + best, target)
        return None if calculation is None else Way(cards, calculation, best)

    def _first_quick(self, cards: i64, choices: list[int], target: i64) -> Way | None:
        for named in choices:
            values = cardset.plain(cards) + named
            if (cardset.points(values) - target) % 2 == 0:  # Otherwise no choice of signs can give the target.
                calculation = self.solver.quick(values, target)
                if calculation is not None:
                    return Way(cards, calculation, named)
        return None


_recipes: Final[dict[tuple[int, int, bool], Recipe]] = {}


def recipe_for(way: int, operators: int, must_multiply: bool) -> Recipe:
    key = (way, operators, must_multiply)
    if key not in _recipes:
        if len(_recipes) == _MOST_RECIPES:
            _recipes.clear()
        _recipes[key] = Recipe(way, operators, must_multiply)
    return _recipes[key]


@final
class WayFinder:
    """Lists the sets of cards in a hand that make a pizza. It does so lazily, since a huge hand has millions."""

    def __init__(self, recipe: Recipe, hand: i64, target: i64, toppings: i64) -> None:
        self.recipe = recipe
        self.hand = hand
        self.target = target
        self.toppings = toppings
        self.complete = True  # It turns false once a set is skipped without proof that it makes nothing.

    def sizes(self) -> range:
        """Returns the numbers of cards that a set may have, in rising order."""
        most = int(cardset.size(self.hand))
        if self.recipe.operators == ADD:
            most = min(most, int(self.target))
        if self.recipe.way == PRINTED:
            return range(int(self.toppings), min(most, int(self.toppings)) + 1)
        return range(1, most + 1)

    def sets(self, sizes: Iterable[int] | None = None) -> Iterator[int]:
        """Yields the sets that make the pizza, ordered by size and then by their number of fantasy cards."""
        for size in self.sizes() if sizes is None else sizes:
            proves = self.recipe.solver.is_complete(size, self.target)
            misses = 0
            for cards in self._candidates(size):
                if size > MOST_CARDS:
                    interrupts.checkpoint()
                if self.recipe.makes(cards, self.target, self.toppings):
                    misses = 0
                    yield cards
                elif not proves:
                    self.complete = False
                    misses += 1
                    if misses == _MOST_MISSES:
                        break

    def with_calculations(self, sizes: Iterable[int] | None = None) -> Iterator[Way]:
        for cards in self.sets(sizes):
            way = self.recipe.simplest(cards, self.target, self.toppings)
            if way is not None:
                yield way

    def _candidates(self, size: int) -> Iterator[int]:
        for fantasy in range(min(size, int(cardset.count(self.hand, FANTASY))) + 1):
            most = self.toppings if self.recipe.way == BASSO else i64(HIGHEST)
            fewest = self.toppings - fantasy if self.recipe.way == BASSO else i64(0)
            # Each entry holds the cards chosen so far, and the value whose copies are chosen next.
            stack: list[tuple[int, int]] = [(fantasy, 1)]
            steps = 0
            while stack:
                steps += 1
                if steps % _CHECKPOINT_STEPS == 0:
                    interrupts.checkpoint()
                cards, value = stack.pop()
                wanted = size - cardset.size(cards)
                room = most - cardset.different(cards)
                if wanted == 0:
                    if cardset.different(cards) >= fewest:
                        yield cards
                elif self._could_fill(cards, value, wanted, room):
                    for copies in range(min(wanted, cardset.count(self.hand, value)) + 1):
                        stack.append((cards + copies * cardset.one(value), value + 1))

    def _could_fill(self, cards: i64, value: i64, wanted: i64, room: i64) -> bool:
        """Returns false if adding `wanted` cards of at most `room` values, from `value` up, cannot make the pizza."""
        if self.recipe.operators == ADD and cardset.points(cardset.plain(cards)) + wanted * value > self.target:
            return False
        if self.recipe.only_grows and self.recipe.overshoots(cards, self.target):
            return False
        if self.recipe.solver.only_sums and self._highest_sum(cards, value, wanted) < self.target:
            return False
        total: i64 = 0
        largest: i64 = 0
        for later in range(value, HIGHEST + 1):
            total += cardset.count(self.hand, later)
            largest = max(largest, cardset.count(self.hand, later))
        return wanted <= min(total, room * largest)

    def _highest_sum(self, cards: i64, value: i64, wanted: i64) -> i64:
        """Returns the highest sum of the cards together with `wanted` more from the hand, from `value` up."""
        total = cardset.points(cardset.plain(cards)) + HIGHEST * cardset.count(cards, FANTASY)
        for later in range(i64(HIGHEST), value - 1, -1):
            copies = min(wanted, cardset.count(self.hand, later))
            total += copies * later
            wanted -= copies
        return total
