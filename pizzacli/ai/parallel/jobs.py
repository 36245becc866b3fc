"""Runs independent searches of one position, in processes where that pays."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from pizzacli import interrupts, registry
from pizzacli.ai.budget import Budget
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

SMALL_SECONDS = 0.4  # for a search of so little work, starting processes costs more than it saves
SLICE_SECONDS = 0.005  # compiled code sees neither the clock nor Ctrl-C, so it runs this long at a time
OVERTIME = 0.3  # seconds after which a simulation that runs past the deadline is given up
KEPT_BRANCH = 500  # a node is reported if it has one in so many of its job's simulations


@dataclass(frozen=True)
class Job:
    root: Root
    line: Line  # the planned one, for this turn
    seed: int
    deadline: float  # by time.monotonic, which all processes share
    size: int  # about how many simulations the whole search has
    has_rollouts: bool
    sims: int | None = None
    jobs: int = 1  # in the whole search


@dataclass(frozen=True)
class Findings:
    sims: int
    race: Tally
    rollouts: Tally
    seats: Tally  # each seat's results in the rollouts
    branches: list[Branch]

    def absorb(self, other: "Findings") -> "Findings":
        """It uses up its own tallies."""
        for own, theirs in ((self.race, other.race), (self.rollouts, other.rollouts), (self.seats, other.seats)):
            own.absorb(theirs)
        return replace(self, sims=self.sims + other.sims, branches=merged(self.branches + other.branches))


_NO_ROLLOUTS = (Tally(0), Tally(0))
NOTHING = Findings(0, Tally(0), *_NO_ROLLOUTS, [])


@dataclass(frozen=True)
class Report(Generic[T]):
    """Asks for what has been found so far, every so many seconds."""

    seconds: float
    tell: Callable[[T], None]

    def made_from(self, convert: Callable[[U], T]) -> "Report[U]":
        return Report(self.seconds, lambda found: self.tell(convert(found)))


def sims_worth(state: State, seconds: float) -> int:
    """A budget that takes about so long on one core, whatever the game's playouts cost, and yet is repeatable."""
    return round(seconds * int(registry.spec(state.game).agent(state).settings.sims_a_second))


@contextmanager
def helpers(view: State, budget: Budget) -> Iterator["Pool | None"]:
    """The other processes of a search, ready to start at once; or None where one process is quicker."""
    jobs = len(budget.shares())
    if jobs == 1 or (budget.time_limit is None and (budget.sims or 0) <= sims_worth(view, SMALL_SECONDS)):
        yield None
    else:
        from pizzacli.ai.parallel import workers

        with workers.crew(jobs - 1, functools.partial(_load, view)) as pool:
            yield pool


def _load(view: State) -> None:
    """Loads the weights and tables that a search needs."""
    registry.spec(view.game).agent(view).evaluator.root_moves(dealt(view, 0), 0.0)


def dealt(view: State, seed: int) -> State:
    deal = view.copy()
    deal.redeal(stream(seed, "ranking"))
    return deal


def run_jobs(whole: Job, budget: Budget, pool: "Pool | None", report: Report[Findings] | None = None) -> Findings:
    """Splits the job. With no deadline the findings are the same in one process as in several."""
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
    """How many simulations to run before looking at the clock again. They aim at no more than half the time left."""
    seconds = min(SLICE_SECONDS, left / 2)
    return 2 * size if 2 * took <= seconds else max(1, int(size * seconds / took))


def _search(job: Job, report: Report[Findings] | None = None) -> Findings:
    view, spec = job.root.view, registry.spec(job.root.view.game)
    agent = spec.agent(view)
    agent.evaluator.tune(view, job.size)
    agent.planner.expect(job.line)
    agent.dealer.watch(view)
    race = Race(job.root, agent, agent.settings.most_nodes // job.jobs, job.seed)
    rollouts = None
    if job.has_rollouts:
        rollouts = Rollouts(job.root, agent, spec.observer(view), race, job.size, derive(job.seed, "rollouts"))
    run = rollouts.run_with_race if rollouts else race.run

    def done() -> int:
        return race.sims + (rollouts.sims if rollouts else 0)

    def findings() -> Findings:
        branches = [snapshot(node, max(2, race.sims // KEPT_BRANCH)) for node in race.nodes if node.visits]
        return Findings(done(), race.tally, *((rollouts.tally, rollouts.seats) if rollouts else _NO_ROLLOUTS), branches)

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
