"""Finds the positions in the files that a command is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.errors import InputError
from pizzacli.io import files, jsontext


@dataclass(frozen=True)
class Source:
    name: str  # the file, and for JSON Lines its line
    text: str = ""
    error: InputError | None = None
    is_line: bool = False

    def data(self) -> Any:
        if self.error:
            raise self.error
        return jsontext.parse(self.text)


def sources(paths: Sequence[str]) -> Iterator[Source]:
    """Each position in the files. JSON Lines is known by its name, or by its shape."""
    for path in paths:
        try:
            content = files.read_text(path)
        except InputError as error:
            yield Source(path, error=error)
            continue
        lines = jsontext.split_lines(content, force=path.lower().endswith((".jsonl", ".ndjson")))
        if lines:
            yield from (Source(f"{path}:{number}", line, is_line=True) for number, line in lines.items())
        else:
            yield Source(path, content)


def is_single(found: Sequence[Source], form: str, cluster: str | None) -> bool:
    """Whether to give one full answer, rather than a row for each position."""
    return len(found) == 1 and not found[0].is_line and form in ("table", "json") and cluster is None
