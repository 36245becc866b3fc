"""The fields that the tables of Pizza Party and Pizza Basso share."""

from pizzacli.io.schema import asking
from pizzacli.io.schema.asking import Scope, TableField

PIZZA = TableField(
    "pizza", "pizza", Scope.TABLE, "Which toppings does the pizza show?", "2,5", asking.pizza, is_needed=True
)
ROUNDS_WON = TableField(
    "rounds-won",
    "rounds_won",
    Scope.ALL,
    "How many rounds has each won, you first?",
    "2,1",
    asking.count,
    assumed="nobody has won a round",
)
PIZZA_PILE = TableField(
    "pizza-pile",
    "pizza_pile",
    Scope.TABLE,
    "How many pizzas are in the pile?",
    "12",
    asking.count,
    matters=asking.never,
)
