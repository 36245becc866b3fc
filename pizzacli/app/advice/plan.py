"""Asks the game's solver for the provably best use of the current turn."""

from dataclasses import replace

from pizzacli.errors import InputError
from pizzacli.framework.advisor import TurnPlan
from pizzacli.framework.position import Position, check_decision


def plan_turn(position: Position, goal: str | None, seconds: float) -> TurnPlan:
    check_decision(position)
    view = position.state.view(position.state.current_player())
    plan = position.game.advisor.plan(view, position.labels, goal, seconds)
    if plan is None:
        raise InputError(
            f"a turn of {position.game.title} is a single choice, so there is nothing to plan; use best", "game"
        )
    warnings = [note for note in position.notes if any(doubt.message in note for doubt in position.doubts)]
    return replace(plan, warnings=warnings)
