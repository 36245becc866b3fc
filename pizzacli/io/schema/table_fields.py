"""A game's table without JSON. Each `io/games/GAME/asking.py` lists its `FIELDS`, for flags and questions alike.

Whoever asks is seat 1, and is to move.
"""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pizzacli import limits, registry
from pizzacli.core.state import MAX_PLAYERS
from pizzacli.io.schema import fields, toppings
from pizzacli.io.text.safe import fold

Data = dict[str, Any]
Reader = Callable[[str, Any], Any]  # from a text and a new table of this game to a key's value


class Scope(Enum):
    TABLE = "one key of the position"
    OWN = "one key of seat 1"
    EACH = "a key of each seat, with the flag repeated"
    ALL = "a key of each seat, in one list"
    RIVALS = "a key of each other seat, in one list"


def always(data: Data, table: Any, seat: int) -> bool:
    return True


def never(data: Data, table: Any, seat: int) -> bool:
    return False


@dataclass(frozen=True)
class TableField:
    flag: str
    key: str
    scope: Scope
    question: str  # "{whose}" stands for "your" or "Bo's", and "{who}" for "you" or "Bo"
    example: str  # empty for a flag that takes no value
    read: Reader
    is_needed: bool = False
    assumed: str = ""  # what is taken for granted while no value is given or inferred
    matters: Callable[[Data, Any, int], bool] = always  # enough to ask unbidden about this seat, given the keys so far
    applies: Callable[[Any], bool] = lambda table: True  # under these options
    seats: Callable[[str], int] = lambda text: 0  # how many seats the text implies at least
    # Fills in what was left unsaid so that it fits the rest, and says what it chose. It runs in the fields' order.
    infer: Callable[[Data, Any], str] = lambda data, table: ""
    names_seat: bool = False  # whether the value is a seat's number, which changes if the asker sits elsewhere


@functools.cache
def fields_of(game: str) -> Sequence[TableField]:
    return registry.spec(game).fields()


def extra(key: str, question: str, example: str, read: Reader, **more: Any) -> TableField:
    """A key of the table that the usual questions pass over. Its flag is named after it."""
    return TableField(key.replace("_", "-"), key, Scope.TABLE, question, example, read, **{"matters": never, **more})


def switch(key: str, question: str, **more: Any) -> TableField:
    return extra(key, question, "", lambda text, table: fields.read_truth(text), **more)


def seat_field(key: str, question: str, **more: Any) -> TableField:
    def read(text: str, table: Any) -> int:
        return 1 if fold(text) in ("me", "i", "you") else fields.read_whole(text, 1, table.players)

    def seats(text: str) -> int:
        return min(fields.as_whole(text) or 0, MAX_PLAYERS)

    return extra(key, f"{question} Count yourself as seat 1.", "2", read, names_seat=True, seats=seats, **more)


def items(text: str) -> list[str]:
    """Of a list with commas or spaces. A dash or "none" is an empty one."""
    return [] if fold(text) in ("-", "none", "empty") else toppings.split(text)


def word(text: str, table: Any) -> str:
    return fold(text)


def count(text: str, table: Any) -> int:
    return fields.read_whole(text, 0, limits.POINTS)


def cards(text: str, table: Any) -> list[int | str]:
    return [toppings.write_card(toppings.read_drawn(card)) for card in items(text)]


def pizza(text: str, table: Any) -> list[int]:
    return toppings.write_pizza(toppings.read_pizza(text))


def _pizza_texts(text: str) -> list[str]:
    """`8,1+6` or `8 1+6`."""
    tight = re.sub(r"\s*\+\s*", "+", text.strip())
    return [part for part in re.split("[,;]" if re.search("[,;]", tight) else r"\s+", tight) if items(part)]


def pizzas(text: str, table: Any) -> list[list[int]]:
    return [pizza(part, table) for part in _pizza_texts(text)]


def hidden_pizzas(text: str, table: Any) -> list[list[int] | str]:
    return [fields.UNKNOWN if fields.is_unknown(part) else pizza(part, table) for part in _pizza_texts(text)]


HAND = TableField("hand", "hand", Scope.OWN, "Which cards do you hold?", "1,4,4,6,x", cards, is_needed=True)
RIVALS = TableField(
    "rivals", "hand", Scope.RIVALS, "How many cards do the others hold, in turn after you?", "4", count, matters=never
)
SCORES = TableField(
    "scores", "score", Scope.ALL, "What are the scores, yours first?", "40,85", count, assumed="all scores are 0"
)
STARTER = seat_field("starter", "Which seat started the round?")
TURN = seat_field("turn", "Whose turn is it, if not yours?")
USED = extra("used", "Which cards have gone?", "1,2,7", cards)
DRAW_PILE = extra("draw_pile", "How many cards are in the draw pile?", "20", count)
NOT_IN_PILE = extra("not_in_pile", "After a reshuffle, which unseen cards cannot be in the draw pile?", "9,10", cards)
USED_PIZZAS = extra("used_pizzas", "Which pizzas have gone?", "1+3,9", pizzas)
PIZZA_PILE = extra("pizza_pile", "How many pizzas are in the pile?", "12", count)
PIZZAS_OUT = extra("pizzas_out", "Which pizzas are out of play for good?", "1+3,9", pizzas)
