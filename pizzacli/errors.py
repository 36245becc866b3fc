"""The errors that bad input raises, and helpers to word them."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that cannot be used. `field` is the JSON path or the flag at fault, or is empty."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message, self.field)

    def __str__(self) -> str:
        text = f"{self.field}: {self.message}" if self.field else self.message
        return text.encode(errors="backslashreplace").decode()  # JSON can spell half of a surrogate pair


class InvalidMoveError(InputError):
    """Text that is no move of this game."""


class IllegalMoveError(InputError):
    """A move that the rules do not allow here."""


class AmbiguousMoveError(InputError):
    """Text that could mean several moves."""


class NoSolverError(InputError):
    """A question for the solver, on a machine where that cannot be loaded."""


class MatchError(InputError):
    """A match or a batch that cannot go on. For a match, `so_far` is the result of the games played, if any."""

    so_far: object = None


class BotError(MatchError):
    """A bot that failed. `trace` shows where, if it is a Python class."""

    def __init__(self, message: str, field: str = "bots", trace: str = "") -> None:
        super().__init__(message, field)
        self.trace = trace

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message, self.field, self.trace)


def join_path(*parts: str | int) -> str:
    """Joins the parts of a JSON path: `"players", 1, "hand"` gives `players[1].hand`."""
    path = ""
    for part in parts:
        step = f"[{part}]" if isinstance(part, int) else part
        path += f".{step}" if path and step and not step.startswith("[") else step
    return path


@contextmanager
def at(*parts: str | int) -> Iterator[None]:
    """Prefixes this JSON path to the `field` of any InputError that is raised inside the block."""
    try:
        yield
    except InputError as error:
        error.field = join_path(*parts, error.field)
        raise


def quote(value: object) -> str:
    """Returns a user's value as text that is short enough for a one-line message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, int) and abs(value) > 10**_LONGEST_QUOTE:
        return "a huge number"
    text = str(value)
    text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def listing(items: Iterable[object], last: str = "and") -> str:
    """Joins items as in "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str) -> str:
    """Returns a count with its noun, such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def suggest(word: object, choices: Iterable[str]) -> str:
    """Returns a hint that names the choice closest to a misspelt word, or else lists all choices."""
    known = list(choices)
    close = difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), known, 1, 0.65) if isinstance(word, str) else []
    return f'did you mean "{close[0]}"?' if close else f"use {listing(known, 'or')}"
