"""Executors: a cluster, or processes that leave Ctrl-C to their parent, stop when it asks, and never outlive it."""

import multiprocessing
import os
import queue
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from pizzacli.errors import InputError, quote

Task = TypeVar("Task")
Result = TypeVar("Result")

IN_FLIGHT = 8  # tasks for each core, so that memory stays flat however many there are
CONNECT_SECONDS = 10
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


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on a dask.distributed scheduler, and how many threads its workers have."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'a cluster needs the extra "cluster"; in a clone, run pip install ".[cluster]"', "cluster"
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {quote(address)}: {error}", "cluster") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise InputError(f"the scheduler at {quote(address)} has no workers; start some", "cluster")
        yield client.get_executor(pure=False), threads


def run_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, address: str | None = None
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` cores or on the cluster at `address`."""
    if address is not None:
        with cluster(address) as (executor, threads):
            yield from _in_order(executor, work, tasks, threads)
    elif jobs == 1:
        yield from map(work, tasks)
    else:
        with pool(jobs) as (executor, _):
            executor.submit(int).result()  # forks now, before there is a thread that might hold a lock
            yield from _in_order(executor, work, tasks, jobs)


def _in_order(executor: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """A thread hands out the tasks, so each result is given when it is ready, even while the next task is awaited."""
    waiting: queue.Queue[Future[Result] | None] = queue.Queue(IN_FLIGHT * jobs)

    def hand_out() -> None:
        try:
            for task in tasks:
                waiting.put(executor.submit(work, task))
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            waiting.put(failed)
        waiting.put(None)

    threading.Thread(target=hand_out, daemon=True).start()
    while (future := waiting.get()) is not None:
        try:
            yield future.result()
        except BrokenExecutor:
            raise OSError("a worker process was killed; the machine may be out of memory") from None
