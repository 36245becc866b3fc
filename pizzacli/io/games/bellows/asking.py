"""A table of the board game, as flags or questions."""

from dataclasses import replace

from pizzacli.games.bellows.codes import HUNGRY
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import HIGHEST_DIE
from pizzacli.io.schema import asking, fields, toppings
from pizzacli.io.schema.asking import Scope, TableField


def _values(text: str, table: BellowsState) -> list[int]:
    return [toppings.read_topping(value) for value in asking.items(text)]


def _monkey_cards(text: str, table: BellowsState) -> list[int]:
    return [asking.count(card, table) for card in asking.items(text)]


def _is_hungry(table: BellowsState) -> bool:
    return table.options.variant == HUNGRY


_BOX = TableField(
    "box",
    "box",
    Scope.EACH,
    "Which slices are in {whose} box?",
    "1,2",
    _values,
    assumed="a box that was not given is empty",
)
FIELDS = (
    TableField(
        "pizzas",
        "pizzas",
        Scope.TABLE,
        "Which four pizzas lie face up?",
        "8,1+6,3+4,2+7",
        asking.pizzas,
        is_needed=True,
    ),
    TableField(
        "line", "line", Scope.TABLE, "Which towers are on the line?", "2,5", _values, assumed="the line is empty"
    ),
    TableField(
        "die",
        "die",
        Scope.TABLE,
        "What does the die show, if you have rolled?",
        "4",
        lambda text, table: fields.read_whole(text, 0, HIGHEST_DIE),
    ),
    replace(_BOX, applies=lambda table: not _is_hungry(table)),
    replace(_BOX, scope=Scope.TABLE, question="Which slices are in the box?", applies=_is_hungry),
    TableField(
        "secret",
        "secret",
        Scope.OWN,
        "Which are your hidden pizzas?",
        "1+2,9",
        asking.pizzas,
        is_needed=True,
        applies=lambda table: table.options.secrets > 0,
    ),
    TableField(
        "kept",
        "kept",
        Scope.EACH,
        "Which monkey cards lie in front of {whose} seat?",
        "3,27",
        _monkey_cards,
        applies=lambda table: table.options.monkey_cards,
    ),
    TableField(
        "step",
        "step",
        Scope.TABLE,
        "Where does the turn stand, if not at the roll?",
        "make",
        lambda text, table: text,
        matters=asking.never,
    ),
    TableField(
        "monkey",
        "monkey",
        Scope.TABLE,
        "Which monkey card have you just drawn?",
        "12",
        asking.count,
        matters=asking.never,
    ),
)
