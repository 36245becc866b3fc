"""Runs independent searches of one position, in processes where that pays."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from pizzacli.ai.budget import Budget
from pizzacli.ai.policies import policy_for
from pizzacli.ai.search.node import Branch
from pizzacli.ai.search.race import start_race
from pizzacli.ai.search.tally import Tally
from pizzacli.ai.seeds import derive
from pizzacli.games.state import State

MAX_NODES = 1_000_000  # over all jobs; a full tree goes on simulating without growing
SMALL_SIMS = 20_000  # up to here, starting processes costs more than it saves
SLICE_SECONDS = 0.005  # compiled code sees neither the clock nor Ctrl-C, so it runs this long at a time
KEPT_BRANCH = 500  # a node is reported if it has one in so many of its job's simulations

Stop = Callable[[], bool]


@dataclass(frozen=True)
class Job:
    view: State
    moves: list[int]
    pinned: int
    book: dict[int, int]
    is_open: bool
    seed: int
    deadline: float  # by time.monotonic, which all processes share
    sims: int | None = None
    room: int = MAX_NODES


@dataclass(frozen=True)
class Findings:
    sims: int
    tally: Tally
    branches: list[Branch]


def run_jobs(whole: Job, budget: Budget, stop: Stop) -> list[Findings]:
    """Splits the job. With no deadline the findings are the same in one process as in several."""
    shares = budget.shares()
    jobs = [
        replace(whole, sims=sims, room=whole.room // len(shares), seed=derive(whole.seed, "job", number))
        for number, sims in enumerate(shares)
    ]
    if len(jobs) == 1 or (whole.deadline == math.inf and (budget.sims or 0) <= SMALL_SIMS):
        return [_search(job, stop) for job in jobs]
    return _run_in_processes(jobs, stop)


def _run_in_processes(jobs: list[Job], stop: Stop) -> list[Findings]:
    from concurrent.futures import BrokenExecutor, wait

    from pizzacli.ai import workers

    with workers.pool(len(jobs) - 1) as (executor, stopping):
        futures = [executor.submit(_search, job, workers.should_stop) for job in jobs[1:]]
        findings = [_search(jobs[0], stop)]
        while not stop() and wait(futures, timeout=0.02).not_done:
            pass
        stopping.set()
        # A worker that was killed, or met Ctrl-C while it started, only costs its simulations.
        return findings + [f.result() for f in futures if not isinstance(f.exception(), BrokenExecutor)]


def _next_slice(size: int, took: float, left: float) -> int:
    """How many simulations to run before looking at the clock again. They aim at no more than half the time left."""
    seconds = min(SLICE_SECONDS, left / 2)
    return 2 * size if 2 * took <= seconds else max(1, int(size * seconds / took))


def _search(job: Job, stop: Stop) -> Findings:
    policy = policy_for(job.view)
    policy.book = job.book
    race = start_race(job.view, policy, job.moves, job.pinned, job.is_open, job.room, job.seed)
    size = 1
    now = time.monotonic()
    while race.sims != job.sims:
        race.run(size if job.sims is None else min(size, job.sims - race.sims))
        before, now = now, time.monotonic()
        if now >= job.deadline or stop():
            break
        size = _next_slice(size, now - before, job.deadline - now)
    return Findings(race.sims, race.tally, race.branches(max(2, race.sims // KEPT_BRANCH)))
