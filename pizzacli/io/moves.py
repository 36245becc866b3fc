"""The legal moves of a position, as text."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any


class Moves(Sequence[str], Iterator[str]):
    """A list that is only worked out as far as it is read, since a huge hand has millions. It is an iterator too."""

    def __init__(self, coming: Iterator[str]) -> None:
        self._coming = coming
        self._known: list[str] = []
        self._read = 0  # by `next`

    def _reach(self, count: int | None) -> list[str]:
        self._known.extend(itertools.islice(self._coming, None if count is None else max(0, count - len(self._known))))
        return self._known

    def __getitem__(self, index: Any) -> Any:
        return self._reach(index + 1 if isinstance(index, int) and index >= 0 else None)[index]

    def __len__(self) -> int:
        return len(self._reach(None))

    def __bool__(self) -> bool:
        return bool(self._reach(1))

    def __iter__(self) -> Iterator[str]:
        for place in itertools.count(self._read):
            if place >= len(self._reach(place + 1)):
                return
            yield self._known[place]

    def __next__(self) -> str:
        if self._read >= len(self._reach(self._read + 1)):
            raise StopIteration
        self._read += 1
        return self._known[self._read - 1]
