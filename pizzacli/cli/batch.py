"""Runs `best` or `plan` on many positions."""

from collections.abc import Iterator
from typing import Any

import click

from pizzacli.ai.parallel.workers import run_in_order
from pizzacli.app.engine import batch
from pizzacli.app.engine.queries import Answer
from pizzacli.cli import output
from pizzacli.cli.output import Interruption, with_progress
from pizzacli.io.files.sources import Source


def run(sources: list[Source], query: dict[str, Any], form: str, jobs: int, cluster: str | None) -> None:
    """Prints an answer for each position. A bad one is reported and skipped, and makes the exit status 2."""
    failures, interruption = 0, Interruption()

    def answers() -> Iterator[Answer]:
        nonlocal failures
        tasks = ((source, query) for source in sources)
        results: Iterator[Answer] = run_in_order(batch.answer_source, tasks, min(jobs, len(sources)), cluster)
        results = with_progress(results, len(sources), "Analysing", streams=form != "table")
        for answer in interruption.until_ctrl_c(results, "positions"):
            if "error" in answer:
                failures += 1
                output.warn(f"Error: {answer['source']}: {batch.error_text(answer)}")
            yield answer

    for line in batch.lines(query["command"], answers(), form):
        (output.show if form == "table" else output.show_utf8)(line)
    interruption.exit_if_happened()
    if failures:
        raise click.exceptions.Exit(output.BAD_INPUT)
