"""The fields that the tables of Pizza Party and Pizza Basso share."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.parser import parse
from pizzacli.core.pizzas import SIZE, VALUE, pizza_name
from pizzacli.core.toppings import DECK
from pizzacli.errors import InputError, quote
from pizzacli.games.party_basso.io.notation import PASS_WORDS
from pizzacli.games.party_basso.rules.state import PartyBassoState
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField
from pizzacli.io.schema.toppings import read_drawn, read_pizza, write_card, write_pizza
from pizzacli.io.text.safe import fold


def _history(text: str, table: PartyBassoState) -> list[str]:
    """Moves with semicolons or commas between. A calculation has to make the pizza that was turned before it."""
    entries: list[str] = []
    pizza = None
    for entry in filter(
        None, map(fold, re.split(";" if ";" in text else ",", text) if table_fields.items(text) else [])
    ):
        verb, _, rest = entry.partition(" ")
        try:
            if verb == "turn":
                pizza = read_pizza(rest)
                entries.append(f"turn {pizza_name(pizza)}")
            elif verb == "draw":
                read_drawn(rest)
                entries.append(entry)
            elif entry in PASS_WORDS:
                entries.append("pass")
            else:
                calculation = entry.removeprefix("make").strip()
                written = parse(calculation)
                if pizza is not None and (fault := parser.fault(written, table.recipe, VALUE[pizza], SIZE[pizza])):
                    raise InputError(fault)
                entries.append(f"make {calculation}")
                pizza = None
        except InputError as error:
            raise InputError(f'{quote(entry)}: {error.message}; write it like "{HISTORY.example}"') from None
    return entries


@dataclass
class Told:
    """What a history shows of the table."""

    cards: list[int | str] = field(default_factory=list)  # that made pizzas
    gone: list[list[int]] = field(default_factory=list)  # the pizzas turned up to the last one made
    unmade: list[list[int]] = field(default_factory=list)  # those turned since, but for the face-up one
    passes: int = 0  # at its end


def told(data: Data) -> Told:
    found = Told()
    for entry in data.get("history", []):
        verb, _, rest = entry.partition(" ")
        found.passes = found.passes + 1 if verb == "pass" else 0
        if verb == "turn":
            found.unmade.append(write_pizza(read_pizza(rest)))
        elif verb == "make":
            found.cards += map(write_card, parser.cards_of(parse(rest)))
            found.gone, found.unmade = found.gone + found.unmade, []
    found.unmade = [pizza for pizza in found.unmade if pizza != data.get("pizza")]
    return found


def infer_passes(data: Data, table: PartyBassoState) -> str:
    if "passes" not in data and (passes := told(data).passes):
        data["passes"] = passes
    return ""


def _infer_used(data: Data, table: PartyBassoState) -> str:
    """Not if there are too many, which means that the used cards have been shuffled back since."""
    cards = told(data).cards
    seen = Counter([*cards, *data["players"][0].get("hand", []), *data.get("not_in_pile", [])])
    if "used" in data or not cards or seen - Counter(map(write_card, cardset.unpack(DECK))):
        return ""
    data["used"] = cards
    return "the cards in the history are the used ones"


def _infer_used_pizzas(data: Data, table: PartyBassoState) -> str:
    elsewhere = [data.get("pizza"), *data.get("under", []), *data.get("pizzas_out", [])]
    gone = told(data).gone
    if "used_pizzas" in data or not gone or any(pizza in elsewhere or gone.count(pizza) > 1 for pizza in gone):
        return ""
    data["used_pizzas"] = gone
    return "the pizzas made in the history are the ones that have gone"


PIZZA = TableField(
    "pizza", "pizza", Scope.TABLE, "Which toppings does the pizza show?", "2,5", table_fields.pizza, is_needed=True
)
ROUNDS_WON = TableField(
    "rounds-won",
    "rounds_won",
    Scope.ALL,
    "How many rounds has each won, you first?",
    "2,1",
    table_fields.count,
    assumed="nobody has won a round",
)
HISTORY = table_fields.extra(
    "history", "What were the latest moves, up to now?", "turn 2+3; pass; make 4+1; turn 7; pass", _history
)
PASSES = table_fields.extra("passes", "How many have just passed in a row?", "1", table_fields.count)
USED = replace(table_fields.USED, infer=_infer_used)
USED_PIZZAS = replace(table_fields.USED_PIZZAS, infer=_infer_used_pizzas)
