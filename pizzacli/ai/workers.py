"""Worker processes that leave Ctrl-C to their parent, stop when it asks, and never outlive it."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_WINDOWS_MOST_WORKERS = 61
_stop: Event | None = None  # in a worker, its pool's


def should_stop() -> bool:
    """In a worker, whether the parent wants no more work done."""
    return _stop is not None and _stop.is_set()


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """Submitting starts workers. They inherit the blocked signal, so Ctrl-C cannot hit their imports."""
        if not hasattr(signal, "pthread_sigmask"):
            return super().submit(fn, *args, **kwargs)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def pool(workers: int) -> Iterator[tuple[Executor, Event]]:
    """An executor, and the event that makes `should_stop` true in its workers."""
    stop = multiprocessing.Event()
    workers = min(workers, _WINDOWS_MOST_WORKERS) if os.name == "nt" else workers
    executor = _Pool(workers, initializer=_start_worker, initargs=(stop,))
    try:
        yield executor, stop
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)


def run_in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """Like `map`, on `jobs` cores, and with only a few tasks in flight."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    with pool(jobs) as (executor, _):
        waiting: deque[Future[Result]] = deque()
        for task in tasks:
            waiting.append(executor.submit(work, task))
            if len(waiting) >= 8 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
