"""`pizzacli show`."""

import click

from pizzacli.cli import options
from pizzacli.cli.terminal import output
from pizzacli.io.position import Position


@click.command("show")
@options.position
@options.as_json
def command(path: str, as_json: bool) -> None:
    """Draws the table.

    With --json, writes the position in its standard form.

    \b
    Example:
      pizzacli show examples/master.json
    """
    position = Position.load(path)
    if as_json:
        output.show_json(position.to_json())
    else:
        output.show(position.draw())
