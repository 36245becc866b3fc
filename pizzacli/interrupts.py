"""Stops long work early, on Ctrl-C or at a deadline, so that it can answer with what it has."""

import math
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.02  # no wait is longer, since on Windows Ctrl-C cannot break one

_wanted: ContextVar[Callable[[], bool]] = ContextVar("wanted", default=lambda: False)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class _StoppedError(Exception):
    """Carries a stop from a checkpoint to the `until` around it."""


def listen_to(wanted: Callable[[], bool]) -> None:
    """From now on, work in this thread stops when the function returns true."""
    _wanted.set(wanted)


@contextmanager
def also_when(wanted: Callable[[], bool]) -> Iterator[None]:
    """Inside, there is one more reason to stop."""
    before = _wanted.get()
    token = _wanted.set(lambda: before() or wanted())
    try:
        yield
    finally:
        _wanted.reset(token)


@contextmanager
def catching_ctrl_c() -> Iterator[None]:
    """Inside, a first Ctrl-C only asks the work to stop. A second one raises KeyboardInterrupt as usual."""
    pressed: list[int] = []

    def note(number: int, frame: object) -> None:
        if pressed:
            raise KeyboardInterrupt
        pressed.append(number)

    before, token = signal.signal(signal.SIGINT, note), _wanted.set(lambda: bool(pressed))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        _wanted.reset(token)


def is_due(deadline: float = math.inf) -> bool:
    """Whether a stop is wanted, or `time.monotonic` has reached the deadline."""
    return _wanted.get()() or time.monotonic() >= deadline


@contextmanager
def until(deadline: float = math.inf) -> Iterator[None]:
    """Leaves the block quietly at the first checkpoint at which a stop is due."""
    token = _deadline.set(deadline)
    try:
        yield
    except _StoppedError:
        pass
    finally:
        _deadline.reset(token)


def checkpoint() -> None:
    """For long compiled loops. This module stays interpreted, so the call also lets Python notice Ctrl-C."""
    deadline = _deadline.get()
    if deadline is not None and is_due(deadline):
        raise _StoppedError
