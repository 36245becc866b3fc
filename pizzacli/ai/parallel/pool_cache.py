"""Keeps worker pools alive between searches. It is apart from `workers` to avoid importing `multiprocessing`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

POOLS: ContextVar[dict[int, Any] | None] = ContextVar("pools", default=None)  # by their size


@contextmanager
def reusing_pools() -> Iterator[dict[int, Any]]:
    """Makes the searches inside the block share their pools, which start on first use and close at its end."""
    pools = POOLS.get()
    if pools is not None:
        yield pools
        return
    pools = {}
    token = POOLS.set(pools)
    try:
        yield pools
    finally:
        POOLS.reset(token)
        for pool in pools.values():
            pool.close()
