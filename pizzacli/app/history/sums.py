"""Logs the sums that people type. Those from practice and puzzles have no game record, so they get their own files.

Moves that were taken back, or picked from the list of legal moves, do not count in the statistics.
"""

import datetime
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Literal

from pizzacli import limits, registry
from pizzacli.app.history.saved import YOU, json_files_in
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Sum, SumModel
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.outputs import Saver, data_folder, default_path
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import FileModel
from pizzacli.io.text.safe import safe

_FOLDER = "sums"
_KINDS = ("practice", "puzzles")


class SumLogModel(FileModel):
    """The file with the sums of one practice session or one set of calculation puzzles."""

    kind: Annotated[str, fields.Reads(lambda word: _KINDS[fields.read_word(word, _KINDS)], fields.TEXT)]
    game: Annotated[str, fields.Reads(registry.game_name, fields.TEXT)]
    name: Annotated[str, fields.text(limits.NAME_LENGTH)]
    sums: list[SumModel]


def sums_in(line: str, position: Position, move_index: int, is_right: bool, seconds: float) -> list[Sum]:
    """Returns a list with the sum in a typed line, or an empty list if the line is a typo or a single card."""
    operators = position.game.notation.operators_in(line)
    took = round(min(seconds, limits.SECONDS), 1)
    now = datetime.datetime.now().replace(second=0, microsecond=0)
    return [Sum(position.state.to_move, move_index, is_right, took, operators, now)] if operators else []


class SumLog:
    """Logs the sums of a practice session or a set of puzzles, and saves the file after each one."""

    def __init__(self, kind: Literal["practice", "puzzles"], name: str | None, warn: Callable[[str], None]) -> None:
        self._kind, self._name, self._warn = kind, name or YOU, warn
        self._sums: list[Sum] = []
        self._saver: Saver | None = None
        self._has_warned = False

    def add(self, line: str, seen: Position, is_right: bool, seconds: float) -> None:
        if not (typed := sums_in(line, seen, 0, is_right, seconds)):
            return
        self._sums += typed
        game = seen.game.name
        self._saver = self._saver or Saver(default_path(game, data_folder() / _FOLDER))
        data = {"kind": self._kind, "game": game, "name": self._name, "sums": [each.to_json() for each in self._sums]}
        try:
            self._saver.save(jsontext.dump(data) + "\n")
        except InputError as error:
            if not self._has_warned:
                self._warn(f"{safe(error.message)}. These sums will not count in stats.")
            self._has_warned = True


def read_sum_logs(folder: Path | None, warn: Callable[[str], None]) -> Iterator[SumLogModel]:
    """Yields the stored logs of sums. It warns about a damaged file, and skips it."""
    for path in json_files_in((folder or data_folder()) / _FOLDER, warn):
        try:
            yield fields.validate(SumLogModel, jsontext.parse(disk.read_text(path)))
        except InputError as error:
            warn(f"Skipped {path}: {error}")
