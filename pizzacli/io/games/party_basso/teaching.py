"""What teaching Pizza Party and Pizza Basso share."""

from pizzacli.arithmetic.operators import SIGNS
from pizzacli.arithmetic.recipe import BASSO, PRINTED
from pizzacli.errors import plural
from pizzacli.games import pizzas
from pizzacli.games.party_basso.state import PASS, PartyBassoState
from pizzacli.games.state import Line, detail_of
from pizzacli.games.toppings import card_names

_EXAMPLES = {"/": "10/2", "-": "7-2", "+": "1+4", "*": "2*3"}


def how_to_make(state: PartyBassoState) -> str:
    """With an example that the operators in play allow."""
    allowed = [sign for operator, sign in SIGNS.items() if state.recipe.operators & operator]
    example = next((f", like {text}" for sign, text in _EXAMPLES.items() if sign in allowed), "")
    return f"A pizza's value is the sum of its toppings. Make it by a calculation{example}."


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
