"""The files in which tables and networks ship: zlib over little-endian 64-bit numbers."""

import sys
import zlib
from array import array

from librt.vecs import vec
from mypy_extensions import i64


def unpacked(data: bytes) -> vec[i64]:
    numbers = array("q", zlib.decompress(data))
    if sys.byteorder == "big":
        numbers.byteswap()
    return vec[i64](numbers)
