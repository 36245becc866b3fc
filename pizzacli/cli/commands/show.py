"""`pizzacli show`."""

from typing import Any

import click

from pizzacli.cli import options, output, table_flags


@click.command("show")
@options.position
@options.as_json
@table_flags.position_flags
def command(path: str, as_json: bool, **table: Any) -> None:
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
