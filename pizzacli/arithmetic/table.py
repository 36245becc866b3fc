"""A precomputed table of the simplest calculation of each of 1 to 10 with `+-*/`, for every set of up to six cards.

`scripts/make_table.py` writes table.bin, which holds zlib-compressed little-endian 64-bit entries in the order of
`entry_index`. An entry is 0 if there is no calculation. Otherwise its low bits hold the cost, and the rest hold the
calculation in postfix form, with four bits a token and the last token lowest. `multiplied` asks for a calculation that
has a `*` or a `/`.
"""

from __future__ import annotations

import math
import struct
import sys
import zlib
from array import array
from importlib import resources
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import Calculation, card
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.operators import apply

MOST_CARDS: Final = 6
SETS: Final = 8008  # The number of multisets of up to six cards, including the empty one.
ENTRIES: Final = 2 * SETS * HIGHEST
_COST_BITS: Final = 13
_CHOOSE: Final = vec[i64]([math.comb(v + n - 1, n) if n else 0 for n in range(7) for v in range(HIGHEST + 1)])


def entry_index(cards: i64, target: i64, multiplied: bool) -> i64:
    """Returns an entry's index. Sets are padded to six cards with zeros, and ranked in the combinatorial numbering."""
    index: i64 = SETS if multiplied else 0
    position: i64 = MOST_CARDS
    for value in range(i64(HIGHEST), 0, -1):
        for _copy in range(cardset.count(cards, value)):
            index += _CHOOSE[position * (HIGHEST + 1) + value]
            position -= 1
    return index * HIGHEST + target - 1


def encode(calculation: Calculation) -> int:
    return _tokens(calculation, 0) << _COST_BITS | calculation.cost


def _tokens(node: Calculation, before: int) -> int:
    if node.left is None or node.right is None:
        return before << 4 | node.value[0]
    return _tokens(node.right, _tokens(node.left, before)) << 4 | HIGHEST + node.operator.bit_length()


def file_bytes(entries: list[int]) -> bytes:
    return zlib.compress(struct.pack(f"<{ENTRIES}q", *entries), 9)


@final
class Table:
    def __init__(self) -> None:
        entries = array("q", zlib.decompress(resources.files("pizzacli.arithmetic").joinpath("table.bin").read_bytes()))
        if sys.byteorder == "big":
            entries.byteswap()
        self.entries = vec[i64](entries)
        self._tokens: i64 = 0

    def cost(self, cards: i64, target: i64, multiplied: bool) -> i64:
        """Returns the cost of the simplest calculation, or -1 if there is none."""
        entry = self.entries[entry_index(cards, target, multiplied)]
        return entry & ((1 << _COST_BITS) - 1) if entry else i64(-1)

    def targets(self, cards: i64, multiplied: bool) -> i64:
        """Returns the bit set of the numbers that the cards make, with bit 0 for 1 up to bit 9 for 10."""
        first = entry_index(cards, 1, multiplied)
        found: i64 = 0
        for index in range(i64(HIGHEST)):
            if self.entries[first + index]:
                found |= 1 << index
        return found

    def calculation(self, cards: i64, target: i64, multiplied: bool) -> Calculation | None:
        self._tokens = self.entries[entry_index(cards, target, multiplied)] >> _COST_BITS
        return self._read() if self._tokens else None

    def _read(self) -> Calculation:
        token: int = self._tokens & 15
        self._tokens >>= 4
        if token <= HIGHEST:
            return card(token)
        operator = 1 << (token - HIGHEST - 1)
        right = self._read()
        left = self._read()
        return Calculation(apply(operator, left.value, right.value), operator, left, right)


_loaded: Final[list[Table]] = []


def table() -> Table:
    if not _loaded:
        _loaded.append(Table())
    return _loaded[0]
