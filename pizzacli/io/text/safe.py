"""Rows of a CSV file or a Markdown table, in which a user's text stays text.

Makes users' text safe to print and to compare.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_LEVEL_TEXT = re.compile("[^\u00b2\u00b3\u00b9\u2070-\u2089]+")

_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}

_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def safe(text: str) -> str:
    """A user's text with its control characters spelt out, so that it cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE or char in _DIRECTION_MARKS else char
        for char in text
    )


def fold(text: str) -> str:
    """Text in a form for comparing: one case, one Unicode form, single spaces. A raised 2 stays raised."""
    if not text.isascii():
        text = _LEVEL_TEXT.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return " ".join(text.casefold().split())


_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def csv_line(cells: Sequence[Any]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    return line.getvalue().rstrip("\r\n")


def markdown_line(cells: Sequence[Any]) -> str:
    return "| " + " | ".join(re.sub(r"([\\|*_`<\[])", r"\\\1", str(cell)) for cell in cells) + " |"
