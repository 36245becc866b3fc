"""Loads CP-SAT, and runs it so that its answers are repeatable and Ctrl-C still works."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

from pizzacli import interrupts
from pizzacli.errors import NoSolverError

try:
    from ortools.sat.python import cp_model as cp_model
except (ImportError, OSError) as error:
    if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
        raise
    raise NoSolverError(
        "the solver, OR-Tools, cannot be loaded; install Microsoft's Visual C++ Redistributable (x64), which it needs"
        if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError)
        else f"the solver, OR-Tools, cannot be loaded ({error}); install pizzacli again"
    ) from error

_LEAST_SECONDS = 0.01


def solve(model: cp_model.CpModel, deadline: float, **parameters: object) -> tuple[cp_model.CpSolver | None, bool]:
    """Solves a model by a `time.monotonic` deadline, with extra CP-SAT parameters.

    Returns the solver, or None if it found no solution, and whether it proved optimality or infeasibility.
    """
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # With more, the choice among equal plans would vary from run to run.
    solver.parameters.catch_sigint_signal = False
    solver.parameters.max_time_in_seconds = max(_LEAST_SECONDS, deadline - time.monotonic())
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while not (wait([solving], interrupts.POLL_SECONDS).done or interrupts.is_due()):
                pass
        finally:
            while not solving.done():  # A stop is lost if it comes before the search has begun, so it is repeated.
                solver.stop_search()
                wait([solving], interrupts.POLL_SECONDS)
    status = solving.result()
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver if found else None, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
