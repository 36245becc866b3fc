"""The fields with which a user describes a table without JSON, by flags or by answering questions.

A game lists its fields in `GameResult.table_fields`. The user is seat 1, and is to move unless they say otherwise.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pizzacli import limits
from pizzacli.core.state import MAX_PLAYERS
from pizzacli.io.schema import fields, toppings
from pizzacli.io.text.safe import fold

Data = dict[str, Any]
Reader = Callable[[str, Any], Any]  # Given the typed text and an undealt state of the game, returns the JSON value.


class Scope(Enum):
    """Where in a position a field's value goes."""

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
    """One flag and its question, with the key of the position that it sets."""

    flag: str
    key: str
    scope: Scope
    question: str  # "{whose}" stands for "your" or "Bo's", and "{who}" for "you" or "Bo".
    example: str  # It is empty for a flag that takes no value.
    read: Reader
    is_needed: bool = False
    assumed: str = ""  # It says what is assumed if no value is given or inferred.
    # Given the keys so far, the undealt state and a seat, returns whether to ask without being told to ask for more.
    matters: Callable[[Data, Any, int], bool] = always
    applies: Callable[[Any], bool] = lambda table: True  # Whether the field exists under the table's options.
    seats: Callable[[str], int] = lambda text: 0  # The least number of seats that a typed text implies.
    # Fills in a missing value so that it fits the rest, and says what it chose. It runs in the fields' order.
    infer: Callable[[Data, Any], str] = lambda data, table: ""
    names_seat: bool = False  # Whether the value is a seat's number, which changes if the user sits elsewhere.


def extra(key: str, question: str, example: str, read: Reader, **more: Any) -> TableField:
    """Makes a field for a key of the table. Its flag is named after the key, and by default it is not asked for."""
    return TableField(key.replace("_", "-"), key, Scope.TABLE, question, example, read, **{"matters": never, **more})


def switch(key: str, question: str, **more: Any) -> TableField:
    """Makes an `extra` field that is true or false."""
    return extra(key, question, "", lambda text, table: fields.read_bool(text), **more)


def seat_field(key: str, question: str, **more: Any) -> TableField:
    """Makes an `extra` field whose value is a seat's number."""

    def read(text: str, table: Any) -> int:
        return 1 if fold(text) in ("me", "i", "you") else fields.read_whole(text, 1, table.players)

    def seats(text: str) -> int:
        return min(fields.as_whole(text) or 0, MAX_PLAYERS)

    return extra(key, f"{question} Count yourself as seat 1.", "2", read, names_seat=True, seats=seats, **more)


def items(text: str) -> list[str]:
    """Splits a list at its commas or spaces. A dash, "none" or "empty" is the empty list."""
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
    """Splits a list of pizzas such as `8,1+6` or `8 1+6`."""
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
