"""The flags and questions with which a user describes a table of Master of Pizza."""

import re
from dataclasses import replace
from typing import Any

from pizzacli.errors import InputError, listing, quote
from pizzacli.games.master.io import completion, notation
from pizzacli.games.master.rules.cards import LARGE, SIZE_NAMES, SIZES, card_kind, card_value
from pizzacli.games.master.rules.state import MasterState
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.fields import UNKNOWN, as_whole, read_whole
from pizzacli.io.schema.table_fields import Data, Scope, TableField, extra
from pizzacli.io.text.safe import fold


def _listed(text: str) -> list[str]:
    """Splits a list of cards such as `o7,s3`, `o7 s3` or `olive 7 salami 3`."""
    if not table_fields.items(text):
        return []
    cards = re.split("[,;]", text) if re.search("[,;]", text) else re.findall(r"[^\d?]*[\d?]+|\D+$", text)
    return [card.strip() for card in cards if card.strip()]


def _cards(text: str, table: MasterState) -> list[str]:
    return [table.options.card_name(notation.read_card(card, table.options.kinds)) for card in _listed(text)]


def _history(text: str, table: MasterState) -> list[str]:
    """Reads the cards played. It skips verbs and scoring moves, so that a position file's history can be pasted."""
    cards = re.sub(r"\bplay |\bwait\b|\b(score|show) [^,;]*", "", fold(text))
    return [f"play {card}" for card in _cards(cards, table)]


def _stacks(text: str, table: MasterState) -> dict[str, list[int | str]]:
    """Reads a seat's stacks, each from bottom to top. `o?` stands for a covered olive of unknown value."""
    kinds = table.options.kinds
    stacks: dict[str, list[int | str]] = {}
    for name in _listed(text):
        is_covered = name.endswith(UNKNOWN)
        card = notation.read_card(name.removesuffix(UNKNOWN) + "0" if is_covered else name, kinds)
        stacks.setdefault(kinds[card_kind(card)], []).append(UNKNOWN if is_covered else card_value(card))
    return stacks


def _orders(text: str, table: MasterState) -> list[Any]:
    """Reads orders, each given by its kinds or only by its size. "large" becomes the list of all kinds."""
    kinds = table.options.kinds
    orders: list[Any] = []
    tight = re.sub(r" ?\+ ?", "+", fold(text))
    # Without commas, spaces separate orders if there are sizes or plus signs, and otherwise the kinds of one order.
    is_spaced = not re.search("[,;]", tight) and re.search(rf"[+?]|\b({'|'.join(SIZE_NAMES)})\b", tight)
    parts = re.split(" " if is_spaced else "[,;]", tight)
    for part in filter(None, map(fold, parts if table_fields.items(text) else [])):
        if part in SIZE_NAMES:
            orders.append(list(kinds) if part == SIZE_NAMES[LARGE] else part)
        elif part == UNKNOWN:
            orders.append(part)
        elif not re.search("[+ ]", part):
            raise InputError(
                f"{quote(part)} is not an order; name a size, {listing(SIZE_NAMES, 'or')}, or its kinds with + between"
            )
        else:
            orders.append(notation.order_names(notation.read_typed_order(part, kinds), kinds))
    return orders


def _known_orders(text: str, table: MasterState) -> list[Any]:
    orders = _orders(text, table)
    if UNKNOWN in orders:
        raise InputError("name each order by its kinds, or at least by its size")
    return orders


def _scored(text: str, table: MasterState) -> list[Any]:
    """Reads the orders that a seat has scored, or just their number. Large orders are returned as "large"."""
    if as_whole(text) is not None:
        return [UNKNOWN] * read_whole(text, 0, SIZES)
    return [SIZE_NAMES[LARGE] if order == list(table.options.kinds) else order for order in _orders(text, table)]


def _has_stacks(data: Data, table: MasterState, seat: int) -> bool:
    return completion.tricks_taken(data, table) > 0 and "history" not in data


def _has_points(data: Data, table: MasterState, seat: int) -> bool:
    return bool(data["players"][seat].get("score")) and "orders" not in data["players"][seat]


def _is_past_round_one(data: Data, table: MasterState, seat: int) -> bool:
    players = data["players"]
    return any(player.get("score") for player in players) or len(players[0].get("orders", SIZE_NAMES)) < SIZES


FIELDS = (
    replace(table_fields.HAND, example="o7,pep0,m6,s3", read=_cards),
    TableField(
        "trick",
        "trick",
        Scope.TABLE,
        "Which cards have been played to this trick?",
        "s5,s1",
        _cards,
        matters=lambda data, table, seat: bool(data["players"][0].get("hand")),
        assumed="no card lies in the trick",
        seats=lambda text: len(_listed(text)) + 1,
        infer=completion.infer_trick,
    ),
    TableField(
        "orders", "orders", Scope.OWN, "Which orders do you still hold?", "o+pep+pi,o+pep+m+s,large", _known_orders
    ),
    TableField(
        "stacks",
        "stacks",
        Scope.EACH,
        "Which cards are on top of {whose} stacks?",
        "o2,s6",
        _stacks,
        matters=_has_stacks,
        infer=completion.infer_stacks,
    ),
    replace(
        table_fields.USED,
        question="Which other cards have gone in this round?",
        example="m7,o5",
        read=_cards,
        matters=lambda data, table, seat: _has_stacks(data, table, seat) and bool(data["players"][0]["hand"]),
    ),
    replace(table_fields.SCORES, example="19,0,24"),
    replace(
        table_fields.STARTER,
        matters=lambda data, table, seat: not data["players"][0].get("hand"),
        infer=completion.infer_starter,
    ),
    TableField(
        "scored",
        "scored",
        Scope.EACH,
        "Which of {whose} orders are scored? Give their sizes, their kinds, or how many.",
        "small,large",
        _scored,
        matters=_has_points,
        infer=completion.infer_orders_and_scores,
    ),
    extra(
        "round", "Which round is it?", "3", table_fields.count, matters=_is_past_round_one, infer=completion.infer_round
    ),
    extra("used_orders", "Which kinds did the scored orders show?", "o+pep+pi,o+pep+m+s", _known_orders),
    extra("history", "Which cards have been played in this round, in order?", "o3,o5,m0,s5,s1", _history),
)
