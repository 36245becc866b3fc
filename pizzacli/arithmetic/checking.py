"""Says whether a written calculation makes a pizza, and if not, exactly why."""

import itertools
from contextlib import suppress

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.operators import PRODUCTS, SIGNS, number_text, operators_text
from pizzacli.arithmetic.parsing import UnnamedCardError, Written, parse
from pizzacli.arithmetic.recipe import BASSO, MOST_FANTASY, PRINTED, Recipe
from pizzacli.errors import InvalidMoveError, plural

ALL_ALLOW = "; the option operators=all allows it"


def read(text: str, recipe: Recipe, target: int, toppings: int) -> Written:
    """Each bare `x` is a fantasy card, with the value that makes the calculation right."""
    for count in range(MOST_FANTASY + 1):
        with suppress(UnnamedCardError):
            readings = [parse(text, names) for names in itertools.product(range(1, HIGHEST + 1), repeat=count)]
            right = [each for each in readings if not each.fault and each.calculation.value == (target, 1)]
            if count and not right:
                readings[0].fault = f"no number from 1 to {HIGHEST} in place of x makes it {target}"
            return min(right or readings[:1], key=lambda each: bool(_other_fault(each, recipe, target, toppings)))
    raise InvalidMoveError(f"there are only {MOST_FANTASY} fantasy cards")


def cards_of(written: Written) -> list[int]:
    """The cards that it takes from a hand."""
    return [*written.values, *[FANTASY] * len(written.named)]


def missing_cards(written: Written, hand: int) -> str:
    """Why the hand cannot supply the calculation's cards, or ""."""
    cards = cards_of(written)
    for card in range(HIGHEST + 1):
        used, held = cards.count(card), int(cardset.count(hand, card))
        if used > held:
            name = "fantasy card" if card == FANTASY else str(card)
            problem = (
                f"it needs {used} copies of the {name}, but the hand has only {held}"
                if held
                else f"the hand has no {name}"
            )
            can_name = card != FANTASY and cardset.count(hand, FANTASY) > len(written.named)
            return f"{problem}; to use a fantasy card as {card}, write [{card}]" if can_name else problem
    return ""


def unknown_operator(written: Written, operators: int) -> str:
    """Which of its operators is not in play, or ""."""
    for operator, sign in SIGNS.items():
        if operator & written.calculation.operators & ~operators:
            return f"{sign} is not among the operators in play, {operators_text(operators)}"
    return ""


def fault(written: Written, recipe: Recipe, target: int, toppings: int, is_held: bool = True) -> str:
    """Why the calculation does not make such a pizza, whoever holds the cards, or ""."""
    other, unknown = _other_fault(written, recipe, target, toppings), unknown_operator(written, recipe.operators)
    if not unknown:
        return other
    return f"{unknown} (and {other})" if other else unknown + ALL_ALLOW * is_held


def _other_fault(written: Written, recipe: Recipe, target: int, toppings: int) -> str:
    calculation = written.calculation
    if written.fault:
        return written.fault
    result = number_text(calculation.value)
    if calculation.value != (target, 1):
        return f"it makes {result}, not {target}"
    if written.claim and written.claim.lstrip("0") != result.lstrip("0"):
        return f"it makes {result}, not the {written.claim} written beside it"
    values = [*written.values, *written.named]
    pizza = f"the pizza has {plural(toppings, 'topping')}"
    if recipe.way == BASSO and len(set(values)) != toppings:
        return f"it uses {plural(len(set(values)), 'different number')}, but {pizza}"
    if recipe.way == PRINTED and len(values) != toppings:
        return f"it uses {plural(len(values), 'card')}, but {pizza}"
    if recipe.must_multiply and not calculation.operators & PRODUCTS:
        return "it must multiply or divide at least once"
    return ""
