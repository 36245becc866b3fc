"""Keeps small values between runs, such as best scores, each in a JSON file of the data folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError

from pizzacli.errors import InputError
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import safe

T = TypeVar("T")


class Store(Generic[T]):
    """One stored value. A file that cannot be read or written causes a warning, and never stops the program."""

    def __init__(self, name: str, kind: type[T], contents: str, warn: Callable[[str], None]) -> None:
        """`kind` must be valid as an empty JSON object, and `contents` says in a warning what the file holds."""
        self._path: Path = data_folder() / name
        self._adapter, self._contents, self._warn = TypeAdapter(kind), contents, warn

    def _read(self) -> T | None:
        try:
            return self._adapter.validate_json(disk.read_text(self._path) if os.path.isfile(self._path) else "{}")  # noqa: PTH113 - it never raises
        except (InputError, ValidationError):
            return None

    def load(self) -> T:
        value = self._read()
        if value is None:
            self._warn(f"{safe(str(self._path))} cannot be read, so {self._contents} will start afresh.")
            return self._adapter.validate_json("{}")
        return value

    def update(self, change: Callable[[T], T]) -> None:
        """Stores what `change` makes of the stored value. A damaged file is kept, with the suffix `.damaged`."""
        try:
            with disk.locked():
                if (value := self._read()) is None:
                    value = self._adapter.validate_json("{}")
                    with suppress(OSError):
                        self._path.replace(self._path.with_suffix(".damaged"))
                disk.make_folder(self._path.parent)
                disk.write_text(self._path, self._adapter.dump_json(change(value)).decode())
        except (InputError, PydanticSerializationError) as error:
            self._warn(f"{safe(str(error))}, so {self._contents} cannot be kept.")
