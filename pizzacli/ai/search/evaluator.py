"""The `Evaluator`, which gives the search a game's value function and playout policy, and the playout loop."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Final, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pizzacli import interrupts
from pizzacli.ai.search.params import Settings
from pizzacli.ai.search.stats import Prior
from pizzacli.core.chance import Luck
from pizzacli.core.state import CHANCE, MAX_PLAYERS, State

MAX_MOVES: Final = 64


@final
class Ranking:
    """A reusable list of the `capacity` best moves offered, best first. Ties keep the order of offering."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * MAX_MOVES)
        self.values = vec[float]([0.0] * MAX_MOVES)
        self.size: i64 = 0
        self.room: i64 = MAX_MOVES

    def clear(self, capacity: i64) -> None:
        self.size = 0
        self.room = min(capacity, i64(MAX_MOVES))

    def offer(self, move: i64, value: float) -> None:
        if self.size < self.room:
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

    def listed(self) -> list[int]:
        return [self.moves[index] for index in range(self.size)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluator(ABC):
    """A game's value function and move ordering. Subclasses must implement `evaluate` and `rank_moves`.

    Both get determinized states. The other methods have defaults.
    """

    def __init__(self) -> None:
        self.settings = Settings()
        self.wins = vec[float]([0.0] * MAX_PLAYERS)  # the output of `evaluate`, by seat
        self.evaluations: i64 = 0  # positions that a network has evaluated so far
        self._best = Ranking()

    @abstractmethod
    def evaluate(self, state: State) -> None:
        """Sets `wins` to each seat's expected share of the win, in a game that is not over."""

    @abstractmethod
    def rank(self, state: State, ranking: Ranking) -> None:
        """Offers each move worth searching to `ranking`. It may use only what the player to move can know."""

    def choose(self, state: State) -> i64:
        """Returns the move of the playout policy, which by default is the best-ranked move."""
        self._best.clear(1)
        self.rank(state, self._best)
        return self._best.moves[0]

    def tune(self, view: State, sims: int) -> None:
        """Adjusts `params` for a search of about `sims` simulations."""
        return

    def horizon(self, state: State, ticks: i64) -> i64:
        """Returns the value of `state.clock()` at which a playout of `ticks` ticks from this state is cut off."""
        return state.clock() + ticks

    def is_before_big_luck(self, state: State) -> bool:
        """Returns whether a high-variance chance event comes next, whose expected value `evaluate` predicts well."""
        return False

    def score(self, state: State, seat: i64) -> i64:
        """Returns the seat's score at the end of a playout. It is shown to users, and breaks ties between moves."""
        return state.score(seat)

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """Returns the candidate root moves of a determinized state, best first."""
        ranking = Ranking()
        self.rank(deal, ranking)
        return ranking.listed()

    def prior(self, view: State, moves: list[int]) -> Prior:
        """Returns the prior on the root moves' win probabilities, from their values in one determinization."""
        deal = view.copy()
        deal.redeal(Random(0))
        ranking, params = Ranking(), self.settings
        self.rank(deal, ranking)
        gaps = {
            ranking.moves[index]: (ranking.values[index] - ranking.values[0]) * params.value_scale
            for index in range(ranking.size)
        }
        means = [max(-params.widest_gap, gaps.get(move, -1.0)) for move in moves]
        return Prior(means, params.prior_error, params.prior_gap_variance)

    def canonical(self, state: State, move: i64) -> i64:
        """Returns the one move that is searched in place of all the moves that are equivalent to this one."""
        return move

    def stalls(self, state: State, move: i64) -> bool:
        """Returns whether the move brings the game no nearer its end. Such a move is advised only if clearly best."""
        return False

    def difficulty(self, state: State, move: i64) -> int:
        """Returns how hard the move is for a person to work out. Among equal moves, the easiest is advised."""
        return 0


def softmax(logits: vec[float], players: i64) -> None:
    """Replaces the first `players` logits by their softmax, in place."""
    best = -math.inf
    for seat in range(players):
        best = max(best, logits[seat])
    total = 0.0
    for seat in range(players):
        logits[seat] = math.exp(logits[seat] - best)
        total += logits[seat]
    for seat in range(players):
        logits[seat] /= total


def is_at_horizon(evaluator: Evaluator, state: State, end: i64) -> bool:
    """Returns whether a playout that runs until the clock shows `end` stops at this state."""
    left = end - state.clock()
    return state.over or left <= 0 or (left <= evaluator.settings.last_ticks and evaluator.is_before_big_luck(state))


def play_out(evaluator: Evaluator, state: State, end: i64, streams: Luck) -> None:
    """Plays the playout policy on `state` up to the horizon `end`, and leaves the results in `evaluator.wins`."""
    for step in range(i64(1), evaluator.settings.longest_playout + 1):
        if is_at_horizon(evaluator, state, end):
            break
        state.apply(streams.sample(state) if state.actor() == CHANCE else evaluator.choose(state))
        if step & 255 == 0:
            interrupts.checkpoint()
    conclude(evaluator, state)


def conclude(evaluator: Evaluator, state: State) -> None:
    """Sets `evaluator.wins` to the returns of a finished game, or else to the evaluation of the state."""
    if state.over:
        for seat in range(state.players):
            evaluator.wins[seat] = state.share(seat)
    else:
        evaluator.evaluate(state)
