"""A table of Pizza Basso, as flags or questions."""

from dataclasses import replace

from pizzacli.games.basso.state import BassoState
from pizzacli.io.games.party_basso import asking as shared
from pizzacli.io.schema import asking


def _infer_draw_pile(data: asking.Data, table: BassoState) -> str:
    if "draw_pile" in data or not (data.get("passes") or data.get("stalls")):
        return ""
    data["draw_pile"] = 0
    return "the draw pile is empty, as there were passes without a draw"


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
    replace(shared.PASSES, question="How many have just passed in a row, with nothing to draw?"),
    asking.extra("stalls", "How many pizzas in a row has everyone passed, with nothing to draw?", "2", asking.count),
)
