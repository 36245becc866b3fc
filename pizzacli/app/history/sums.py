"""Noting the sums that people type, and keeping those from outside a game, which have no record."""

import datetime
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from pizzacli import limits
from pizzacli.app.history.saved import YOU, json_files_in
from pizzacli.errors import InputError
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import ExerciseModel, Sum
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.outputs import Saver, data_folder, default_path
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import safe

_FOLDER = "sums"


def sums_in(line: str, seen: Position, place: int, is_right: bool, seconds: float) -> list[Sum]:
    """The one that the seat to move has typed, if it is one: a slip of the finger is none, nor is a card alone."""
    operators = extras_for(seen.state.game).operators_in(line)
    took = round(min(seconds, limits.SECONDS), 1)
    now = datetime.datetime.now().replace(second=0, microsecond=0)
    return [Sum(seen.state.to_move, place, is_right, took, operators, now)] if operators else []


class Exercise:
    """The sums of a practice or of a set of puzzles. Each is on disk as soon as it is noted."""

    def __init__(self, kind: Literal["practice", "puzzles"], name: str | None, warn: Callable[[str], None]) -> None:
        self._kind, self._name, self._warn = kind, name or YOU, warn
        self._sums: list[Sum] = []
        self._saver: Saver | None = None
        self._has_warned = False

    def note(self, line: str, seen: Position, is_right: bool, seconds: float) -> None:
        if not (typed := sums_in(line, seen, 0, is_right, seconds)):
            return
        self._sums += typed
        game = seen.state.game
        self._saver = self._saver or Saver(default_path(game, data_folder() / _FOLDER))
        data = {"kind": self._kind, "game": game, "name": self._name, "sums": [each.to_json() for each in self._sums]}
        try:
            self._saver.save(jsontext.dump(data) + "\n")
        except InputError as error:
            if not self._has_warned:
                self._warn(f"{safe(error.message)}. These sums will not count in stats.")
            self._has_warned = True


def exercises(folder: Path | None, warn: Callable[[str], None]) -> Iterator[ExerciseModel]:
    """A damaged file is named, and skipped."""
    for path in json_files_in((folder or data_folder()) / _FOLDER, warn):
        try:
            yield fields.validate(ExerciseModel, jsontext.parse(disk.read_text(path)))
        except InputError as error:
            warn(f"Skipped {path}: {error}")
