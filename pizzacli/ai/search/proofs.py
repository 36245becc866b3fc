"""Proves that a seat wins in its present or its coming turn, whatever is drawn and whatever the others do.

The winner's moves are tried in the evaluator's order, and use only cards that are known. Every other move and every
outcome of chance must be met.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.agent import Agent
from pizzacli.ai.search.exact import Settled, play
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.state import CHANCE, State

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
