"""`pizzacli puzzle`."""

import itertools
from pathlib import Path

import click

from pizzacli.app import pages
from pizzacli.app.puzzles.puzzle import KINDS, LEVELS, puzzles
from pizzacli.app.sitting import solving
from pizzacli.cli import fronts, options
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.progress import with_progress
from pizzacli.errors import plural
from pizzacli.io.files import disk
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

MOST_PUZZLES = 1_000


@click.command("puzzle")
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.option("--level", type=click.IntRange(1, LEVELS), default=2, metavar="1-5", help="How hard.  [default: 2]")
@click.option("--count", type=click.IntRange(1, MOST_PUZZLES), default=5, metavar="N", help="How many.  [default: 5]")
@options.html
@fronts.plain
@options.seed
@options.as_json
def command(kind: str, level: int, count: int, html: Path | None, plain: bool, seed: int, as_json: bool) -> None:
    """Sets puzzles, to solve here or on paper.

    calculation: make the pizza. towers: the best use of a roll. exchange: the exchanges that free a pizza.
    move: one move is clearly best.

    \b
    Example:
      pizzacli puzzle towers --level 3 --count 10 --html sheet.html
    """
    coming = itertools.islice(puzzles(kind, level, seed), count)
    if not (as_json or html) and (front := fronts.open_front(plain)).is_terminal:
        front.host(lambda: solving.solve_all(front, coming, count))
        return
    made = list(output.until_ctrl_c(with_progress(coming, count, "Making"), "puzzles"))
    if html is not None:
        disk.write_text(html, pages.puzzle_page(made, seed))
    if as_json:
        output.show_json({"seed": seed, "puzzles": [puzzle.to_json() for puzzle in made]})
    elif html is not None:
        output.show(f"Wrote {plural(len(made), 'puzzle')} to {safe(str(html))}")
    else:
        output.show("\n".join(solving.shown(number, puzzle) for number, puzzle in enumerate(made, 1)))
        output.show("\n".join(["Answers:", *layout.numbered([" ".join(puzzle.answer()) for puzzle in made])]))
