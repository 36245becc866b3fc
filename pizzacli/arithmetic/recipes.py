"""Lists the card sets in a hand that make a target: lazily, since a huge hand has millions.

Which card sets make a pizza, under a table's `way`, `operators` and `must_multiply`, fantasy cards included.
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

ANY: Final = 0
BASSO: Final = 1
PRINTED: Final = 2
WAY_NAMES: Final = ("any", "basso", "printed")
MOST_TOPPINGS: Final = 4
MOST_FANTASY: Final = 3
_MOST_RECIPES: Final = 8
_LONG_NAMINGS: Final = 10  # how many namings to try on a set that is too large to search

# For each number of fantasy cards, every set of values that they can be named.
_NAMINGS: Final[list[list[int]]] = [
    [cardset.pack(list(values)) for values in itertools.combinations_with_replacement(range(1, HIGHEST + 1), count)]
    for count in range(MOST_FANTASY + 1)
]


def namings(cards: i64) -> list[int]:
    return _NAMINGS[cardset.count(cards, FANTASY)]


def demand(target: i64, toppings: i64) -> i64:
    """The bit that stands for such a pizza in `Recipe.profile`."""
    return (toppings - 1) * HIGHEST + target - 1


def _long_basso_profile(cards: i64) -> i64:
    """So many cards make every value, so only the number of different ones matters."""
    found: i64 = 0
    fewest = cardset.different(cardset.plain(cards))
    for toppings in range(fewest, min(fewest + cardset.count(cards, FANTASY), i64(MOST_TOPPINGS)) + 1):
        found |= ALL_TARGETS << demand(1, toppings)
    return found


@final
class Way:
    """A set of cards as they are held, with its calculation and the values named for its fantasy cards."""

    def __init__(self, cards: int, calculation: Calculation, named: int) -> None:
        self.cards = cards
        self.calculation = calculation
        self.named = named

    def text(self) -> str:
        return self.calculation.text(self.named)


@final
class Recipe:
    """Get one from `recipe_for`, which shares its caches."""

    def __init__(self, way: i64, operators: int, must_multiply: bool) -> None:
        self.way = way
        self.operators = operators
        self.must_multiply = must_multiply
        self.solver = Solver(operators, must_multiply)
        self.only_grows = operators & ~(ADD | MULTIPLY) == 0  # so a large set cannot make a small number
        self._free_ones = operators & MULTIPLY != 0
        self._profiles = Cache(16)

    def __reduce__(self) -> tuple[object, ...]:
        return recipe_for, (self.way, self.operators, self.must_multiply)

    def fits(self, plain: i64, toppings: i64) -> bool:
        """Whether the way allows these cards, with their fantasy cards named, for so many toppings."""
        return self.way == ANY or toppings == (cardset.different(plain) if self.way == BASSO else cardset.size(plain))

    def overshoots(self, cards: i64, target: i64) -> bool:
        """With `only_grows`: whether these cards, and any set that holds them, must make more than the target."""
        least = cardset.points(cardset.plain(cards))
        return least - (cardset.count(cards, 1) if self._free_ones else i64(0)) > target

    def profile(self, cards: i64) -> i64:
        """The demands that exactly these cards surely meet. With `+-*/` and `+-`, all that they meet."""
        if self.way == BASSO and self.solver.has_basic and cardset.size(cards) > MOST_CARDS:
            return _long_basso_profile(cards)
        if self.only_grows and self.overshoots(cards, HIGHEST):
            return 0
        known = self._profiles.get(cards)
        return known if known != MISSING else self._profiles.put(cards, self._profile(cards))

    def _profile(self, cards: i64) -> i64:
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
        """Whether a calculation is found. `solver.is_complete` tells if "no" is a proof."""
        if 1 <= target <= HIGHEST:
            if (self.profile(cards) >> demand(target, toppings)) & 1:
                return True
            if self.solver.is_quick(target):
                return False
        return self.simplest(cards, target, toppings) is not None

    def simplest(self, cards: i64, target: i64, toppings: i64) -> Way | None:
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
        if way is not None and (not searchable or way.calculation.is_gentle()):
            return way
        for named in choices if searchable else choices[:_LONG_NAMINGS]:
            best = None if way is None else way.calculation
            found = simpler(best, solver.thorough(plain + named, target, NO_LIMIT if best is None else best.cost))
            if found is not None and found is not best:
                way = Way(cards, found, named)
                if not searchable or found.is_gentle():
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
            if (cardset.points(values) - target) % 2 == 0:  # or else no signs can give the target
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


_STEPS: Final = 256  # between two checkpoints
_PATIENCE: Final = 40  # sets in a row that are too large to search and yield nothing, before giving up


@final
class Ways:
    """`complete` turns false once a set was passed over without proof that it makes nothing."""

    def __init__(self, recipe: Recipe, hand: i64, target: i64, toppings: i64) -> None:
        self.recipe = recipe
        self.hand = hand
        self.target = target
        self.toppings = toppings
        self.complete = True

    def sizes(self) -> range:
        """How many cards a set may have, rising."""
        most = int(cardset.size(self.hand))
        if self.recipe.operators == ADD:
            most = min(most, int(self.target))
        if self.recipe.way == PRINTED:
            return range(int(self.toppings), min(most, int(self.toppings)) + 1)
        return range(1, most + 1)

    def sets(self, sizes: Iterable[int] | None = None) -> Iterator[int]:
        """By size, and within a size those with fewer fantasy cards first."""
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
                    if misses == _PATIENCE:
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
            # Each entry: the cards chosen so far, and the value to choose next.
            stack: list[tuple[int, int]] = [(fantasy, 1)]
            steps = 0
            while stack:
                steps += 1
                if steps % _STEPS == 0:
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
        """Whether at most `room` more values, from this one up, could add `wanted` cards."""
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
        """Of the cards and so many more from this value up."""
        total = cardset.points(cardset.plain(cards)) + HIGHEST * cardset.count(cards, FANTASY)
        for later in range(i64(HIGHEST), value - 1, -1):
            copies = min(wanted, cardset.count(self.hand, later))
            total += copies * later
            wanted -= copies
        return total
