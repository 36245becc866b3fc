"""Answers one query for each of many positions, and formats the answers as rows."""

import json
from collections.abc import Iterator
from typing import Any

from pizzacli.app.engine.queries import Answer, answer_query
from pizzacli.errors import InputError, quote
from pizzacli.io.files.sources import Source
from pizzacli.io.text import layout
from pizzacli.io.text.safe import csv_line, markdown_line, safe

COLUMNS = {
    "best": ("source", "seat", "best", "win", "margin", "error", "id", "notes"),
    "plan": ("source", "status", "pizzas", "moves", "error", "id", "notes"),
}


def answer_source(task: tuple[Source, dict[str, Any]]) -> Answer:
    """Answers the query for one position. The answer has the position's `id`, even if it is an error."""
    source, query = task
    origin: Answer = {"source": source.name}
    try:
        position = source.data()
        if isinstance(position, dict) and (given := position.pop("id", None)) is not None:
            if isinstance(given, bool) or not isinstance(given, str | int | float):
                raise InputError(f"expected text or a number, not {quote(given)}", "id")
            origin["id"] = given
        return {**origin, **answer_query({**query, "position": position})}
    except InputError as error:
        return {**origin, "error": error.message, "field": error.field or None}


def error_text(answer: Answer) -> str:
    return str(InputError(answer["error"], answer["field"] or ""))


def _row(command: str, answer: Answer) -> dict[str, Any]:
    """Returns the answer's cells by column, safe to print."""
    values = {**answer, **(answer["moves"][0] if command == "best" and answer.get("moves") else {})}
    values["notes"] = " ".join(answer.get("notes", []))
    if command == "plan":
        values["moves"] = "; ".join(answer.get("moves", []))
    if "error" in answer:
        values["error"] = error_text(answer)
    cells = {column: "" if values.get(column) is None else values[column] for column in COLUMNS[command]}
    return {column: safe(cell) if isinstance(cell, str) else cell for column, cell in cells.items()}


def _table(command: str, answers: Iterator[Answer]) -> str:
    """Lays out the answers for people. Notes are long and often repeat, so they are numbered and listed below."""
    rows = []
    numbers: dict[str, int] = {}
    for answer in answers:
        row = _row(command, answer)
        row |= {column: f"{row[column]:.1%}" for column in ("win", "margin") if row.get(column, "") != ""}
        row["error"] = "see above" if row["error"] else ""
        row["notes"] = ", ".join(str(numbers.setdefault(note, len(numbers) + 1)) for note in answer.get("notes", []))
        rows.append(row)
    if not rows:
        return ""
    unused = [column for column in ("id", "notes") if all(row[column] == "" for row in rows)]
    columns = [column for column in COLUMNS[command] if column not in unused]
    table = layout.table([[str(row[column]) for column in columns] for row in rows], columns, "l" * len(columns))
    notes = "\n".join(layout.wrap(f"Note {number}. {safe(note)}", "  ") for note, number in numbers.items())
    return f"{table}\n\n{notes}" if notes else table


def lines(command: str, answers: Iterator[Answer], form: str) -> Iterator[str]:
    """Yields the output in the given format: a line as each answer arrives, or one table at the end."""
    columns = COLUMNS[command]
    if form == "json":
        yield from map(json.dumps, answers)
    elif form == "table":
        if table := _table(command, answers):
            yield table
    else:
        write = csv_line if form == "csv" else markdown_line
        yield write(columns)
        if form == "markdown":
            yield "|" + "---|" * len(columns)
        yield from (write(list(_row(command, answer).values())) for answer in answers)
