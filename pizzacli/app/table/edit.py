"""Edits one field of a position from text that uses its flag's name: `hand 1,4,x`, `Bo score 12` or `hand 7 to 9`."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from pizzacli.app.loading import read_position
from pizzacli.core.state import State
from pizzacli.errors import InputError, listing, plural, quote
from pizzacli.framework.position import Position
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField
from pizzacli.io.text.safe import fold

TURN = "turn"
_DERIVED_KEYS = ("history", "draw_pile", "pizza_pile", "not_in_pile", "under_deck")
_USED_KEYS = ("used", "used_pizzas", "used_monkey_cards", "used_orders")


def _fields(position: Position) -> list[TableField]:
    """Returns the fields that can be edited. `scored` is left out, since a position stores it as `orders`."""
    return [
        each
        for each in position.game.table_fields
        if each.applies(position.state) and each.example and each.key != "scored"
    ]


def changeable(position: Position) -> list[str]:
    """Returns the names of all that `edit` can change in this position."""
    return list(dict.fromkeys([*(each.flag for each in _fields(position)), TURN]))


def _names(each: TableField) -> list[str]:
    return [each.key, each.flag.rstrip("s"), each.flag.replace("-", " "), each.flag]


def _seat(position: Position, text: str, own: int) -> int:
    name = f"seat {text}" if text.isdigit() else text.removesuffix("'s")
    seat = own if text in ("me", "my") else position.seat_called(name)
    if seat is None:
        raise InputError(f"nobody here is called {quote(text)}. The players are {listing(position.labels)}")
    return seat


def _value(each: TableField, text: str, old: Any, state: State) -> Any:
    """Parses a field's new value. For a list, "A to B" replaces only the items A by B."""
    before, found, after = text.partition(" to ")
    if not (found and isinstance(old, list)):
        return each.read(text, state)
    items, leaving, coming = list(old), each.read(before, state), each.read(after, state)
    if not (isinstance(leaving, list) and isinstance(coming, list)):
        raise InputError(f"{each.flag} takes only the new value here, so leave out {quote(f'{before} to')}")
    for item in leaving:
        if item not in items:
            raise InputError(f"there is no {quote(before)} there")
        items.remove(item)
    return [*items, *coming]


def _changed(position: Position, text: str, own: int) -> Data:
    """Returns the position's JSON with the edit applied, without checking that the result is possible."""
    state, data = position.state, position.to_json()
    fields = {name: each for each in _fields(position)[::-1] for name in _names(each)}
    words = "|".join(map(re.escape, sorted([*fields, TURN], key=len, reverse=True)))
    said = re.fullmatch(rf"(?:(.+?) )??(?:--)?({words})[ =]+(.+)", fold(text))
    if not said:
        raise InputError(f"say what to set, and to what. Here you can set {listing(changeable(position), 'or')}")
    who, name, value = said[1], said[2], said[3].removeprefix("to ")
    if name == TURN:
        return data | {key: _seat(position, value, own) + 1 for key in ("to_move", TURN) if key in data}
    each, players = fields[name], data["players"]
    seat = own if who is None else _seat(position, who, own)
    targets, values = [data if each.scope is Scope.TABLE else players[seat]], [value]
    if each.scope in (Scope.ALL, Scope.RIVALS) and who is None and len(table_fields.items(value)) > 1:
        targets = players if each.scope is Scope.ALL else [*players[seat + 1 :], *players[:seat]]
        values = table_fields.items(value)
        if len(values) != len(targets):
            raise InputError(f"this takes a player's name and a number, or {plural(len(targets), 'number')}")
    elif each.scope is Scope.RIVALS and who is None:
        targets = [players[state.seat_after(seat)]]
    for target, part in zip(targets, values, strict=True):
        target[each.key] = _value(each, part, target.get(each.key), state)
    return data


def _holders(data: Data) -> list[list[Any]]:
    """Returns the lists in which a card can be out of sight: the used piles, followed by the hands."""
    found = [*(data.get(key) for key in _USED_KEYS), *(player.get("hand") for player in data["players"])]
    return [each if isinstance(each, list) else [] for each in found]


def _in_play(data: Data) -> list[Any]:
    """Returns the pizzas that lie face up, and the cards in the hands."""
    pizzas = [
        *data.get("pizzas", []),
        data.get("exchange_pizza"),
        *(each.get("pizza") for each in [data, *data["players"]]),
    ]
    return [*filter(None, pizzas), *(card for hand in _holders(data)[len(_USED_KEYS) :] for card in hand)]


def _swapped(old: Data, new: Data) -> Data:
    """Returns `new` with each added card taken from a used pile or another hand, and a removed card put there."""
    new = copy.deepcopy(new)
    gone, came = _in_play(old), []
    for card in _in_play(new):
        if card in gone:
            gone.remove(card)
        else:
            came.append(card)
    untouched = [now for was, now in zip(_holders(old), _holders(new), strict=True) if was == now]
    for card, other in zip(came, gone, strict=False):
        if holder := next((each for each in untouched if card in each), None):
            holder[holder.index(card)] = other
    return new


def _attempts(position: Position, text: str, own: int) -> Iterator[tuple[Data, str]]:
    """Yields the edited JSON, and then versions that drop ever more of what may conflict, each with a remark."""
    old, whole = position.to_json(), _changed(position, text, own)

    def without(data: Data, keys: tuple[str, ...]) -> Data:
        """Drops these keys, except one that the edit itself has set."""
        return {key: value for key, value in data.items() if key not in keys or whole.get(key) != old.get(key)}

    yield whole, ""
    yield without(whole, _DERIVED_KEYS), ""
    swapped = _swapped(old, whole)
    yield without(swapped, ("history",)), "the new card was elsewhere, so the old one went there"
    seen = _changed(position.seen_by(own + 1), text, own)
    hidden = ["the others' hidden cards"] if seen != whole else []
    for left_out, forgotten in (
        (_DERIVED_KEYS, hidden),
        (_DERIVED_KEYS + _USED_KEYS, [*hidden, "which cards were used"]),
    ):
        yield without(seen, left_out), f"to make that possible, pizzacli forgot {listing(forgotten)}"


def edit(position: Position, text: str, own: int | None = None) -> tuple[Position, str]:
    """Returns the edited position, and a remark if more had to change to make it possible.

    An edit that names no player is about the seat `own`, or else the seat to move.
    """
    last_error = InputError("")
    for data, remark in _attempts(position, text, position.state.to_move if own is None else own):
        try:
            changed = read_position(data)
            changed.game.files.check_playable(changed.state)
        except InputError as error:
            last_error = error
        else:
            return changed, remark
    raise last_error
