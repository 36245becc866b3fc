"""Every seat's chance of winning, as JSON and as text."""

from typing import Any

from pizzacli.ai import odds as estimating
from pizzacli.ai.analysis import analyse
from pizzacli.ai.games.loading import policy_for
from pizzacli.ai.search.budget import Budget
from pizzacli.errors import at, plural
from pizzacli.games.state import State
from pizzacli.io.position import Position
from pizzacli.io.schema import fields
from pizzacli.io.text import layout

_FIRST_MOVE = Budget(sims=2_000)


def odds(position: Position, budget: Budget, seed: int, seat: int | None = None) -> dict[str, Any]:
    """From all that the position shows, or from what one seat (from 1) may know of it."""
    position.io.files.check_whole(position.state)
    with at("seat"):
        state = (
            position.state
            if seat is None
            else position.state.view(fields.read_whole(seat, 1, position.state.players) - 1)
        )
    found = estimating.solved(state, policy_for(state)) or _by_search(state, budget, seed)
    seats = [
        {"seat": number, "name": name, "win": round(win, 6), "margin": round(margin, 6)}
        for number, (name, win, margin) in enumerate(zip(position.names, found.wins, found.margins, strict=True), 1)
    ]
    return {"seats": seats, "exact": found.sims == 0, "sims": found.sims, "seed": seed, "notes": list(position.notes)}


def _by_search(state: State, budget: Budget, seed: int) -> estimating.Odds:
    """A seat that is to move, and whose cards are known, makes the move that a short search finds."""
    mover = state.actor()
    if mover >= 0 and state.knows(mover):
        best = analyse(state, _FIRST_MOVE, seed, only_best=True).verdicts[0]
        if best.surely_wins:
            wins = [float(seat == mover or state.is_cooperative()) for seat in range(state.players)]
            return estimating.Odds(wins, [0.0] * len(wins), 0)
        state = state.copy()
        state.apply(best.move)
    return estimating.simulated(state, policy_for(state), budget, seed)


def odds_text(position: Position, answer: dict[str, Any]) -> str:
    exact = answer["exact"]
    rows = [
        [label, layout.chance(seat["win"], exact), "exact" if exact else f"±{100 * seat['margin']:.1f}"]
        for label, seat in zip(position.labels, answer["seats"], strict=True)
    ]
    effort = (
        "Solved, for players who make no mistake."
        if exact
        else f"{plural(answer['sims'], 'playout')}, seed {answer['seed']}. Margins are 95% intervals."
    )
    return "\n\n".join(
        [
            layout.table(rows, ["", "win", "margin"], "lrr"),
            "\n".join(layout.dim(layout.wrap(note)) for note in [*answer["notes"], effort]),
        ]
    )
