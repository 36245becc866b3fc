"""A table of Pizza Basso, as flags or questions."""

from dataclasses import replace

from pizzacli.games.basso.state import BassoState
from pizzacli.io.games.party_basso import asking as shared
from pizzacli.io.schema import asking


def _infer_draw_pile(data: asking.Data, table: BassoState) -> str:
    passed_without_drawing = data.get("passes") and not table.options.turn_when_all_pass
    if "draw_pile" in data or not (passed_without_drawing or data.get("stalls")):
        return ""
    data["draw_pile"] = 0
    return "the draw pile is empty, as there were passes without a draw"


def _infer_passes(data: asking.Data, table: BassoState) -> str:
    return shared.infer_passes(data, table) if table.options.turn_when_all_pass else ""


FIELDS = (
    asking.HAND,
    shared.PIZZA,
    replace(asking.RIVALS, matters=asking.always, assumed="the others hold 7 cards"),
    replace(asking.SCORES, matters=lambda data, table, seat: table.options.target > 0),
    replace(shared.ROUNDS_WON, applies=lambda table: table.options.rounds_to_win > 0),
    shared.HISTORY,
    shared.USED,
    shared.USED_PIZZAS,
    asking.PIZZAS_OUT,
    replace(asking.DRAW_PILE, infer=_infer_draw_pile),
    asking.NOT_IN_PILE,
    asking.PIZZA_PILE,
    asking.STARTER,
    replace(
        shared.PASSES,
        question="How many have just passed in a row? Without turn_when_all_pass, count only those who could not draw.",
        infer=_infer_passes,
    ),
    asking.extra("stalls", "How many pizzas in a row has everyone passed, with nothing to draw?", "2", asking.count),
    asking.extra(
        "turns",
        "How many turns has this round had?",
        "40",
        asking.count,
        applies=lambda table: table.options.max_turns > 0,
    ),
)
