"""`pizzacli odds`."""

from typing import Any

import click

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.odds import odds, odds_text
from pizzacli.cli import options, output, table_flags


@click.command("odds")
@options.position
@click.option("--seat", type=int, metavar="N", help="Uses only what this seat may know.  [default: all that is shown]")
@options.time
@options.sims
@click.option("--jobs", type=int, hidden=True, expose_value=False)  # Scripts may pass the flags of `best`.
@options.seed
@options.as_json
@table_flags.position_flags
def odds_command(
    path: str, seat: int | None, seconds: float | None, sims: int | None, seed: int, as_json: bool, **table: Any
) -> None:
    """Gives each seat's chance of winning, at any moment.

    \b
    Example:
      pizzacli odds examples/bellows.json
    """
    position, assumed = table_flags.read_position(path, table)
    output.note_slow_engine()
    with output.stoppable():
        answer = odds(position, Budget(sims, seconds), seed, seat)
    if as_json:
        output.show_json(answer)
    else:
        output.show(odds_text(position, answer) + assumed)
