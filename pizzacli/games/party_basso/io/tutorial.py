"""The part of the tutorial that Pizza Party and Pizza Basso share: how to make a pizza."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import BASSO, PRINTED, Way, WayFinder
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import Line, detail_of, encode, kind_of
from pizzacli.core.toppings import card_names
from pizzacli.errors import plural
from pizzacli.games.party_basso.rules.state import MAKE, PASS, PLAYING, PartyBassoState
from pizzacli.io.interfaces import Names, Tutorial
from pizzacli.io.schema.options import operators_in_words

S = TypeVar("S", bound=PartyBassoState)

# Each example is two cards and a pizza's value. Every operator for two cards solves examples of two different values.
_EXAMPLES = [
    *((10, 2, 5), (7, 2, 5), (1, 4, 5), (2, 3, 6), (8, 2, 4), (9, 3, 6), (2, 4, 6), (2, 4, 8)),
    *((2, 3, 8), (3, 2, 9), (2, 8, 3), (3, 9, 2)),
]


def _example_way(state: PartyBassoState) -> Way:
    """Returns a calculation for another value than the face-up pizza's. It has two cards, if the operators allow."""
    value = 0 if state.pizza == NO_PIZZA else pizzas.VALUE[state.pizza]
    tables = [([first, second], target) for first, second, target in _EXAMPLES] + [([5], 5), ([6], 6)]
    return next(
        way
        for cards, target in tables
        if target != value
        for way in WayFinder(state.recipe, cardset.pack(cards), target, len(cards)).with_calculations([len(cards)])
    )


def _which_cards(state: PartyBassoState) -> str:
    """Says which cards a calculation must use under the option `way`."""
    return {
        BASSO: "It must use exactly as many different numbers as the pizza has toppings.",
        PRINTED: "It must use as many cards as the pizza has toppings.",
    }.get(state.recipe.way, "Any of your cards will do, even one alone.")


class PartyBassoTutorial(Tutorial[S]):
    has_lessons = True

    def how_to_make(self, state: S) -> list[str]:
        """Returns the lines of the primer that explain calculations."""
        return [
            f"A pizza's value is the sum of its toppings. Make it by a calculation, like {_example_way(state).text()}.",
            _which_cards(state),
            "An x is a fantasy card. It can be any number: just write x in your sum.",
        ]

    def task(self, state: S) -> str:
        toppings = pizzas.SIZE[state.pizza]
        numbers = f"{toppings} different numbers" if toppings > 1 else "one card or from equal cards"
        needs = {BASSO: numbers, PRINTED: plural(toppings, "card")}
        return f"Make {pizzas.VALUE[state.pizza]} from {needs.get(state.recipe.way, 'your cards')}, or pass"

    def hints(self, line: Line) -> list[str]:
        state, move = line[0]
        if not self.is_calculation(state, move):
            return []
        cards = detail_of(move)
        if cardset.size(cards) == 1:
            return [f"There is a way to make {pizzas.VALUE[state.pizza]}, and one card is enough."]
        way = f"There is a way to make {pizzas.VALUE[state.pizza]}, and a good one uses {cardset.size(cards)} cards."
        return [way, f"Use these cards: {card_names(cards)}."]

    def lessons(self, state: S, move: int) -> Iterable[tuple[str, str]]:
        if kind_of(move) != MAKE:
            yield "Pass", "You may always pass, and you must if no calculation fits. Pick the button pass."
            return
        yield (
            "Make the pizza",
            f"Its toppings add up to {pizzas.VALUE[state.pizza]}, so your calculation must come to that. "
            f"{_which_cards(state)} Pick cards and signs in turn, then the button make.",
        )
        if cardset.count(detail_of(move), cardset.FANTASY):
            yield "The fantasy card", "The x counts as any number from 1 to 10. Pick it, and then its number."

    def why_not_picked(self, state: S, picks: Sequence[Any], key: Any, names: Names) -> str:
        if picks:
            return "First pick the number that the x counts as, below the table."
        if key == ("pizza", state.pizza):
            return f"Pick cards and signs that come to {pizzas.VALUE[state.pizza]}, and then the button make."
        return "You can calculate only with the cards in your own hand."

    def example(self, state: S) -> str:
        way = _example_way(state)
        return f"make {way.text()}, if the pizza were {way.calculation.value[0]}"

    def simple_move(self, view: S) -> int:
        return next((encode(MAKE, cards) for cards in view.ways().sets()), PASS)

    def worksheet_rules(self, state: S) -> list[str]:
        return [
            f"A pizza's value is the sum of its toppings, and the calculation must come to that. {_which_cards(state)}",
            f"It may use {operators_in_words(state.recipe.operators)}, and each card once. An x can be any card.",
        ]

    def is_calculation(self, state: S, move: int) -> bool:
        return kind_of(move) == MAKE

    def is_calculation_due(self, state: S) -> bool:
        return state.step == PLAYING
