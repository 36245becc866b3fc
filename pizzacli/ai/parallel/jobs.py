"""Root parallelization: runs independent searches of one position, and merges their statistics.

Without a budget from the user, `expert` searches for a fifth of its second, and then stops as soon as no other move is
expected to gain a hundredth of a point over the leader.
"""

import functools
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Estimate, Evidence, WinEstimator
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.ismcts import Branch, merge_branches, snapshot
from pizzacli.ai.search.rollouts import Rollouts
from pizzacli.ai.search.root import Root, RootSelector
from pizzacli.ai.search.stats import PairedStats
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import Line, State

if TYPE_CHECKING:
    from pizzacli.ai.parallel.workers import Pool

T = TypeVar("T")
U = TypeVar("U")

SMALL_SECONDS = 0.4  # a search with less work than this is not worth starting processes for
SLICE_SECONDS = 0.005  # how long compiled code runs between checks of the deadline and of Ctrl-C
OVERTIME_SECONDS = 0.3  # a simulation that is still running this many seconds after the deadline is abandoned
FEEDBACK_SIMS = 50  # the rollouts steer the search after this many simulations, and each time they have grown by 1/8
SETTLED_REGRET = 0.0001  # a bot may stop once no challenger is expected to gain this much win probability
MIN_TIME_SHARE = 0.2  # it first uses this share of its time, since the tree's values still drift early on
SNAPSHOT_DIVISOR = 500  # a node is reported if it has at least 1 in this many of its job's simulations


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
    stops_early: bool = False  # whether the job ends once its best move is settled


@dataclass(frozen=True)
class JobResult:
    """The statistics of one job, or of several merged jobs."""

    sims: int
    tree: PairedStats
    rollouts: PairedStats
    seats: PairedStats  # each seat's results in the rollouts
    branches: list[Branch]

    def merge(self, other: "JobResult") -> "JobResult":
        """Returns both results merged. This object's statistics are changed in place, so do not use it again."""
        for mine, theirs in ((self.tree, other.tree), (self.rollouts, other.rollouts), (self.seats, other.seats)):
            mine.merge(theirs)
        return replace(self, sims=self.sims + other.sims, branches=merge_branches(self.branches + other.branches))


_NO_ROLLOUTS = (PairedStats(0), PairedStats(0))
EMPTY_RESULT = JobResult(0, PairedStats(0), *_NO_ROLLOUTS, [])


@dataclass(frozen=True)
class ProgressReporter(Generic[T]):
    """Asks a search to pass its results so far to `callback`, at intervals of `seconds`."""

    seconds: float
    callback: Callable[[T], None]

    def adapted(self, convert: Callable[[U], T]) -> "ProgressReporter[U]":
        return ProgressReporter(self.seconds, lambda found: self.callback(convert(found)))


def sims_for_seconds(ai: GameAI[Any], state: State, seconds: float) -> int:
    """Returns how many simulations take about `seconds` on one core. Unlike a time limit, that is reproducible."""
    return round(seconds * int(ai.search_model(state).params.sims_per_second))


@contextmanager
def search_pool(ai: GameAI[Any], view: State, budget: Budget) -> Iterator["Pool | None"]:
    """Yields a pool of ready workers for a search, or None if the search is faster in one process."""
    jobs = len(budget.sims_per_job())
    if jobs == 1 or (budget.time_limit is None and (budget.sims or 0) <= sims_for_seconds(ai, view, SMALL_SECONDS)):
        yield None
    else:
        from pizzacli.ai.parallel import workers

        with workers.ready_pool(jobs - 1, functools.partial(_warm_up, ai, view)) as pool:
            yield pool


def _warm_up(ai: GameAI[Any], view: State) -> None:
    """Loads the weights and tables that a search needs."""
    ai.search_model(view).root_policy.root_moves(determinized(view, 0), 0.0)


def determinized(view: State, seed: int) -> State:
    """Returns a copy of the view with its hidden cards filled in at random, without inference."""
    deal = view.copy()
    deal.determinize(stream(seed, "ranking"))
    return deal


