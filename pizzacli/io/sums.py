"""The sums that people have typed, as they are written in a record and in the file of an exercise."""

import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from pizzacli import limits, registry
from pizzacli.arithmetic.operators import SIGNS
from pizzacli.errors import InputError, quote
from pizzacli.games.state import MAX_PLAYERS
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import FileModel

DATE = "%Y-%m-%d %H:%M"
_SIGNS = list(SIGNS.values())
_KINDS = ("practice", "puzzles")


class Sum(NamedTuple):
    """A calculation with at least one operator, which a person gave for a pizza."""

    seat: int  # from 0
    place: int  # how many moves came before it
    is_right: bool
    seconds: float  # since the turn began, while the question was open
    operators: tuple[str, ...]
    date: datetime.datetime

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat + 1,
            "number": self.place + 1,
            "right": self.is_right,
            "seconds": self.seconds,
            "operators": list(self.operators),
            "date": self.date.strftime(DATE),
        }


def _read_seconds(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= limits.SECONDS:
        raise InputError(f"expected a number of seconds from 0 to {limits.SECONDS:,}, not {quote(value)}")
    return float(value)


def _read_operators(value: Any) -> tuple[str, ...]:
    return tuple(fields.read_list(value, lambda sign: _SIGNS[fields.read_word(sign, _SIGNS)]))


def _read_date(value: Any) -> datetime.datetime:
    try:
        return datetime.datetime.strptime(value.strip(), DATE)
    except (AttributeError, ValueError):
        raise InputError(f'expected a date like "2025-03-14 16:05", not {quote(value)}') from None


class SumModel(FileModel):
    """A calculation that a person typed, kept for `stats`."""

    seat: Annotated[int, fields.whole(1, MAX_PLAYERS)] = Field(description="Whose it was.")
    number: Annotated[int, fields.whole(1, limits.RECORD_MOVES + 1)] = Field(description="Of the move that was due.")
    right: fields.Truth = Field(description="Whether it made the pizza.")
    seconds: Annotated[float, fields.Reads(_read_seconds, {"type": "number"})] = Field(
        description="Since the turn began."
    )
    operators: Annotated[tuple[str, ...], fields.Reads(_read_operators, fields.list_of({"enum": _SIGNS}))] = Field(
        description="Those in it."
    )
    date: Annotated[datetime.datetime, fields.Reads(_read_date, fields.TEXT)] = Field(description="In local time.")

    def read(self) -> Sum:
        return Sum(self.seat - 1, self.number - 1, self.right, self.seconds, self.operators, self.date)


class ExerciseModel(FileModel):
    """One go against the clock, or one set of calculation puzzles."""

    kind: Annotated[str, fields.Reads(lambda word: _KINDS[fields.read_word(word, _KINDS)], fields.TEXT)]
    game: Annotated[str, fields.Reads(registry.game_name, fields.TEXT)]
    name: Annotated[str, fields.text(limits.NAME_LENGTH)]
    sums: list[SumModel]
