"""What teaching Pizza Party and Pizza Basso share."""

from pizzacli.arithmetic.recipe import BASSO, PRINTED
from pizzacli.errors import plural
from pizzacli.games import pizzas
from pizzacli.games.party_basso.state import PASS, PartyBassoState
from pizzacli.games.state import Line, detail_of
from pizzacli.games.toppings import card_names


def which_cards(state: PartyBassoState) -> str:
    """What the option `way` asks of a calculation."""
    return {
        BASSO: "It must use as many different numbers as the pizza has toppings.",
        PRINTED: "It must use as many cards as the pizza has toppings.",
    }.get(state.recipe.way, "Any of your cards will do, even one alone.")


def task(state: PartyBassoState) -> str:
    toppings = pizzas.SIZE[state.pizza]
    need = {BASSO: plural(toppings, "different number"), PRINTED: plural(toppings, "card")}.get(
        state.recipe.way, "your cards"
    )
    return f"Make {pizzas.VALUE[state.pizza]} from {need}, or pass"


def hints(line: Line) -> list[str]:
    state, move = line[0]
    if move == PASS:
        return []
    return [f"There is a way to make {pizzas.VALUE[state.pizza]}.", f"Use these cards: {card_names(detail_of(move))}."]
