"""The randomness that a program passes to the Python API."""

from collections.abc import Callable
from typing import Protocol

from librt.random import Random

from pizzacli import limits
from pizzacli.errors import InputError, at, quote
from pizzacli.games.seeds import fresh_seed, stream
from pizzacli.io.schema import fields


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
