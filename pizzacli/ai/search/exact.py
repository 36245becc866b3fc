"""Proves that a seat wins in its present or its coming turn, whatever is drawn and whatever the others do.

The winner's moves are tried in the evaluator's order, and use only cards that are known. Every other move and every
outcome of chance must be met.

Exact values, where the rest of the game can be settled.

With all cards open this is max^n: each seat takes the move with its own largest share of the win, and
of those the best score, and chance is averaged. With hidden cards a seat must not be credited with knowing them, so a
decision counts as settled only if it is forced, has a dominant move, or makes no difference to the result.
"""

from __future__ import annotations

import itertools
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Agent
from pizzacli.core.bits import real
from pizzacli.core.state import CHANCE, NO_MOVE, State, chances

MAX_DEPTH: Final = 32


class Settled(NamedTuple):
    """A move's exact result for one seat."""

    win: float
    score: float | None  # None where only the chance is known
    moves: int  # until the game ends, at most


@final
class Ending:
    """Each seat's expected share of the win, and score."""

    def __init__(self, players: i64) -> None:
        self.wins = [0.0] * players
        self.scores = [0.0] * players
        self.moves = 0  # how many it takes at most

    def add(self, other: Ending, chance: float) -> None:
        for seat in range(len(self.wins)):
            self.wins[seat] += chance * other.wins[seat]
            self.scores[seat] += chance * other.scores[seat]
        self.moves = max(self.moves, other.moves)


def play(board: State, state: State, move: i64) -> State:
    """Makes the board the state after the move, or after NO_MOVE the state itself."""
    board.copy_from(state)
    if move != NO_MOVE:
        board.apply(move)
    return board


def _ending_of(state: State, moves: int) -> Ending:
    ending = Ending(state.players)
    ending.moves = moves
    for seat in range(state.players):
        ending.wins[seat] = state.share(seat)
        ending.scores[seat] = real(state.score(seat))
    return ending


@final
class EndingSearch:
    def __init__(self, seat: i64, agent: Agent, is_open: bool, steps: i64) -> None:
        self.seat = seat
        self.endgame = agent.endgame
        self.settings = agent.settings
        self.is_open = is_open
        self.steps = steps  # moves that may still be tried
        self.boards: list[State] = []  # one for each depth

    def after(self, state: State, move: i64, depth: i64) -> Ending | None:
        """How the game ends after this move, or None if that cannot be settled."""
        self.steps -= 1
        if self.steps < 0 or depth == MAX_DEPTH:
            return None
        if self.steps & 63 == 0:
            interrupts.checkpoint()
        if depth == len(self.boards):
            self.boards.append(state.copy())
        board = play(self.boards[depth], state, move)
        if board.over:
            return _ending_of(board, depth + 1)
        if board.actor() == CHANCE:
            return self._average(board, depth + 1) if self.is_open else None
        dominant = self.endgame.dominant(board)
        return self._decide(board, depth + 1) if dominant == NO_MOVE else self.after(board, dominant, depth + 1)

    def _average(self, state: State, depth: i64) -> Ending | None:
        mean = Ending(state.players)
        for outcome, chance in zip(state.moves(), chances(state), strict=True):
            ending = self.after(state, outcome, depth)
            if ending is None:
                return None
            mean.add(ending, chance)
        return mean

    def _decide(self, state: State, depth: i64) -> Ending | None:
        moves = list(itertools.islice(state.moves(), self.settings.most_branches + 1))
        if len(moves) > self.settings.most_branches:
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
        return (ending.scores[seat] - other.scores[seat]) * real(self.settings.score_sign) > 0.0


