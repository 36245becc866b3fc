"""The randomness that a program passes to the Python API.

Seeds for the separate random streams that one user's seed stands for.
"""

import hashlib
import os
from collections.abc import Callable
from typing import Protocol

from librt.random import Random

from pizzacli import limits
from pizzacli.errors import InputError, at, quote
from pizzacli.io.schema import fields


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def derive(seed: int, *labels: object) -> int:
    digest = hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 2


def stream(seed: int, *labels: object) -> Random:
    return Random(derive(seed, *labels))


class Rng(Protocol):
    """A `random.Random`, or a generator of NumPy."""

    def random(self) -> float: ...


def luck(seed: int | None, rng: Rng | None, purpose: str = "") -> Callable[[], Random]:
    """Makes a stream, once one is needed: the same for a seed and purpose, the next from an `rng`, or a fresh one."""
    if rng is None:
        if seed is None:
            return lambda: Random(fresh_seed())
        if hasattr(seed, "random"):
            raise InputError("a seed is a whole number; give a generator as rng=", "seed")
        with at("seed"):
            number = fields.read_whole(seed, 0, limits.SEED)
        return lambda: stream(number, purpose)
    if seed is not None:
        raise InputError("give seed or rng, not both", "rng")
    if not hasattr(rng, "random"):
        raise InputError(f"expected a random.Random or a generator of NumPy, not {quote(rng)}", "rng")
    return lambda: Random(int(rng.random() * 2**53))
