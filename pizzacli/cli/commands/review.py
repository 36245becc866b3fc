"""`pizzacli review`."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click
from click.core import ParameterSource

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.loading import read_record
from pizzacli.app.review.batch import DECISIONS, PLAYERS, BatchReview
from pizzacli.app.review.board import AnalysisBoard, viewer_of, withheld_seats
from pizzacli.app.review.report import review_page, review_text
from pizzacli.app.review.review import seat_index_of
from pizzacli.app.session import puzzles
from pizzacli.app.session.review import review
from pizzacli.cli import batch, console, options, output
from pizzacli.cli.commands import explore
from pizzacli.cli.console import PlainUI
from pizzacli.cli.output import Interruption, with_progress
from pizzacli.core.state import PUBLIC
from pizzacli.errors import InputError, listing
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.files.sources import is_single, sources

T = TypeVar("T")


class _ReviewConsole(PlainUI):
    """The plain UI, except that Ctrl-C ends the review with the decisions that are graded by then."""

    def __init__(self) -> None:
        super().__init__()
        self.interruption = Interruption()

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        return self.interruption.until_ctrl_c(with_progress(items, length, label), "decisions")


@click.command("review")
@click.argument("paths", metavar="RECORD...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@options.option(
    "--position", "number", type=click.IntRange(1), metavar="N", help="Writes the position before move N instead."
)
@options.option("--time", "seconds", type=options.Seconds(), help="Seconds for each decision.")
@options.option(
    "--sims",
    type=click.IntRange(1, limits.SIMS),
    metavar="N",
    help="Simulated games for each decision.  [default: a tenth of a second's worth]",
)
@click.option("--seat", type=int, metavar="N", help="Keeps to this player.")
@click.option("--all", "lists_all", is_flag=True, help="Lists every decision.")
@click.option("--details", is_flag=True, help="Adds the search's figures and the seed.")
@click.option("--open", "is_open", is_flag=True, help="Shows the hidden cards of a game that is not finished.")
@click.option("--retry", is_flag=True, help="Lets you play the costliest positions again.")
@click.option("--explore", "explores", is_flag=True, help="Opens the analysis board at the first mistake.")
@console.plain
@options.html
@options.jobs
@options.cluster
@options.seed
@options.any_format
def review_command(
    paths: tuple[str, ...],
    number: int | None,
    seconds: float | None,
    sims: int | None,
    seat: int | None,
    lists_all: bool,
    details: bool,
    is_open: bool,
    retry: bool,
    explores: bool,
    plain: bool,
    html: Path | None,
    jobs: int,
    cluster: str | None,
    seed: int,
    form: str,
) -> None:
    """Shows the costliest decisions of a saved game.

    RECORD is a file, a folder, - for standard input, or last for your newest game. The review is kept, and opens at
    once the next time. Several games give a row for each player, and --all or --format csv a row for each decision.

    \b
    Examples:
      pizzacli review examples/records/basso.json
      pizzacli review examples/records --format csv
    """
    found = sources([saved.find(path, output.warn) for path in paths])
    is_seeded = click.get_current_context().get_parameter_source("seed") is not ParameterSource.DEFAULT
    if not is_single(found, form, cluster):
        _refuse_with_rows(position=number, retry=retry, explore=explores, html=html)
        output.note_slow_engine()
        work = BatchReview(
            Budget(sims, seconds, jobs if len(found) == 1 and cluster is None else 1),
            seed,
            is_seeded,
            seat,
            uses_cache=cluster is None,
            is_open=is_open or form in ("json", "csv"),
            details=details and form == "table",
        )
        columns = PLAYERS if form == "table" and not lists_all else DECISIONS
        batch.run(work.answer, found, columns, form, jobs, cluster, "games")
        return
    record, as_json = read_record(found[0].data()), form == "json"
    if retry and as_json:
        raise InputError("--retry asks questions, so it does not go with --json", "retry")
    if explores and (retry or as_json or plain):
        raise InputError(
            "--explore opens the full screen, so it does not go with --retry, --json or --plain", "explore"
        )
    if explores:
        explore.check_terminal()
    seat_index = seat_index_of(record, seat)
    viewer = viewer_of(record, seat_index) if explores and not is_open else None
    if number is not None:
        if number > len(record.positions):
            raise InputError(f"the record has {len(record.moves):,} moves; one more than that is its end", "position")
        output.show_json(record.with_history(number - 1).to_json())
        return
    plain_ui = _ReviewConsole()
    is_for_people = html is not None or not as_json  # JSON is for programs, and withholds nothing.
    withheld = withheld_seats(record, seat_index) if is_for_people and not is_open else frozenset()
    if not (is_open or as_json or explores or seat_index is not None or _may_show_all(plain_ui, record)):
        return
    output.note_slow_engine()
    budget = Budget(sims, seconds, jobs)
    result = review(
        plain_ui,
        record,
        found[0].path,
        budget,
        seed,
        is_seeded=is_seeded,
        withheld=frozenset() if as_json else withheld,
    )
    result, interruption = replace(result, seat=seat_index), plain_ui.interruption
    if html is not None:
        disk.write_text(html, review_page(result.without_seats(withheld)))
    if as_json:
        output.show_json(interruption.marked(result.to_json()))
    elif interruption.has_happened:
        if result.move_reviews:
            output.show(review_text(result, lists_all, details))
    elif explores:
        explore.show(AnalysisBoard.from_review(result, seed, viewer), budget)
    elif retry:
        ui = console.open_ui(plain or not result.costliest())
        ui.run(lambda: puzzles.retry(ui, result, budget, seed))
    else:
        output.page(review_text(result, lists_all, details))
    interruption.exit_if_happened()


def _refuse_with_rows(**flags: object) -> None:
    """Raises InputError if any of these flags, which need a single review, was given."""
    for flag, value in flags.items():
        if value:
            raise InputError(f"--{flag} is for one game, and does not go with CSV, Markdown or --cluster", flag)


def _may_show_all(ui: PlainUI, record: Record) -> bool:
    """Returns whether all cards may be shown. It asks first if several people still have the game to finish."""
    if viewer_of(record, None) != PUBLIC or not ui.is_terminal:
        return True
    people = listing(label for label, bot in zip(record.now.labels, record.bots, strict=True) if bot is None)
    ui.say(f"The game is not finished, and its review shows the cards of {people}. --seat N keeps to one of them.")
    with suppress(EOFError):
        return ui.confirm("Show them all?", "Yes", "No", default=False)
    return False
