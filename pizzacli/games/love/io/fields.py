"""The flags and questions with which a user describes a table of Pizza Love."""

import re
from dataclasses import replace

from pizzacli.core.pizzas import PIZZAS
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.schema import fields, table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField, extra, switch


def _storage(text: str, table: LoveState) -> list[list[int | str]]:
    return [table_fields.cards(stack, table) for stack in re.split("[/|]", text)]


def _top_pizza(text: str, table: LoveState) -> list[int] | None:
    """Reads a seat's pizza. An empty text means none, as between making a heart pizza and giving the next away."""
    return table_fields.pizza(text, table) if table_fields.items(text) else None


def _pile(text: str, table: LoveState) -> int:
    return fields.read_whole(text, 1, PIZZAS) - 1


def _infer_step(data: Data, table: LoveState) -> str:
    """Sets the step if the other answers imply it. Returns what was assumed, if the user should be told."""
    own = data["players"][0]
    has_no_pizza = "pizza" in own and own["pizza"] is None
    if has_no_pizza:
        del own["pizza"]
        if "pile" in own:
            own["pile"] += 1  # All the pizzas that are left lie face down.
    if "step" in data or not (has_no_pizza or data.get("to_place")):
        return ""
    data["step"] = "gift" if has_no_pizza else "place"
    return "you have made a heart pizza, and give the next one away" if has_no_pizza else ""


def _infer_partner(data: Data, table: LoveState) -> str:
    """Fills in the other seat of an exchange between two players. Returns what was assumed, if anything."""
    key = "partner" if data.get("partner_gets") else "turn"
    if not data.get("to_place") or key in data or table.players > 2:
        return ""
    data[key] = 2
    return "the exchange was made in the other player's turn" if key == "turn" else ""


def _infer_exchanges(data: Data, table: LoveState) -> str:
    if "exchanges" in data or not data.get("to_place"):
        return ""
    data["exchanges"] = 1
    return "this is the turn's first exchange"


FIELDS = (
    replace(table_fields.HAND, question="Which cards do you hold, after drawing?", example="1,2,2,4,7"),
    TableField(
        "pizza", "pizza", Scope.EACH, "Which toppings does {whose} top pizza show?", "3,6", _top_pizza, is_needed=True
    ),
    TableField(
        "exchange-pizza",
        "exchange_pizza",
        Scope.TABLE,
        "Which is the exchange pizza?",
        "1,9",
        table_fields.pizza,
        is_needed=True,
    ),
    TableField(
        "storage",
        "storage",
        Scope.EACH,
        "What is in {whose} slots? Put / between slots, and list each slot's cards from bottom to top.",
        "5/3,8/1",
        _storage,
        assumed="slots that were not given are empty",
    ),
    TableField(
        "left",
        "pile",
        Scope.ALL,
        "How many pizzas does each player have left? Start with yours.",
        "4,3",
        _pile,
        assumed="everyone has as many pizzas as were dealt",
    ),
    switch("swapped", "Have you swapped with the exchange pizza in this turn?"),
    extra(
        "exchanges", "How many exchanges have been made in this turn?", "2", table_fields.count, infer=_infer_exchanges
    ),
    table_fields.RIVALS,
    table_fields.USED,
    table_fields.USED_PIZZAS,
    table_fields.DRAW_PILE,
    table_fields.NOT_IN_PILE,
    extra("to_place", "Which cards from an exchange have you still to place?", "3,4", table_fields.cards),
    extra("partner_gets", "Which cards will the other side of that exchange place after you?", "7", table_fields.cards),
    table_fields.seat_field("partner", "Who will place those cards?", infer=_infer_partner),
    table_fields.TURN,
    extra(
        "step",
        "What comes next: act (any move), place (cards from an exchange) or gift (after a heart pizza)?",
        "gift",
        table_fields.word,
        infer=_infer_step,
    ),
    switch("made", "Has a pizza been made in this turn?"),
    extra(
        "idle", "How many turns in a row have passed without a pizza made or a card stored?", "1", table_fields.count
    ),
)
