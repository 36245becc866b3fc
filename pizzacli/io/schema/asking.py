"""A game's table without JSON. Each `io/games/GAME/asking.py` lists its `FIELDS`, for flags and questions alike.

Whoever asks is seat 1, and is to move.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pizzacli import limits, registry
from pizzacli.io.schema import fields, toppings
from pizzacli.io.text.safe import fold

Data = dict[str, Any]


class Scope(Enum):
    TABLE = "one key of the position"
    OWN = "one key of seat 1"
    EACH = "a key of each seat, with the flag repeated"
    ALL = "a key of each seat, in one list"
    RIVALS = "a key of each other seat, in one list"


@dataclass(frozen=True)
class TableField:
    flag: str
    key: str
    scope: Scope
    question: str  # "{whose}" stands for "your" or a name
    example: str  # empty for a flag that takes no value
    read: Callable[[str, Any], Any]  # the text and a new table of this game, to the key's value
    is_needed: bool = False
    assumed: str = ""  # what is taken for granted without it
    matters: Callable[[Data, Any], bool] = lambda data, table: True  # enough to ask, given the keys so far
    applies: Callable[[Any], bool] = lambda table: True  # under these options
    seats: Callable[[str], int] = lambda text: 0  # how many seats the text implies at least


def fields_of(game: str) -> Sequence[TableField]:
    found: Sequence[TableField] = registry.module(f"io.games.{game}.asking").FIELDS
    return found


def never(data: Data, table: Any) -> bool:
    return False


def items(text: str) -> list[str]:
    """Of a list with commas or spaces. A dash or "none" is an empty one."""
    return [] if fold(text) in ("-", "none", "empty") else toppings.split(text)


def count(text: str, table: Any) -> int:
    return fields.read_whole(text, 0, limits.POINTS)


def cards(text: str, table: Any) -> list[int | str]:
    return [toppings.write_card(toppings.read_drawn(card)) for card in items(text)]


def pizza(text: str, table: Any) -> list[int]:
    return toppings.write_pizza(toppings.read_pizza(text))


def pizzas(text: str, table: Any) -> list[list[int]]:
    """`8,1+6` or `8 1+6`."""
    tight = re.sub(r"\s*\+\s*", "+", text.strip())
    return [
        pizza(part, table) for part in re.split("[,;]" if re.search("[,;]", tight) else r"\s+", tight) if items(part)
    ]


HAND = TableField("hand", "hand", Scope.OWN, "Which cards do you hold?", "1,4,4,6,x", cards, is_needed=True)
USED = TableField("used", "used", Scope.TABLE, "Which cards have been used?", "1,2,7", cards, matters=never)
DRAW_PILE = TableField(
    "draw-pile", "draw_pile", Scope.TABLE, "How many cards are in the draw pile?", "20", count, matters=never
)
RIVALS = TableField(
    "rivals", "hand", Scope.RIVALS, "How many cards do the others hold, in turn after you?", "4", count, matters=never
)
SCORES = TableField(
    "scores", "score", Scope.ALL, "What are the scores, yours first?", "40,85", count, assumed="all scores are 0"
)
