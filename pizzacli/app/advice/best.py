"""Turns a position into advice on the best move."""

from collections.abc import Sequence
from dataclasses import replace

from pizzacli.ai.analysis import Analysis
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import ProgressReporter
from pizzacli.ai.parallel.pool_cache import reusing_pools
from pizzacli.app.advice.report import Advice, RollAdvice
from pizzacli.app.advice.think import think
from pizzacli.core.seeds import derive
from pizzacli.errors import InputError, at
from pizzacli.framework.position import Position, check_decision


def best(
    position: Position,
    budget: Budget,
    seed: int,
    *,
    study: tuple[str, ...] = (),
    is_open: bool = False,
    report: ProgressReporter[Advice] | None = None,
) -> Advice | RollAdvice:
    """Returns advice on a decision or, before a roll, on each face of the die. The faces share the budget."""
    position.game.files.check_playable(position.state)
    seen = position if is_open or position.state.over else position.seen_by(position.state.to_move + 1)
    roll = None if position.state.over else seen.game.advisor.roll(seen.state)
    if roll is None:
        return advise(position, budget, seed, study=study, is_open=is_open, report=report)
    if study:
        raise InputError('no move can be studied before the roll; give the "die"', "move")
    count, limit = len(roll.faces), budget.time_limit
    faces = []
    with reusing_pools():
        for face, state in enumerate(roll.faces):
            share = Budget(budget.sims and max(1, (budget.sims + face) // count), limit and limit / count, budget.jobs)
            faces.append(advise(replace(position, state=state), share, derive(seed, face), is_open=is_open))
    return RollAdvice(seen, roll, faces, seed)


def advise(
    position: Position,
    budget: Budget,
    seed: int,
    *,
    study: Sequence[str] = (),
    is_open: bool = False,
    report: ProgressReporter[Advice] | None = None,
) -> Advice:
    """Returns advice on a decision. `study` has the texts of moves to search as thoroughly as the best."""
    check_decision(position)
    with at("move"):
        studied = [position.parse_quoting(move) for move in study]

    def advice(analysis: Analysis) -> Advice:
        return Advice(replace(position, state=analysis.view), analysis, seed, studied)

    interim = report.adapted(advice) if report else None
    return advice(think(position.game, position.state, budget, seed, study=studied, is_open=is_open, report=interim))
