"""The options that several games share: which pizzas are in play, and which calculations may make one."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic.operators import (
    ALL,
    BASIC,
    DIVIDE,
    MULTIPLY,
    POWER,
    PRODUCTS,
    SIGNS,
    SQRT,
    SUBTRACT,
    operators_text,
)
from pizzacli.arithmetic.recipes import ANY, BASSO, PRINTED, WAY_NAMES, Recipe, recipe_for
from pizzacli.core import bits
from pizzacli.core.pizzas import ALL_PIZZAS, SMALL_PIZZAS, pizza_name
from pizzacli.errors import InputError, at, listing, plural, quote, suggest
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import TEXT, Bool, FileModel, either, list_of
from pizzacli.io.schema.toppings import PIZZA, read_pizza, write_pizzas
from pizzacli.io.text.safe import fold

_NAMED_DECKS = {"all": ALL_PIZZAS, "small": SMALL_PIZZAS}
_WAY_RULES = {
    ANY: "Any cards may make a pizza.",
    BASSO: "A pizza takes exactly as many different numbers as it has toppings.",
    PRINTED: "A pizza takes as many cards as it has toppings.",
}
_LONGEST_TEXT = 100
_OPERATORS = {
    **{sign: operator for operator, sign in SIGNS.items()},
    **{"all": ALL, "x": MULTIPLY, "×": MULTIPLY, "·": MULTIPLY, ":": DIVIDE, "÷": DIVIDE},
    **{"−": SUBTRACT, "–": SUBTRACT, "**": POWER, "√": SQRT},
}


def read_set(value: Any, read: Callable[[Any], int], name: Callable[[int], str]) -> int:
    """Reads a list of cards, of which the game has one each, into a bit mask."""
    cards = 0
    for index, card in enumerate(fields.read_list(value, read)):
        if bits.has(cards, card):
            with at(index):
                raise InputError(f"{name(card)} is listed twice, but the game has only one; remove the repeat")
        cards |= bits.bit(card)
    return cards


def read_pizza_choice(value: Any) -> int:
    """Reads "all", "small" or a list of pizzas into a bit mask."""
    if isinstance(value, str) and fold(value) in _NAMED_DECKS:
        return _NAMED_DECKS[fold(value)]
    if isinstance(value, str) and value.strip().isalpha():
        raise InputError(
            f"{quote(value)} is not a choice of pizzas; {suggest(value, [*_NAMED_DECKS, 'a list like 3,1+2'])}"
        )
    chosen = read_set(value, read_pizza, lambda pizza: f"the pizza {pizza_name(pizza)}")
    if not chosen:
        raise InputError("a game needs pizzas; list some, or use small or all")
    return chosen


def write_pizza_choice(chosen: int) -> dict[str, Any]:
    """Returns the JSON of the option `pizzas`. The whole deck gives no key, so that earlier versions can open it."""
    if chosen == ALL_PIZZAS:
        return {}
    return {"pizzas": "small" if chosen == SMALL_PIZZAS else write_pizzas(chosen)}


class WithPizzaChoice(FileModel):
    pizzas: Annotated[int, fields.Reads(read_pizza_choice, either({"enum": list(_NAMED_DECKS)}, list_of(PIZZA)))] = (
        Field(ALL_PIZZAS, description="The pizzas in play: all, small (one or two toppings), or a list. Default: all.")
    )

    def check_enough(self, needed: int, purpose: str) -> None:
        if (size := bits.size(self.pizzas)) < needed:
            raise InputError(
                f"{needed} pizzas are needed, for {purpose}, but this has {size}; add some", "options.pizzas"
            )


def read_operators(value: Any) -> int:
    """Reads `+-*/`, `+ - sqrt`, a list of signs, or `all` into a bit mask of operators."""
    if isinstance(value, list):
        value = " ".join(fields.read_list(value, lambda sign: fields.read_text(sign, _LONGEST_TEXT)))
    operators = 0
    for sign in re.findall(r"all|log|sqrt|\*\*|[a-wyz]+|[^\s,]", fold(fields.read_text(value, _LONGEST_TEXT))):
        if sign not in _OPERATORS:
            raise InputError(f"{quote(sign)} is not an operator; use any of {' '.join(SIGNS.values())}, or all")
        operators |= _OPERATORS[sign]
    if not operators:
        raise InputError("name at least one operator, such as +-*/")
    return operators


class WithOperators(FileModel):
    operators: Annotated[int, fields.Reads(read_operators, either(TEXT, list_of(TEXT)))] = Field(
        BASIC, description="Any of + - * / ^ log sqrt !, or all. Default: +-*/."
    )


class RecipeOptions(WithOperators):
    way: Annotated[int | None, fields.one_of(WAY_NAMES)] = Field(None, description="Which cards may make a pizza.")
    must_multiply: Bool = Field(False, description="Whether each calculation needs a * or a /.")

    def recipe(self, usual_way: int) -> Recipe:
        if self.must_multiply and not self.operators & PRODUCTS:
            raise InputError("must_multiply needs * or / among the operators; add one, or turn it off", "must_multiply")
        return recipe_for(usual_way if self.way is None else self.way, self.operators, self.must_multiply)


def write_recipe(recipe: Recipe) -> dict[str, Any]:
    return {
        "way": WAY_NAMES[recipe.way],
        "operators": operators_text(recipe.operators),
        "must_multiply": recipe.must_multiply,
    }


def operators_in_words(operators: int, last: str = "and") -> str:
    return listing((sign for operator, sign in SIGNS.items() if operator & operators), last)


def operator_rules(operators: int) -> list[str]:
    """Returns a sentence that names the operators, unless they are the usual four."""
    if operators == BASIC:
        return []
    return [f"Calculations may use {'' if operators & ~BASIC else 'only '}{operators_in_words(operators)}."]


def recipe_rules(recipe: Recipe, usual_way: int) -> list[str]:
    """Returns a sentence for each rule about calculations that differs from the usual one."""
    rules = operator_rules(recipe.operators)
    if recipe.must_multiply:
        rules.append("Each calculation must multiply or divide.")
    if recipe.way != usual_way:
        rules.append(_WAY_RULES[recipe.way])
    return rules


def pizza_rules(chosen: int) -> list[str]:
    """Returns a sentence that says which pizzas are in play, unless all are."""
    if chosen == SMALL_PIZZAS:
        return ["Pizzas have one or two toppings."]
    return [] if chosen == ALL_PIZZAS else [f"The game has only {plural(bits.size(chosen), 'pizza')}."]


def incomplete_note(recipe: Recipe, target: int) -> str:
    """Returns the warning that the search for calculations may have missed some with many cards."""
    size = recipe.solver.searched_size(target)
    return f"Every calculation with up to {size} cards was tried. One with more cards may have been missed."
