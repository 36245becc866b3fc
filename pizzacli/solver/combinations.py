"""CP-SAT models that choose the best cards for a pizza, or for several pizzas that share a hand.

The model chooses how many copies of each card a pizza takes. Small sets are listed by the arithmetic solver.
Large ones are far too many to list, and are described by constraints instead: with `+-*/` any seven cards
will do, and with `+-` the cards' signed sum must be the pizza's value.
"""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pizzacli import interrupts
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST, MOST_COPIES
from pizzacli.arithmetic.operators import SUBTRACT
from pizzacli.arithmetic.recipes import BASSO, PRINTED, Recipe, Way, WayFinder
from pizzacli.arithmetic.table import MOST_CARDS
from pizzacli.core import pizzas
from pizzacli.core.pizzas import pizzas_covered
from pizzacli.solver.cpsat import cp_model, solve

FEWEST_CARDS, MOST_CARDS_GOAL, MOST_POINTS, BEST_HAND = GOALS = (
    "fewest-cards",
    "most-cards",
    "most-points",
    "best-hand",
)
_CARDS = range(HIGHEST + 1)
_VALUES = range(1, HIGHEST + 1)
_FALLBACK_SECONDS = 0.3  # The extra time for finding any way at all, once the deadline has passed.
_PRIORITY = 1000  # It exceeds any count or sum of points, so that one objective takes priority over the next.

_Filter = Callable[[Iterator[int]], Iterator[int]]


def _ways(recipe: Recipe, hand: int, pizza: int) -> WayFinder:
    return WayFinder(recipe, hand, pizzas.VALUE[pizza], pizzas.SIZE[pizza])


@contextmanager
def _listing_until(ways: WayFinder, deadline: float) -> Iterator[None]:
    """Interrupts the block at the deadline, and in that case marks `ways` as incomplete."""
    is_finished = False
    with interrupts.until(deadline):
        yield
        is_finished = True
    ways.complete = ways.complete and is_finished


class _Choice:
    """The variables for one pizza's cards: none, one of the `listed` sets, or if `large` any set of seven or more."""

    def __init__(self, model: cp_model.CpModel, ways: WayFinder, listed: Iterable[int], large: bool) -> None:
        self.ways = ways
        self.picks = {cards: model.new_bool_var("") for cards in listed}
        self.made = model.new_bool_var("")
        is_large = model.new_int_var(0, int(large), "")
        model.add(sum(self.picks.values()) + is_large == self.made)
        described = [model.new_int_var(0, cardset.count(ways.hand, card) if large else 0, "") for card in _CARDS]
        if large:
            _constrain_large_set(model, ways, described, is_large)
        self.copies = [model.new_int_var(0, cardset.count(ways.hand, card), "") for card in _CARDS]
        for card in _CARDS:
            counts = [cardset.count(cards, card) for cards in self.picks]
            listed_copies = cp_model.LinearExpr.weighted_sum(list(self.picks.values()), counts)
            model.add(self.copies[card] == listed_copies + described[card])
        self.size = sum(self.copies)
        self.points = sum(cardset.points(cardset.one(card)) * self.copies[card] for card in _CARDS)

    def way(self, solver: cp_model.CpSolver | None) -> Way | None:
        cards = sum(solver.value(self.copies[card]) * cardset.one(card) for card in _CARDS) if solver else 0
        return self.ways.recipe.simplest(cards, self.ways.target, self.ways.toppings) if cards else None


def _constrain_large_set(
    model: cp_model.CpModel, ways: WayFinder, copies: list[cp_model.IntVar], on: cp_model.IntVar
) -> None:
    """Constrains `copies` to be a set of seven or more cards that makes the pizza if `on` is 1, and else empty."""
    recipe = ways.recipe
    named = {value: model.new_int_var(0, cardset.count(ways.hand, FANTASY), "") for value in _VALUES}
    shown = {value: copies[value] + named[value] for value in _VALUES}
    model.add(sum(named.values()) == copies[FANTASY])
    model.add(sum(copies) <= cardset.size(ways.hand) * on)
    model.add(sum(copies) >= (MOST_CARDS + 1) * on)
    if recipe.way == BASSO:
        present = {value: model.new_bool_var("") for value in _VALUES}
        for value in _VALUES:
            model.add(shown[value] >= present[value])
            model.add(shown[value] <= 2 * MOST_COPIES * present[value])
        model.add(sum(present.values()) == ways.toppings * on)
    if recipe.solver.only_sums:
        minus = {v: model.new_int_var(0, 2 * MOST_COPIES if recipe.operators & SUBTRACT else 0, "") for v in _VALUES}
        for value in _VALUES:
            model.add(minus[value] <= shown[value])
        model.add(sum(value * (shown[value] - 2 * minus[value]) for value in _VALUES) == ways.target * on)


def _add_choice(model: cp_model.CpModel, ways: WayFinder, deadline: float, keep: _Filter) -> _Choice:
    """Adds the choice among the ways to make a pizza. `keep` filters the listed sets, which come smallest first."""
    large = (ways.recipe.solver.has_basic or ways.recipe.solver.only_sums) and ways.recipe.way != PRINTED
    listed: list[int] = []
    with _listing_until(ways, deadline):
        for cards in keep(_checked(ways.sets([size for size in ways.sizes() if size <= MOST_CARDS or not large]))):
            listed.append(cards)
    return _Choice(model, ways, listed, large)


