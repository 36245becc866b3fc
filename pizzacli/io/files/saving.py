"""Keeps a game's record on disk, and never over another game."""

import os
import time
from pathlib import Path

import platformdirs

from pizzacli.errors import InputError
from pizzacli.io.files import disk

NOWHERE = Path(os.devnull)


def data_folder() -> Path:
    return platformdirs.user_data_path("pizzacli", appauthor=False)


def default_path(game: str, folder: Path | None = None) -> Path:
    return (folder or data_folder()) / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}.json"


def place_to_save(game: str, name: str) -> Path:
    """The file that a user means: in a folder, a new one."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - it never raises
    if os.path.isdir(path) or name.endswith(("/", os.sep)):  # noqa: PTH112 - likewise
        return default_path(game, path)
    if os.path.exists(path) and not path.is_file() and path != NOWHERE:  # noqa: PTH110 - likewise
        raise InputError(f"{path} is a device or a pipe; name a file or a folder, or {NOWHERE} to save nothing", "save")
    return path


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


class Saver:
    """It only replaces a file that still holds what it last read or wrote there. Otherwise it takes a new name."""

    def __init__(self, path: Path, resumed: bool = False) -> None:
        self.path = path
        self._known = _contents(path) if resumed else None
        self._tried = self._known  # Ctrl-C may come between writing a text and noting it

    @property
    def has_file(self) -> bool:
        return self._known is not None

    def save(self, text: str) -> None:
        """Raises InputError if it cannot."""
        if self.path == NOWHERE:
            return
        is_ours = self._known is not None and _contents(self.path) in (self._known, self._tried)
        self._tried = text.encode()
        if is_ours:
            disk.write_text(self.path, text)
        else:
            disk.make_folder(self.path.parent)
            self.path = disk.write_new(self.path, text)
        self._known = text.encode()


def saver_for(game: str, name: str | None, resume: Path | None) -> Saver:
    save = None if name is None else place_to_save(game, name)
    if resume is not None and (save is None or save.resolve() == resume.resolve()):
        return Saver(resume, resumed=True)
    if save is not None and _contents(save):
        raise InputError(f"{save} exists already; use --resume to go on with it, or choose another name", "save")
    return Saver(save or default_path(game), resumed=save is not None)
