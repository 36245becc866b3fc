"""Checks the paths that users name for output, and saves games, so that no other file is ever lost.

An output only replaces a file of its own kind, so that a slip such as `review --html *.json` loses nothing.

Every path is checked before the work starts. An empty file may be replaced, and so may these:

- For `--html`, an HTML page, or a file named .html or .htm that holds no JSON object. `--tree` is alike, for GraphML.
- For `--save` with a game's flags, a position.
- For `--save` in `play` and `assist`, the game that is resumed. Otherwise the game is saved beside the file.

`--records` and `--copy` replace nothing. Where a name is taken, the new file gets a number.
"""

import json
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from pizzacli.errors import InputError
from pizzacli.io.files import disk, jsontext

NOWHERE = Path(os.devnull)


@dataclass(frozen=True)
class OutputKind:
    """A kind of output file, such as an HTML page."""

    noun: str
    replaces: Callable[[Path], bool]  # Whether it may replace a given file, which is not empty.
    remedy: str = "choose another name"


def _json_keys(path: Path) -> set[str]:
    """Returns the keys of the JSON object in the file, or none if it holds no such object."""
    try:
        data = jsontext.parse(disk.read_text(path))
    except InputError:
        return set()
    return {key.strip().lower() for key in data} if isinstance(data, dict) else set()


def _markup(tag: str, *suffixes: str) -> Callable[[Path], bool]:
    """Returns a test for whether a file is of a markup format, judged by its suffix or its opening tag."""

    def replaces(path: Path) -> bool:
        with path.open("rb") as file:
            start = file.read(200).lower()
        is_named_so = path.resolve().suffix.lower() in suffixes and not _json_keys(path)
        return is_named_so or (start.startswith(b"<") and tag.encode() in start)

    return replaces


PAGE = OutputKind("page", _markup("<html", ".html", ".htm"))
TREE = OutputKind("tree", _markup("<graphml", ".graphml"))
POSITION = OutputKind("position", lambda path: {"game", "players"} <= _json_keys(path))
RECORD = OutputKind("new game", lambda path: False, "use --resume to go on with it, or choose another name")


def expanded(name: str | os.PathLike[str]) -> Path:
    """Expands `~`, which a shell does not do in `--html=~/a.html`, and nothing does at a prompt."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 - it never raises


def check_replacing(path: Path, kind: OutputKind, flag: str) -> None:
    """Raises InputError if the file exists and holds anything but this kind of output."""
    if os.path.isfile(path) and path.stat().st_size and not kind.replaces(path):  # noqa: PTH113 - it never raises
        holds = " and holds a saved game" if {"start", "moves"} <= _json_keys(path) else ""
        raise InputError(f"{path} exists already{holds}, and a {kind.noun} must not replace it; {kind.remedy}", flag)


def checked_file(name: str | os.PathLike[str], kind: OutputKind, flag: str) -> Path:
    """Returns the path for `disk.write_text`. Raises InputError if writing would fail, or would lose something."""
    path = expanded(name)
    try:
        if path.is_dir() or os.fspath(name).endswith(("/", os.sep)):
            raise InputError(f"{path} is a folder; name a file for the {kind.noun}", flag)
        check_replacing(path, kind, flag)
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only", flag)
        if path.is_file() or not path.exists():
            disk.check_writable(path)
    except (OSError, ValueError) as error:
        raise _refusal(error, path.parent, f"cannot write {path}", flag) from None
    return path


def checked_folder(name: str | os.PathLike[str], flag: str) -> Path:
    """Returns the path of a folder, which need not exist yet. Raises InputError if it cannot be written in."""
    folder = expanded(name)
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        if not nearest.is_dir():
            raise InputError(f"cannot write in {folder}: {nearest} is not a directory", flag)
        disk.check_writable(nearest / "file")
    except (OSError, ValueError) as error:
        raise _refusal(error, folder, f"cannot write in {folder}", flag) from None
    return folder


def _refusal(error: Exception, folder: Path, what: str, flag: str) -> InputError:
    if isinstance(error, InputError):
        return error
    cause = disk.cause(error)
    if isinstance(error, FileNotFoundError):  # Windows also raises this for a path that is too long.
        cause = "its name is too long, or not allowed" if folder.is_dir() else "its folder does not exist"
    return InputError(f"{what}: {cause}", flag)


def data_folder() -> Path:
    return platformdirs.user_data_path("pizzacli", appauthor=False)


def default_path(game: str, folder: Path | None = None) -> Path:
    return (folder or data_folder()) / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}.json"


def place_to_save(game: str, name: str) -> Path:
    """Returns the file for saving a game under the name that a user gave. For a folder, that is a new file in it."""
    path = expanded(name)
    if os.path.isdir(path) or name.endswith(("/", os.sep)):  # noqa: PTH112 - it never raises
        return default_path(game, path)
    if os.path.exists(path) and not path.is_file() and path != NOWHERE:  # noqa: PTH110 - likewise
        raise InputError(f"{path} is a device or a pipe; name a file or a folder, or {NOWHERE} to save nothing", "save")
    return path


def _fingerprint(text: str) -> int:
    """Returns a hash of a record's text that ignores its review summary, since a review does not change the game."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    return hash(json.dumps({**data, "review": None}, sort_keys=True) if isinstance(data, dict) else text)


def _file_fingerprint(path: Path) -> int | None:
    try:
        return _fingerprint(disk.read_text(path)) if os.path.isfile(path) else None  # noqa: PTH113 - it never raises
    except InputError:
        return None


class Saver:
    """Saves one game again and again. If its file has changed meanwhile or is read-only, it takes a new name."""

    def __init__(self, path: Path, resumed: bool = False, *, is_requested: bool = False) -> None:
        self.path = path
        self.is_requested = is_requested  # Whether to write the file even before the game's next move.
        self._known = {_file_fingerprint(path) if resumed else None} - {None}
        self.has_file = bool(self._known)

    def save(self, text: str) -> None:
        """Writes the record's text. Raises InputError if it cannot."""
        if self.path == NOWHERE:
            return
        fingerprint = _fingerprint(text)
        with disk.locked():
            is_ours = self.has_file and _file_fingerprint(self.path) in self._known and not disk.is_read_only(self.path)
            self._known.add(fingerprint)  # This comes first, since Ctrl-C may come just after the writing.
            if is_ours:
                disk.write_text(self.path, text)
            else:
                disk.make_folder(self.path.parent)
                self.path = disk.write_new(self.path, text)
            self._known, self.has_file = {fingerprint}, True


def saver_for(game: str, name: str | None, resume: Path | None) -> Saver:
    """Returns the saver for the values of `--save` and `--resume`."""
    save = None if name is None else place_to_save(game, name)
    if resume is not None and (save is None or save.resolve() == resume.resolve()):
        return Saver(resume, resumed=True)
    if save is not None:
        check_replacing(save, RECORD, "save")
    return Saver(save or default_path(game), resumed=save is not None, is_requested=save is not None)
