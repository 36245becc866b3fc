"""A table of Pizza Party, as flags or questions."""

from dataclasses import replace

from pizzacli.io.games.party_basso.asking import PIZZA, PIZZA_PILE, ROUNDS_WON
from pizzacli.io.schema import asking
from pizzacli.io.schema.asking import Scope, TableField

FIELDS = (
    replace(asking.HAND, example="2,3,5,8,9"),
    PIZZA,
    TableField("under", "under", Scope.TABLE, "Which unmade pizzas lie under it?", "1+3,9", asking.pizzas),
    replace(asking.SCORES, key="points", question="How many points has each in this round, you first?", example="7,9"),
    ROUNDS_WON,
    replace(asking.DRAW_PILE, matters=lambda data, table: True),
    replace(asking.RIVALS, matters=lambda data, table: data.get("draw_pile") == 0, assumed="the others hold 5 cards"),
    TableField("passes", "passes", Scope.TABLE, "How many have just passed?", "1", asking.count, matters=asking.never),
    PIZZA_PILE,
    asking.USED,
)
