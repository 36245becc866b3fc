"""The commands that analyse a position: `best` and `odds`."""

from pathlib import Path
from typing import Any

import click

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import best
from pizzacli.app.advice.odds import odds, odds_text
from pizzacli.app.advice.report import SCREEN_LINES, RollAdvice
from pizzacli.app.loading import read_position
from pizzacli.cli import options, output, table_flags
from pizzacli.core.state import CHANCE
from pizzacli.errors import InputError
from pizzacli.io.files import disk, outputs
from pizzacli.io.files.sources import is_single

_details = click.option("--details", is_flag=True, help="Adds the search's figures, the seed and every assumption.")


@click.command("best")
@options.positions
@click.option(
    "--move", "study", multiple=True, metavar="MOVE", help="Studies this move as much as the best. Repeatable."
)
@options.option(
    "--top",
    type=click.IntRange(1, limits.LISTED),
    metavar="N",
    help="The most moves to list.  [default: what fits; all in JSON]",
)
@click.option("--open", "is_open", is_flag=True, help="Lets every seat see all the cards that the file shows.")
@click.option(
    "--tree", type=options.Output(outputs.TREE), help="Writes the top of the search tree to this file, as GraphML."
)
@_details
@options.time
@options.sims
@options.jobs
@options.cluster
@options.seed
@options.any_format
@table_flags.position_flags
def best_command(
    paths: tuple[str, ...],
    study: tuple[str, ...],
    top: int | None,
    is_open: bool,
    tree: Path | None,
    details: bool,
    seconds: float | None,
    sims: int | None,
    jobs: int,
    cluster: str | None,
    seed: int,
    form: str,
    **table: Any,
) -> None:
    """Finds your best move, and says why.

    POSITION is a JSON file, - for standard input, last for your newest game, or a game's name with flags for the
    table. In a terminal, what is missing is asked for. Ctrl-C prints the best so far. Several positions give a row
    each, or with --top a row for each move.

    \b
    Examples:
      pizzacli best basso --hand 1,4,4,6,x --pizza 1,3
      pizzacli best love
      pizzacli best examples/master.json --time 2
    """
    found, assumed = table_flags.read_sources(paths, table)
    if not is_single(found, form, cluster):
        from pizzacli.cli import batch

        if tree is not None:
            raise InputError("a tree is written for one position, as a table or JSON", "tree")
        query = {"command": "best", "move": list(study), "top": top, "open": is_open, "time": seconds, "sims": sims}
        output.note_slow_engine()
        batch.run_query({**query, "seed": seed}, found, form, jobs, cluster)
        return
    position = read_position(found[0].data())
    if tree is not None and position.state.current_player() == CHANCE:
        raise InputError('chance comes next, so there is no one tree to write; before a roll, give the "die"', "tree")
    with output.stoppable():
        advice = best(position, Budget(sims, seconds, jobs), seed, study=study, is_open=is_open)
    output.note_slow_engine()
    if form == "json":
        output.show_json(advice.to_json(top))
    else:
        above = f"{advice.position.draw()}{assumed}\n\n"
        output.show(above + advice.to_text(top, details=details, room=SCREEN_LINES - above.count("\n")))
    if tree is not None and not isinstance(advice, RollAdvice):
        from pizzacli.app.advice.graphml import graphml

        disk.write_text(tree, graphml(advice))


@click.command("odds")
@options.positions
@click.option("--seat", type=int, metavar="N", help="Uses only what this seat may know.  [default: all that is shown]")
@_details
@options.time
@options.sims
@options.jobs
@options.cluster
@options.seed
@options.any_format
@table_flags.position_flags
def odds_command(
    paths: tuple[str, ...],
    seat: int | None,
    details: bool,
    seconds: float | None,
    sims: int | None,
    jobs: int,
    cluster: str | None,
    seed: int,
    form: str,
    **table: Any,
) -> None:
    """Gives each player's chance of winning, at any moment.

    Several positions give a row for each player in each.

    \b
    Example:
      pizzacli odds examples/bellows.json
    """
    found, assumed = table_flags.read_sources(paths, table)
    if not is_single(found, form, cluster):
        from pizzacli.cli import batch

        query = {"command": "odds", "seat": seat, "time": seconds, "sims": sims, "seed": seed}
        output.note_slow_engine()
        batch.run_query(query, found, form, jobs, cluster)
        return
    position = read_position(found[0].data())
    output.note_slow_engine()
    with output.stoppable():
        answer = odds(position, Budget(sims, seconds), seed, seat)
    if form == "json":
        output.show_json(answer)
    else:
        output.show(odds_text(position, answer, details) + assumed)
