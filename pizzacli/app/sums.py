"""Noting the sums that people type, and keeping those of a practice, which has no record."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from pizzacli import limits
from pizzacli.app.extras import extras_for
from pizzacli.errors import InputError
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.saving import data_folder, default_path
from pizzacli.io.position import Position
from pizzacli.io.schema import fields
from pizzacli.io.sums import PracticeModel, Sum

_PRACTICE = "practice"


def sums_in(line: str, seen: Position, place: int, is_right: bool, seconds: float) -> list[Sum]:
    """The one that the seat to move has typed, if it is one: a slip of the finger is none, nor is a card alone."""
    operators = extras_for(seen.state.game).operators_in(line)
    took = round(min(seconds, limits.SECONDS), 1)
    now = datetime.datetime.now().replace(second=0, microsecond=0)
    return [Sum(seen.state.to_move, place, is_right, took, operators, now)] if operators else []


def keep_practice(game: str, name: str, sums: Sequence[Sum]) -> None:
    """Raises InputError if it cannot."""
    folder = data_folder() / _PRACTICE
    disk.make_folder(folder)
    data = {"game": game, "name": name, "sums": [each.to_json() for each in sums]}
    disk.write_new(default_path(game, folder), jsontext.dump(data) + "\n")


def practices(folder: Path | None, warn: Callable[[str], None]) -> Iterator[PracticeModel]:
    """A damaged file is named, and skipped."""
    for path in sorted(((folder or data_folder()) / _PRACTICE).glob("*.json")):
        try:
            yield fields.validate(PracticeModel, jsontext.parse(disk.read_text(path)))
        except InputError as error:
            warn(f"Skipped {path}: {error}")
