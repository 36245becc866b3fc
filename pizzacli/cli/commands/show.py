"""`pizzacli show` and `pizzacli moves`."""

from typing import Any

import click

from pizzacli.app.positions import moves_json, moves_text
from pizzacli.cli import options, output, table_flags


@click.command("show")
@options.position
@options.as_json
@table_flags.position_flags
def show_command(path: str, as_json: bool, **table: Any) -> None:
    """Draws the table.

    With --json, writes the position in its standard form.

    \b
    Example:
      pizzacli show examples/master.json
    """
    position, assumed = table_flags.read_position(path, table)
    if as_json:
        output.show_json(position.to_json())
    else:
        output.show(position.draw() + assumed)


@click.command("moves")
@options.position
@options.limit
@options.as_json
@table_flags.position_flags
def moves_command(path: str, limit: int | None, as_json: bool, **table: Any) -> None:
    """Lists the legal moves, or the outcomes of a chance event.

    \b
    Example:
      pizzacli moves examples/master.json
    """
    position, assumed = table_flags.read_position(path, table)
    with output.stoppable():
        if as_json:
            output.show_json(moves_json(position, limit))
        else:
            output.show(moves_text(position, limit) + assumed)
