"""Reading and writing files, with errors that name the file and the cause."""

import codecs
import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pizzacli import limits
from pizzacli.errors import InputError
from pizzacli.io import jsontext

STANDARD_INPUT = "-"


def read_text(name: str | os.PathLike[str]) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        if name == STANDARD_INPUT:
            return jsontext.decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b"")
        with Path(name).open("rb") as file:
            return jsontext.decode(file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {name}: {cause(error)}") from None


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a crash leaves either the old text or the new."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # a device or a pipe must not be replaced
        else:
            target = Path(os.path.realpath(path))
            with _draft(target, text) as draft:
                draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None


@contextlib.contextmanager
def _draft(path: Path, text: str) -> Iterator[Path]:
    """A complete copy of the text, beside where it is to go."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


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


def input_lines() -> Iterator[bytes]:
    """Standard input, a line as soon as it comes, in UTF-8. A line over the limit is cut just past it."""
    try:
        # A reader of its own: Python cannot exit cleanly while a thread waits on sys.stdin.
        stream: BinaryIO = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    except (OSError, AttributeError):
        stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
    is_wide = isinstance(stream, io.BufferedReader) and stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    reader = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8", "replace" if is_wide else "surrogateescape")
    try:
        while line := reader.readline(limits.FILE_BYTES + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = reader.readline(limits.FILE_BYTES)
            yield line.encode("utf-8", "surrogateescape")
    finally:
        reader.detach()
