"""Changes one thing on a table, named and written as its flag is: `hand 1,4,x`, `Bo score 12`, `hand 7 to 9`."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from pizzacli.core.state import State
from pizzacli.errors import InputError, listing, plural, quote
from pizzacli.framework.position import Position
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.table_fields import Data, Scope, TableField
from pizzacli.io.text.safe import fold

TURN = "turn"
_COUNTS = ("history", "draw_pile", "pizza_pile", "not_in_pile", "under_deck")
_USED = ("used", "used_pizzas", "used_monkey_cards", "used_orders")


def _fields(state: State) -> list[TableField]:
    """`scored` is no key of a position; its `orders` say the same."""
    return [
        each
        for each in table_fields.fields_of(state.game)
        if each.applies(state) and each.example and each.key != "scored"
    ]


def changeable(state: State) -> list[str]:
    return list(dict.fromkeys([*(each.flag for each in _fields(state)), TURN]))


def _names(each: TableField) -> list[str]:
    return [each.key, each.flag.rstrip("s"), each.flag.replace("-", " "), each.flag]


def _seat(position: Position, text: str) -> int:
    seat = position.seat_called(f"seat {text}" if text.isdigit() else text)
    if seat is None:
        raise InputError(f"{quote(text)} is no seat; use a name, or 1 to {position.state.players}")
    return seat


def _value(each: TableField, text: str, old: Any, state: State) -> Any:
    """All of it anew, or with `A to B` one item of a list."""
    before, found, after = text.partition(" to ")
    if not (found and isinstance(old, list)):
        return each.read(text, state)
    items, leaving, coming = list(old), each.read(before, state), each.read(after, state)
    if not (isinstance(leaving, list) and isinstance(coming, list)):
        raise InputError(f"{each.flag} takes only the new value here; leave out {quote(f'{before} to')}")
    for item in leaving:
        if item not in items:
            raise InputError(f"there is no {quote(before)} there")
        items.remove(item)
    return [*items, *coming]


def _changed(position: Position, text: str) -> Data:
    state, data = position.state, position.to_json()
    fields = {name: each for each in _fields(state)[::-1] for name in _names(each)}
    words = "|".join(map(re.escape, sorted([*fields, TURN], key=len, reverse=True)))
    said = re.fullmatch(rf"(?:(.+?) )??(?:--)?({words})[ =]+(.+)", fold(text))
    if not said:
        raise InputError(f"say what to set, and to what; here that can be {listing(changeable(state), 'or')}")
    who, name, value = said[1], said[2], said[3].removeprefix("to ")
    if name == TURN:
        return data | {key: _seat(position, value) + 1 for key in ("to_move", TURN) if key in data}
    each, players = fields[name], data["players"]
    seat = state.to_move if who is None else _seat(position, who)
    targets, values = [data if each.scope is Scope.TABLE else players[seat]], [value]
    if each.scope in (Scope.ALL, Scope.RIVALS) and who is None and len(table_fields.items(value)) > 1:
        targets = players if each.scope is Scope.ALL else [*players[seat + 1 :], *players[:seat]]
        values = table_fields.items(value)
        if len(values) != len(targets):
            raise InputError(f"this takes a seat and a number, or {plural(len(targets), 'number')}")
    elif each.scope is Scope.RIVALS and who is None:
        targets = [players[state.after(seat)]]
    for target, part in zip(targets, values, strict=True):
        target[each.key] = _value(each, part, target.get(each.key), state)
    return data


def _holders(data: Data) -> list[list[Any]]:
    """The lists of cards that are out of sight: the used ones, and then the hands."""
    found = [*(data.get(key) for key in _USED), *(player.get("hand") for player in data["players"])]
    return [each if isinstance(each, list) else [] for each in found]


def _in_play(data: Data) -> list[Any]:
    """The pizzas that lie face up, and the cards in the hands."""
    pizzas = [
        *data.get("pizzas", []),
        data.get("exchange_pizza"),
        *(each.get("pizza") for each in [data, *data["players"]]),
    ]
    return [*filter(None, pizzas), *(card for hand in _holders(data)[len(_USED) :] for card in hand)]


def _swapped(old: Data, new: Data) -> Data:
    """Each card that comes in is taken from the used cards or another hand, and one that goes out is put there."""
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


def _attempts(position: Position, text: str) -> Iterator[tuple[Data, str]]:
    """The changed table, and then ever less of what may stand in its way, with words for what is given up."""
    old, whole = position.to_json(), _changed(position, text)

    def without(data: Data, keys: tuple[str, ...]) -> Data:
        """What was just set stays."""
        return {key: value for key, value in data.items() if key not in keys or whole.get(key) != old.get(key)}

    yield whole, ""
    yield without(whole, _COUNTS), ""
    swapped = _swapped(old, whole)
    yield without(swapped, ("history",)), "the new card was elsewhere, so the old one went there"
    own = _changed(position.view(position.state.to_move), text)
    hidden = ["the others' hidden cards"] * (own != whole)
    for left_out, forgotten in ((_COUNTS, hidden), (_COUNTS + _USED, [*hidden, "which cards were used"])):
        yield without(own, left_out), f"to make that possible, it forgot {listing(forgotten)}"


def edit(position: Position, text: str) -> tuple[Position, str]:
    """The changed position, and a remark if more had to change to make it possible."""
    refusal = InputError("")
    for data, remark in _attempts(position, text):
        try:
            changed = Position.from_json(data)
            changed.io.files.check_whole(changed.state)
        except InputError as error:
            refusal = error
        else:
            return changed, remark
    raise refusal
