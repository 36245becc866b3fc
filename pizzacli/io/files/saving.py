"""Keeps a game's record on disk, and never over another game."""

import json
import os
import time
from pathlib import Path

import platformdirs

from pizzacli.errors import InputError
from pizzacli.io.files import disk, outputs

NOWHERE = Path(os.devnull)


def data_folder() -> Path:
    return platformdirs.user_data_path("pizzacli", appauthor=False)


def default_path(game: str, folder: Path | None = None) -> Path:
    return (folder or data_folder()) / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}.json"


def place_to_save(game: str, name: str) -> Path:
    """The file that a user means: in a folder, a new one."""
    path = outputs.expanded(name)
    if os.path.isdir(path) or name.endswith(("/", os.sep)):  # noqa: PTH112 - it never raises
        return default_path(game, path)
    if os.path.exists(path) and not path.is_file() and path != NOWHERE:  # noqa: PTH110 - likewise
        raise InputError(f"{path} is a device or a pipe; name a file or a folder, or {NOWHERE} to save nothing", "save")
    return path


def _mark(text: str) -> int:
    """Tells one state of a game from another. A review's note in the record does not change the game."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return hash(json.dumps({**data, "review": None}, sort_keys=True) if isinstance(data, dict) else text)


def _mark_of(path: Path) -> int | None:
    try:
        return _mark(disk.read_text(path)) if os.path.isfile(path) else None  # noqa: PTH113 - it never raises
    except InputError:
        return None


class Saver:
    """It replaces only a writable file that holds the game as it last read or wrote it, or else takes a new name."""

    def __init__(self, path: Path, resumed: bool = False, *, is_requested: bool = False) -> None:
        self.path = path
        self.is_requested = is_requested  # whether the file is wanted even before the game's next move
        self._own = {_mark_of(path) if resumed else None} - {None}
        self.has_file = bool(self._own)

    def save(self, text: str) -> None:
        """Raises InputError if it cannot."""
        if self.path == NOWHERE:
            return
        mark = _mark(text)
        with disk.one_at_a_time():
            is_ours = self.has_file and _mark_of(self.path) in self._own and not disk.is_read_only(self.path)
            self._own.add(mark)  # before the writing, as Ctrl-C may come just after it
            if is_ours:
                disk.write_text(self.path, text)
            else:
                disk.make_folder(self.path.parent)
                self.path = disk.write_new(self.path, text)
            self._own, self.has_file = {mark}, True


def saver_for(game: str, name: str | None, resume: Path | None) -> Saver:
    save = None if name is None else place_to_save(game, name)
    if resume is not None and (save is None or save.resolve() == resume.resolve()):
        return Saver(resume, resumed=True)
    if save is not None:
        outputs.check_replacing(save, outputs.RECORD, "save")
    return Saver(save or default_path(game), resumed=save is not None, is_requested=save is not None)
