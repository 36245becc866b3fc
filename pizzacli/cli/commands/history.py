"""The commands about saved games: `games` and `stats`."""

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


@click.command("stats")
@click.option("--name", metavar="NAME", help="Keeps to this person, as named in play --names.")
@options.folder
@options.as_json
def stats_command(name: str | None, folder: Path | None, as_json: bool) -> None:
    """Sums up each person's games, and shows whether they improve.

    It shows wins, errors in the reviewed games and, for Party and Basso, the sums: how many were right, how long they
    took, and which operators they used.

    \b
    Example:
      pizzacli stats
    """
    from pizzacli.app.history.stats import stats  # The other commands here start faster without it.

    answer = stats(folder, name, output.warn)
    if as_json:
        output.show_json(answer.to_json())
    else:
        output.page(answer.to_text())
