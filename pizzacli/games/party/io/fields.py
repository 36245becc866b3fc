"""The flags and questions with which a user describes a table of Pizza Party.

Each `_infer` function estimates a key that the user left out, and returns what it assumed, or "".

The points give the number of pizzas made, and so the size of both piles, at 2.4 cards a pizza. That rate is an average
from games between `level2` bots, whose sums are short. `tests/app/table/test_table_completion.py` measures it. A hand
of fewer than five cards means that the draw pile is empty.
"""

from dataclasses import replace
from statistics import fmean

from pizzacli.core import bits
from pizzacli.core.pizzas import TOPPINGS, pizza_points
from pizzacli.core.toppings import DECK_SIZE
from pizzacli.errors import plural
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.io import fields
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField

CARDS_PER_PIZZA = 2.4  # The mean in the bots' games. A test measures it again.


def _infer_under(data: Data, table: PartyState) -> str:
    unmade = fields.summarize_history(data).unmade
    if "under" in data or not unmade:
        return ""
    data["under"] = unmade
    return f"the latest moves left {plural(len(unmade), 'unmade pizza')} under the top one"


def _hand_sizes(data: Data) -> list[int]:
    hands = [seat.get("hand", HAND_SIZE) for seat in data["players"]]
    return [hand if isinstance(hand, int) else len(hand) for hand in hands]


def _unnamed_pizzas(data: Data, table: PartyState) -> list[int]:
    """Returns the pizzas that the user has not named. Each is either in the pile or has been made."""
    named = [
        data.get("pizza"),
        *(pizza for key in ("under", "used_pizzas", "pizzas_out") for pizza in data.get(key, [])),
    ]
    return [pizza for pizza in bits.members(table.options.pizzas) if TOPPINGS[pizza] not in named]


def _unnamed_pizzas_made(data: Data, table: PartyState) -> int:
    """Estimates how many unnamed pizzas have been made, from the pizza pile, the points, or else the cards gone."""
    left, named = _unnamed_pizzas(data, table), data.get("used_pizzas", [])
    if "pizza_pile" in data or not left:
        return max(0, len(left) - int(data.get("pizza_pile", 0)))
    if "points" in data["players"][0]:
        points = sum(seat["points"] for seat in data["players"])
        points -= sum(pizza_points(TOPPINGS.index(pizza), table.options.scoring) for pizza in named)
        made = points / fmean(int(pizza_points(pizza, table.options.scoring)) for pizza in left)
        made = max(made, 1) if points > 0 else 0
    else:
        gone = DECK_SIZE - sum(_hand_sizes(data)) - data["draw_pile"] if "draw_pile" in data else 0
        made = max(gone, len(data.get("used", []))) / CARDS_PER_PIZZA - len(named)
    return int(min(len(left), max(0, round(made))))


def _infer_draw_pile(data: Data, table: PartyState) -> str:
    if "draw_pile" in data:
        return ""
    if min(_hand_sizes(data)) < HAND_SIZE:
        data["draw_pile"] = 0
        return f"the draw pile is empty, as a hand has fewer than {HAND_SIZE} cards"
    made = _unnamed_pizzas_made(data, table) + len(data.get("used_pizzas", []))
    if round(made * CARDS_PER_PIZZA) <= len(data.get("used", [])) or (data.get("used") and "history" not in data):
        return ""
    data["draw_pile"] = max(0, DECK_SIZE - HAND_SIZE * table.players - round(made * CARDS_PER_PIZZA))
    return f"after about {plural(made, 'pizza')}, the draw pile has {plural(data['draw_pile'], 'card')}"


def _infer_pizza_pile(data: Data, table: PartyState) -> str:
    if "pizza_pile" in data or not (made := _unnamed_pizzas_made(data, table)):
        return ""
    data["pizza_pile"] = len(_unnamed_pizzas(data, table)) - made
    return f"the pizza pile has {plural(data['pizza_pile'], 'pizza')}"


FIELDS = (
    replace(table_fields.HAND, example="2,3,5,8,9"),
    fields.PIZZA,
    TableField(
        "under",
        "under",
        Scope.TABLE,
        "Which unmade pizzas lie under it?",
        "1+3,9",
        table_fields.pizzas,
        infer=_infer_under,
    ),
    replace(
        table_fields.SCORES,
        key="points",
        question="How many points does each player have in this round? Start with yours.",
        example="7,9",
    ),
    fields.ROUNDS_WON,
    fields.HISTORY,
    replace(fields.PASSES, infer=fields.infer_passes),
    fields.USED,
    fields.USED_PIZZAS,
    table_fields.PIZZAS_OUT,
    replace(table_fields.DRAW_PILE, matters=table_fields.always, infer=_infer_draw_pile),
    replace(table_fields.PIZZA_PILE, infer=_infer_pizza_pile),
    replace(
        table_fields.RIVALS,
        matters=lambda data, table, seat: data.get("draw_pile") == 0 or _hand_sizes(data)[0] < HAND_SIZE,
        example="5",
        assumed="the others hold 5 cards",
    ),
    table_fields.STARTER,
)
