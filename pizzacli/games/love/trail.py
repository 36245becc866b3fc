"""The tables that a run of exchanges has left. No rule needs them, but a bot that goes back to one is dithering."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.love.storage import SLOTS, Storage

_KEPT: Final = 8  # tables


@final
class Trail:
    """A table is known by the mover's storage alone, since a partner arranges its own as it likes."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.traded: i64 = 0  # the card sets that the mover got, less those that it gave
        self.marks = vec[i64]([0] * (2 * _KEPT))  # for each table, `traded` and the key of the stacks

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.size, self.traded, list(self.marks))

    def copy_from(self, other: Trail) -> None:
        self.size = other.size
        self.traded = other.traded
        for place in range(2 * min(i64(_KEPT), other.size)):
            self.marks[place] = other.marks[place]

    def clear(self) -> None:
        self.size = 0
        self.traded = 0

    def leave(self, storage: Storage, seat: i64) -> None:
        place = 2 * (self.size & (_KEPT - 1))
        self.marks[place] = self.traded
        self.marks[place + 1] = _stacks_key(storage, seat)
        self.size += 1

    def has_held(self, change: i64) -> bool:
        """Whether the mover would hold the same cards as now or at a table that it left, if so many changed hands."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded + change:
                return True
        return change == 0

    def is_back(self, storage: Storage, seat: i64) -> bool:
        """Whether the mover's stacks are those of a table that it left, in any slots."""
        for place in range(min(i64(_KEPT), self.size)):
            if self.marks[2 * place] == self.traded and self.marks[2 * place + 1] == _stacks_key(storage, seat):
                return True
        return False


def _stacks_key(storage: Storage, seat: i64) -> i64:
    total: i64 = 0
    for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
        key: i64 = 0
        for depth in range(storage.heights[stack]):
            key = bits.mix(key, storage.card(stack, depth) + 1)
        total += bits.mix(bits.mix(key, 0), 0) >> 2
    return total


def _unpickle(size: int, traded: int, marks: list[int]) -> Trail:
    trail = Trail()
    trail.size, trail.traded, trail.marks = size, traded, vec[i64](marks)
    return trail
