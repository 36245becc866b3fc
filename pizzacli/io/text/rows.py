"""Formats the answers of a batch as they arrive: as JSON Lines, CSV, Markdown or a table for people.

In CSV, text that a spreadsheet would take for a formula gets an apostrophe in front.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pizzacli.errors import InputError
from pizzacli.io.text import layout
from pizzacli.io.text.safe import csv_line, markdown_line, safe

Row = dict[str, Any]

_SHARES = ("win", "best_win", "margin", "loss")  # A table shows these columns as percentages.


@dataclass(frozen=True)
class Columns:
    """How the answers of one command become rows."""

    names: tuple[str, ...]  # The columns of CSV and Markdown.
    widths: Mapping[str, int]  # The columns that a table has between the source and the notes, with their widths.
    split: Callable[[Row], Iterable[Row]]  # Gives the rows of an answer. A missing cell is taken from the answer.

    def rows(self, answer: Row) -> list[Row]:
        """Returns the rows of an answer, or one row for an error."""
        shared = {**answer, "notes": " ".join(answer.get("notes", []))}
        if "error" in answer:
            return [{**shared, "error": error_text(answer)}]
        return [shared | row for row in self.split(answer)]


def error_text(answer: Row) -> str:
    return str(InputError(answer["error"], answer["field"] or ""))


def lines(answers: Iterable[Row], columns: Columns, form: str, source_width: int) -> Iterator[str]:
    """Yields the lines of each answer as soon as it arrives."""
    if form == "json":
        yield from map(json.dumps, answers)
    elif form == "table":
        yield from _table(answers, columns, source_width)
    else:
        write = csv_line if form == "csv" else markdown_line
        yield write(columns.names)
        if form == "markdown":
            yield "|" + "---|" * len(columns.names)
        for answer in answers:
            yield from (write([_cell(row, name) for name in columns.names]) for row in columns.rows(answer))


def _cell(row: Row, name: str) -> Any:
    value = row.get(name)
    return "" if value is None else safe(value) if isinstance(value, str) else value


def _table_cell(row: Row, name: str) -> str:
    value = _cell(row, name)
    if isinstance(value, float) and name != "id":
        return layout.percent(value) if name in _SHARES else f"{value:.1f}"
    return str(value)


def _table(answers: Iterable[Row], columns: Columns, source_width: int) -> Iterator[str]:
    """Yields a table for people. Notes are long and often repeat, so they are numbered and listed below it."""
    widths: dict[str, int] = {}
    numbers: dict[str, int] = {}

    def line(cells: Iterable[str]) -> str:
        return "  ".join(cell.ljust(width) for cell, width in zip(cells, widths.values(), strict=True)).rstrip()

    for answer in answers:
        if not widths or ("id" in answer and "id" not in widths):
            ids = {"id": len(_table_cell(answer, "id")) + 2} if "id" in answer else {}
            wanted = {"source": source_width, **ids, **columns.widths, "notes": 0}
            widths = {name: max(len(name), width) for name, width in wanted.items()}
            yield line(name.replace("_", " ") for name in widths)
            yield line("-" * width for width in widths.values())
        notes = ", ".join(str(numbers.setdefault(note, len(numbers) + 1)) for note in answer.get("notes", []))
        for row in columns.rows(answer):
            row["notes"] = "error, see above" if "error" in answer else notes
            yield line(_table_cell(row, name) for name in widths)
    if numbers:
        yield ""
        yield from (layout.wrap(f"Note {number}. {safe(note)}", "  ") for note, number in numbers.items())
