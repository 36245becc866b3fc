"""`pizzacli puzzle`."""

import itertools
from pathlib import Path

import click

from pizzacli.app.puzzles.generate import DEFAULT_COUNT, DEFAULT_LEVEL, kinds, puzzles
from pizzacli.app.puzzles.mistakes import Mistakes
from pizzacli.app.puzzles.worksheet import PAGE_OF_SUMS, sheet
from pizzacli.app.session.people import remembered_player
from pizzacli.app.session.puzzles import format_puzzle, from_mistakes, solve_all
from pizzacli.cli import console, options, output
from pizzacli.cli.console import PlainUI
from pizzacli.cli.output import with_progress
from pizzacli.errors import InputError, plural
from pizzacli.framework.puzzle import LEVELS, Puzzle
from pizzacli.io.files import disk
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

MAX_PUZZLES = 1_000
MISTAKES = "mistakes"


@click.command("puzzle")
@click.argument("kind", type=click.Choice([*kinds(), MISTAKES], case_sensitive=False))
@click.option("--level", type=click.IntRange(1, LEVELS), metavar="1-5", help="How hard.  [default: 2; all mistakes]")
@click.option(
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    metavar="N",
    help="How many.  [default: 5, or 12 for a sheet of sums]",
)
@options.operators
@options.settings_for("operators")
@click.option("--game", metavar="GAME", help="For move and mistakes, any game. For calculation, party or basso.")
@click.option("--name", metavar="NAME", help="Whose mistakes, or whose sums they are in stats.")
@options.html
@console.plain
@options.seed
@options.table_or_json
def puzzle_command(
    kind: str,
    level: int | None,
    count: int | None,
    operators: str | None,
    game: str | None,
    name: str | None,
    html: Path | None,
    plain: bool,
    seed: int,
    form: str,
) -> None:
    """Sets puzzles, to solve here or on paper.

    calculation: make the pizza. towers: the best use of a roll. exchange: the exchanges that free a pizza.
    move: one move is clearly best. mistakes: your own, from your reviewed games.

    \b
    Example:
      pizzacli puzzle towers --level 3 --count 10 --html sheet.html
    """
    count = count or (PAGE_OF_SUMS if html and kind == "calculation" else DEFAULT_COUNT)
    name, has_example = options.person(name, "name"), bool(html) and kind != MISTAKES
    if kind == MISTAKES:
        own, why_none = _mistakes(name, game, level, operators, count, seed)
        if not own:
            empty = {"seed": seed, "puzzles": []}
            return output.show_json(empty) if form == "json" else output.show(layout.wrap(why_none))
        series, count = iter(own), len(own)
    else:
        series = puzzles(kind, level or DEFAULT_LEVEL, seed, operators, game)
    if kind in ("move", MISTAKES):
        output.note_slow_engine()
    if form == "table" and not html and (ui := console.open_ui(plain)).is_terminal:
        return ui.run(lambda: solve_all(ui, itertools.islice(series, count), count, name or remembered_player()))
    wanted = count + has_example
    made = list(output.until_ctrl_c(with_progress(itertools.islice(series, wanted), wanted, "Making"), "puzzles"))
    if html is not None:
        example = made.pop() if has_example else None
        disk.write_text(html, sheet(made, example, seed))
    if form == "json":
        output.show_json({"seed": seed, "puzzles": [puzzle.to_json() for puzzle in made]})
    elif html is not None:
        output.show(f"Wrote {plural(len(made), 'puzzle')} to {safe(str(html))}")
    else:
        output.show("\n".join(format_puzzle(number, puzzle) for number, puzzle in enumerate(made, 1)))
        output.show("\n".join(["Answers:", *layout.numbered([" ".join(puzzle.answer()) for puzzle in made])]))
    return None


def _mistakes(
    name: str | None, game: str | None, level: int | None, operators: str | None, count: int, seed: int
) -> tuple[list[Puzzle], str]:
    """Returns the puzzles from a person's mistakes, and the message to show if there are none."""
    if operators is not None:
        raise InputError("a mistake keeps its game's operators; leave the flag out", "operators")
    mistakes = Mistakes(name or remembered_player(), game, level, output.warn, must_be_known=bool(name))
    return from_mistakes(PlainUI(), mistakes, count, seed), mistakes.why_none()
