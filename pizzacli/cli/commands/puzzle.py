"""`pizzacli puzzle`."""

import itertools
from pathlib import Path

import click

from pizzacli.app.puzzles.puzzle import KINDS, LEVELS, puzzles
from pizzacli.app.puzzles.sheet import PAGE_OF_SUMS, sheet
from pizzacli.app.sitting import solving
from pizzacli.cli import fronts, options
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.progress import with_progress
from pizzacli.errors import plural
from pizzacli.io.files import disk
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

USUAL_COUNT, MOST_PUZZLES = 5, 1_000


@click.command("puzzle")
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.option("--level", type=click.IntRange(1, LEVELS), default=2, metavar="1-5", help="How hard.  [default: 2]")
@click.option(
    "--count",
    type=click.IntRange(1, MOST_PUZZLES),
    metavar="N",
    help="How many.  [default: 5, or 12 for a sheet of sums]",
)
@options.operators
@click.option("--game", metavar="GAME", help="For move, any game. For calculation, party or basso.")
@options.html
@fronts.plain
@options.seed
@options.as_json
def command(
    kind: str,
    level: int,
    count: int | None,
    operators: str | None,
    game: str | None,
    html: Path | None,
    plain: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Sets puzzles, to solve here or on paper.

    calculation: make the pizza. towers: the best use of a roll. exchange: the exchanges that free a pizza.
    move: one move is clearly best.

    \b
    Example:
      pizzacli puzzle towers --level 3 --count 10 --html sheet.html
    """
    count = count or (PAGE_OF_SUMS if html and kind == "calculation" else USUAL_COUNT)
    coming = puzzles(kind, level, seed, operators, game)
    if not (as_json or html) and (front := fronts.open_front(plain)).is_terminal:
        front.host(lambda: solving.solve_all(front, itertools.islice(coming, count), count))
        return
    wanted = count + bool(html)  # the last is the sheet's worked example
    made = list(output.until_ctrl_c(with_progress(itertools.islice(coming, wanted), wanted, "Making"), "puzzles"))
    if html is not None:
        example = made.pop()
        disk.write_text(html, sheet(made, example, seed))
    if as_json:
        output.show_json({"seed": seed, "puzzles": [puzzle.to_json() for puzzle in made]})
    elif html is not None:
        output.show(f"Wrote {plural(len(made), 'puzzle')} to {safe(str(html))}")
    else:
        output.show("\n".join(solving.shown(number, puzzle) for number, puzzle in enumerate(made, 1)))
        output.show("\n".join(["Answers:", *layout.numbered([" ".join(puzzle.answer()) for puzzle in made])]))
