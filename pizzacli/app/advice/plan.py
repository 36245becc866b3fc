"""The provably best use of this turn."""

from dataclasses import replace

from pizzacli.errors import InputError
from pizzacli.framework.advisor import TurnPlan, extras_for
from pizzacli.framework.position import Position, check_decision


def plan_turn(position: Position, goal: str | None, seconds: float) -> TurnPlan:
    check_decision(position)
    plan = extras_for(position.state.game).plan
    if plan is None:
        raise InputError(
            f"a turn of {position.io.title} is a single choice, so there is nothing to plan; use best", "game"
        )
    warnings = [note for note in position.notes if any(doubt.message in note for doubt in position.doubts)]
    return replace(plan(position.state.view(position.state.actor()), position.labels, goal, seconds), warnings=warnings)
