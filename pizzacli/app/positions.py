"""Reads a game's options, deals new positions, and lists a position's legal moves.

In `apply`, an unknown hand stays unknown, and may play any card that it could hold. When the rules reveal it, a chance
event named `show` decides its cards. A game that is dealt for play gets the options that its house rules need in order
to end (`PositionFormat.options_to_end`). Real tables and stored files keep the rules that they have.
"""

import itertools
import math
import os
import time
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from pizzacli import interrupts
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, State, chance_probabilities, deal_game
from pizzacli.errors import InputError, at, quote
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.files import disk, jsontext
from pizzacli.io.schema import fields
from pizzacli.io.text import layout

T = TypeVar("T")

TABLE_LIMIT = 20  # The default length of a list in text.
JSON_LIMIT = 10_000  # The default length of a list in JSON.


def read_options(settings: Iterable[str]) -> dict[str, Any]:
    """Parses `KEY=VALUE` strings into a position's `options`. A value in square brackets is read as JSON."""
    options: dict[str, Any] = {}
    for setting in settings:
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not key:
            raise InputError(f"{quote(setting)} is not an option; write KEY=VALUE", "options")
        with at("options", key):
            if (key := fields.tidy_key(key)) in options:
                raise InputError("this option is given twice; keep one")
            options[key] = jsontext.parse(value) if value.startswith("[") else value
    return options


def load_options(path: str) -> dict[str, Any]:
    """Reads options from a file that holds them as one JSON object."""
    with at("options"):
        if "=" in path and not os.path.lexists(path):
            raise InputError(f"there is no file {quote(path)}; to set one option, write --option without the s")
        text = disk.read_text(path)
        try:
            options = fields.tidy_keys(jsontext.parse(text))
        except InputError as error:
            raise InputError(f"{path}: {error.message}", error.field) from None
        if options.keys() & {"game", "start", "options"}:
            raise InputError(f'{path} must hold the options alone, as what stands under "options" in a position')
    return options


def new_position(game: AnyGame, players: int | None, options: dict[str, Any], seed: int, index: int = 0) -> Position:
    """Deals a position with exactly the given options. Each `index` gives another deal from the same seed."""
    return Position.of(game, deal_game(game.new_table(players, options), stream(seed, "deal", index)))


def table_to_play(game: AnyGame, players: int | None, options: dict[str, Any]) -> State:
    """Returns the state before the deal, with any options added that the game needs in order to end.

    This is for games that pizzacli deals itself. A real table, a stored position and a record keep their own rules.
    """
    return game.new_table(players, _with_ending_options(game, players, options))


def position_to_play(
    game: AnyGame, players: int | None, options: dict[str, Any], seed: int, index: int = 0
) -> Position:
    """Deals a position, with any options added that the game needs in order to end."""
    return new_position(game, players, _with_ending_options(game, players, options), seed, index)


def _with_ending_options(game: AnyGame, players: int | None, options: dict[str, Any]) -> dict[str, Any]:
    """Adds the options that the game needs in order to end. An option that the user has set is never changed."""
    table, given = game.new_table(players, options), fields.tidy_keys(options)
    return game.files.options_to_end(table, given.keys()) | given


class Listed(NamedTuple, Generic[T]):
    """The first items of a series that may be too long to list."""

    items: list[T]
    more: bool  # Whether any items are, or may be, left out.
    stopped: bool  # Whether Ctrl-C or the time limit ended the list.


def first(items: Iterable[T], limit: int, seconds: float = math.inf) -> Listed[T]:
    """Takes up to `limit` items, and stops early after `seconds` or on Ctrl-C."""
    taken: list[T] = []
    with interrupts.until(time.monotonic() + seconds):
        for item in itertools.islice(items, limit + 1):
            taken.append(item)
            interrupts.checkpoint()
        return Listed(taken[:limit], len(taken) > limit, stopped=False)
    return Listed(taken[:limit], more=True, stopped=True)


def moves_json(position: Position, limit: int | None, seconds: float = math.inf) -> dict[str, Any]:
    moves, more, _ = first(position.moves(), limit or JSON_LIMIT, seconds)
    answer: dict[str, Any] = {"seat": position.seat, "moves": moves, "more": more}
    if position.state.current_player() == CHANCE:
        answer["chances"] = chance_probabilities(position.state)[: len(moves)]
    if position.state.over:
        answer["winners"] = position.winners
    return answer


def moves_text(position: Position, limit: int | None, flag: str = "--limit") -> str:
    if position.state.over:
        return position.result()
    moves, more, _ = first(map(position.spoken, position.state.legal_moves()), limit or TABLE_LIMIT)
    head = "Chance comes next:" if position.seat is None else f"Moves for {position.labels[position.seat - 1]}:"
    if position.seat is None:
        moves = [
            f"{move:24}{layout.percent(chance):>7}"
            for move, chance in zip(moves, chance_probabilities(position.state), strict=False)
        ]
    lines = [layout.bold(head), *(f"{number:>4}  {move}" for number, move in enumerate(moves, 1))]
    return "\n".join([*lines, f"... and more; {flag} shows them."] if more else lines)
