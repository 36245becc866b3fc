"""Lists the card sets in a hand that make a target: lazily, since a huge hand has millions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Final, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import ADD
from pizzacli.arithmetic.recipe import BASSO, PRINTED, Recipe, Way
from pizzacli.arithmetic.table import MOST_CARDS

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
