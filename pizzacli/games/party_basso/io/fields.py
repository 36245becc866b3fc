"""The flags and questions that Pizza Party and Pizza Basso share, with which a user describes a table.

An `infer` function fills in a key that the user left out, and returns what it assumed, or "".

The history gives the used cards and pizzas, the passes where they matter, and Party's unmade pizzas.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from pizzacli.arithmetic import cardset, parser
from pizzacli.core.pizzas import SIZE, VALUE, pizza_name
from pizzacli.core.toppings import DECK
from pizzacli.errors import InputError, quote
from pizzacli.games.party_basso.io.notation import PASS_WORDS
from pizzacli.games.party_basso.rules.state import PartyBassoState
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField
from pizzacli.io.schema.toppings import read_drawn, read_pizza, write_card, write_pizza
from pizzacli.io.text.safe import fold


def _read_history(text: str, table: PartyBassoState) -> list[str]:
    """Reads moves separated by semicolons or commas. A calculation must make the pizza that was turned before it."""
    entries: list[str] = []
    pizza = None
    parts = text.split(";" if ";" in text else ",") if table_fields.items(text) else []
    for entry in filter(None, map(fold, parts)):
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
                written = parser.parse(calculation)
                if pizza is not None and (fault := parser.fault(written, table.recipe, VALUE[pizza], SIZE[pizza])):
                    raise InputError(fault)
                entries.append(f"make {calculation}")
                pizza = None
        except InputError as error:
            raise InputError(f'{quote(entry)}: {error.message}; write it like "{HISTORY.example}"') from None
    return entries


@dataclass
class HistorySummary:
    """What the moves in the key `history` reveal about the table."""

    cards: list[int | str] = field(default_factory=list)  # The cards that made pizzas.
    gone: list[list[int]] = field(default_factory=list)  # The pizzas turned, up to the last one made.
    unmade: list[list[int]] = field(default_factory=list)  # The pizzas turned since, except the face-up one.
    passes: int = 0  # The passes in a row at the end.


def summarize_history(data: Data) -> HistorySummary:
    summary = HistorySummary()
    for entry in data.get("history", []):
        verb, _, rest = entry.partition(" ")
        summary.passes = summary.passes + 1 if verb == "pass" else 0
        if verb == "turn":
            summary.unmade.append(write_pizza(read_pizza(rest)))
        elif verb == "make":
            summary.cards += map(write_card, parser.cards_of(parser.parse(rest)))
            summary.gone, summary.unmade = summary.gone + summary.unmade, []
    summary.unmade = [pizza for pizza in summary.unmade if pizza != data.get("pizza")]
    return summary


def infer_passes(data: Data, table: PartyBassoState) -> str:
    if "passes" not in data and (passes := summarize_history(data).passes):
        data["passes"] = passes
    return ""


def _infer_used(data: Data, table: PartyBassoState) -> str:
    """Takes the history's cards as the used ones, unless there are so many that some must have been reshuffled."""
    cards = summarize_history(data).cards
    seen = Counter([*cards, *data["players"][0].get("hand", []), *data.get("not_in_pile", [])])
    if "used" in data or not cards or seen - Counter(map(write_card, cardset.unpack(DECK))):
        return ""
    data["used"] = cards
    return "only the cards in the latest moves have been used"


def _infer_used_pizzas(data: Data, table: PartyBassoState) -> str:
    elsewhere = [data.get("pizza"), *data.get("under", []), *data.get("pizzas_out", [])]
    gone = summarize_history(data).gone
    if "used_pizzas" in data or not gone or any(pizza in elsewhere or gone.count(pizza) > 1 for pizza in gone):
        return ""
    data["used_pizzas"] = gone
    return "only the pizzas in the latest moves have been made"


PIZZA = TableField(
    "pizza", "pizza", Scope.TABLE, "Which toppings does the pizza show?", "2,5", table_fields.pizza, is_needed=True
)
ROUNDS_WON = TableField(
    "rounds-won",
    "rounds_won",
    Scope.ALL,
    "How many rounds has each player won? Start with yourself.",
    "2,1",
    table_fields.count,
    assumed="nobody has won a round",
)
HISTORY = table_fields.extra(
    "history", "What were the latest moves, up to now?", "turn 2+3; pass; make 4+1; turn 7; pass", _read_history
)
PASSES = table_fields.extra("passes", "How many players have just passed in a row?", "1", table_fields.count)
USED = replace(table_fields.USED, infer=_infer_used)
USED_PIZZAS = replace(table_fields.USED_PIZZAS, infer=_infer_used_pizzas)
