"""Runs a command on many inputs, on the cores or on a cluster."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

import click

from pizzacli.ai.parallel.workers import run_in_order
from pizzacli.app.engine import batch
from pizzacli.app.engine.queries import Answer
from pizzacli.cli import output
from pizzacli.cli.output import Interruption, with_progress
from pizzacli.io.files.sources import Source
from pizzacli.io.text import rows
from pizzacli.io.text.rows import Columns


def run(
    work: batch.Work, sources: Sequence[Source], columns: Columns, form: str, jobs: int, cluster: str | None, noun: str
) -> None:
    """Prints the rows of each input in order, as they finish. `work` is sent to other processes, so it must pickle.

    A bad input is reported in its row, and makes the exit status 2. Ctrl-C keeps the rows so far, and makes it 130.
    """
    has_failed, interruption = False, Interruption()

    def reported(answers: Iterator[Answer]) -> Iterator[Answer]:
        nonlocal has_failed
        for answer in answers:
            if "error" in answer:
                has_failed = True
                output.warn(f"Error: {answer['source']}: {rows.error_text(answer)}")
            yield answer

    width = max(len(source.name) for source in sources)
    results = run_in_order(partial(batch.answer_source, work), sources, min(jobs, len(sources)), cluster)
    with closing(results):
        answers = interruption.until_ctrl_c(with_progress(results, len(sources), "Analysing", streams=True), noun)
        for line in rows.lines(reported(answers), columns, form, width):
            (output.show if form == "table" else output.show_utf8)(line)
    interruption.exit_if_happened()
    if has_failed:
        raise click.exceptions.Exit(output.BAD_INPUT)


def run_query(query: dict[str, Any], sources: Sequence[Source], form: str, jobs: int, cluster: str | None) -> None:
    """Runs the engine's query `best`, `odds` or `plan` on each position."""
    keys = dict(query)
    command = keys.pop("command")
    columns = {"best": batch.TOP_MOVES if keys.get("top") else batch.BEST, "odds": batch.ODDS, "plan": batch.PLAN}
    work = batch.best_figures if command == "best" and form != "json" else partial(batch.answer_position, command)
    run(partial(work, keys), sources, columns[command], form, jobs, cluster, "positions")
