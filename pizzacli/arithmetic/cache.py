"""A fixed-size memo for the playouts: no allocation, and a new key simply replaces an old one."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MISSING: Final = -(1 << 62)
_LOW: Final = (1 << 31) - 1


@final
class Cache:
    """For keys from 0 to 2^61. Only for pure functions, since what it still holds depends on the past."""

    def __init__(self, bits: i64, width: i64 = 1) -> None:
        self.mask = (1 << bits) - 1
        self.stride = width + 1  # a key, and then its values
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
        """For a key with several values: where in `slots` they start, or MISSING."""
        slot = self._slot(key)
        return slot + 1 if self.slots[slot] == key else i64(MISSING)

    def new_row(self, key: i64) -> i64:
        """Where the caller must now write the key's values."""
        slot = self._slot(key)
        self.slots[slot] = key
        return slot + 1

    def _slot(self, key: i64) -> i64:
        mixed = (key & _LOW) * 0x9E3779B1 ^ (key >> 31) * 0x85EBCA6B
        return self.stride * ((mixed >> 13 ^ mixed >> 33) & self.mask)
