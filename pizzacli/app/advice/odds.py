"""Estimates every seat's chance of winning, and formats the result."""

import math
from typing import Any

from pizzacli.ai.analysis import estimate_seats
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.move_table import rounded_chance
from pizzacli.app.advice.report import search_figures, shown_notes
from pizzacli.app.advice.think import deck_notes, think
from pizzacli.core.state import Line, State, only_move
from pizzacli.errors import at
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.schema import fields
from pizzacli.io.text import layout

_ALL_SHOWN_NOTE = "These odds use every card shown, which is more than one player knows. --seat gives a player's own."
_MOVE_CHOICE_SHARE = 0.4  # The share of the budget that is spent on choosing the current player's move.


def odds(position: Position, budget: Budget, seed: int, seat: int | None = None) -> dict[str, Any]:
    """Returns the odds as JSON, given all that the position shows, or only the view of `seat` (from 1)."""
    state = position.state
    position.game.files.check_playable(state)
    with at("seat"):
        state = state if seat is None else state.view(fields.read_whole(seat, 1, state.players) - 1)
    line, sims, seconds = _advised_turn(position.game, state, budget, seed)
    limit = budget.time_limit
    remaining = Budget(budget.sims and budget.sims - sims, limit and max(limit - seconds, limit / 4))
    found = estimate_seats(position.game.ai, state, line, remaining, seed)
    seats = [
        {"seat": number, "name": name, "win": round(chance.mean, 6), "margin": round(chance.error and chance.margin, 6)}
        for number, (name, chance) in enumerate(zip(position.names, found.seats, strict=True), 1)
    ]
    exact = found.sims == 0
    notes = [*position.notes, *(() if exact else deck_notes(position.game, state))]
    if seat is None and position.game.has_secrets(state) and sum(map(state.knows, range(state.players))) > 1:
        notes += [] if exact else [_ALL_SHOWN_NOTE]
    return {"seats": seats, "exact": exact, "sims": sims + found.sims, "seed": seed, "notes": notes}


def _advised_turn(game: AnyGame, state: State, budget: Budget, seed: int) -> tuple[Line, int, float]:
    """Returns the current player's best turn from its own view, and the simulations and seconds spent on it.

    The turn is empty if chance moves next, the player's cards are unknown, or the budget is one simulation.
    """
    if state.current_player() < 0 or not state.knows(state.current_player()):
        return [], 0, 0.0
    if (forced := only_move(state)) is not None:
        return [(state, forced)], 0, 0.0
    if budget.sims == 1:
        return [], 0, 0.0
    limit = budget.time_limit
    share = Budget(budget.sims and math.ceil(_MOVE_CHOICE_SHARE * budget.sims), limit and _MOVE_CHOICE_SHARE * limit)
    analysis = think(game, state, share, seed, only_best=True)
    return analysis.principal_variation(analysis.moves[0], whole_turn=True), analysis.sims, analysis.seconds


def odds_text(position: Position, answer: dict[str, Any], details: bool = False) -> str:
    """Returns the answer of `odds` as a table. `details` adds the search's figures."""
    rows = [
        [label, rounded_chance(seat["win"], seat["margin"], answer["exact"])]
        for label, seat in zip(position.labels, answer["seats"], strict=True)
    ]
    notes = shown_notes(answer["notes"], details)
    if answer["exact"]:
        notes.append("These chances are exact, if nobody makes a mistake.")
    elif details:
        notes.append(search_figures(answer["sims"], answer["seed"]))
    table = layout.table(rows, ["", "chance to win"], "lr")
    return "\n\n".join(filter(None, [table, "\n".join(layout.dim(layout.wrap(note)) for note in notes)]))
