"""Exact values, where the rest of the game can be settled.

With all cards open this is max^n: each seat takes the move with its own largest share of the win, and
of those the best score. With hidden cards a seat must not be credited with knowing them, so a decision
counts as settled only if it is forced, has a dominant move, or makes no difference to the result.
"""

from __future__ import annotations

import itertools
from typing import Final, final

from mypy_extensions import i64

from pizzacli.ai.search.policy import Policy
from pizzacli.games.bits import real
from pizzacli.games.state import CHANCE, NO_MOVE, State

MAX_DEALS: Final = 2_000
MAX_DEPTH: Final = 32
MAX_BRANCHES: Final = 64


@final
class Ending:
    """Each seat's share of the win, and score."""

    def __init__(self, state: State) -> None:
        self.wins = [state.share(seat) for seat in range(state.players)]
        self.scores = [float(state.score(seat)) for seat in range(state.players)]


@final
class Solver:
    def __init__(self, seat: i64, policy: Policy, is_open: bool, steps: i64) -> None:
        self.seat = seat
        self.policy = policy
        self.is_open = is_open
        self.steps = steps  # moves that may still be tried
        self.boards: list[State] = []  # one for each depth

    def after(self, state: State, move: i64, depth: i64) -> Ending | None:
        """How the game ends after this move, or None if that cannot be settled."""
        self.steps -= 1
        if self.steps < 0 or depth == MAX_DEPTH:
            return None
        if depth == len(self.boards):
            self.boards.append(state.copy())
        board = self.boards[depth]
        board.copy_from(state)
        board.apply(move)
        if board.over:
            return Ending(board)
        if board.actor() == CHANCE:
            return None
        dominant = self.policy.dominant(board)
        return self._decide(board, depth + 1) if dominant == NO_MOVE else self.after(board, dominant, depth + 1)

    def _decide(self, state: State, depth: i64) -> Ending | None:
        moves = list(itertools.islice(state.moves(), MAX_BRANCHES + 1))
        if len(moves) > MAX_BRANCHES:
            return None
        best: Ending | None = None
        for move in moves:
            ending = self.after(state, move, depth)
            if ending is None:
                return None
            if best is not None and not self.is_open and ending.wins[self.seat] != best.wins[self.seat]:
                return None
            if best is None or self._prefers(state.actor(), ending, best):
                best = ending
        return best

    def _prefers(self, seat: i64, ending: Ending, other: Ending) -> bool:
        if ending.wins[seat] != other.wins[seat]:
            return ending.wins[seat] > other.wins[seat]
        return (ending.scores[seat] - other.scores[seat]) * real(self.policy.score_sign) > 0.0


def _is_known(state: State) -> bool:
    return all(state.knows(seat) for seat in range(state.players))


def solve(view: State, policy: Policy, moves: list[int], is_open: bool, steps: int) -> dict[int, tuple[float, float]]:
    """The exact expected win and score of each move that can be settled in about `steps` steps in all."""
    seat = view.actor()
    deals = policy.deals(view, min(MAX_DEALS, steps // 8))
    solver = Solver(seat, policy, is_open and len(deals) == 1 and _is_known(deals[0][0]), steps)
    settled: dict[int, tuple[float, float]] = {}
    for move in moves:
        win = score = weights = 0.0
        for deal, weight in deals:
            ending = solver.after(deal, move, 0)
            if ending is None:
                weights = 0.0
                break
            win += weight * ending.wins[seat]
            score += weight * ending.scores[seat]
            weights += weight
        if weights:
            settled[move] = (win / weights, score / weights)
    return settled
