"""`pizzacli review`."""

import click

from pizzacli import limits
from pizzacli.ai.search.budget import Budget
from pizzacli.app.review import DEFAULT_SIMS, Review, gradable, grade_all
from pizzacli.cli import options
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.progress import with_progress
from pizzacli.errors import InputError
from pizzacli.io.record import Record


@click.command("review")
@click.argument("path", metavar="RECORD", type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--position", "number", type=click.IntRange(1), metavar="N", help="Writes the position before move N instead."
)
@click.option("--time", "seconds", type=options.Seconds(), help="Seconds for each decision.")
@click.option(
    "--sims",
    type=click.IntRange(1, limits.SIMS),
    metavar="N",
    help=f"Simulations for each decision.  [default: {DEFAULT_SIMS:,}]",
)
@options.jobs
@options.seed
@options.as_json
def command(
    path: str, number: int | None, seconds: float | None, sims: int | None, jobs: int, seed: int, as_json: bool
) -> None:
    """Grades each decision of a saved game.

    \b
    Example:
      pizzacli review examples/records/basso.json
    """
    record = Record.load(path)
    if number is not None:
        if number > len(record.positions):
            raise InputError(f"the record has {len(record.moves):,} moves; one more than that is its end", "position")
        output.show_json(record.with_history(number - 1).to_json())
        return
    output.note_slow_engine()
    places = gradable(record)
    budget = Budget(sims or (None if seconds else DEFAULT_SIMS), seconds, jobs)
    grades = with_progress(grade_all(record, places, budget, seed), len(places), "Reviewing")
    review = Review(record, dict(zip(places, output.until_ctrl_c(grades, "decisions"), strict=False)))
    if as_json:
        output.show_json(review.to_json())
    else:
        output.show(review.to_text())
