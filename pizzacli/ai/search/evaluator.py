"""The `Evaluator`, which gives the search a game's value function and playout policy, and the playout loop.

In both Pizza Love games, playouts also stop just before a pizza or a monkey card is turned, because the network knows
the mean of that event and one sample is mostly noise.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli import interrupts
from pizzacli.ai.search.params import SearchParams
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.state import CHANCE, MAX_PLAYERS, State

MAX_MOVES: Final = 64


@final
class Ranking:
    """A reusable list of the `capacity` best moves offered, best first. Ties keep the order of offering."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * MAX_MOVES)
        self.values = vec[float]([0.0] * MAX_MOVES)
        self.size: i64 = 0
        self.capacity: i64 = MAX_MOVES

    def clear(self, capacity: i64) -> None:
        self.size = 0
        self.capacity = min(capacity, i64(MAX_MOVES))

    def offer(self, move: i64, value: float) -> None:
        if self.size < self.capacity:
            self.size += 1
        elif value <= self.values[self.size - 1]:
            return
        index = self.size - 1
        while index > 0 and self.values[index - 1] < value:
            self.moves[index] = self.moves[index - 1]
            self.values[index] = self.values[index - 1]
            index -= 1
        self.moves[index] = move
        self.values[index] = value

    def promote(self, move: i64, value: float) -> None:
        """Offers a move, after removing any earlier entry for it."""
        kept: i64 = 0
        for index in range(self.size):
            if self.moves[index] != move:
                self.moves[kept] = self.moves[index]
                self.values[kept] = self.values[index]
                kept += 1
        self.size = kept
        self.offer(move, value)

    def to_list(self) -> list[int]:
        return [self.moves[index] for index in range(self.size)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluator(ABC):
    """A game's value function and move ordering. Subclasses must implement `evaluate` and `rank_moves`.

    Both get determinized states. The other methods have defaults.
    """

    def __init__(self) -> None:
        self.params = SearchParams()
        self.buffer = vec[float]([0.0] * MAX_PLAYERS)  # `evaluate` may fill and return this, to save an allocation.
        self.evaluations: i64 = 0  # positions that a network has evaluated so far
        self._best = Ranking()

    @abstractmethod
    def evaluate(self, state: State) -> vec[float]:
        """Returns each seat's expected share of the win in an unfinished game. The next call may overwrite it."""

    @abstractmethod
    def rank_moves(self, state: State, ranking: Ranking) -> None:
        """Offers each move worth searching to `ranking`. It may use only what the player to move can know."""

    def playout_move(self, state: State) -> i64:
        """Returns the move of the playout policy, which by default is the best-ranked move."""
        self._best.clear(1)
        self.rank_moves(state, self._best)
        return self._best.moves[0]

    def adapt_params(self, view: State, sims: int) -> None:
        """Adjusts `params` for a search of about `sims` simulations."""
        return

    def cutoff_clock(self, state: State, ticks: i64) -> i64:
        """Returns the value of `state.clock()` at which a playout of `ticks` ticks from this state is cut off."""
        return state.clock() + ticks

    def is_cutoff_point(self, state: State) -> bool:
        """Returns whether a high-variance chance event comes next, whose expected value `evaluate` predicts well."""
        return False

    def score(self, state: State, seat: i64) -> i64:
        """Returns the seat's score at the end of a playout. It is shown to users, and breaks ties between moves."""
        return state.score(seat)

    def canonical_move(self, state: State, move: i64) -> i64:
        """Returns the one move that is searched in place of all the moves that are equivalent to this one."""
        return move


def softmax(logits: vec[float], players: i64) -> vec[float]:
    """Replaces the first `players` logits by their softmax, in place, and returns them."""
    best = -math.inf
    for seat in range(players):
        best = max(best, logits[seat])
    total = 0.0
    for seat in range(players):
        logits[seat] = math.exp(logits[seat] - best)
        total += logits[seat]
    for seat in range(players):
        logits[seat] /= total
    return logits


def is_at_horizon(evaluator: Evaluator, state: State, end: i64) -> bool:
    """Returns whether a playout that runs until the clock shows `end` stops at this state."""
    left = end - state.clock()
    return state.over or left <= 0 or (left <= evaluator.params.early_cutoff_ticks and evaluator.is_cutoff_point(state))


def play_out(evaluator: Evaluator, state: State, end: i64, streams: ChanceStreams) -> vec[float]:
    """Plays the playout policy on `state` up to the horizon `end`, and returns each seat's result."""
    for step in range(i64(1), evaluator.params.max_playout_moves + 1):
        if is_at_horizon(evaluator, state, end):
            break
        state.apply(streams.sample(state) if state.current_player() == CHANCE else evaluator.playout_move(state))
        if step & 255 == 0:
            interrupts.checkpoint()
    return evaluate_leaf(evaluator, state)


def evaluate_leaf(evaluator: Evaluator, state: State) -> vec[float]:
    """Returns each seat's share of the win if the game is over, and otherwise the evaluation of the state."""
    if not state.over:
        return evaluator.evaluate(state)
    for seat in range(state.players):
        evaluator.buffer[seat] = state.returns(seat)
    return evaluator.buffer
