"""Rows of a CSV file or a Markdown table, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def csv_line(cells: Sequence[Any]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    return line.getvalue().rstrip("\r\n")


def markdown_line(cells: Sequence[Any]) -> str:
    return "| " + " | ".join(re.sub(r"([\\|*_`<\[])", r"\\\1", str(cell)) for cell in cells) + " |"
