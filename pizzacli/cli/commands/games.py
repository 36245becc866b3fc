"""`pizzacli games`."""

from pathlib import Path

import click

from pizzacli.app.history import saved
from pizzacli.cli import options, output


@click.command("games")
@options.folder
@options.as_json
def games_command(folder: Path | None, as_json: bool) -> None:
    """Lists the saved games, the newest first.

    \b
    Example:
      pizzacli games
    """
    games = [game for game, _ in saved.read_all(saved.paths(folder), output.warn)]
    if as_json:
        output.show_json({"games": [game.to_json() for game in games]})
    else:
        output.page(saved.games_text(games, folder))
