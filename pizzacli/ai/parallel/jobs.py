"""Root parallelization: runs independent searches of one position, and merges their statistics."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.ismcts import Branch, merged, snapshot
from pizzacli.ai.search.rollouts import Rollouts
from pizzacli.ai.search.root import Race, Root
from pizzacli.ai.search.stats import Tally
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import Line, State

if TYPE_CHECKING:
    from pizzacli.ai.parallel.workers import Pool

T = TypeVar("T")
U = TypeVar("U")

SMALL_SECONDS = 0.4  # a search with less work than this is not worth starting processes for
SLICE_SECONDS = 0.005  # how long compiled code runs between checks of the deadline and of Ctrl-C
OVERTIME = 0.3  # a simulation that is still running this many seconds after the deadline is abandoned
KEPT_BRANCH = 500  # a node is reported if it has at least 1 in this many of its job's simulations


@dataclass(frozen=True)
class Job:
    """The input of one search, which can be sent to a worker process."""

    ai: GameAI[Any]
    root: Root
    line: Line  # the plan for this turn, which the playout policy follows
    seed: int
    deadline: float  # by time.monotonic, which all processes share
    size: int  # about how many simulations the whole search has
    has_rollouts: bool
    sims: int | None = None
    jobs: int = 1  # the number of jobs in the whole search


@dataclass(frozen=True)
class Findings:
    """The statistics of one job, or of several merged jobs."""

    sims: int
    race: Tally
    rollouts: Tally
    seats: Tally  # each seat's results in the rollouts
    branches: list[Branch]

    def absorb(self, other: "Findings") -> "Findings":
        """Returns both results merged. This object's statistics are changed in place, so do not use it again."""
        for mine, theirs in ((self.race, other.race), (self.rollouts, other.rollouts), (self.seats, other.seats)):
            mine.absorb(theirs)
        return replace(self, sims=self.sims + other.sims, branches=merged(self.branches + other.branches))


_NO_ROLLOUTS = (Tally(0), Tally(0))
NOTHING = Findings(0, Tally(0), *_NO_ROLLOUTS, [])


@dataclass(frozen=True)
class Report(Generic[T]):
    """Asks a search to pass its results so far to `callback`, at intervals of `seconds`."""

    seconds: float
    tell: Callable[[T], None]

    def made_from(self, convert: Callable[[U], T]) -> "Report[U]":
        return Report(self.seconds, lambda found: self.tell(convert(found)))


def sims_worth(ai: GameAI[Any], state: State, seconds: float) -> int:
    """Returns how many simulations take about `seconds` on one core. Unlike a time limit, that is reproducible."""
    return round(seconds * int(ai.search_model(state).settings.sims_a_second))


@contextmanager
def helpers(ai: GameAI[Any], view: State, budget: Budget) -> Iterator["Pool | None"]:
    """Yields a pool of ready workers for a search, or None if the search is faster in one process."""
    jobs = len(budget.shares())
    if jobs == 1 or (budget.time_limit is None and (budget.sims or 0) <= sims_worth(ai, view, SMALL_SECONDS)):
        yield None
    else:
        from pizzacli.ai.parallel import workers

        with workers.crew(jobs - 1, functools.partial(_warm_up, ai, view)) as pool:
            yield pool


def _warm_up(ai: GameAI[Any], view: State) -> None:
    """Loads the weights and tables that a search needs."""
    ai.search_model(view).evaluator.root_moves(dealt(view, 0), 0.0)


def dealt(view: State, seed: int) -> State:
    """Returns a copy of the view with its hidden cards filled in at random, without inference."""
    deal = view.copy()
    deal.redeal(stream(seed, "ranking"))
    return deal


def run_jobs(whole: Job, budget: Budget, pool: "Pool | None", report: Report[Findings] | None = None) -> Findings:
    """Splits a search into jobs and runs them. Without a deadline, the result does not depend on having a pool."""
    shares = budget.shares()
    jobs = [
        replace(whole, sims=sims, jobs=len(shares), seed=derive(whole.seed, "job", number))
        for number, sims in enumerate(shares)
    ]
    if pool is None:
        return functools.reduce(Findings.absorb, [_search(job, report) for job in jobs])
    futures = [pool.submit(_search, job) for job in jobs[1:]] if pool.is_fit() else []
    return functools.reduce(Findings.absorb, [_search(jobs[0], report), *pool.finish(futures)])


def _next_slice(size: int, took: float, left: float) -> int:
    """Returns how many simulations to run before the next check of the clock, aiming at half the time left or less."""
    seconds = min(SLICE_SECONDS, left / 2)
    return 2 * size if 2 * took <= seconds else max(1, int(size * seconds / took))


def _search(job: Job, report: Report[Findings] | None = None) -> Findings:
    view = job.root.view
    model = job.ai.search_model(view)
    model.evaluator.tune(view, job.size)
    model.planner.expect(job.line)
    model.dealer.watch(view)
    selector = Race(job.root, model, model.settings.most_nodes // job.jobs, job.seed)
    rollouts = None
    if job.has_rollouts:
        rollouts = Rollouts(
            job.root, model, job.ai.event_tracker(view), selector, job.size, derive(job.seed, "rollouts")
        )
    run = rollouts.run_with_race if rollouts else selector.run

    def done() -> int:
        return selector.sims + (rollouts.sims if rollouts else 0)

    def findings() -> Findings:
        branches = [snapshot(node, max(2, selector.sims // KEPT_BRANCH)) for node in selector.nodes if node.visits]
        return Findings(
            done(), selector.tally, *((rollouts.tally, rollouts.seats) if rollouts else _NO_ROLLOUTS), branches
        )

    size = 1
    now = reported = time.monotonic()
    with interrupts.until(job.deadline + OVERTIME):
        while done() != job.sims:
            run(size if job.sims is None else min(size, job.sims - done()))
            before, now = now, time.monotonic()
            if now >= job.deadline or interrupts.is_due():
                break
            size = _next_slice(size, now - before, job.deadline - now)
            if report and now >= reported + report.seconds:
                report.tell(findings())
                now = reported = time.monotonic()
    return findings()
