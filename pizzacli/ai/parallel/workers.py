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
from pizzacli.ai.parallel.pool_cache import POOLS, reusing_pools
from pizzacli.errors import MatchError

Task = TypeVar("Task")
Result = TypeVar("Result")

IN_FLIGHT = 8  # tasks queued for each core, which bounds the memory used
GRACE_SECONDS = 0.4  # how long a worker gets to stop by itself
START_SECONDS = 120
_WINDOWS_MAX_WORKERS = 61

_barrier: Barrier | None = None  # set in each worker to the barrier of its pool
_shared: ContextVar[Any] = ContextVar("shared")


def shared() -> Any:
    """Returns the `shared` argument of `run_in_order`, such as shared memory, from inside one of its tasks."""
    return _shared.get()


def _start_worker(stopping: Any, barrier: Barrier, shared_object: object) -> None:
    global _barrier
    _barrier = barrier
    _shared.set(shared_object)
    POOLS.set(None)  # a forked worker must not use its parent's pools
    interrupts.listen_to(lambda: bool(stopping.value))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _get_ready(prepare: Callable[[], object]) -> None:
    """Calls `prepare`, and then waits for the other workers, so that each worker gets exactly one such task."""
    prepare()
    if _barrier is not None:
        _barrier.wait(START_SECONDS)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _recording_context(processes: list[BaseProcess]) -> BaseContext:
    """Returns a multiprocessing context that appends each new process to `processes`, which executors keep private."""
    default = multiprocessing.get_context()

    def make(*args: Any, **kwargs: Any) -> BaseProcess:
        processes.append(default.Process(*args, **kwargs))
        return processes[-1]

    context: Any = copy.copy(default)
    context.Process = make
    return cast(BaseContext, context)


class Pool(ProcessPoolExecutor):
    """A process pool whose running tasks can be asked to stop, and killed if they do not."""

    def __init__(self, workers: int, shared: object = None) -> None:
        self.size = min(workers, _WINDOWS_MAX_WORKERS) if os.name == "nt" else workers
        self.workers: list[BaseProcess] = []
        # Setting this asks every worker to stop. It has no lock, since a killed worker might never release one.
        self._stopping = multiprocessing.RawValue("b", False)
        self._busy: set[Future[Any]] = set()
        arguments = (self._stopping, multiprocessing.Barrier(self.size), shared)
        super().__init__(self.size, _recording_context(self.workers), _start_worker, arguments)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        """Submits a task with SIGINT blocked. New workers inherit that, so Ctrl-C cannot interrupt their imports."""
        with ExitStack() as masked:
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                masked.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            future = super().submit(fn, *args, **kwargs)
            self._busy.add(future)
            future.add_done_callback(self._busy.discard)
        return future

    def gather(self, futures: list[Future[Result]]) -> list[Result]:
        """Waits for the results, passing on any request to stop. Workers that die or ignore it give no result."""
        while wait(futures, interrupts.POLL_SECONDS).not_done and not interrupts.is_due():
            pass
        self._stopping.value = True
        if not wait(futures, GRACE_SECONDS).not_done:
            self._stopping.value = False
        return [f.result() for f in futures if f.done() and not isinstance(f.exception(), BrokenExecutor)]

    def is_ready(self) -> bool:
        """Returns whether all workers are alive and idle."""
        has_lost_one = connection.wait([worker.sentinel for worker in self.workers], 0)
        return not (has_lost_one or self._stopping.value) and all(future.done() for future in self._busy.copy())

    def close(self) -> None:
        """Shuts the pool down, and kills any workers that do not stop, as when a user's bot hangs."""
        self._stopping.value = True
        if wait(self._busy.copy(), GRACE_SECONDS).not_done:
            for worker in self.workers.copy():  # Python 3.14 is the first with `kill_workers`
                if worker.pid is not None:
                    worker.kill()
        self.shutdown()


@contextmanager
def ready_pool(size: int, prepare: Callable[[], object]) -> Iterator[Pool]:
    """Yields a cached or new pool. Each worker of a new pool calls `prepare` first."""
    with reusing_pools() as pools:
        if size in pools and not pools[size].is_ready():
            pools.pop(size).close()
        if size not in pools:
            pool = pools[size] = Pool(size)
            starting = [pool.submit(_get_ready, prepare) for _ in range(pool.size)]
            while wait(starting, interrupts.POLL_SECONDS).not_done and not interrupts.is_due():
                pass
        yield pools[size]


def run_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, address: str | None = None, shared: object = None
) -> Generator[Result, None, None]:
    """Yields `work(task)` for each task in order, computed on `jobs` cores or on the cluster at `address`."""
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
    """Runs a task in this process. Tasks can nest, so the previous shared object is restored afterwards."""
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
    """Yields the results in order. A thread submits the tasks, so that a slow `tasks` never delays a ready result."""
    waiting: queue.Queue[Future[Result] | None] = queue.Queue(IN_FLIGHT * jobs)

    def submit_all() -> None:
        try:
            for task in tasks:
                waiting.put(executor.submit(work, task))
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            waiting.put(failed)
        waiting.put(None)

    threading.Thread(target=submit_all, daemon=True).start()
    while True:
        try:
            future = waiting.get(timeout=interrupts.POLL_SECONDS)
        except queue.Empty:
            check()
            continue
        if future is None:
            return
        yield _result(future, check)
