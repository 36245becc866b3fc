"""Derives independent random streams from one seed."""

import hashlib
import os

from librt.random import Random


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def derive(seed: int, *labels: object) -> int:
    """Returns a new seed that depends only on the given seed and the labels."""
    digest = hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 2


def stream(seed: int, *labels: object) -> Random:
    """Returns a random stream that depends only on the seed and the labels."""
    return Random(derive(seed, *labels))
