"""What the search asks of every game: which moves look good, and who is winning.

A short list of moves, best first, that is refilled without allocating.
"""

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
    """Keeps the `room` best moves offered. Of equal ones, the first offered comes first."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * MAX_MOVES)
        self.values = vec[float]([0.0] * MAX_MOVES)
        self.size: i64 = 0
        self.room: i64 = MAX_MOVES

    def clear(self, room: i64) -> None:
        self.size = 0
        self.room = min(room, i64(MAX_MOVES))

    def offer(self, move: i64, value: float) -> None:
        if self.size < self.room:
            self.size += 1
        elif value <= self.values[self.size - 1]:
            return
        place = self.size - 1
        while place > 0 and self.values[place - 1] < value:
            self.moves[place] = self.moves[place - 1]
            self.values[place] = self.values[place - 1]
            place -= 1
        self.moves[place] = move
        self.values[place] = value

    def promote(self, move: i64, value: float) -> None:
        """Offers a move that may be listed already."""
        kept: i64 = 0
        for place in range(self.size):
            if self.moves[place] != move:
                self.moves[kept] = self.moves[place]
                self.values[kept] = self.values[place]
                kept += 1
        self.size = kept
        self.offer(move, value)

    def listed(self) -> list[int]:
        return [self.moves[place] for place in range(self.size)]


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluator(ABC):
    """A game must give `evaluate` and `rank`, which get states with every card filled in. The rest has defaults."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.wins = vec[float]([0.0] * MAX_PLAYERS)  # what `evaluate` found, by seat
        self.evaluations: i64 = 0  # positions that a network has evaluated so far
        self._best = Ranking()

    @abstractmethod
    def evaluate(self, state: State) -> None:
        """Sets `wins` to each seat's expected share of the win, in a game that is not over."""

    @abstractmethod
    def rank(self, state: State, ranking: Ranking) -> None:
        """Offers the moves worth searching, each with its value. It may read only what the mover could know."""

    def choose(self, state: State) -> i64:
        """Quick play: the best-ranked move, with no search."""
        self._best.clear(1)
        self.rank(state, self._best)
        return self._best.moves[0]

    def tune(self, view: State, sims: int) -> None:
        """Changes the settings to suit a search of about so many simulations."""
        return

    def horizon(self, state: State, ticks: i64) -> i64:
        """What the clock shows when a playout of so many ticks from here is evaluated."""
        return state.clock() + ticks

    def is_before_big_luck(self, state: State) -> bool:
        """Whether a chance event is due that sways the game much, and whose mean `evaluate` knows well."""
        return False

    def score(self, state: State, seat: i64) -> i64:
        """The game's own measure, where a playout has stopped."""
        return state.score(seat)

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """The moves that an analysis lists, best first."""
        ranking = Ranking()
        self.rank(deal, ranking)
        return ranking.listed()

    def prior(self, view: State, moves: list[int]) -> Prior:
        deal = view.copy()
        deal.redeal(Random(0))
        ranking, settings = Ranking(), self.settings
        self.rank(deal, ranking)
        gaps = {
            ranking.moves[place]: (ranking.values[place] - ranking.values[0]) * settings.value_scale
            for place in range(ranking.size)
        }
        chances = [max(-settings.widest_gap, gaps.get(move, -1.0)) for move in moves]
        return Prior(chances, settings.prior_error, settings.prior_gap_variance)

    def canonical(self, state: State, move: i64) -> i64:
        """The one move that is searched for all that differ from it only in name."""
        return move

    def stalls(self, state: State, move: i64) -> bool:
        """Whether the move brings the game no nearer its end. It is only advised where it is clearly the best."""
        return False

    def difficulty(self, state: State, move: i64) -> int:
        """How hard the move is for a person to work out. Of equal moves, the easiest is advised."""
        return 0


def softmax(logits: vec[float], players: i64) -> None:
    """Turns the seats' logits into shares of one win, in place."""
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
    """Whether a playout stops here. Big luck in its last ticks would add much noise, and tell little."""
    left = end - state.clock()
    return state.over or left <= 0 or (left <= evaluator.settings.last_ticks and evaluator.is_before_big_luck(state))


def play_out(evaluator: Evaluator, state: State, end: i64, luck: Luck) -> None:
    """Quick play until the clock shows `end`, or nearly. The result is left in `evaluator.wins`."""
    for step in range(i64(1), evaluator.settings.longest_playout + 1):
        if is_at_horizon(evaluator, state, end):
            break
        state.apply(luck.sample(state) if state.actor() == CHANCE else evaluator.choose(state))
        if step & 255 == 0:
            interrupts.checkpoint()
    conclude(evaluator, state)


def conclude(evaluator: Evaluator, state: State) -> None:
    """Sets `evaluator.wins` to the game's result, or if it is not over to the evaluation."""
    if state.over:
        for seat in range(state.players):
            evaluator.wins[seat] = state.share(seat)
    else:
        evaluator.evaluate(state)
