"""`pizzacli schema`."""

import click

from pizzacli.app.json_schema import json_schema
from pizzacli.cli import options, output


@click.command("schema")
@options.as_json
def schema_command(as_json: bool) -> None:
    """Writes the JSON Schema of positions and records.

    \b
    Example:
      pizzacli schema
    """
    output.show_json(json_schema())
