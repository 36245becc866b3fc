"""The commands that deal, show and change a position: `new`, `show`, `moves` and `apply`."""

import json
from typing import Any

import click

from pizzacli import limits, registry
from pizzacli.app.history import saved
from pizzacli.app.loading import load_position
from pizzacli.app.positions import moves_json, moves_text, position_to_play
from pizzacli.cli import options, output, table_flags


@click.command("new")
@options.game
@options.players
@options.settings
@options.option("--count", type=click.IntRange(1, limits.BATCH), metavar="N", help="Deals N positions, one a line.")
@options.seed
@options.only_json
def new_command(game: str, players: int | None, settings: dict[str, Any], count: int | None, seed: int) -> None:
    """Deals a new position, as JSON with all hands shown.

    \b
    Examples:
      pizzacli new master --players 3 --option hand_size=8 --seed 1
      pizzacli new basso --count 3
    """
    position = position_to_play(registry.game_named(game), players, settings, seed)
    output.warn_of(position.game.files.warnings(position.state))
    if count is None:
        output.show_json(position.to_json())
        return
    for index in range(count):
        output.show(json.dumps(position_to_play(position.game, players, settings, seed, index).to_json()))


@click.command("show")
@options.position
@options.table_or_json
@table_flags.position_flags
def show_command(path: str, form: str, **table: Any) -> None:
    """Draws the table.

    POSITION is a file, last for your newest game, or a game's name with flags for the table. With --json, it writes
    the position in its standard form.

    \b
    Example:
      pizzacli show examples/master.json
    """
    position, assumed = table_flags.read_position(path, table)
    if form == "json":
        output.show_json(position.to_json())
    else:
        output.show(position.draw() + assumed)


@click.command("moves")
@options.position
@options.limit
@options.table_or_json
@table_flags.position_flags
def moves_command(path: str, limit: int | None, form: str, **table: Any) -> None:
    """Lists the legal moves, or what a roll or a draw may bring.

    \b
    Example:
      pizzacli moves examples/master.json
    """
    position, assumed = table_flags.read_position(path, table)
    with output.stoppable():
        if form == "json":
            output.show_json(moves_json(position, limit))
        else:
            output.show(moves_text(position, limit) + assumed)


@click.command("apply")
@options.position
@click.argument("moves", metavar="MOVE...", nargs=-1)
@click.option("--no-chance", is_flag=True, help="Stops at a chance event instead of drawing it.")
@options.seed
@options.only_json
def apply_command(path: str, moves: tuple[str, ...], no_chance: bool, seed: int) -> None:
    """Makes moves, and writes the position after them as JSON.

    Each MOVE is one quoted argument. A chance event takes its outcome from the next MOVE if that is one,
    and is otherwise drawn at random.

    \b
    Example:
      pizzacli apply examples/master.json "play olive7"
    """
    position = saved.last_position(output.warn) if saved.is_last(path) else load_position(path)
    output.show_json(position.apply(*moves, seed=seed, chance=not no_chance).to_json())
