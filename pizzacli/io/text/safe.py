"""Makes users' text safe to compare, and to put in a terminal, a CSV file or a Markdown table."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_BASELINE_TEXT = re.compile("[^\u00b2\u00b3\u00b9\u2070-\u2089]+")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def safe(text: str) -> str:
    """Returns the text with its control characters spelt out, so that it cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_MARKS else char
        for char in text
    )


def fold(text: str) -> str:
    """Normalises case, Unicode form and spaces, for comparing texts. Superscripts and subscripts are kept."""
    if not text.isascii():
        text = _BASELINE_TEXT.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return " ".join(text.casefold().split())


def csv_line(cells: Sequence[Any]) -> str:
    """Returns a row of CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    line = io.StringIO()
    csv.writer(line).writerow(f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells)
    return line.getvalue().rstrip("\r\n")


def markdown_line(cells: Sequence[Any]) -> str:
    return "| " + " | ".join(re.sub(r"([\\|*_`<\[])", r"\\\1", str(cell)) for cell in cells) + " |"
