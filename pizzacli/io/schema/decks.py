"""The option that says which pizza cards are in play."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from pizzacli.errors import InputError, at, quote, suggest
from pizzacli.games import bits
from pizzacli.games.pizzas import ALL_PIZZAS, SMALL_PIZZAS, pizza_name
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import FileModel, either, list_of
from pizzacli.io.schema.toppings import PIZZA, read_pizza, write_pizzas
from pizzacli.io.text.safe import fold

_NAMED = {"all": ALL_PIZZAS, "small": SMALL_PIZZAS}


def read_set(value: Any, read: Callable[[Any], int], name: Callable[[int], str]) -> int:
    """A list of cards of which the game has one each, as a bit mask."""
    cards = 0
    for index, card in enumerate(fields.read_list(value, read)):
        if bits.has(cards, card):
            with at(index):
                raise InputError(f"{name(card)} is listed twice, but the game has only one; remove the repeat")
        cards |= bits.bit(card)
    return cards


def read_pizza_choice(value: Any) -> int:
    if isinstance(value, str) and fold(value) in _NAMED:
        return _NAMED[fold(value)]
    if isinstance(value, str) and value.strip().isalpha():
        raise InputError(f"{quote(value)} is not a choice of pizzas; {suggest(value, [*_NAMED, 'a list like 3,1+2'])}")
    chosen = read_set(value, read_pizza, lambda pizza: f"the pizza {pizza_name(pizza)}")
    if not chosen:
        raise InputError("a game needs pizzas; list some, or use small or all")
    return chosen


def write_pizza_choice(chosen: int) -> dict[str, Any]:
    """Nothing for the whole deck, so that earlier versions can open the file."""
    if chosen == ALL_PIZZAS:
        return {}
    return {"pizzas": "small" if chosen == SMALL_PIZZAS else write_pizzas(chosen)}


class WithPizzaChoice(FileModel):
    pizzas: Annotated[int, fields.Reads(read_pizza_choice, either({"enum": list(_NAMED)}, list_of(PIZZA)))] = Field(
        ALL_PIZZAS, description="The pizzas in play: all, small (one or two toppings), or a list. Default: all."
    )

    def check_enough(self, needed: int, purpose: str) -> None:
        if (size := bits.size(self.pizzas)) < needed:
            raise InputError(
                f"{needed} pizzas are needed, for {purpose}, but this has {size}; add some", "options.pizzas"
            )
