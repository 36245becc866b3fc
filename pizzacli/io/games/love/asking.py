"""A table of Pizza Love, as flags or questions."""

import re
from dataclasses import replace

from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import PIZZAS
from pizzacli.io.schema import asking, fields
from pizzacli.io.schema.asking import Scope, TableField


def _storage(text: str, table: LoveState) -> list[list[int | str]]:
    return [asking.cards(stack, table) for stack in re.split("[/|]", text)]


def _pile(text: str, table: LoveState) -> int:
    return fields.read_whole(text, 1, PIZZAS) - 1


FIELDS = (
    replace(asking.HAND, question="Which cards do you hold, after drawing?", example="1,2,2,4,7"),
    TableField(
        "pizza", "pizza", Scope.EACH, "Which toppings does {whose} top pizza show?", "3,6", asking.pizza, is_needed=True
    ),
    TableField(
        "exchange-pizza",
        "exchange_pizza",
        Scope.TABLE,
        "Which is the exchange pizza?",
        "1,9",
        asking.pizza,
        is_needed=True,
    ),
    TableField(
        "storage",
        "storage",
        Scope.EACH,
        "What is in {whose} slots? List each from bottom to top, with / between them.",
        "5/3,8/1",
        _storage,
        assumed="a storage that was not given is empty",
    ),
    TableField(
        "left",
        "pile",
        Scope.ALL,
        "How many pizzas has each left, you first?",
        "4,3",
        _pile,
        assumed="all have 8 pizzas left",
    ),
    TableField(
        "swapped",
        "swapped",
        Scope.TABLE,
        "You have swapped in this turn.",
        "",
        lambda text, table: True,
        matters=asking.never,
    ),
    asking.RIVALS,
    asking.DRAW_PILE,
    asking.USED,
)
