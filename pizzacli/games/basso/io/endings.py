"""The house rules under which a round of Pizza Basso drags on, and the options that bring it to an end."""

from collections.abc import Collection
from typing import Any

from pizzacli.arithmetic.operators import BASIC, SUMS
from pizzacli.arithmetic.recipes import ANY, PRINTED
from pizzacli.core import bits
from pizzacli.core.pizzas import ALL_PIZZAS, ONE_TOPPING_PIZZAS, SMALL_PIZZAS
from pizzacli.errors import plural
from pizzacli.games.basso.rules.state import BassoState, Options

MAX_TURNS = 150  # a round under the usual rules takes about a dozen
_FEW_PIZZAS = 5


def _drags_on(options: Options) -> bool:
    """Whether so few hands fit a pizza that the players draw cards faster than they shed them."""
    recipe, deck = options.recipe, bits.size(options.pizzas)
    if recipe.operators & SUMS != SUMS:
        return True
    if recipe.must_multiply and (recipe.way == PRINTED or recipe.operators & BASIC != BASIC):
        return True
    if recipe.way == PRINTED:
        return options.pizzas != ALL_PIZZAS
    return recipe.way != ANY and (deck < _FEW_PIZZAS or 2 * bits.size(options.pizzas & ONE_TOPPING_PIZZAS) >= deck)


def _may_run_long(options: Options) -> bool:
    """Whether an occasional round takes hundreds of turns."""
    is_restricted = options.recipe.must_multiply or options.pizzas not in (ALL_PIZZAS, SMALL_PIZZAS)
    return options.recipe.way == PRINTED or (options.recipe.way != ANY and is_restricted)


def options_to_end(state: BassoState, given: Collection[str]) -> dict[str, Any]:
    """Adds nothing for someone who has asked for the published rule, with `turn_when_all_pass=false`."""
    if "turn_when_all_pass" in given and not state.options.turn_when_all_pass:
        return {}
    if _drags_on(state.options):
        return {"turn_when_all_pass": True, "max_turns": MAX_TURNS}
    return {"max_turns": MAX_TURNS} if _may_run_long(state.options) else {}


def warnings(state: BassoState) -> list[str]:
    """A limit that only an occasional round reaches is no cause for a warning: the table shows it."""
    options, added = state.options, []
    if options.turn_when_all_pass:
        added.append("a new pizza is turned once all have passed (turn_when_all_pass)")
    if options.max_turns:
        added.append(f"the lowest hand wins a round after {plural(options.max_turns, 'turn')} (max_turns)")
    if added and _drags_on(options):
        return [f"these house rules make rounds drag on, so {', and '.join(added)}."]
    if _drags_on(options):
        return ["with these house rules and without turn_when_all_pass, a round may never end."]
    if options.recipe.way == ANY:
        return ["with way=any, a whole hand makes almost any pizza, so whoever starts a round usually wins it at once."]
    return []
