"""Runs independent searches of one position, in processes where that pays."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from pizzacli import interrupts
from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.node import Branch
from pizzacli.ai.search.race import start_race
from pizzacli.ai.search.tally import Tally
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import Line, State

if TYPE_CHECKING:
    from pizzacli.ai.parallel.workers import Pool

T = TypeVar("T")
U = TypeVar("U")

SMALL_SIMS = 20_000  # up to here, starting processes costs more than it saves
SLICE_SECONDS = 0.005  # compiled code sees neither the clock nor Ctrl-C, so it runs this long at a time
OVERTIME = 0.3  # seconds after which a simulation that runs past the deadline is given up
KEPT_BRANCH = 500  # a node is reported if it has one in so many of its job's simulations


@dataclass(frozen=True)
class Job:
    view: State
    moves: list[int]
    opinions: list[float]
    pinned: int
    line: Line  # the solver's
    is_open: bool
    seed: int
    deadline: float  # by time.monotonic, which all processes share
    room: int  # for nodes
    size: int = 0  # about how many simulations the whole search has
    only_best: bool = False
    sims: int | None = None


@dataclass(frozen=True)
class Findings:
    sims: int
    tally: Tally
    branches: list[Branch]


@dataclass(frozen=True)
class Report(Generic[T]):
    """Asks for what has been found so far, every so many seconds."""

    seconds: float
    tell: Callable[[T], None]

    def made_from(self, convert: Callable[[U], T]) -> "Report[U]":
        return Report(self.seconds, lambda found: self.tell(convert(found)))


@contextmanager
def helpers(view: State, budget: Budget) -> Iterator["Pool | None"]:
    """The other processes of a search, ready to start at once; or None where one process is quicker."""
    jobs = len(budget.shares())
    if jobs == 1 or (budget.time_limit is None and (budget.sims or 0) <= SMALL_SIMS):
        yield None
    else:
        from pizzacli.ai.parallel import workers

        with workers.crew(jobs - 1, functools.partial(_load, view)) as pool:
            yield pool


def _load(view: State) -> None:
    """Loads the weights and tables that a search needs."""
    policy_for(view).root_moves(dealt(view, 0), 0.0)


def dealt(view: State, seed: int) -> State:
    deal = view.copy()
    deal.redeal(stream(seed, "ranking"))
    return deal


def run_jobs(whole: Job, budget: Budget, pool: "Pool | None", report: Report[Findings] | None = None) -> list[Findings]:
    """Splits the job. With no deadline the findings are the same in one process as in several."""
    shares = budget.shares()
    jobs = [
        replace(whole, sims=sims, room=whole.room // len(shares), seed=derive(whole.seed, "job", number))
        for number, sims in enumerate(shares)
    ]
    if pool is None:
        return [_search(job, report) for job in jobs]
    futures = [pool.submit(_search, job) for job in jobs[1:]] if pool.is_fit() else []
    return [_search(jobs[0], report), *pool.finish(futures)]


def _next_slice(size: int, took: float, left: float) -> int:
    """How many simulations to run before looking at the clock again. They aim at no more than half the time left."""
    seconds = min(SLICE_SECONDS, left / 2)
    return 2 * size if 2 * took <= seconds else max(1, int(size * seconds / took))


def _search(job: Job, report: Report[Findings] | None = None) -> Findings:
    policy = policy_for(job.view)
    policy.suit(job.view, job.size, job.only_best)
    policy.expect(job.line)
    race = start_race(job.view, policy, job.moves, job.opinions, job.pinned, job.is_open, job.room, job.seed)
    size = 1
    now = reported = time.monotonic()

    def findings() -> Findings:
        return Findings(race.sims, race.tally, race.branches(max(2, race.sims // KEPT_BRANCH)))

    with interrupts.until(job.deadline + OVERTIME):
        while race.sims != job.sims:
            race.run(size if job.sims is None else min(size, job.sims - race.sims))
            before, now = now, time.monotonic()
            if now >= job.deadline or interrupts.is_due():
                break
            size = _next_slice(size, now - before, job.deadline - now)
            if report and now >= reported + report.seconds:
                report.tell(findings())
                now = reported = time.monotonic()
    return findings()
