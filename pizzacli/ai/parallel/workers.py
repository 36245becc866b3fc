"""Worker processes that leave Ctrl-C to their parent, stop when it asks, and never outlive it."""

import copy
import multiprocessing
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from multiprocessing import connection
from multiprocessing.context import BaseContext
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Barrier
from typing import Any, TypeVar, cast

from pizzacli import interrupts
from pizzacli.ai.parallel.pool_cache import KEPT, keeping_crew
from pizzacli.errors import MatchError

Task = TypeVar("Task")
Result = TypeVar("Result")

IN_FLIGHT = 8  # tasks for each core, so that memory stays flat however many there are
GRACE_SECONDS = 0.4  # that a worker gets to stop by itself
START_SECONDS = 120
_WINDOWS_MOST_WORKERS = 61

_all_here: Barrier | None = None  # in a worker, its pool's
_shared: ContextVar[Any] = ContextVar("shared")


def shared() -> Any:
    """In a task of `run_in_order`: the object, such as shared memory, that it was given for all its tasks."""
    return _shared.get()


def _start_worker(stopping: Any, all_here: Barrier, with_all: object) -> None:
    global _all_here
    _all_here = all_here
    _shared.set(with_all)
    KEPT.set(None)  # a forked worker must not use its parent's
    interrupts.listen_to(lambda: bool(stopping.value))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _get_ready(prepare: Callable[[], object]) -> None:
    """Waiting for the others keeps one worker from taking two of these tasks."""
    prepare()
    if _all_here is not None:
        _all_here.wait(START_SECONDS)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _noting(processes: list[BaseProcess]) -> BaseContext:
    """The usual context, which also lists each process that it makes. An executor does not tell which are its own."""
    usual = multiprocessing.get_context()

    def make(*args: Any, **kwargs: Any) -> BaseProcess:
        processes.append(usual.Process(*args, **kwargs))
        return processes[-1]

    context: Any = copy.copy(usual)
    context.Process = make
    return cast(BaseContext, context)


class Pool(ProcessPoolExecutor):
    def __init__(self, workers: int, shared: object = None) -> None:
        self.size = min(workers, _WINDOWS_MOST_WORKERS) if os.name == "nt" else workers
        self.workers: list[BaseProcess] = []
        # While it is true, a stop is due in every worker. It has no lock, which a killed worker could take with it.
        self._stopping = multiprocessing.RawValue("b", False)
        self._busy: set[Future[Any]] = set()
        arguments = (self._stopping, multiprocessing.Barrier(self.size), shared)
        super().__init__(self.size, _noting(self.workers), _start_worker, arguments)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """Submitting starts workers. They inherit the blocked signal, so Ctrl-C cannot hit their imports."""
        with ExitStack() as masked:
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                masked.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            future = super().submit(fn, *args, **kwargs)
            self._busy.add(future)
            future.add_done_callback(self._busy.discard)
        return future

    def finish(self, futures: list[Future[Result]]) -> list[Result]:
        """The results. If a stop is due it is passed on; a worker that was killed, or does not heed it, gives none."""
        while wait(futures, interrupts.POLL_SECONDS).not_done and not interrupts.is_due():
            pass
        self._stopping.value = True
        if not wait(futures, GRACE_SECONDS).not_done:
            self._stopping.value = False
        return [f.result() for f in futures if f.done() and not isinstance(f.exception(), BrokenExecutor)]

    def is_fit(self) -> bool:
        """Whether all its workers are alive and idle."""
        has_lost_one = connection.wait([worker.sentinel for worker in self.workers], 0)
        return not (has_lost_one or self._stopping.value) and all(future.done() for future in self._busy.copy())

    def close(self) -> None:
        """Kills the workers that do not stop, such as one in which a user's bot hangs."""
        self._stopping.value = True
        if wait(self._busy.copy(), GRACE_SECONDS).not_done:
            for worker in self.workers.copy():  # Python 3.14 is the first with `kill_workers`
                if worker.pid is not None:
                    worker.kill()
        self.shutdown()


@contextmanager
def crew(size: int, prepare: Callable[[], object]) -> Iterator[Pool]:
    """Workers that are running, and have each called `prepare` once."""
    with keeping_crew() as crews:
        if size in crews and not crews[size].is_fit():
            crews.pop(size).close()
        if size not in crews:
            pool = crews[size] = Pool(size)
            starting = [pool.submit(_get_ready, prepare) for _ in range(pool.size)]
            while wait(starting, interrupts.POLL_SECONDS).not_done and not interrupts.is_due():
                pass
        yield crews[size]


def run_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, address: str | None = None, shared: object = None
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` cores or on the cluster at `address`."""
    if address is not None:
        from pizzacli.ai.parallel.cluster import connected

        with connected(address) as cluster:
            yield from _in_order(cluster.executor, work, tasks, cluster.threads, cluster.check)
    elif jobs == 1:
        for task in tasks:
            yield _run_here(work, task, shared)
    else:
        pool = Pool(jobs, shared)
        try:
            _result(pool.submit(int))  # forks now, before there is a thread that might hold a lock
            yield from _in_order(pool, work, tasks, jobs)
        except BrokenExecutor:
            raise MatchError("a worker process died; the machine may be out of memory", "jobs") from None
        finally:
            pool.close()


def _run_here(work: Callable[[Task], Result], task: Task, shared: object) -> Result:
    """A task may run tasks of its own, so what it shares is set for just as long as it lasts."""
    token = _shared.set(shared)
    try:
        return work(task)
    finally:
        _shared.reset(token)


def _result(future: Future[Result], check: Callable[[], None] = lambda: None) -> Result:
    while not future.done():
        wait([future], interrupts.POLL_SECONDS)
        check()
    return future.result()


def _in_order(
    executor: Executor,
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int,
    check: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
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
    while True:
        try:
            future = waiting.get(timeout=interrupts.POLL_SECONDS)
        except queue.Empty:
            check()
            continue
        if future is None:
            return
        yield _result(future, check)
