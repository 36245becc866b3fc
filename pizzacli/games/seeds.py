"""Seeds for the separate random streams that one user's seed stands for."""

import hashlib
import os

from librt.random import Random


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def derive(seed: int, *labels: object) -> int:
    digest = hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 2


def stream(seed: int, *labels: object) -> Random:
    return Random(derive(seed, *labels))
