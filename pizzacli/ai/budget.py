"""The limits on a search: simulations, seconds and processes."""

import os
from dataclasses import dataclass

from pizzacli.core import bits

DEFAULT_SECONDS = 1.0
SCREENING_DIVISOR = 10  # a screening search is this many times shorter than the full one


def all_cores() -> int:
    """Returns the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Budget:
    """The limits of a search, which stops at the first that it reaches. With none, it takes DEFAULT_SECONDS."""

    sims: int | None = None  # over all jobs
    seconds: float | None = None
    jobs: int = 1
    stops_early: bool = False  # whether the search may end as soon as its question is settled

    @property
    def time_limit(self) -> float | None:
        return DEFAULT_SECONDS if self.sims is None and self.seconds is None else self.seconds

    def until_settled(self) -> "Budget":
        """Returns a budget that may stop early, unless the user has set a limit in this one."""
        return self if self.sims or self.seconds else Budget(None, DEFAULT_SECONDS, self.jobs, stops_early=True)

    def for_screening(self) -> "Budget":
        """Returns the budget of a first search, on one core, which finds out whether the full one is needed."""
        sims = self.sims and max(2, self.sims // SCREENING_DIVISOR)
        return Budget(sims, self.time_limit and self.time_limit / SCREENING_DIVISOR)

    def sims_per_job(self) -> list[int | None]:
        """Returns each job's number of simulations, or None for no limit. Jobs that would get none are left out."""
        if self.sims is None:
            return [None] * self.jobs
        each, rest = divmod(self.sims, self.jobs)
        return [each + (job < rest) for job in range(min(self.jobs, self.sims))]


IS_COMPILED = not bits.__file__.endswith(".py")
SLOWER = 100  # about so many times, interpreted


def compiled_seconds(seconds: float) -> float:
    """In which the compiled engine does the work that this one does in so many."""
    return seconds if IS_COMPILED else seconds / SLOWER


def default_budget(sims: int, patience: float = DEFAULT_SECONDS) -> Budget:
    """So many simulations, which repeat for a seed. Interpreted, they are cut after `patience` seconds."""
    return Budget(sims, None if IS_COMPILED else patience)
