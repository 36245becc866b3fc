"""Analyses one decision: it asks the solver for a promising line, and then runs the search."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from pizzacli.ai.analysis import Analysis, analyse
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import ProgressReporter
from pizzacli.core.state import State
from pizzacli.errors import NoSolverError
from pizzacli.framework.game import AnyGame

MIN_SOLVER_SIMS = 1_000  # A search with fewer simulations is meant to be quick, and skips the solver.
SOLVER_SHARE = 0.25  # The share of the time limit that the solver may use.
_UNUSUAL_DECK_NOTE = (
    "The bots learned with the usual deck. With this one, the chances may be off by more than their margins."
)


def deck_notes(game: AnyGame, state: State) -> tuple[str, ...]:
    """Returns a warning if the deck differs from those for which the estimates' margins were measured."""
    return (_UNUSUAL_DECK_NOTE,) if game.advisor.has_unusual_deck(state) else ()


def think(
    game: AnyGame,
    state: State,
    budget: Budget,
    seed: int,
    *,
    study: Sequence[int] = (),
    is_open: bool = False,
    only_best: bool = False,
    report: ProgressReporter[Analysis] | None = None,
) -> Analysis:
    """Analyses a state from the current player's view or, if `is_open`, with all its cards visible.

    The moves in `study` are searched as thoroughly as the best. Loading the solver does not count against the time.
    """
    view = state if is_open else state.view(state.current_player())
    seconds = budget.time_limit or math.inf
    is_quick = budget.sims is not None and budget.sims < MIN_SOLVER_SIMS
    notes: tuple[str, ...] = ()
    try:
        find_line = None if is_quick else game.advisor.line_finder(view, seconds)
    except NoSolverError as error:
        find_line, notes = None, (f"A long way to a pizza may be missed, since {error}.",)
    started = time.monotonic()
    line = find_line(started + SOLVER_SHARE * seconds) if find_line else []
    spent = min(time.monotonic() - started, seconds / 2)
    analysis = analyse(
        game.ai,
        view,
        budget,
        seed,
        study=study,
        is_open=is_open,
        line=line,
        spent=spent,
        only_best=only_best,
        report=report,
    )
    is_solved = all(info.exact for info in analysis.moves)
    return replace(analysis, notes=notes if is_solved else notes + deck_notes(game, view))
