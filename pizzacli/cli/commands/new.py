"""`pizzacli new`."""

from typing import Any

import click

from pizzacli import registry
from pizzacli.app.positions import position_to_play
from pizzacli.cli import options, output


@click.command("new")
@options.game
@options.players
@options.settings
@options.seed
@options.as_json
def new_command(game: str, players: int | None, settings: dict[str, Any], seed: int, as_json: bool) -> None:
    """Deals a new position, as JSON with all hands shown.

    \b
    Example:
      pizzacli new master --players 3 --option hand_size=8 --seed 1
    """
    position = position_to_play(registry.game_named(game), players, settings, seed)
    output.warn_of(position.game.files.warnings(position.state))
    output.show_json(position.to_json())
