"""Makes users' text safe to print and to compare."""

import re
import unicodedata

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
