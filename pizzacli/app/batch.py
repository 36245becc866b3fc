"""One command on many positions, and its answers as rows."""

import json
from collections.abc import Iterator
from typing import Any

from pizzacli.app.queries import Answer, answer_query
from pizzacli.errors import InputError
from pizzacli.io.files.sources import Source
from pizzacli.io.text import layout
from pizzacli.io.text.rows import csv_line, markdown_line
from pizzacli.io.text.safe import safe

COLUMNS = {
    "best": ("source", "seat", "best", "win", "margin", "error"),
    "plan": ("source", "status", "pizzas", "moves", "error"),
}


def answer_source(task: tuple[Source, dict[str, Any]]) -> Answer:
    source, query = task
    try:
        return {"source": source.name, **answer_query({**query, "position": source.data()})}
    except InputError as error:
        return {"source": source.name, "error": error.message, "field": error.field or None}


def error_text(answer: Answer) -> str:
    return str(InputError(answer["error"], answer["field"] or ""))


def _cells(command: str, answer: Answer) -> list[Any]:
    values = {**answer, **(answer["moves"][0] if command == "best" and answer.get("moves") else {})}
    if command == "plan":
        values["moves"] = "; ".join(answer.get("moves", []))
    if "error" in answer:
        values["error"] = error_text(answer)
    cells = (values.get(column) for column in COLUMNS[command])
    return [safe(cell) if isinstance(cell, str) else "" if cell is None else cell for cell in cells]


def lines(command: str, answers: Iterator[Answer], form: str) -> Iterator[str]:
    """A line as each answer comes; a table only at the end."""
    columns = COLUMNS[command]
    if form == "json":
        yield from map(json.dumps, answers)
    elif form == "table":
        rows = [[f"{cell:.1%}" if isinstance(cell, float) else cell for cell in _cells(command, a)] for a in answers]
        yield layout.table([[*row[:-1], "see above" * bool(row[-1])] for row in rows], columns, "l" * len(columns))
    else:
        write = csv_line if form == "csv" else markdown_line
        yield write(columns)
        if form == "markdown":
            yield "|" + "---|" * len(columns)
        yield from (write(_cells(command, answer)) for answer in answers)
