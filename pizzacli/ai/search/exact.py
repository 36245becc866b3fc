"""Exact results: an endgame solver, and a prover of forced wins.

With no hidden cards the solver is max^n with chance nodes: each seat maximizes its own share of the win, and then its
score. With hidden cards that would suffer from strategy fusion, so a decision is solved only if it is forced, has a
dominant move, or makes no difference to the result.

The prover is a depth-limited AND/OR search for a win in a seat's current or next turn. It tries the winner's
best-ranked moves, using only known cards, against every reply and every chance outcome.
"""

from __future__ import annotations

import itertools
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel
from pizzacli.core.bits import real
from pizzacli.core.state import CHANCE, NO_MOVE, State, chance_probabilities

MAX_DEPTH: Final = 32  # of the solver, in moves
_PROOF_DEPTHS: Final = (3, 8, 20)  # iterative deepening: the prover's limits on the winner's decisions
_NO_PROOF: Final = -1
_MAX_PROOF_LENGTH: Final = 60  # counting the moves of every seat and of chance


class SolvedMove(NamedTuple):
    """The exact result of a move for one seat."""

    win: float
    score: float | None  # None if only the win probability is known
    moves: int  # the most moves that the game can still take


@final
class ExactValue:
    """The exact value of a position: each seat's expected share of the win, and its expected score."""

    def __init__(self, players: i64) -> None:
        self.wins = [0.0] * players
        self.scores = [0.0] * players
        self.moves = 0  # the most moves from the root to the end of the game

    def add(self, other: ExactValue, probability: float) -> None:
        for seat in range(len(self.wins)):
            self.wins[seat] += probability * other.wins[seat]
            self.scores[seat] += probability * other.scores[seat]
        self.moves = max(self.moves, other.moves)


def apply_to_copy(board: State, state: State, move: i64) -> State:
    """Overwrites `board` with the state after the move, and returns it. NO_MOVE only copies the state."""
    board.copy_from(state)
    if move != NO_MOVE:
        board.apply(move)
    return board


def _terminal_value(state: State, moves: int) -> ExactValue:
    value = ExactValue(state.players)
    value.moves = moves
    for seat in range(state.players):
        value.wins[seat] = state.returns(seat)
        value.scores[seat] = real(state.score(seat))
    return value


@final
class EndgameSolver:
    """The depth-first endgame solver, which gives up when it runs out of steps."""

    def __init__(self, seat: i64, model: SearchModel, is_open: bool, steps: i64) -> None:
        self.seat = seat
        self.endgame = model.endgame
        self.params = model.params
        self.is_open = is_open
        self.steps = steps  # moves that may still be tried
        self.boards: list[State] = []  # one reusable state for each depth

    def value_after(self, state: State, move: i64, depth: i64) -> ExactValue | None:
        """Returns the exact value of the position after the move, or None if it cannot be solved."""
        self.steps -= 1
        if self.steps < 0 or depth == MAX_DEPTH:
            return None
        if self.steps & 63 == 0:
            interrupts.checkpoint()
        if depth == len(self.boards):
            self.boards.append(state.copy())
        board = apply_to_copy(self.boards[depth], state, move)
        if board.over:
            return _terminal_value(board, depth + 1)
        if board.current_player() == CHANCE:
            return self._chance_node(board, depth + 1) if self.is_open else None
        dominant = self.endgame.dominant_move(board)
        if dominant == NO_MOVE:
            return self._decision_node(board, depth + 1)
        return self.value_after(board, dominant, depth + 1)

    def _chance_node(self, state: State, depth: i64) -> ExactValue | None:
        mean = ExactValue(state.players)
        for outcome, probability in zip(state.legal_moves(), chance_probabilities(state), strict=True):
            value = self.value_after(state, outcome, depth)
            if value is None:
                return None
            mean.add(value, probability)
        return mean

    def _decision_node(self, state: State, depth: i64) -> ExactValue | None:
        moves = list(itertools.islice(state.legal_moves(), self.params.max_solver_branching + 1))
        if len(moves) > self.params.max_solver_branching:
            return None
        best: ExactValue | None = None
        for move in moves:
            value = self.value_after(state, move, depth)
            if value is None:
                return None
            if best is not None and not self.is_open and value.wins[self.seat] != best.wins[self.seat]:
                return None
            if best is None or self._prefers(state.current_player(), value, best):
                best = value
        return best

    def _prefers(self, seat: i64, value: ExactValue, other: ExactValue) -> bool:
        if value.wins[seat] != other.wins[seat]:
            return value.wins[seat] > other.wins[seat]
        return (value.scores[seat] - other.scores[seat]) * real(self.params.score_sign) > 0.0


