"""Reads and writes text files safely, with errors that name the file and the cause.

A file may be in UTF-8, UTF-16 or UTF-32, and may have a byte-order mark and CRLF. Code that reads a file in order to
write it back holds the lock `locked`.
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
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

import platformdirs

from pizzacli import limits
from pizzacli.errors import InputError

STANDARD_INPUT = "-"
BLOCK_LENGTH = 1 << 17
_LOCK_SECONDS = 5
_TEMPORARY_NAME = re.compile(r"\..+\.pizzacli\.([0-9]{1,9})\.tmp")  # The number is the writer's process id.
_UNREADABLE = "\udcff"  # No valid text decodes to this.
codecs.register_error("pizzacli", lambda error: (_UNREADABLE, error.end))


def as_text(source: BinaryIO) -> io.TextIOWrapper:
    """Decodes UTF-8, UTF-16 or UTF-32. Bad bytes become a mark that `checked` refuses, so later lines can be read."""
    stream = io.BufferedReader(source)  # type: ignore[type-var]
    return io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "pizzacli")


def checked(text: str) -> str:
    """Returns the text from `as_text`, or raises InputError if it is too long or had undecodable bytes."""
    if _UNREADABLE in text:
        line = text.count("\n", 0, text.index(_UNREADABLE)) + 1
        raise InputError(f"line {line} is not valid Unicode text; save the file as UTF-8")
    if len(text.encode()) > limits.FILE_BYTES:
        raise InputError(f"the input is over the limit of {limits.FILE_BYTES // 2**20} MiB")
    return text


def _standard_input() -> BinaryIO:
    """Opens a new reader of standard input, since Python cannot exit cleanly while a thread waits on sys.stdin."""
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
    """Returns the text of a file, or of standard input for `-`. Raises InputError."""
    with contextlib.closing(read_blocks(name)) as blocks:
        return joined(blocks)


def joined(blocks: Iterator[str]) -> str:
    """Joins the blocks of a file into a checked text. It reads no further than the limit on a file's size."""
    text = io.StringIO(newline="")
    for block in blocks:
        text.write(block)
        if text.tell() > limits.FILE_BYTES:
            break
    return checked(text.getvalue())


def read_blocks(name: str | os.PathLike[str]) -> Generator[str, None, None]:
    """Yields the text of a file, or of standard input for `-`, in blocks of whole lines. Raises InputError."""
    try:
        with _standard_input() if name == STANDARD_INPUT else Path(name).open("rb") as file:
            reader = as_text(file)
            while block := reader.read(BLOCK_LENGTH):
                if len(block) < BLOCK_LENGTH:  # At a terminal, another read would wait for a second Ctrl-D.
                    yield block
                    return
                block += reader.readline(limits.FILE_BYTES)
                yield checked(block) if len(block) > limits.FILE_BYTES else block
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
            path.write_text(text, encoding="utf-8")  # A device or a pipe must not be replaced.
        else:
            target = Path(os.path.realpath(path))
            with _temporary_file(target, text, like=target) as temporary:
                temporary.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None


def cache_folder() -> Path:
    """Returns the user's folder for files that may be deleted at any time."""
    return platformdirs.user_cache_path("pizzacli", appauthor=False)


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """Holds a lock that all of this user's pizzacli processes share, for reading a file and writing it back.

    Saving matters more than the lock, so it goes ahead if the lock cannot be made, or a stopped program holds it.
    """
    import locket

    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError, locket.LockError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            held.enter_context(locket.lock_file(cache_folder() / "lock", timeout=_LOCK_SECONDS))
        yield


def check_writable(path: Path) -> None:
    """Raises OSError if no file can be written at the path. It leaves any file at the path as it is."""
    with _temporary_file(Path(os.path.realpath(path)), ""):
        pass


@contextlib.contextmanager
def _temporary_file(path: Path, text: str, like: Path | None = None) -> Iterator[Path]:
    """Yields a temporary file beside `path` that holds the text, and has the permissions of the file `like`."""
    _remove_stale_files(path.parent)
    temporary = path.with_name(f".{path.name}.pizzacli.{os.getpid()}.tmp")
    try:
        with temporary.open("w", encoding="utf-8", newline="\n") as file:
            if like is not None and like.exists():
                shutil.copymode(like, temporary)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


@functools.lru_cache(maxsize=16)
def _remove_stale_files(folder: Path) -> None:
    """Removes the temporary files that killed pizzacli processes left in the folder."""
    for path in folder.glob(".*.tmp"):
        if match := _TEMPORARY_NAME.fullmatch(path.name):
            with contextlib.suppress(OSError):
                if not _is_running(int(match[1])):
                    path.unlink()


def _is_running(process: int) -> bool:
    if os.name == "nt":
        return False  # On Windows any signal kills. A file that is still open cannot be removed there anyway.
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
        with _temporary_file(wanted, text) as temporary:
            while not _claim(path, temporary):
                number += 1
                path = wanted.with_stem(f"{wanted.stem}-{number}")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None
    return path


def _claim(path: Path, temporary: Path) -> bool:
    """Gives the temporary file this name in one step. Returns False if the name is taken."""
    try:
        try:
            os.link(temporary, path)
        except FileExistsError:
            raise
        except OSError:  # The file system has no hard links.
            path.touch(exist_ok=False)
            temporary.replace(path)
    except FileExistsError:
        return False
    return True


def cause(error: Exception) -> str:
    """Returns the operating system's reason for an error, in lower case."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def input_lines() -> Iterator[str]:
    """Yields each line of standard input as it arrives, for `checked`. An overlong line is cut just past the limit."""
    reader = as_text(_standard_input())
    while line := reader.readline(limits.FILE_BYTES + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = reader.readline(limits.FILE_BYTES)
        yield line
