"""Every seat's chance of winning, as JSON and as text."""

import math
from typing import Any

from pizzacli.ai.analysis import play_on
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.think import deck_notes, think
from pizzacli.core.state import Line, State, only_move
from pizzacli.errors import at, plural
from pizzacli.framework.position import Position
from pizzacli.io.schema import fields
from pizzacli.io.text import layout

_ALL_SHOWN = "These odds use every card shown, which is more than one player knows. --seat gives a player's own."
_CHOOSING = 0.4  # the share of the budget in which the mover chooses its move


def odds(position: Position, budget: Budget, seed: int, seat: int | None = None) -> dict[str, Any]:
    """From all that the position shows, or from what one seat (from 1) may know of it."""
    position.io.files.check_whole(position.state)
    with at("seat"):
        state = (
            position.state
            if seat is None
            else position.state.view(fields.read_whole(seat, 1, position.state.players) - 1)
        )
    line, sims, seconds = _advised_turn(state, budget, seed)
    limit = budget.time_limit
    found = play_on(
        state, line, Budget(budget.sims and budget.sims - sims, limit and max(limit - seconds, limit / 4)), seed
    )
    seats = [
        {"seat": number, "name": name, "win": round(chance.mean, 6), "margin": round(chance.error and chance.margin, 6)}
        for number, (name, chance) in enumerate(zip(position.names, found.seats, strict=True), 1)
    ]
    exact = found.sims == 0
    notes = [*position.notes, *(() if exact else deck_notes(state))]
    if seat is None and position.io.has_secrets(state) and sum(map(state.knows, range(state.players))) > 1:
        notes += [] if exact else [_ALL_SHOWN]
    return {"seats": seats, "exact": exact, "sims": sims + found.sims, "seed": seed, "notes": notes}


def _advised_turn(state: State, budget: Budget, seed: int) -> tuple[Line, int, float]:
    """What a seat that is to move, and whose cards are known, does from its own view; and what finding that took."""
    if state.actor() < 0 or not state.knows(state.actor()):
        return [], 0, 0.0
    if (forced := only_move(state)) is not None:
        return [(state, forced)], 0, 0.0
    if budget.sims == 1:
        return [], 0, 0.0
    limit = budget.time_limit
    share = Budget(budget.sims and math.ceil(_CHOOSING * budget.sims), limit and _CHOOSING * limit)
    analysis = think(state, share, seed, only_best=True)
    return analysis.line(analysis.verdicts[0], whole_turn=True), analysis.sims, analysis.seconds


def odds_text(position: Position, answer: dict[str, Any]) -> str:
    exact = answer["exact"]
    rows = [
        [label, layout.chance(seat["win"], exact), "exact" if exact else f"±{100 * seat['margin']:.1f}"]
        for label, seat in zip(position.labels, answer["seats"], strict=True)
    ]
    effort = (
        "Solved, for players who make no mistake."
        if exact
        else f"{plural(answer['sims'], 'simulation')}, seed {answer['seed']}. Margins are 95% intervals."
    )
    return "\n\n".join(
        [
            layout.table(rows, ["", "win", "margin"], "lrr"),
            "\n".join(layout.dim(layout.wrap(note)) for note in [*answer["notes"], effort]),
        ]
    )
