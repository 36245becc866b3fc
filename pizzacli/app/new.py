"""Setting a table for a new game."""

import os
from collections.abc import Iterable
from typing import Any

from pizzacli import registry
from pizzacli.errors import InputError, at, quote
from pizzacli.games.seeds import stream
from pizzacli.games.state import State, deal_game
from pizzacli.io.files import disk, jsontext
from pizzacli.io.game import io_for
from pizzacli.io.position import Position
from pizzacli.io.schema import fields


def read_options(settings: Iterable[str]) -> dict[str, Any]:
    """`KEY=VALUE` texts as a position's `options`. A value in square brackets is JSON."""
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
    """The options in a file, which holds them as one object."""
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


def new_table(game: object, players: int | None, options: dict[str, Any]) -> State:
    """A game at which nothing is dealt yet."""
    game_io = io_for(registry.game_name(game))
    players = game_io.usual_players if players is None else players
    game_io.check_players(players)
    table: State = game_io.files.new(players, options)
    return table


def new_position(game: object, players: int | None, options: dict[str, Any], seed: int) -> Position:
    return Position.of(deal_game(new_table(game, players, options), stream(seed, "deal", 0)))
