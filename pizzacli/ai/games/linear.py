"""An evaluator whose values are sums of fitted weights, and what fitting needs of it."""

from __future__ import annotations

from abc import abstractmethod

from mypy_extensions import i64

from pizzacli.ai.games.weights import Model
from pizzacli.ai.search.evaluator import Evaluator, softmax
from pizzacli.games.state import State


class LinearEvaluator(Evaluator):
    """Built from `(state, playout, evaluation)`: a state for its table size and options, and two lists of weights."""

    def __init__(self, playout: list[float], evaluation: list[float]) -> None:
        super().__init__()
        self.playout = Model(playout)
        self.evaluation = Model(evaluation)
        self.plain: i64 = 0  # in games for fitting: the seats that play about like `greedy`, as many people do
        self.plain_share = 0.0  # the chance that a seat is one of them
        self.opening: i64 = 3  # ticks of the clock in which a game for fitting may have stray moves

    @abstractmethod
    def describe(self, state: State, seat: i64) -> None:
        """Adds the seat's features to `evaluation`, at a tick of the clock."""

    def describe_move(self, state: State, move: i64) -> None:
        """Where `rank` goes by a sum of fitted numbers, adds the move's features to `playout`, for fitting."""
        return

    def evaluate(self, state: State) -> None:
        for seat in range(state.players):
            self.wins[seat] = self.strength(state, seat)
        softmax(self.wins, state.players)

    def strength(self, state: State, seat: i64) -> float:
        self.evaluation.total = 0.0
        self.describe(state, seat)
        return self.evaluation.total
