"""A fixed-size hash table for the playouts. It never allocates, and on a collision the new key replaces the old."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MISSING: Final = -(1 << 62)
_LOW: Final = (1 << 31) - 1


@final
class Cache:
    """Memoizes a pure function of keys from 0 to 2 ** 61. It has 2 ** `bits` entries of `width` values each."""

    def __init__(self, bits: i64, width: i64 = 1) -> None:
        self.mask = (1 << bits) - 1
        self.stride = width + 1  # An entry is a key followed by its values.
        self.slots = vec[i64]([-1] * (self.stride << bits))

    def get(self, key: i64) -> i64:
        slot = self._slot(key)
        return self.slots[slot + 1] if self.slots[slot] == key else i64(MISSING)

    def put(self, key: i64, value: i64) -> i64:
        slot = self._slot(key)
        self.slots[slot] = key
        self.slots[slot + 1] = value
        return value

    def row(self, key: i64) -> i64:
        """Returns the index in `slots` at which a key's values start, or MISSING."""
        slot = self._slot(key)
        return slot + 1 if self.slots[slot] == key else i64(MISSING)

    def new_row(self, key: i64) -> i64:
        """Stores a key, and returns the index in `slots` at which the caller must write its values."""
        slot = self._slot(key)
        self.slots[slot] = key
        return slot + 1

    def _slot(self, key: i64) -> i64:
        mixed = (key & _LOW) * 0x9E3779B1 ^ (key >> 31) * 0x85EBCA6B
        return self.stride * ((mixed >> 13 ^ mixed >> 33) & self.mask)
