"""`pizzacli moves`."""

import click

from pizzacli.app.moves import moves_json, moves_text
from pizzacli.cli import options
from pizzacli.cli.terminal import output
from pizzacli.io.position import Position


@click.command("moves")
@options.position
@options.limit
@options.as_json
def command(path: str, limit: int | None, as_json: bool) -> None:
    """Lists the legal moves, or the outcomes of a chance event.

    \b
    Example:
      pizzacli moves examples/master.json
    """
    position = Position.load(path)
    with output.stoppable():
        if as_json:
            output.show_json(moves_json(position, limit))
        else:
            output.show(moves_text(position, limit))
