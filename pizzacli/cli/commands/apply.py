"""`pizzacli apply`."""

import click

from pizzacli.app.loading import load_position
from pizzacli.cli import options, output


@click.command("apply")
@options.position
@click.argument("moves", metavar="MOVE...", nargs=-1)
@click.option("--no-chance", is_flag=True, help="Stops at a chance event instead of drawing it.")
@options.seed
@options.as_json
def apply_command(path: str, moves: tuple[str, ...], no_chance: bool, seed: int, as_json: bool) -> None:
    """Makes moves, and writes the position after them as JSON.

    Each MOVE is one quoted argument. A chance event takes its outcome from the next MOVE if that is one,
    and is otherwise drawn at random.

    \b
    Example:
      pizzacli apply examples/master.json "play olive7"
    """
    output.show_json(load_position(path).apply(*moves, seed=seed, chance=not no_chance).to_json())
