"""A table of Pizza Basso, as flags or questions."""

from dataclasses import replace

from pizzacli.io.games.party_basso.asking import PIZZA, PIZZA_PILE, ROUNDS_WON
from pizzacli.io.schema import asking

FIELDS = (
    asking.HAND,
    PIZZA,
    replace(asking.RIVALS, matters=lambda data, table: True, assumed="the others hold 7 cards"),
    replace(asking.SCORES, matters=lambda data, table: table.options.target > 0),
    replace(ROUNDS_WON, applies=lambda table: table.options.rounds_to_win > 0),
    asking.DRAW_PILE,
    PIZZA_PILE,
    asking.USED,
)
