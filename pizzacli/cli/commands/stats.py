"""`pizzacli stats`."""

from pathlib import Path

import click

from pizzacli.app.history.stats import stats
from pizzacli.cli import options, output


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
    answer = stats(folder, name, output.warn)
    if as_json:
        output.show_json(answer.to_json())
    else:
        output.page(answer.to_text())
