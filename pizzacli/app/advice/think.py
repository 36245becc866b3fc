"""One decision, thought through: the solver's line first, and then the search."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from pizzacli.ai.analysis import Analysis, analyse
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import Report
from pizzacli.core.state import State
from pizzacli.errors import NoSolverError
from pizzacli.framework.advisor import extras_for

STUDY_SIMS = 1_000  # a smaller search is meant to be quick, and goes without the solver
SOLVER_SHARE = 0.25  # of the time
_STRANGE_DECK = (
    "The bots learned with the usual deck. With this one, the chances may be off by more than their margins."
)


def deck_notes(state: State) -> tuple[str, ...]:
    """For chances that are estimated, not proved."""
    return (_STRANGE_DECK,) * extras_for(state.game).has_strange_deck(state)


def think(
    state: State,
    budget: Budget,
    seed: int,
    *,
    study: Sequence[int] = (),
    is_open: bool = False,
    only_best: bool = False,
    report: Report[Analysis] | None = None,
) -> Analysis:
    """Loading the solver does not count against the time."""
    view = state if is_open else state.view(state.actor())
    seconds = budget.time_limit or math.inf
    is_quick = budget.sims is not None and budget.sims < STUDY_SIMS
    notes: tuple[str, ...] = ()
    try:
        find_line = None if is_quick else extras_for(state.game).line_finder(view, seconds)
    except NoSolverError as error:
        find_line, notes = None, (f"A long way to a pizza may be missed, since {error}.",)
    started = time.monotonic()
    line = find_line(started + SOLVER_SHARE * seconds) if find_line else []
    spent = min(time.monotonic() - started, seconds / 2)
    analysis = analyse(
        view, budget, seed, study=study, is_open=is_open, line=line, spent=spent, only_best=only_best, report=report
    )
    is_solved = all(verdict.exact for verdict in analysis.verdicts)
    return replace(analysis, notes=notes if is_solved else notes + deck_notes(view))