def solve(
    view: State, agent: Agent, seat: int, moves: list[int], is_open: bool, steps: int, deadline: float
) -> dict[int, Settled]:
    """The moves that can be settled in about `steps` steps in all. One that ends the game is, on any budget."""
    settled: dict[int, Settled] = {}
    board = view.copy()
    for move in moves:
        if play(board, view, move).over:
            settled[move] = Settled(board.share(seat), real(board.score(seat)), 1)
    with interrupts.until(deadline):
        for move, win in zip(moves, agent.endgame.solved(view, moves, steps), strict=False):
            settled.setdefault(move, Settled(round(win, 9), None, MAX_DEPTH))
        deals = agent.endgame.deals(view, min(int(agent.settings.most_deals), steps // 8))
        is_known = len(deals) == 1 and all(deals[0][0].knows(other) for other in range(view.players))
        search = EndingSearch(seat, agent, is_known and (is_open or agent.settings.perfect_information), steps)
        for move in moves if deals else []:
            mean = None if move in settled else _over_deals(search, deals, move)
            if mean is not None:
                settled[move] = Settled(round(mean.wins[seat], 9), mean.scores[seat], mean.moves)
    return settled


def _over_deals(search: EndingSearch, deals: list[tuple[State, float]], move: i64) -> Ending | None:
    mean, total = Ending(deals[0][0].players), sum(weight for _, weight in deals)
    for deal, weight in deals:
        ending = search.after(deal, move, 0)
        if ending is None:
            return None
        mean.add(ending, weight / total)
    return mean


_DEPTHS: Final = (3, 8, 20)  # the winner's decisions; a quick win is found before a slow one
_NO_PROOF: Final = -1
_LONGEST: Final = 60  # moves of all kinds


@final
class Prover:
    def __init__(self, view: State, agent: Agent, winner: i64, steps: i64) -> None:
        self.view = view
        self.evaluator = agent.evaluator
        self.endgame = agent.endgame
        self.last_step = agent.evaluator.evaluations + steps  # a step is a move tried, or a position evaluated
        self.winner = winner
        self.boards: list[State] = []
        self.rankings: list[Ranking] = []

    def moves_to_win(self, state: State, move: i64, decisions: i64, depth: i64) -> i64:
        """How many moves it takes at most, this one included, or _NO_PROOF."""
        self.last_step -= 1
        if self.evaluator.evaluations > self.last_step or depth == _LONGEST:
            return _NO_PROOF
        if depth == len(self.boards):
            self.boards.append(state.copy())
            self.rankings.append(Ranking())
        board = play(self.boards[depth], state, move)
        if board.over:
            return 1 if board.share(self.winner) == 1.0 else _NO_PROOF
        if self.endgame.has_won(board, self.winner):
            return _LONGEST  # so that a win that ends the game goes first
        if board.clock() > self.view.clock() + 1 or not self.endgame.may_win_soon(board, self.winner):
            return _NO_PROOF
        if board.actor() == self.winner or (board.is_cooperative() and board.actor() != CHANCE):
            moves = self._by_some_move(board, decisions, depth + 1)
        else:
            moves = self._after_every_move(board, decisions, depth + 1)
        return moves if moves == _NO_PROOF else moves + 1

    def _by_some_move(self, state: State, decisions: i64, depth: i64) -> i64:
        if decisions == 0:
            return _NO_PROOF
        interrupts.checkpoint()
        ranking = self.rankings[depth - 1]
        ranking.clear(self.evaluator.settings.proof_width)
        self.evaluator.rank(state, ranking)
        for place in range(ranking.size):
            moves = self.moves_to_win(state, ranking.moves[place], decisions - 1, depth)
            if moves != _NO_PROOF:
                return moves
        return _NO_PROOF

    def _after_every_move(self, state: State, decisions: i64, depth: i64) -> i64:
        longest: i64 = _NO_PROOF
        self.last_step -= 50  # listing moves is slow
        for move in state.moves():
            if state.actor() == CHANCE or self.evaluator.canonical(state, move) == move:
                moves = self.moves_to_win(state, move, decisions, depth)
                if moves == _NO_PROOF:
                    return moves
                longest = max(longest, moves)
        return longest


def prove(view: State, agent: Agent, seat: int, moves: list[int], steps: int, deadline: float) -> dict[int, Settled]:
    """The moves after which the seat surely wins, or a rival surely can. They should come best first."""
    winners = [
        other
        for other in range(int(view.players))
        if agent.endgame.may_win_soon(view, other) and (other == view.to_move or not view.is_cooperative())
    ]
    winners.sort(key=lambda other: other != view.to_move)
    proved: dict[int, Settled] = {}
    with interrupts.until(deadline):
        for winner in winners:
            for decisions in _DEPTHS:
                prover = Prover(view, agent, winner, steps // len(_DEPTHS) // len(winners))
                for move in moves:
                    length = i64(_NO_PROOF) if move in proved else prover.moves_to_win(view, move, decisions, 0)
                    if length != _NO_PROOF:
                        proved[move] = Settled(1.0 if winner == seat or view.is_cooperative() else 0.0, None, length)
    return proved
