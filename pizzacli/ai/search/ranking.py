"""A short list of moves, best first, that is refilled without allocating."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MAX_MOVES: Final = 64


@final
class Ranking:
    """Keeps the `room` best moves offered. Of equal ones, the first offered comes first."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * MAX_MOVES)
        self.values = vec[float]([0.0] * MAX_MOVES)
        self.size: i64 = 0
        self.room: i64 = MAX_MOVES

    def clear(self, room: i64) -> None:
        self.size = 0
        self.room = min(room, i64(MAX_MOVES))

    def offer(self, move: i64, value: float) -> None:
        if self.size < self.room:
            self.size += 1
        elif value <= self.values[self.size - 1]:
            return
        place = self.size - 1
        while place > 0 and self.values[place - 1] < value:
            self.moves[place] = self.moves[place - 1]
            self.values[place] = self.values[place - 1]
            place -= 1
        self.moves[place] = move
        self.values[place] = value

    def promote(self, move: i64, value: float) -> None:
        """Offers a move that may be listed already."""
        kept: i64 = 0
        for place in range(self.size):
            if self.moves[place] != move:
                self.moves[kept] = self.moves[place]
                self.values[kept] = self.values[place]
                kept += 1
        self.size = kept
        self.offer(move, value)

    def listed(self) -> list[int]:
        return [self.moves[place] for place in range(self.size)]
