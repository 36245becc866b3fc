"""Finds the positions in the files that a command is given."""

import glob
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.errors import InputError
from pizzacli.io.files import disk, jsontext


@dataclass(frozen=True)
class Source:
    """The text of one position, or the error that reading its file gave."""

    name: str  # The file's name, with the line number or list index if it has several positions.
    text: str = ""
    error: InputError | None = None
    is_part: bool = False  # Whether it comes from a list or from JSON Lines.

    def data(self) -> Any:
        if self.error:
            raise self.error
        return jsontext.parse(self.text)


def sources(paths: Sequence[str]) -> Iterator[Source]:
    """Yields each position in the files, which may hold one, a JSON list, or JSON Lines."""
    for path in _expanded(paths):
        try:
            content = disk.read_text(path)
        except InputError as error:
            yield Source(path, error=error)
            continue
        if jsontext.clean(content).lstrip().startswith("["):
            yield from _in_array(path, content)
        elif lines := jsontext.split_lines(content, force=path.lower().endswith((".jsonl", ".ndjson"))):
            yield from (Source(f"{path}:{number}", line, is_part=True) for number, line in lines.items())
        else:
            yield Source(path, content)


def _expanded(paths: Sequence[str]) -> list[str]:
    """Expands patterns such as `*.json`, which Windows' shells leave to the program."""
    return [found for path in paths for found in ([] if os.path.lexists(path) else sorted(glob.glob(path))) or [path]]  # noqa: PTH207


def _in_array(path: str, content: str) -> Iterator[Source]:
    try:
        items = jsontext.parse(content)
        if not items:
            raise InputError("the list holds no position")
    except InputError as error:
        yield Source(path, error=error)
    else:
        yield from (Source(f"{path}[{index}]", json.dumps(item), is_part=True) for index, item in enumerate(items))


def is_single(found: Sequence[Source], form: str, cluster: str | None) -> bool:
    """Returns whether a command should give one full answer, rather than a row for each position."""
    return len(found) == 1 and not found[0].is_part and form in ("table", "json") and cluster is None
