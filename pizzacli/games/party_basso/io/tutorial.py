"""What teaching Pizza Party and Pizza Basso share."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import BASSO, PRINTED, Way, Ways
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.core.toppings import card_names
from pizzacli.errors import plural
from pizzacli.games.party_basso.io.notation import way_of
from pizzacli.games.party_basso.rules.state import MAKE, PLAYING, PartyBassoState
from pizzacli.io.schema.options import operators_in_words

# Two cards and a pizza's value. Whichever operators are in play, two of them with different values come out.
_EXAMPLES = [
    *((10, 2, 5), (7, 2, 5), (1, 4, 5), (2, 3, 6), (8, 2, 4), (9, 3, 6), (2, 4, 6), (2, 4, 8)),
    *((2, 3, 8), (3, 2, 9), (2, 8, 3), (3, 9, 2)),
]


def _other_way(state: PartyBassoState) -> Way:
    """For a pizza of another value than the one in view. With no operator for two cards, it is one card."""
    value = 0 if state.pizza == NO_PIZZA else pizzas.VALUE[state.pizza]
    tables = [([first, second], target) for first, second, target in _EXAMPLES] + [([5], 5), ([6], 6)]
    return next(
        way
        for cards, target in tables
        if target != value
        for way in Ways(state.recipe, cardset.pack(cards), target, len(cards)).with_calculations([len(cards)])
    )


def example(state: PartyBassoState) -> str:
    way = _other_way(state)
    return f"make {way.text()}, if the pizza were {way.calculation.value[0]}"


def how_to_make(state: PartyBassoState) -> str:
    return f"A pizza's value is the sum of its toppings. Make it by a calculation, like {_other_way(state).text()}."


def which_cards(state: PartyBassoState) -> str:
    """What the option `way` asks of a calculation."""
    return {
        BASSO: "It must use as many different numbers as the pizza has toppings.",
        PRINTED: "It must use as many cards as the pizza has toppings.",
    }.get(state.recipe.way, "Any of your cards will do, even one alone.")


def on_paper(state: PartyBassoState) -> list[str]:
    return [
        f"A pizza's value is the sum of its toppings, and the calculation must come to that. {which_cards(state)}",
        f"It may use {operators_in_words(state.recipe.operators)}, and each card once. An x can be any card.",
    ]


def task(state: PartyBassoState) -> str:
    toppings = pizzas.SIZE[state.pizza]
    need = {BASSO: plural(toppings, "different number"), PRINTED: plural(toppings, "card")}.get(
        state.recipe.way, "your cards"
    )
    return f"Make {pizzas.VALUE[state.pizza]} from {need}, or pass"


def is_sum(state: PartyBassoState, move: int) -> bool:
    return kind_of(move) == MAKE


def effort(state: PartyBassoState, move: int) -> int:
    """Of equal sums, the one without a fantasy card is the easier."""
    way = way_of(state, detail_of(move))
    return way.calculation.cost + cardset.size(way.named)


def is_sum_due(state: PartyBassoState) -> bool:
    return state.step == PLAYING


def hints(line: Line) -> list[str]:
    state, move = line[0]
    if not is_sum(state, move):
        return []
    cards = detail_of(move)
    if cardset.size(cards) == 1:
        return [f"There is a way to make {pizzas.VALUE[state.pizza]}, and one card is enough."]
    way = f"There is a way to make {pizzas.VALUE[state.pizza]}, with {cardset.size(cards)} cards."
    return [way, f"Use these cards: {card_names(cards)}."]
