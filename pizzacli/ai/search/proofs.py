"""Proves that a seat wins in its present or its coming turn, whatever is drawn and whatever the others do.

The winner's moves are tried in the policy's order, and use only cards that are known. Every other move and every
outcome of chance must be met.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.exact import Settled
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.bits import real
from pizzacli.games.state import CHANCE, State

_DEPTHS: Final = (3, 8, 20)  # the winner's decisions; a quick win is found before a slow one
_NO_PROOF: Final = -1
_LONGEST: Final = 60  # moves of all kinds


@final
class Prover:
    def __init__(self, view: State, policy: Policy, steps: i64) -> None:
        self.view = view
        self.policy = policy
        self.last_step = policy.judged + steps  # a step is a move tried, or a position judged
        self.winner: i64 = 0
        self.score: i64 = 0  # of the seat to move, at the end of the last line that was won
        self.boards: list[State] = []
        self.rankings: list[Ranking] = []

    def moves_to_win(self, state: State, move: i64, decisions: i64, depth: i64) -> i64:
        """How many moves it takes at most, this one included, or _NO_PROOF."""
        self.last_step -= 1
        if self.policy.judged > self.last_step or depth == _LONGEST:
            return _NO_PROOF
        if depth == len(self.boards):
            self.boards.append(state.copy())
            self.rankings.append(Ranking())
        board = self.boards[depth]
        board.copy_from(state)
        board.apply(move)
        if board.over:
            self.score = board.score(self.view.actor())
            return 1 if board.share(self.winner) == 1.0 else _NO_PROOF
        if self.policy.has_won(board, self.winner):
            return _LONGEST  # so that a win that ends the game goes first
        if board.clock() > self.view.clock() + 1 or not self.policy.may_win_soon(board, self.winner):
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
        ranking.clear(self.policy.settings.proof_width)
        self.policy.rank(state, ranking)
        for place in range(ranking.size):
            moves = self.moves_to_win(state, ranking.moves[place], decisions - 1, depth)
            if moves != _NO_PROOF:
                return moves
        return _NO_PROOF

    def _after_every_move(self, state: State, decisions: i64, depth: i64) -> i64:
        longest: i64 = _NO_PROOF
        self.last_step -= 50  # listing moves is slow
        for move in state.moves():
            if state.actor() == CHANCE or self.policy.twin(state, move) == move:
                moves = self.moves_to_win(state, move, decisions, depth)
                if moves == _NO_PROOF:
                    return moves
                longest = max(longest, moves)
        return longest


def prove(view: State, policy: Policy, moves: list[int], steps: int, deadline: float) -> dict[int, Settled]:
    """The moves that surely win, and those after which a rival surely can. They should come best first."""
    seat = view.actor()
    winners = [
        other
        for other in range(int(view.players))
        if policy.may_win_soon(view, other) and (other == seat or not view.is_cooperative())
    ]
    winners.sort(key=lambda other: other != seat)
    proved: dict[int, Settled] = {}
    with interrupts.until(deadline):
        for winner in winners:
            for decisions in _DEPTHS:
                prover = Prover(view, policy, steps // len(_DEPTHS) // len(winners))
                prover.winner = winner
                for move in moves:
                    length = i64(_NO_PROOF) if move in proved else prover.moves_to_win(view, move, decisions, 0)
                    if length != _NO_PROOF:
                        proved[move] = Settled(1.0 if winner == seat else 0.0, real(prover.score), length)
    return proved
