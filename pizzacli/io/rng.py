"""Turns the `seed` or `rng` that a user of the Python API passes into a random stream."""

from collections.abc import Callable
from typing import Protocol

from librt.random import Random

from pizzacli import limits
from pizzacli.core.seeds import fresh_seed, stream
from pizzacli.errors import InputError, at, quote
from pizzacli.io.schema import fields


class Rng(Protocol):
    """A `random.Random`, or a generator of NumPy."""

    def random(self) -> float: ...


def stream_factory(seed: int | None, rng: Rng | None, purpose: str = "") -> Callable[[], Random]:
    """Checks the API's `seed` and `rng` arguments, and returns a function that makes a random stream from them.

    The same seed and purpose give the same stream. An `rng` seeds a new one at each call. With neither, it is fresh.
    """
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
