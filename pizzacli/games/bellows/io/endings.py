"""The house rules under which the board game drags on, and the option that brings it to an end."""

from collections.abc import Collection
from typing import Any

from pizzacli.core import bits
from pizzacli.core.pizzas import TOPPINGS, is_heart
from pizzacli.errors import InputError, listing, plural
from pizzacli.games.bellows.rules.codes import SECRET_RACE
from pizzacli.games.bellows.rules.monkeys import KEEP_CARDS
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.table import Options
from pizzacli.games.bellows.rules.towers import ALL

MAX_TURNS = 60  # a game under the usual rules takes about 20
_FILL_LINE = 15
_LOSING_CARDS = bits.mask_of([13, 33])
_ENDLESS_TURN = (
    "a turn need never end: card 15 is drawn again after every pizza, and these pizzas cannot fill a box; "
    "add a monkey card that is not kept, or more pizzas"
)


def _missing_toppings(options: Options) -> list[int]:
    shown = {topping for pizza in bits.members(options.pizzas) for topping in TOPPINGS[pizza]}
    return [topping for topping in bits.members(ALL) if topping not in shown]


def _has_endless_turn(options: Options) -> bool:
    """Whether card 15 is alone in the deck once the keep cards are held, and no number of pizzas wins."""
    if options.variant == SECRET_RACE or options.monkeys & ~KEEP_CARDS != bits.bit(_FILL_LINE):
        return False
    return bool(_missing_toppings(options)) and not any(map(is_heart, bits.members(options.pizzas)))


def _obstacle(options: Options) -> str:
    """Says why a box is hard to fill, or returns an empty text."""
    if options.variant == SECRET_RACE:
        return ""
    if missing := _missing_toppings(options):
        return f"no pizza in play shows {listing(missing, 'or')}"
    losing = bits.members(options.monkeys & _LOSING_CARDS)
    if losing and 4 * len(losing) >= bits.size(options.monkeys & ~KEEP_CARDS):
        return f"slices are lost to monkey card {listing(losing, 'or')} again and again"
    return ""


def options_to_end(state: BellowsState, given: Collection[str]) -> dict[str, Any]:
    if _has_endless_turn(state.options):
        raise InputError(_ENDLESS_TURN, "options.monkey_cards")
    return {"max_turns": MAX_TURNS} if _obstacle(state.options) else {}


def warnings(state: BellowsState) -> list[str]:
    if _has_endless_turn(state.options):
        return [f"{_ENDLESS_TURN}."]
    if not (obstacle := _obstacle(state.options)):
        return []
    return [
        f"{obstacle}, so a box is hard to fill, or cannot be filled. "
        f"After {plural(state.options.max_turns, 'turn')} (max_turns), the most slices win."
    ]