def _checked(sets: Iterator[int]) -> Iterator[int]:
    for cards in sets:
        yield cards
        interrupts.checkpoint()


def _minimal(sets: Iterator[int]) -> Iterator[int]:
    """Leaves out each set that contains an earlier one."""
    kept: list[int] = []
    for cards in sets:
        if not any(cardset.holds(cards, smaller) for smaller in kept):
            kept.append(cards)
            yield cards


def _undominated(goal: str, sets: Iterator[int]) -> Iterator[int]:
    """Leaves out each set that is no better for the goal than an earlier one. Thousands would slow CP-SAT down."""
    best = (0, 0)
    for cards in sets:
        size, points = cardset.size(cards), cardset.points(cards)
        if (worth := (points, size) if goal == MOST_POINTS else (size, points)) > best:
            best = worth
            yield cards
        if goal == FEWEST_CARDS:
            return


def _best_hands(ways: WayFinder, coming: Sequence[int], deadline: float) -> dict[int, int]:
    """Maps sets that make the pizza to how many `coming` pizzas the rest of the hand makes. It skips supersets."""
    covered: dict[int, int] = {}
    with _listing_until(ways, deadline):
        most = pizzas_covered(ways.recipe, ways.hand, coming)
        for cards in _minimal(_checked(ways.sets())):
            covered[cards] = pizzas_covered(ways.recipe, ways.hand - cards, coming)
            if covered[cards] == most:
                break
    if not ways.recipe.solver.is_complete(cardset.size(ways.hand), ways.target):
        ways.complete = False
    return covered


def _takes_whole_hand(ways: WayFinder, deadline: float) -> bool:
    """Returns whether all the cards together are found to make the pizza, so that no smaller set needs listing."""
    with interrupts.until(deadline):
        return not interrupts.is_due(deadline) and ways.recipe.makes(ways.hand, ways.target, ways.toppings)
    return False


def best_combination(
    recipe: Recipe, hand: int, pizza: int, goal: str, coming: Sequence[int], seconds: float
) -> tuple[Way | None, bool]:
    """Returns the best way to make the pizza for one of the GOALS, or None, and whether that is proved.

    Ties go to fewer cards and then fewer fantasy cards, except that "most-cards" and "most-points" break each other's.
    """
    deadline = time.monotonic() + seconds
    model = cp_model.CpModel()
    ways = _ways(recipe, hand, pizza)
    if goal == BEST_HAND:
        covered = _best_hands(ways, coming, deadline)
        choice = _Choice(model, ways, covered, large=False)
        first = sum(count * choice.picks[cards] for cards, count in covered.items())
    else:
        if goal != FEWEST_CARDS and _takes_whole_hand(ways, deadline):
            choice = _Choice(model, ways, [hand], large=False)
        else:
            choice = _add_choice(model, ways, deadline, partial(_undominated, goal))
        first = {FEWEST_CARDS: 0, MOST_CARDS_GOAL: choice.size, MOST_POINTS: choice.points}[goal]
    sparing = -4 * choice.size - choice.copies[FANTASY]
    model.add(choice.made == 1)
    model.maximize(_PRIORITY * first + {MOST_CARDS_GOAL: choice.points, MOST_POINTS: choice.size}.get(goal, sparing))
    solver, proved = solve(model, deadline, cp_model_presolve=False)
    way = choice.way(solver)
    if solver is None and not (proved and ways.complete):
        with interrupts.until(time.monotonic() + _FALLBACK_SECONDS):
            way = next(ways.with_calculations(), None)
    return way, proved and ways.complete


def share_hand(
    recipe: Recipe, hand: int, wanted: Sequence[int], points: Sequence[int], use_all: bool, seconds: float
) -> tuple[list[Way | None], bool]:
    """Splits a hand among pizzas, for the most points and then the fewest cards. `use_all` demands that none is left.

    Returns a way or None for each pizza, and whether that is proved optimal.
    """
    deadline = time.monotonic() + seconds
    ways, proved = _share(recipe, hand, wanted, points, use_all, deadline, _minimal)
    if not use_all:
        return ways, proved
    # To use up a hand, a pizza may need more cards than the fewest. That model is far larger, so it comes second.
    if all(ways):
        return ways, True
    others, proved = _share(recipe, hand, wanted, points, use_all, deadline, iter)
    return max(others, ways, key=lambda found: sum(itertools.compress(points, found))), proved


def _share(
    recipe: Recipe,
    hand: int,
    wanted: Sequence[int],
    points: Sequence[int],
    use_all: bool,
    deadline: float,
    keep: _Filter,
) -> tuple[list[Way | None], bool]:
    """Solves `share_hand` with only the listed sets that pass the filter."""
    model = cp_model.CpModel()
    choices = [_add_choice(model, _ways(recipe, hand, pizza), deadline, keep) for pizza in wanted]
    for card in _CARDS:
        used = sum(choice.copies[card] for choice in choices)
        held = cardset.count(hand, card)
        model.add_linear_constraint(used, held if use_all else 0, held)
    model.maximize(
        sum(
            _PRIORITY * worth * c.made - 4 * c.size - c.copies[FANTASY]
            for c, worth in zip(choices, points, strict=True)
        )
    )
    solver, proved = solve(model, deadline, cp_model_probing_level=0, linearization_level=2)
    return [choice.way(solver) for choice in choices], proved and all(choice.ways.complete for choice in choices)
