"""Connects to a dask.distributed cluster, and turns its failures into errors that a user can act on."""

import logging
import pkgutil
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

import pizzacli
from pizzacli.errors import InputError, MatchError, quote

CONNECT_SECONDS = 10
CHECK_SECONDS = 2.0
NO_WORKERS_SECONDS = 10.0  # a worker that is only restarting is back by then


class Cluster:
    """A connection to a scheduler, whose workers are checked to have this version of pizzacli."""

    def __init__(self, client: Any, address: str) -> None:
        self.client = client
        self.name = f"the scheduler at {quote(address)}"
        self.threads: int = sum(client.nthreads().values())
        self.executor: Executor = client.get_executor(pure=False)
        self._last_checked = self._last_had_workers = time.monotonic()
        if not self.threads:
            raise MatchError(f"{self.name} has no workers; start some", "cluster")
        versions = client.run(pkgutil.resolve_name, "pizzacli:__version__", on_error="return")
        for worker, version in versions.items():
            if version != pizzacli.__version__:
                has = f"pizzacli {version}" if isinstance(version, str) else "no pizzacli"
                raise MatchError(f"the worker {worker} has {has}; install {pizzacli.__version__} there", "cluster")

    def check(self) -> None:
        """Raises MatchError if the scheduler has gone away, or has had no workers for some time."""
        now = time.monotonic()
        if now < self._last_checked + CHECK_SECONDS:
            return
        self._last_checked = now
        if self.client.status != "running":
            raise MatchError(f"{self.name} has gone away", "cluster")
        if self.client.sync(self.client.scheduler.ncores, callback_timeout=CONNECT_SECONDS):
            self._last_had_workers = now
        elif now > self._last_had_workers + NO_WORKERS_SECONDS:
            raise MatchError(f"{self.name} has lost all its workers", "cluster")


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'a cluster needs the extra "cluster"; in a clone, run pip install ".[cluster]"', "cluster"
        ) from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # its failures are reported below
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {quote(address)}: {error}", "cluster") from None
    with client:
        try:
            yield Cluster(client, address)
        except InputError:
            raise
        except Exception as error:
            is_gone = isinstance(error, CancelledError | OSError) or client.status != "running"
            cause = "has gone away" if is_gone else f"could not do the work: {type(error).__name__}: {error}"
            if not is_gone and not client.nthreads():  # a result that goes with its worker comes as any error
                cause = "has lost all its workers"
            raise MatchError(f"the scheduler at {quote(address)} {cause}", "cluster") from error
