"""Tests the search for calculations that make a pizza's number, against brute force."""

import itertools
import json
import math
import random

import pytest
from helpers import ROOT
from reference import arithmetic as reference

from pizzacli.app import make as making
from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.arithmetic.operators import BASIC
from pizzacli.arithmetic.parser import parse
from pizzacli.arithmetic.search import Search
from pizzacli.arithmetic.solver import Solver
from pizzacli.arithmetic.table import table
from pizzacli.core.pizzas import TOPPINGS
from pizzacli.core.toppings import DECK
from pizzacli.io.schema.toppings import write_cards

PUZZLES = json.loads((ROOT / "tests" / "cases" / "puzzles.json").read_text())
VALUES = range(1, 11)


def make(hand, pizza=None, target=None, use_all=False, limit=10_000, **options):
    """The answer, after checking every calculation in it."""
    question = making.Question.read(hand, [pizza] if pizza else [], target, options)
    answer = making.make(question, use_all, limit, math.inf, in_words=False).data
    for way in answer["ways"]:
        reading = parse(way["calculation"])
        assert parser.fault(reading, question.recipe, question.target, question.toppings) == "", way
        assert write_cards(cardset.pack(parser.cards_of(reading))) == way["cards"]
    return answer


def found(answer):
    sets = [tuple(sorted(way["cards"], key=str)) for way in answer["ways"]]
    assert len(set(sets)) == len(sets)
    return set(sets)


def test_card_sets_behave_like_counters():
    rng = random.Random(1)
    for _ in range(300):
        a, b = ([rng.randrange(11) for _ in range(rng.randrange(14))] for _ in range(2))
        beyond = [card for card in set(b) for _ in range(b.count(card) - a.count(card))]
        assert cardset.size(cardset.pack(a)) == len(a)
        assert cardset.different(cardset.pack(a)) == len(set(a) - {0})
        assert cardset.lacking(cardset.pack(a), cardset.pack(b)) == cardset.pack(beyond)
        assert cardset.holds(cardset.pack(a), cardset.pack(b)) == (not beyond)
        assert [cardset.nth(cardset.pack(a), place) for place in range(len(a))] == sorted(a)


@pytest.mark.parametrize("puzzle", PUZZLES["cards"], ids=lambda puzzle: f"day{puzzle['day']}")
def test_the_publishers_puzzles(puzzle):
    for way in ("any", "basso"):
        if f"ways_{way}" in puzzle:
            assert len(make(puzzle["hand"], puzzle["pizza"], way=way)["ways"]) == puzzle[f"ways_{way}"]


def test_566_hands_of_four_make_24():
    hands = list(itertools.combinations_with_replacement(VALUES, 4))
    assert (sum(bool(make(hand, target=24, use_all=True)["ways"]) for hand in hands), len(hands)) == (566, 715)


@pytest.mark.parametrize(
    ("operators", "cards"),
    [("+-*/", 5), ("+-", 8), ("+", 8), ("-", 5), ("*/", 6), ("+*", 5), ("-/", 5), ("+-*/^", 4), ("^ log", 5),
     ("- sqrt !", 5), ("/ ^ sqrt", 4), ("+ log !", 4), ("+-*/^ log sqrt !", 3)],
)  # fmt: skip
def test_ways_agree_with_brute_force(operators, cards):
    rng = random.Random(operators)
    for number in range(9):
        hand = [rng.choice([1, 1, 2, 2, 3, 4, *VALUES]) for _ in range(cards)]
        hand[: 2 * (number % 4 == 0)] = ["x"] * (number % 4 == 0)
        pizza = rng.choice(TOPPINGS)
        options = {"way": ("any", "basso", "printed")[number % 3], "operators": operators}
        options["must_multiply"] = number % 2 == 1 and ("*" in operators or "/" in operators)
        answer = make(hand, pizza, **options)
        assert answer["complete"]
        assert found(answer) == reference.ways(hand, sum(pizza), len(pizza), **options), (hand, pizza, options)


