"""Tables for the games that pizzacli deals itself, with the options that their house rules need in order to end.

A real table, a stored position and a record keep the rules that they were played by, and never come through here.
"""

from typing import Any

from pizzacli.app.new import new_position, new_table
from pizzacli.games.state import State
from pizzacli.io.game import io_for
from pizzacli.io.position import Position
from pizzacli.io.schema import fields


def table_to_play(game: object, players: int | None, options: dict[str, Any]) -> State:
    return new_table(game, players, _completed(game, players, options))


def position_to_play(game: object, players: int | None, options: dict[str, Any], seed: int) -> Position:
    return new_position(game, players, _completed(game, players, options), seed)


def _completed(game: object, players: int | None, options: dict[str, Any]) -> dict[str, Any]:
    """Adds the options that the game needs in order to end. An option that the user has set is never changed."""
    table, given = new_table(game, players, options), fields.tidy_keys(options)
    return io_for(table.game).files.options_to_end(table, given.keys()) | given
