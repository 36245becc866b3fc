"""`pizzacli engine`."""

import click

from pizzacli.app.engine.server import Engine
from pizzacli.cli import options, output
from pizzacli.io.files import disk


@click.command("engine")
@options.jobs
@options.only_json
def engine_command(jobs: int) -> None:
    """Answers one JSON query a line, until its input ends.

    A query has a command (best, odds, plan, make, check, new, moves, apply, review or cancel), each flag as a key,
    and any id. Answers keep the order of the queries, and waiting queries share the cores.

    \b
    Example:
      echo '{"id": 1, "command": "make", "hand": [2, 10], "pizza": [5]}' |
        pizzacli engine
    """
    output.note_slow_engine()
    disk.set_input_aside()
    Engine(click.echo).serve(disk.input_lines(), jobs)
