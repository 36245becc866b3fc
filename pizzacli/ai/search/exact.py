"""Exact values, where the rest of the game can be settled.

With all cards open this is max^n: each seat takes the move with its own largest share of the win, and
of those the best score. With hidden cards a seat must not be credited with knowing them, so a decision
counts as settled only if it is forced, has a dominant move, or makes no difference to the result.
"""

from __future__ import annotations

import itertools
from typing import Final, NamedTuple, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.policy import Policy, play_out
from pizzacli.games.bits import real
from pizzacli.games.luck import Luck
from pizzacli.games.state import CHANCE, MAX_DECISIONS, NO_MOVE, State

MAX_DEPTH: Final = 32
_SCORE_PLAYOUTS: Final = 12


@final
class Ending:
    """Each seat's share of the win, and score."""

    def __init__(self, state: State, moves: int) -> None:
        self.moves = moves  # how many it took
        self.wins = [state.share(seat) for seat in range(state.players)]
        self.scores = [float(state.score(seat)) for seat in range(state.players)]


@final
class EndingSearch:
    def __init__(self, seat: i64, policy: Policy, is_open: bool, steps: i64) -> None:
        self.seat = seat
        self.policy = policy
        self.is_open = is_open
        self.steps = steps  # moves that may still be tried
        self.boards: list[State] = []  # one for each depth

    def after(self, state: State, move: i64, depth: i64) -> Ending | None:
        """How the game ends after this move, or None if that cannot be settled."""
        self.steps -= 1
        if (self.steps < 0 and depth > 0) or depth == MAX_DEPTH:  # an end at once is seen on any budget
            return None
        if depth == len(self.boards):
            self.boards.append(state.copy())
        board = self.boards[depth]
        board.copy_from(state)
        board.apply(move)
        if board.over:
            return Ending(board, depth + 1)
        if board.actor() == CHANCE:
            return None
        if self.steps < 0:
            return None
        dominant = self.policy.dominant(board)
        return self._decide(board, depth + 1) if dominant == NO_MOVE else self.after(board, dominant, depth + 1)

    def _decide(self, state: State, depth: i64) -> Ending | None:
        moves = list(itertools.islice(state.moves(), self.policy.settings.most_branches + 1))
        if len(moves) > self.policy.settings.most_branches:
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
        return (ending.scores[seat] - other.scores[seat]) * real(self.policy.settings.score_sign) > 0.0


def _is_known(state: State) -> bool:
    return all(state.knows(seat) for seat in range(state.players))


class Settled(NamedTuple):
    """A move's exact result."""

    win: float
    score: float
    moves: int  # until the game ends, at most


def solve(
    view: State, policy: Policy, moves: list[int], is_open: bool, steps: int, deadline: float
) -> dict[int, Settled]:
    """The moves that can be settled in about `steps` steps in all."""
    deals = policy.deals(view, min(int(policy.settings.most_deals), steps // 8))
    search = EndingSearch(view.actor(), policy, is_open and len(deals) == 1 and _is_known(deals[0][0]), steps)
    settled: dict[int, Settled] = {}
    for move in moves if deals else []:
        with interrupts.until(deadline):
            result = _average(search, deals, move)
            if result is not None:
                settled[move] = result
    return settled


def _average(search: EndingSearch, deals: list[tuple[State, float]], move: i64) -> Settled | None:
    win = score = weights = 0.0
    longest = 0
    for deal, weight in deals:
        ending = search.after(deal, move, 0)
        if ending is None:
            return None
        win += weight * ending.wins[search.seat]
        score += weight * ending.scores[search.seat]
        weights += weight
        longest = max(longest, ending.moves)
    return Settled(win / weights, score / weights, longest)


def ends_at_once(view: State, moves: list[int]) -> dict[int, Settled]:
    settled: dict[int, Settled] = {}
    board, seat = view.copy(), view.actor()
    for move in moves:
        board.copy_from(view)
        board.apply(move)
        if board.over:
            settled[move] = Settled(board.share(seat), real(board.score(seat)), 1)
    return settled


def usual_score(view: State, policy: Policy, move: i64) -> float:
    """For a move whose chance was solved without its score: the mean of a few playouts to the game's end."""
    board, luck = view.copy(), Luck(0)
    total: i64 = 0
    for seed in range(i64(_SCORE_PLAYOUTS)):
        board.copy_from(view)
        board.redeal(Random(seed))
        board.apply(move)
        luck.reset(seed)
        play_out(policy, board, MAX_DECISIONS, luck)
        total += board.score(view.actor())
    return real(total) / _SCORE_PLAYOUTS