@pytest.mark.parametrize("chunk", range(5))
def test_the_search_finds_exactly_what_listing_finds_for_every_operator_set(chunk):
    """With only single cards listed, every operator is also worked backwards."""
    signs = ["+", "-", "*", "/", "^", "log", "sqrt", "!"]
    for operators in range(1 + chunk, 256, 5):
        rng = random.Random(operators)
        names = " ".join(sign for bit, sign in enumerate(signs) if operators >> bit & 1)
        values = tuple(sorted((rng.choice([1, 1, 2, 2, 4, *VALUES]) for _ in range(3)), key=str))
        results = reference.results(values, names)
        search = Search(operators, listed=1)
        for target, multiplied in itertools.product(range(-2, 17), (False, True)):
            expected = (target, True) in results or (not multiplied and (target, False) in results)
            calculation = search.find(cardset.pack(list(values)), (target, 1), multiplied, NO_LIMIT)
            assert (calculation is not None) == expected, (values, names, target, multiplied)


def test_every_entry_of_the_table_is_a_true_calculation_and_every_gap_is_real():
    search = Search(BASIC)
    rng = random.Random(1)
    for size in range(1, 7):
        for values in itertools.combinations_with_replacement(VALUES, size):
            cards = cardset.pack(list(values))
            for target, multiplied in itertools.product(VALUES, (False, True)):
                entry = table().calculation(cards, target, multiplied)
                if entry is None or rng.random() < 0.002:
                    fresh = search.find(cards, (target, 1), multiplied, NO_LIMIT)
                    assert (fresh and fresh.cost) == (entry and entry.cost)
                    assert entry is None or reference.value_of(entry.text()) == target
                if entry is not None:
                    assert entry.value == (target, 1)
                    assert entry.size == size
                    assert not multiplied or entry.operators & 12
            assert entry is None or sorted(parse(entry.text()).values) == list(values)


@pytest.mark.parametrize("multiplied", [False, True])
def test_any_seven_values_make_one_to_ten(multiplied):
    """The base of the proof that `+-*/` is complete for any hand."""
    solver = Solver(BASIC, multiplied)
    for values in itertools.combinations_with_replacement(VALUES, 7):
        for target in VALUES:
            calculation = solver.thorough(cardset.pack(list(values)), target, NO_LIMIT)
            assert (calculation.value, calculation.size) == ((target, 1), 7)
            assert not multiplied or calculation.operators & 12


@pytest.mark.parametrize("must_multiply", [False, True])
def test_long_calculations_are_right(must_multiply):
    rng = random.Random(2)
    for size in [*range(7, 59), *[7, 8] * 30]:
        hand, target = rng.sample(write_cards(DECK), size), rng.choice(VALUES)
        (way,) = make(hand, target=target, use_all=True, must_multiply=must_multiply)["ways"]
        assert reference.value_of(way["calculation"]) == target


def test_the_whole_deck_is_listed_lazily_from_the_fewest_cards():
    answer = make(write_cards(DECK), [2, 3], limit=50)
    assert answer["more"]
    assert [way["cards"] for way in answer["ways"][:2]] == [[5], ["x"]]
    assert sorted(sizes := [len(way["cards"]) for way in answer["ways"]]) == sizes


def test_parity_is_a_proof_for_any_size():
    evens = [card for card in write_cards(DECK) if card in (2, 4, 6, 8, 10)]
    answer = make(evens, [7], operators="+-")
    assert (answer["ways"], answer["complete"]) == ([], True)


def test_an_unproved_no_says_so():
    assert make([2] * 8, [7], operators="*/")["complete"] is False


@pytest.mark.parametrize(
    ("hand", "target", "text"),
    [([2, 10], 5, "10/2"), ([2, 2], 4, "2+2"), ([1, 2, 4], 3, "4-2+1"), ([3, 3, 8, 8], 24, "8/(3-8/3)"),
     ([2, 3, 4], 6, "4*3/2"), ([1, 3, 5], 10, "(3-1)*5")],
)  # fmt: skip
def test_the_simplest_calculation_is_shown(hand, target, text):
    assert make(hand, target=target, use_all=True)["ways"][0]["calculation"] == text
