"""A table of Master of Pizza, as flags or questions."""

import re
from dataclasses import replace
from typing import Any

from pizzacli.games.master.cards import LARGE, SIZE_NAMES, card_kind, card_value
from pizzacli.games.master.state import MasterState
from pizzacli.io.games.master import notation
from pizzacli.io.schema import asking
from pizzacli.io.schema.asking import Scope, TableField
from pizzacli.io.text.safe import fold


def _listed(text: str) -> list[str]:
    """`o7,s3`, `o7 s3` or `olive 7 salami 3`."""
    if not asking.items(text):
        return []
    return [
        card
        for card in (re.split("[,;]", text) if re.search("[,;]", text) else re.findall(r"\D*\d+|\D+$", text.strip()))
        if card.strip()
    ]


def _cards(text: str, table: MasterState) -> list[str]:
    return [
        table.options.card_name(notation.read_card(card, table.options.kinds, short=True)) for card in _listed(text)
    ]


def _stacks(text: str, table: MasterState) -> dict[str, list[int]]:
    stacks: dict[str, list[int]] = {}
    for card in (notation.read_card(card, table.options.kinds, short=True) for card in _listed(text)):
        stacks.setdefault(table.options.kinds[card_kind(card)], []).append(card_value(card))
    return stacks


def _orders(text: str, table: MasterState) -> list[Any]:
    """Each by its kinds, or by its size alone. A large one shows every kind."""
    kinds = table.options.kinds
    orders: list[Any] = []
    for part in filter(None, map(fold, re.split("[,;]", text))):
        if part in SIZE_NAMES:
            orders.append(list(kinds) if part == SIZE_NAMES[LARGE] else part)
        else:
            orders.append(notation.order_names(notation.read_typed_order(part, kinds), kinds))
    return orders


def _has_stacks(data: asking.Data, table: MasterState) -> bool:
    return len(data["players"][0]["hand"]) < table.options.hand_size


FIELDS = (
    replace(asking.HAND, example="o7,pep0,m6,s3", read=_cards),
    TableField(
        "trick",
        "trick",
        Scope.TABLE,
        "Which cards have been played to this trick?",
        "s5,s1",
        _cards,
        assumed="you lead",
        seats=lambda text: len(_listed(text)) + 1,
    ),
    TableField("orders", "orders", Scope.OWN, "Which orders do you still hold?", "o+pep+pi,o+pep+m+s,large", _orders),
    TableField(
        "stacks",
        "stacks",
        Scope.EACH,
        "Which cards are on top of {whose} stacks?",
        "o2,s6",
        _stacks,
        assumed="stacks that were not given count 0",
        matters=_has_stacks,
    ),
    replace(asking.SCORES, example="19,0,24"),
    TableField("round", "round", Scope.TABLE, "Which round is it?", "2", asking.count, matters=asking.never),
    TableField(
        "starter", "starter", Scope.TABLE, "Which seat started the round?", "3", asking.count, matters=asking.never
    ),
)
