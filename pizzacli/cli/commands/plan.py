"""`pizzacli plan`."""

from typing import Any

import click

from pizzacli.app.advice.plan import plan_turn
from pizzacli.app.loading import read_position
from pizzacli.cli import options, output, table_flags
from pizzacli.io.files.sources import is_single


@click.command("plan")
@options.positions
@click.option("--goal", metavar="GOAL", help="In Party and Basso: fewest-cards, most-cards, most-points or best-hand.")
@options.plan_time
@options.jobs
@options.cluster
@click.option("--seed", type=int, hidden=True, expose_value=False)  # Scripts may pass the flags of `best`.
@options.any_format
@table_flags.position_flags
def plan_command(
    paths: tuple[str, ...],
    goal: str | None,
    seconds: float,
    jobs: int,
    cluster: str | None,
    form: str,
    **table: Any,
) -> None:
    """Finds the provably best use of this turn.

    It goes by what is visible. For the move that wins the game most often, use best. Several files, or a JSON
    Lines file, give a row for each position.

    \b
    Example:
      pizzacli plan examples/basso.json --goal most-points
    """
    found, assumed = table_flags.read_sources(paths, table)
    if not is_single(found, form, cluster):
        from pizzacli.cli import batch

        batch.run_query({"command": "plan", "goal": goal, "time": seconds}, found, form, jobs, cluster)
        return
    position = read_position(found[0].data())
    with output.stoppable():
        plan = plan_turn(position, goal, seconds)
    if form == "json":
        output.show_json(plan.to_json())
    else:
        output.show(f"{position.seen_by(position.seat).draw()}{assumed}\n\n{plan.to_text()}")
