"""The commands about saved games: `games` and `stats`."""

from dataclasses import fields
from pathlib import Path

import click

from pizzacli.app.history import game_list
from pizzacli.cli import options, output
from pizzacli.io.text import rows

_name = click.option("--name", metavar="NAME", help="Keeps to this person, as named in play --names.")


@click.command("games")
@options.game_filter
@_name
@options.folder
@options.any_format
def games_command(game: str | None, name: str | None, folder: Path | None, form: str) -> None:
    """Lists the saved games, the newest first.

    \b
    Example:
      pizzacli games
    """
    games = game_list.listed(folder, game, name, output.warn)
    if form == "table":
        output.page(game_list.games_text(games, folder, is_filtered=bool(game or name)))
    elif form == "json":
        output.show_json({"games": [each.to_json() for each in games]})
    else:
        columns = rows.Columns(tuple(each.name for each in fields(game_list.SavedGame)), {}, lambda row: [row])
        for line in rows.lines((each.to_json() for each in games), columns, form, 0):
            output.show_utf8(line)


@click.command("stats")
@options.game_filter
@_name
@options.folder
@options.table_or_json
def stats_command(game: str | None, name: str | None, folder: Path | None, form: str) -> None:
    """Sums up each person's games, and shows whether they improve.

    It shows a rating for each game, wins, errors in the reviewed games and, for Party and Basso, the sums: how many
    were right, how long they took, and which operators they used.

    \b
    Example:
      pizzacli stats
    """
    from pizzacli.app.history.stats import stats  # The other commands here start faster without it.

    answer = stats(folder, name, output.warn, game)
    if form == "json":
        output.show_json(answer.to_json())
    else:
        output.page(answer.to_text())
