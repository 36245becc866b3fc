"""Chance that repeats: after a reset to the same seed, each die and pile gives the same again."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.core.state import LUCK_SOURCES, State

SEEDS: Final = 1 << 58


@final
class Luck:
    """Each source of chance has a stream of its own, so a card more drawn here changes no roll or draw there.

    Two lines of play then meet nearly the same luck, and it cancels in their difference.
    """

    def __init__(self, seed: i64) -> None:
        self.streams = [Random(0) for _ in range(LUCK_SOURCES)]
        self.seed = seed
        self.started: i64 = 0  # the set of streams seeded since the reset

    def reset(self, seed: i64) -> None:
        self.seed = seed
        self.started = 0

    def sample(self, state: State) -> i64:
        source = state.luck_source()
        stream = self.streams[source]
        if not bits.has(self.started, source):
            self.started |= bits.bit(source)
            stream.seed((self.seed & (SEEDS - 1)) * LUCK_SOURCES + source)
        return state.sample(stream)