def solve(
    view: State, model: SearchModel, seat: int, moves: list[int], is_open: bool, steps: int, deadline: float
) -> dict[int, SolvedMove]:
    """Returns the moves that can be solved in about `steps` steps in all. A move that ends the game always is."""
    solved: dict[int, SolvedMove] = {}
    board = view.copy()
    for move in moves:
        if apply_to_copy(board, view, move).over:
            solved[move] = SolvedMove(board.returns(seat), real(board.score(seat)), 1)
    with interrupts.until(deadline):
        for move, win in zip(moves, model.endgame.solve_moves(view, moves, steps), strict=False):
            solved.setdefault(move, SolvedMove(round(win, 9), None, MAX_DEPTH))
        deals = model.endgame.determinizations(view, min(int(model.params.max_solver_determinizations), steps // 8))
        is_known = len(deals) == 1 and all(deals[0][0].knows(other) for other in range(view.players))
        search = EndgameSolver(seat, model, is_known and (is_open or model.params.perfect_information), steps)
        for move in moves if deals else []:
            mean = None if move in solved else _weighted_value(search, deals, move)
            if mean is not None:
                solved[move] = SolvedMove(round(mean.wins[seat], 9), mean.scores[seat], mean.moves)
    return solved


def _weighted_value(search: EndgameSolver, deals: list[tuple[State, float]], move: i64) -> ExactValue | None:
    mean, total = ExactValue(deals[0][0].players), sum(weight for _, weight in deals)
    for deal, weight in deals:
        value = search.value_after(deal, move, 0)
        if value is None:
            return None
        mean.add(value, weight / total)
    return mean


@final
class Prover:
    """Searches for a forced win for the seat `winner`, within a number of steps."""

    def __init__(self, view: State, model: SearchModel, winner: i64, steps: i64) -> None:
        self.view = view
        self.evaluator = model.evaluator
        self.endgame = model.endgame
        self.last_step = model.evaluator.evaluations + steps  # both moves and evaluations use up steps
        self.winner = winner
        self.boards: list[State] = []
        self.rankings: list[Ranking] = []

    def moves_to_win(self, state: State, move: i64, decisions: i64, depth: i64) -> i64:
        """Returns the most moves that a forced win starting with this move takes, or _NO_PROOF."""
        self.last_step -= 1
        if self.evaluator.evaluations > self.last_step or depth == _MAX_PROOF_LENGTH:
            return _NO_PROOF
        if depth == len(self.boards):
            self.boards.append(state.copy())
            self.rankings.append(Ranking())
        board = apply_to_copy(self.boards[depth], state, move)
        if board.over:
            return 1 if board.returns(self.winner) == 1.0 else _NO_PROOF
        if self.endgame.has_won(board, self.winner):
            return _MAX_PROOF_LENGTH  # so that a win that ends the game is preferred
        if board.clock() > self.view.clock() + 1 or not self.endgame.may_win_soon(board, self.winner):
            return _NO_PROOF
        if board.current_player() == self.winner or (board.is_cooperative() and board.current_player() != CHANCE):
            moves = self._or_node(board, decisions, depth + 1)
        else:
            moves = self._and_node(board, decisions, depth + 1)
        return moves if moves == _NO_PROOF else moves + 1

    def _or_node(self, state: State, decisions: i64, depth: i64) -> i64:
        if decisions == 0:
            return _NO_PROOF
        interrupts.checkpoint()
        ranking = self.rankings[depth - 1]
        ranking.clear(self.evaluator.params.proof_width)
        self.evaluator.rank_moves(state, ranking)
        for index in range(ranking.size):
            moves = self.moves_to_win(state, ranking.moves[index], decisions - 1, depth)
            if moves != _NO_PROOF:
                return moves
        return _NO_PROOF

    def _and_node(self, state: State, decisions: i64, depth: i64) -> i64:
        longest: i64 = _NO_PROOF
        self.last_step -= 50  # listing moves is slow
        for move in state.legal_moves():
            if state.current_player() == CHANCE or self.evaluator.canonical_move(state, move) == move:
                moves = self.moves_to_win(state, move, decisions, depth)
                if moves == _NO_PROOF:
                    return moves
                longest = max(longest, moves)
        return longest


def prove(
    view: State, model: SearchModel, seat: int, moves: list[int], steps: int, deadline: float
) -> dict[int, SolvedMove]:
    """Returns the moves after which the seat or an opponent has a forced win. Pass the best moves first."""
    winners = [
        other
        for other in range(int(view.players))
        if model.endgame.may_win_soon(view, other) and (other == view.to_move or not view.is_cooperative())
    ]
    winners.sort(key=lambda other: other != view.to_move)
    proved: dict[int, SolvedMove] = {}
    with interrupts.until(deadline):
        for winner in winners:
            for decisions in _PROOF_DEPTHS:
                prover = Prover(view, model, winner, steps // len(_PROOF_DEPTHS) // len(winners))
                for move in moves:
                    length = i64(_NO_PROOF) if move in proved else prover.moves_to_win(view, move, decisions, 0)
                    if length != _NO_PROOF:
                        proved[move] = SolvedMove(1.0 if winner == seat or view.is_cooperative() else 0.0, None, length)
    return proved
