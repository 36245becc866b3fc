"""Reading and writing files, with errors that name the file and the cause.

The one place where bytes become text: UTF-8, UTF-16 or UTF-32, with any line ends.
"""

import codecs
import contextlib
import functools
import io
import json
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import platformdirs

from pizzacli import limits
from pizzacli.errors import InputError

_UNREADABLE = "\udcff"  # no valid text decodes to this
codecs.register_error("pizzacli", lambda error: (_UNREADABLE, error.end))


def as_text(source: BinaryIO) -> io.TextIOWrapper:
    """Bytes that are no text become a mark that `checked` refuses, so that the lines after them can still be read."""
    stream = io.BufferedReader(source)  # type: ignore[type-var]
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "pizzacli")


def checked(text: str) -> str:
    """The text, unless it is too long or was not readable."""
    if _UNREADABLE in text:
        line = text.count("\n", 0, text.index(_UNREADABLE)) + 1
        raise InputError(f"line {line} is not valid Unicode text; save the file as UTF-8")
    if len(text.encode()) > limits.FILE_BYTES:
        raise InputError(f"the input is over the limit of {limits.FILE_BYTES // 2**20} MiB")
    return text


STANDARD_INPUT = "-"
_LOCK_SECONDS = 5
_DRAFT = re.compile(r"\..+\.(?:pizzacli|json)\.([0-9]{1,9})\.tmp")  # version 1.0 left out the "pizzacli"


def _standard_input() -> BinaryIO:
    """A reader of its own: Python cannot exit cleanly while a thread waits on sys.stdin."""
    try:
        return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
    except (OSError, AttributeError):
        return sys.stdin.buffer if sys.stdin else io.BytesIO()


def set_input_aside() -> None:
    """Moves `sys.stdin` to another descriptor, so that a thread may wait on it while libraries load.

    On Windows, numpy's library looks at standard input as it loads, and hangs until a pending read is answered.
    """
    with contextlib.suppress(OSError, AttributeError), Path(os.devnull).open("rb") as nothing:
        usual = sys.stdin.fileno()
        sys.stdin = os.fdopen(os.dup(usual))
        os.dup2(nothing.fileno(), usual)


def read_text(name: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        with _standard_input() if name == STANDARD_INPUT else Path(name).open("rb") as file:
            return checked(as_text(file).read(limits.FILE_BYTES + 1))
    except OSError as error:
        is_folder = os.path.isdir(name)  # noqa: PTH112 - it never raises. Windows only says that permission is denied
        raise InputError(f"cannot read {name}: {'it is a folder' if is_folder else cause(error)}") from None


def json_files(folder: Path) -> list[Path]:
    """Lists a folder's JSON files by name. A missing folder has none, and an unreadable one raises InputError."""
    try:
        return sorted(path for path in folder.iterdir() if path.match("*.json"))
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {cause(error)}") from None


def is_read_only(path: Path) -> bool:
    """Tells whether a file is protected from writing. Replacing it would succeed anyway, so callers must ask."""
    try:
        return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))
    except OSError:
        return False


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a crash leaves either the old text or the new."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # a device or a pipe must not be replaced
        else:
            target = Path(os.path.realpath(path))
            with _draft(target, text, like=target) as draft:
                draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """For reading a file and writing it back: no other pizzacli of this user does so meanwhile.

    Saving matters more than the lock, so it goes ahead if the lock cannot be made, or a stopped program holds it.
    """
    import locket

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, locket.LockError):
            folder = platformdirs.user_cache_path("pizzacli", appauthor=False, ensure_exists=True)
            held.enter_context(locket.lock_file(folder / "lock", timeout=_LOCK_SECONDS))
        yield


def rehearse(path: Path) -> None:
    """Raises OSError if no file can be written there, and changes nothing."""
    with _draft(Path(os.path.realpath(path)), ""):
        pass


@contextlib.contextmanager
def _draft(path: Path, text: str, like: Path | None = None) -> Iterator[Path]:
    """A complete copy of the text, beside where it is to go, and with the permissions of the file `like`."""
    _sweep(path.parent)
    draft = path.with_name(f".{path.name}.pizzacli.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            if like is not None and like.exists():
                shutil.copymode(like, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@functools.lru_cache(maxsize=16)
def _sweep(folder: Path) -> None:
    """Removes the drafts that killed programs left in the folder."""
    for path in folder.glob(".*.tmp"):
        if draft := _DRAFT.fullmatch(path.name):
            with contextlib.suppress(OSError):
                if not _is_running(int(draft[1])):
                    path.unlink()


def _is_running(process: int) -> bool:
    if os.name == "nt":
        return False  # there any signal kills, but a file that is still open cannot be removed
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {cause(error)}") from None


def write_new(wanted: Path, text: str) -> Path:
    """Writes under this name or, if it is taken, under NAME-2, NAME-3 and so on. Returns the path used."""
    path, number = wanted, 1
    try:
        with _draft(wanted, text) as draft:
            while not _claim(path, draft):
                number += 1
                path = wanted.with_stem(f"{wanted.stem}-{number}")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None
    return path


def _claim(path: Path, draft: Path) -> bool:
    """Gives the draft this name in one step, unless the name is taken."""
    try:
        try:
            os.link(draft, path)
        except FileExistsError:
            raise
        except OSError:  # the file system has no links
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return False
    return True


def cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def input_lines() -> Iterator[str]:
    """Standard input, a line as soon as it comes, for `encoding.checked`. One over the limit is cut just past it."""
    reader = as_text(_standard_input())
    while line := reader.readline(limits.FILE_BYTES + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = reader.readline(limits.FILE_BYTES)
        yield line
