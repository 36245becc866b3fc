"""Stops long work early, on Ctrl-C or at a deadline, so that it can answer with what it has."""

import itertools
import math
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

POLL_SECONDS = 0.02  # No single wait may be longer, since on Windows Ctrl-C cannot interrupt one.

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class _StoppedError(Exception):
    """Carries a stop from a checkpoint to the `until` around it."""


def listen_to(should_stop: Callable[[], bool]) -> None:
    """From now on, work in this thread stops when the function returns true."""
    _should_stop.set(should_stop)


@contextmanager
def also_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    """Makes work inside the block also stop when the function returns true."""
    before = _should_stop.get()
    token = _should_stop.set(lambda: before() or should_stop())
    try:
        yield
    finally:
        _should_stop.reset(token)


def after_checkpoints(count: int) -> AbstractContextManager[None]:
    """Makes work inside the block also stop after so many checkpoints, whatever the speed of the machine."""
    passed = itertools.count()
    return also_when(lambda: next(passed) >= count)


@contextmanager
def catching_ctrl_c() -> Iterator[None]:
    """Makes a first Ctrl-C inside the block only ask the work to stop. A second one raises KeyboardInterrupt."""
    pressed: list[int] = []

    def note(number: int, frame: object) -> None:
        if pressed:
            raise KeyboardInterrupt
        pressed.append(number)

    before, token = signal.signal(signal.SIGINT, note), _should_stop.set(lambda: bool(pressed))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        _should_stop.reset(token)


def is_due(deadline: float = math.inf) -> bool:
    """Returns whether a stop has been requested, or `time.monotonic` has reached the deadline."""
    return _should_stop.get()() or time.monotonic() >= deadline


@contextmanager
def until(deadline: float = math.inf) -> Iterator[None]:
    """Leaves the block quietly at the first `checkpoint` after a stop is requested or the deadline has passed."""
    token = _deadline.set(deadline)
    try:
        yield
    except _StoppedError:
        pass
    finally:
        _deadline.reset(token)


def checkpoint() -> None:
    """Leaves the enclosing `until` block, if there is one and a stop is due.

    Long compiled loops call this. Since this module stays interpreted, the call also lets Python notice Ctrl-C.
    """
    deadline = _deadline.get()
    if deadline is not None and is_due(deadline):
        raise _StoppedError
