"""Common random numbers: lets the playouts of different moves meet the same dice and card draws."""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.core.state import CHANCE_STREAMS, State

SEED_RANGE: Final = 1 << 58  # Seeds are taken modulo this.


@final
class ChanceStreams:
    """Samples chance outcomes from one random stream for each die or pile. Equal seeds give equal streams.

    An extra draw from one stream does not shift the others. So two playouts from one seed meet nearly the same chance
    outcomes, and most of the noise cancels in the difference of their results.
    """

    def __init__(self, seed: i64) -> None:
        self.streams = [Random(0) for _ in range(CHANCE_STREAMS)]
        self.seed = seed
        self.seeded: i64 = 0  # The bit set of the streams that have been seeded since the last reset.

    def reset(self, seed: i64) -> None:
        self.seed = seed
        self.seeded = 0

    def sample(self, state: State) -> i64:
        index = state.chance_stream()
        stream = self.streams[index]
        if not bits.has(self.seeded, index):
            self.seeded |= bits.bit(index)
            stream.seed((self.seed & (SEED_RANGE - 1)) * CHANCE_STREAMS + index)
        return state.sample_chance(stream)
