"""`pizzacli plan`."""

import click

from pizzacli.cli import options, output
from pizzacli.io.advice import plan_turn
from pizzacli.io.position import Position


@click.command("plan")
@options.position
@click.option("--goal", metavar="GOAL", help="In Party and Basso: fewest-cards, most-cards, most-points or best-hand.")
@options.plan_time
@options.no_effect
@options.as_json
def command(path: str, goal: str | None, seconds: float, as_json: bool) -> None:
    """Finds the provably best use of this turn.

    It goes by what is visible. For the move that wins the game most often, use best.

    \b
    Example:
      pizzacli plan examples/basso.json --goal most-points
    """
    position = Position.load(path)
    plan = plan_turn(position, goal, seconds)
    if as_json:
        output.show_json(plan.to_json())
    else:
        output.show(f"{position.view(position.state.actor()).draw()}\n\n{plan.to_text()}")
