"""Sets of small integers as bit masks. Nothing here overflows 63 bits, so compiled and interpreted runs agree."""

from librt.random import Random
from mypy_extensions import i64


def bit(index: i64) -> i64:
    return 1 << index


def has(mask: i64, index: i64) -> bool:
    return (mask >> index) & 1 != 0


def size(mask: i64) -> i64:
    """Returns the number of members of the set."""
    mask -= (mask >> 1) & 0x1555555555555555
    mask = (mask & 0x3333333333333333) + ((mask >> 2) & 0x3333333333333333)
    mask = (mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0F
    mask += mask >> 8
    mask += mask >> 16
    return (mask + (mask >> 32)) & 127


def highest(mask: i64) -> i64:
    """Returns the largest member, or -1 for an empty set."""
    return i64(int(mask).bit_length()) - 1


def lowest(mask: i64) -> i64:
    """Returns the smallest member, or -1 for an empty set."""
    return highest(mask & -mask)


def pick(mask: i64, rng: Random) -> i64:
    """Returns a random member of a set that is not empty."""
    for _step in range(rng.randrange(size(mask))):
        mask &= mask - 1
    return lowest(mask)


def members(mask: i64) -> list[int]:
    found: list[int] = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return found


def mask_of(indices: list[int]) -> i64:
    mask: i64 = 0
    for index in indices:
        mask |= bit(index)
    return mask


def mix(key: i64, part: i64) -> i64:
    """Returns the hash `key` updated with `part`. Both must be below 2 ** 61, and so is the result."""
    return ((key & 0x7FFFFFFF) * 0x3779B1A7 + (key >> 31) * 0x2545F491 + part) & ((1 << 61) - 1)


def real(number: i64) -> float:
    """Returns `float(number)`, but avoids the slow call to which mypyc compiles that for an `i64`."""
    return float(int(number))
