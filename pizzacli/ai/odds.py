"""Every seat's chance of winning, from all that a state shows, at any moment of a game."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pizzacli import interrupts
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.policy import Policy, play_out
from pizzacli.ai.search.prior import at_stake
from pizzacli.ai.search.verdicts import Z95
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE, State, chances

_EXACT_STEPS = 20_000
_DEEPEST = 40
_DRIFT = 0.015  # what it may change that real players search, where playouts do not; in an even game
_LONGER = 2  # times as far as a simulation of the search


@dataclass(frozen=True)
class Odds:
    wins: list[float]
    margins: list[float]
    sims: int  # 0 if it is exact


class _UnsolvedError(Exception):
    pass


def _solve(state: State, steps: Iterator[int], depth: int) -> list[float]:
    """Each seat takes the move that is best for itself."""
    if state.over:
        return [state.share(seat) for seat in range(state.players)]
    if depth == _DEEPEST:
        raise _UnsolvedError
    results = []
    for move in state.moves():
        if next(steps, None) is None:
            raise _UnsolvedError
        after = state.copy()
        after.apply(move)
        results.append(_solve(after, steps, depth + 1))
    if state.actor() != CHANCE:
        return max(results, key=lambda wins: wins[state.actor()])
    odds = chances(state)
    return [
        sum(chance * wins[seat] for chance, wins in zip(odds, results, strict=True)) for seat in range(state.players)
    ]


def solved(state: State, policy: Policy) -> Odds | None:
    """If the game is sure to end soon, and few deals of the unknown cards are possible. All then play openly."""
    steps, wins, total = iter(range(_EXACT_STEPS)), [0.0] * state.players, 0.0
    is_known = state.over or all(state.knows(seat) for seat in range(state.players))
    deals = (
        [(state, 1.0)]
        if is_known
        else [deal for deal in policy.deals(state, _EXACT_STEPS // 8) if deal[0] is not state]
    )
    with suppress(_UnsolvedError):
        for deal, weight in deals:
            wins = [win + weight * share for win, share in zip(wins, _solve(deal, steps, 0), strict=True)]
            total += weight
        if total:
            return Odds([win / total for win in wins], [0.0] * len(wins), 0)
    return None


def simulated(state: State, policy: Policy, budget: Budget, seed: int) -> Odds:
    """By playouts, on deals that are all alike likely."""
    deadline, rng, luck = time.monotonic() + (budget.time_limit or math.inf), stream(seed, "odds"), Luck(0)
    board, end = state.copy(), policy.horizon(state, _LONGER)
    sums, squares = [0.0] * state.players, [0.0] * state.players
    sims = 0
    while sims == 0 or not (sims == budget.sims or interrupts.is_due(deadline)):
        board.copy_from(state)
        board.redeal(rng)
        luck.reset(rng.randrange(SEEDS))
        play_out(policy, board, end, luck)
        for seat in range(state.players):
            sums[seat] += policy.wins[seat]
            squares[seat] += policy.wins[seat] ** 2
        sims += 1
    wins = [total / sims for total in sums]
    errors = [
        math.sqrt(max(0.0, square / sims - win**2) / sims + 1 / sims**2)
        for square, win in zip(squares, wins, strict=True)
    ]
    margins = [
        min(1.0, Z95 * math.hypot(error, _DRIFT * at_stake(win))) for error, win in zip(errors, wins, strict=True)
    ]
    return Odds(wins, margins, sims)
