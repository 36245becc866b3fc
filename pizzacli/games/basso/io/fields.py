"""The flags and questions with which a user describes a table of Pizza Basso."""

from dataclasses import replace

from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io import fields
from pizzacli.io.schema import table_fields


def _infer_draw_pile(data: table_fields.Data, table: BassoState) -> str:
    passed_without_drawing = data.get("passes") and not table.options.turn_when_all_pass
    if "draw_pile" in data or not (passed_without_drawing or data.get("stalls")):
        return ""
    data["draw_pile"] = 0
    return "the draw pile is empty, as there were passes without a draw"


def _infer_passes(data: table_fields.Data, table: BassoState) -> str:
    return fields.infer_passes(data, table) if table.options.turn_when_all_pass else ""


FIELDS = (
    table_fields.HAND,
    fields.PIZZA,
    replace(table_fields.RIVALS, matters=table_fields.always, assumed="the others hold 7 cards"),
    replace(table_fields.SCORES, matters=lambda data, table, seat: table.options.target > 0),
    replace(fields.ROUNDS_WON, applies=lambda table: table.options.rounds_to_win > 0),
    fields.HISTORY,
    fields.USED,
    fields.USED_PIZZAS,
    table_fields.PIZZAS_OUT,
    replace(table_fields.DRAW_PILE, infer=_infer_draw_pile),
    table_fields.NOT_IN_PILE,
    table_fields.PIZZA_PILE,
    table_fields.STARTER,
    replace(
        fields.PASSES,
        question="How many players have just passed in a row? By the usual rules, count only those who could not draw.",
        infer=_infer_passes,
    ),
    table_fields.extra(
        "stalls", "How many pizzas in a row has everyone passed, with nothing to draw?", "2", table_fields.count
    ),
    table_fields.extra(
        "turns",
        "How many turns has this round had?",
        "40",
        table_fields.count,
        applies=lambda table: table.options.max_turns > 0,
    ),
)