def run_jobs(
    whole: Job, budget: Budget, pool: "Pool | None", report: ProgressReporter[JobResult] | None = None
) -> JobResult:
    """Splits a search into jobs and runs them. Without a deadline, the result does not depend on having a pool."""
    shares = budget.sims_per_job()
    jobs = [
        replace(whole, sims=sims, jobs=len(shares), seed=derive(whole.seed, "job", number))
        for number, sims in enumerate(shares)
    ]
    if pool is None:
        return functools.reduce(JobResult.merge, [_search(job, report) for job in jobs])
    futures = [pool.submit(_search, job) for job in jobs[1:]] if pool.is_ready() else []
    return functools.reduce(JobResult.merge, [_search(jobs[0], report), *pool.gather(futures)])


def _next_slice(size: int, took: float, left: float) -> int:
    """Returns how many simulations to run before the next check of the clock, aiming at half the time left or less."""
    seconds = min(SLICE_SECONDS, left / 2)
    return 2 * size if 2 * took <= seconds else max(1, int(size * seconds / took))


def expected_regret(selector: RootSelector) -> float:
    """Returns the most that any sampled challenger is expected to gain over the leader, counting a loss as 0."""
    leader, regret = selector.leader, 0.0
    for move in range(selector.stats.moves):
        if move != leader and selector.stats.count(move, leader) and not selector.is_reversible[move]:
            gap, upper = (
                selector.prior.posterior_gap(selector.stats, move, leader, selector.tree.result_stdev, z)
                for z in (0.0, 1.0)
            )
            if (error := upper - gap) > 0:
                regret = max(regret, Estimate(gap, error).mean_positive_part)
    return regret


def _search(job: Job, report: ProgressReporter[JobResult] | None = None) -> JobResult:
    view = job.root.view
    model = job.ai.search_model(view)
    model.evaluator.adapt_params(view, job.size)
    model.planner.follow(job.line)
    model.determinizer.observe(view)
    selector = RootSelector(job.root, model, model.params.max_nodes // job.jobs, job.seed)
    rollouts = None
    if job.has_rollouts:
        rollouts = Rollouts(
            job.root, model, job.ai.event_tracker(view), selector, job.size, derive(job.seed, "rollouts")
        )
    run = rollouts.run if rollouts else selector.run

    def done() -> int:
        return selector.sims + (rollouts.sims if rollouts else 0)

    def findings() -> JobResult:
        branches = [snapshot(node, max(2, selector.sims // SNAPSHOT_DIVISOR)) for node in selector.nodes if node.visits]
        return JobResult(
            done(), selector.stats, *((rollouts.stats, rollouts.seat_stats) if rollouts else _NO_ROLLOUTS), branches
        )

    def steer() -> None:
        """Gives more simulations to the moves that the rollouts favour, which the tree search may have written off."""
        if rollouts and selector.sims:
            evidence = Evidence(selector.stats, rollouts.stats, model.params.prior_result_stdev)
            selector.set_promising(WinEstimator(job.root, evidence, job.ai.calibration).promising())

    size, checkpoint = 1, FEEDBACK_SIMS
    now = reported = time.monotonic()
    earliest_stop = now + MIN_TIME_SHARE * (job.deadline - now) if job.stops_early else math.inf
    with interrupts.until(job.deadline + OVERTIME_SECONDS):
        while done() != job.sims:
            if done() == checkpoint:
                steer()
                checkpoint += max(FEEDBACK_SIMS, checkpoint // 8)
            size = min(size, min(checkpoint, job.sims or checkpoint) - done())
            run(size)
            before, now = now, time.monotonic()
            if now >= job.deadline or interrupts.is_due():
                break
            if now >= earliest_stop and expected_regret(selector) < SETTLED_REGRET:
                break
            size = _next_slice(size, now - before, job.deadline - now)
            if report and now >= reported + report.seconds:
                report.callback(findings())
                now = reported = time.monotonic()
    return findings()
