"""Keeps the workers of one search for the next. A short search needs none, so this does not load them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

KEPT: ContextVar[dict[int, Any] | None] = ContextVar("crews", default=None)  # pools, by their size


@contextmanager
def keeping_crew() -> Iterator[dict[int, Any]]:
    """Inside, searches share their workers, which are started when the first one needs them."""
    crews = KEPT.get()
    if crews is not None:
        yield crews
        return
    crews = {}
    token = KEPT.set(crews)
    try:
        yield crews
    finally:
        KEPT.reset(token)
        for kept in crews.values():
            kept.close()
