"""Makes the next puzzle while this one is solved."""

import contextvars
import itertools
import threading
import time
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from pizzacli import interrupts
from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.app.sitting.front import Front
from pizzacli.io.text import layout

_LINE_SECONDS = 5  # between two lines that tell of progress


def made_ahead(front: Front, puzzles: Iterable[Puzzle], count: int) -> Generator[Puzzle, None, None]:
    """Closing it stops the work."""
    coming, is_closed = iter(puzzles), threading.Event()

    def make() -> Puzzle | None:
        with interrupts.also_when(is_closed.is_set):
            return next(coming, None)

    with ThreadPoolExecutor(1) as thread:
        try:
            making = thread.submit(contextvars.copy_context().run, make)
            for number in itertools.count(1):
                if (puzzle := _awaited(front, making, f"Making puzzle {number} of {count}")) is None:
                    return
                making = thread.submit(contextvars.copy_context().run, make)
                yield puzzle
        finally:
            is_closed.set()


def _awaited(front: Front, making: Future[Puzzle | None], label: str) -> Puzzle | None:
    """How long it will take is not known, so the time so far is told."""
    started, told = time.monotonic(), -1
    while not wait([making], interrupts.POLL_SECONDS).done:
        if (seconds := int(time.monotonic() - started)) > told:
            told, progress = seconds, f"{label}{f': {seconds} s' * bool(seconds)}"
            front.busy(progress)
            if seconds % _LINE_SECONDS == 1:
                front.write(layout.dim(f"{progress}..."))
    if interrupts.is_due():
        raise EOFError
    return making.result()
