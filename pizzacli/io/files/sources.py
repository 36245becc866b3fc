"""Finds the positions or records in the files and folders that a command is given."""

import glob
import itertools
import json
import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pizzacli import limits
from pizzacli.errors import InputError
from pizzacli.io.files import disk, jsontext


@dataclass(frozen=True)
class Source:
    """The text of one position or record, or the error that reading its file gave."""

    name: str  # The file's name, with the line number or list index if it holds several.
    text: str = ""
    error: InputError | None = None
    is_part: bool = False  # Whether it comes from a list, from JSON Lines or from a folder.
    path: Path | None = None  # The file, if it holds nothing else.

    def data(self) -> Any:
        if self.error:
            raise self.error
        return jsontext.parse(disk.checked(self.text))


class _Spool(Sequence[Source]):
    """Keeps inputs in a temporary file, to be counted and then read in order without filling the memory."""

    def __init__(self, found: Iterable[Source]) -> None:
        self._file = tempfile.SpooledTemporaryFile(disk.BLOCK_LENGTH)  # noqa: SIM115 - the next line closes it
        weakref.finalize(self, self._file.close)
        self._count = 0
        for source in found:
            self._count += 1
            if self._count > limits.BATCH:
                raise InputError(f"the input is over the limit of {limits.BATCH:,} positions or records")
            try:
                pickle.dump(source, self._file)
            except OSError as error:
                raise InputError(f"cannot keep the input in a temporary file: {disk.cause(error)}") from None

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Source]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index] if index else next(iter(self))


def is_single(found: Sequence[Source], form: str, cluster: str | None) -> bool:
    """Returns whether a command should give one full answer, rather than rows."""
    return len(found) == 1 and not found[0].is_part and form in ("table", "json") and cluster is None


def sources(paths: Sequence[str]) -> Sequence[Source]:
    """Returns the objects in the files, which may hold one, several in a row, or a list. A folder gives its files."""
    return _Spool(_in_paths(paths))


def _in_paths(paths: Sequence[str]) -> Iterator[Source]:
    for path in _expanded(paths):
        try:
            is_folder = path != disk.STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 - it never raises
            yield from _in_folder(path) if is_folder else _in_file(path)
        except InputError as error:
            yield Source(path, error=error)


def _expanded(paths: Sequence[str]) -> list[str]:
    """Expands patterns such as `*.json`, which Windows' shells leave to the program."""
    return [found for path in paths for found in ([] if os.path.lexists(path) else sorted(glob.glob(path))) or [path]]  # noqa: PTH207


def _in_folder(path: str) -> Iterator[Source]:
    files = [str(file) for file in disk.json_files(Path(path)) if not file.is_dir()]
    if not files:
        raise InputError(f"cannot read {path}: it is a folder with no JSON files")
    return (replace(source, is_part=True) for source in _in_paths(files))


def _in_file(path: str) -> Iterator[Source]:
    """Yields the objects in a file. JSON Lines are read a block at a time, and so may be of any length."""
    with closing(disk.read_blocks(path)) as blocks:
        head = next(blocks, "")
        whole = itertools.chain([head], blocks)
        if jsontext.is_lines(head, is_expected=path.lower().endswith((".jsonl", ".ndjson"))):
            yield from (Source(f"{path}:{line}", text, is_part=True) for line, text in jsontext.split_lines(whole))
            return
        content = disk.joined(whole)
    if jsontext.clean(content).lstrip().startswith("["):
        if not (items := jsontext.parse(content)):
            raise InputError("the list is empty")
        yield from (Source(f"{path}[{index}]", json.dumps(item), is_part=True) for index, item in enumerate(items))
    elif len(objects := jsontext.split_objects(content)) > 1:
        yield from (Source(f"{path}:{line}", text, is_part=True) for line, text in objects)
    else:
        yield Source(path, content, path=None if path == disk.STANDARD_INPUT else Path(path))
