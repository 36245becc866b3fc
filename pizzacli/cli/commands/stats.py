"""`pizzacli stats`."""

from pathlib import Path

import click

from pizzacli.app import saved
from pizzacli.cli import options
from pizzacli.cli.terminal import output


@click.command("stats")
@options.folder
@options.as_json
def command(folder: Path | None, as_json: bool) -> None:
    """Sums up your saved games, and shows whether you improve.

    \b
    Example:
      pizzacli stats
    """
    answer = saved.stats(saved.read_all(saved.paths(folder), output.warn))
    if as_json:
        output.show_json(answer)
    else:
        output.show(saved.stats_text(answer))
