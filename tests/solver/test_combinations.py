"""CP-SAT's topping combinations, against trying every set."""

import itertools
import random

import pytest
from helpers import ROOT

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import BASIC, SUMS
from pizzacli.arithmetic.recipes import recipe_for
from pizzacli.core.pizzas import PIZZAS, SIZE, VALUE
from pizzacli.core.toppings import DECK
from pizzacli.solver import combinations, cpsat
from pizzacli.solver.combinations import GOALS, best_combination, share_hand


def sets_for(recipe, hand, pizza):
    return [cards for cards in cardset.parts(hand) if recipe.makes(cards, VALUE[pizza], SIZE[pizza])]


@pytest.mark.parametrize("goal", GOALS)
def test_each_goal_is_met(goal):
    rng = random.Random(goal)
    for number in range(24):
        recipe = recipe_for(number % 3, SUMS if number % 4 == 3 else BASIC, number % 8 == 1)
        hand = cardset.pack(
            rng.sample(cardset.unpack(DECK), rng.choice([3, 5, 7] if goal == "best-hand" else [3, 7, 12]))
        )
        pizza, *coming = rng.sample(range(PIZZAS), 9)
        measure = {
            "fewest-cards": lambda cards, *_: -cardset.size(cards),
            "most-cards": lambda cards, *_: cardset.size(cards),
            "most-points": lambda cards, *_: cardset.points(cards),
            "best-hand": lambda cards, recipe, hand, coming: sum(
                bool(sets_for(recipe, hand - cards, p)) for p in coming
            ),
        }[goal]
        way, proved = best_combination(recipe, hand, pizza, goal, coming, 60)
        best = max((measure(cards, recipe, hand, coming) for cards in sets_for(recipe, hand, pizza)), default=None)
        assert proved
        assert (way and measure(way.cards, recipe, hand, coming)) == best


def test_a_shared_hand_brings_the_most_points():
    rng = random.Random(1)
    for number in range(15):
        recipe = recipe_for(number % 3, BASIC, False)
        hand = cardset.pack(rng.sample(cardset.unpack(DECK), 6))
        wanted, points = rng.sample(range(PIZZAS), 3), [1, 2, 2]
        ways, proved = share_hand(recipe, hand, wanted, points, False, 60)
        shares = itertools.product(*([0, *sets_for(recipe, hand, pizza)] for pizza in wanted))
        best = max(
            sum(worth for worth, cards in zip(points, share, strict=True) if cards)
            for share in shares
            if cardset.size(sum(share)) <= 6 and cardset.holds(hand, sum(share))
        )
        assert proved
        assert sum(worth for worth, way in zip(points, ways, strict=True) if way) == best
        assert cardset.holds(hand, sum(way.cards for way in ways if way))


def test_the_whole_deck_is_planned():
    way, proved = best_combination(recipe_for(1, BASIC, False), DECK, 10, "most-cards", [], 60)
    assert (cardset.size(way.cards), proved) == (10 + 9 + 3, True)


def test_optimal_is_only_said_when_proved():
    way, proved = best_combination(recipe_for(0, BASIC, False), DECK, 10, "most-cards", [], 0.0)
    assert (way is not None, proved) == (True, False)
    assert not best_combination(recipe_for(0, 12, False), cardset.pack([2] * 8), 6, "most-cards", [], 60)[1]


@pytest.mark.parametrize(("goal", "cards", "points"), [("most-cards", 14, 80), ("most-points", 10, 94)])
def test_thirty_cards_are_planned_with_a_small_model(cli, monkeypatch, goal, cards, points):
    sizes = []

    def solve(model, deadline, **parameters):
        sizes.append(len(model.proto.variables))
        return cpsat.solve(model, deadline, **parameters)

    monkeypatch.setattr(combinations, "solve", solve)
    plan = cli("plan", ROOT / "tests" / "cases" / "basso-thirty-cards.json", "--goal", goal, "--json").json
    assert (plan["status"], plan["cards"], plan["points"]) == ("optimal", cards, points)
    assert max(sizes) < 500  # Thousands of small sets make this pizza, and CP-SAT takes seconds with them all.


def test_a_hand_that_must_be_used_up_brings_the_most_points():
    rng, outcomes = random.Random(2), set()
    for number in range(30):
        recipe = recipe_for(number % 2, SUMS if number % 3 else BASIC, False)
        hand = cardset.pack(rng.sample(cardset.unpack(DECK), 6))
        wanted = rng.sample(range(PIZZAS), 2)
        ways, proved = share_hand(recipe, hand, wanted, [1, 2], True, 60)
        shares = itertools.product(*([0, *sets_for(recipe, hand, pizza)] for pizza in wanted))
        best = max((sum(itertools.compress([1, 2], share)) for share in shares if sum(share) == hand), default=0)
        assert (sum(itertools.compress([1, 2], ways)), proved) == (best, True)
        assert sum(way.cards for way in ways if way) == (hand if best else 0)
        outcomes.add(best)
    assert {0, 3} < outcomes
