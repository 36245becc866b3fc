"""An evaluator that ranks every legal move by what a network thinks of the position after it."""

from __future__ import annotations

from abc import abstractmethod

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.network import Network
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.ai.search.prior import Prior, at_stake
from pizzacli.games.state import State


class LearnedEvaluator(Evaluator):
    def __init__(self, state: State, weights: vec[i64]) -> None:
        super().__init__()
        self.networks = [Network(weights) for _ in range(state.players)]  # each stays close to one seat's view
        self._board = state.copy()
        self.root_values: dict[int, float] = {}
        settings = self.settings
        settings.first_entries = 4
        settings.sims_per_entry = 120
        settings.most_entries = 32
        settings.fewest_trials = 2.0
        settings.floor = 0.005
        settings.prior_gap_variance = 0.1
        settings.surprise = 0.25
        settings.prior_visits = 30.0

    @abstractmethod
    def describe(self, state: State, seat: i64, network: Network) -> None:
        """Shows the network the position, as far as the seat may know it."""

    def chance(self, state: State, seat: i64) -> float:
        if state.over:
            return state.share(seat)
        self.evaluations += 1
        network = self.networks[seat]
        self.describe(state, seat, network)
        return network.chance()

    def estimate(self, state: State, seat: i64) -> float:
        """The same, from memory where a game's positions come up again."""
        return self.chance(state, seat)

    def value(self, state: State, move: i64) -> float:
        """The mover's chance after the move."""
        self._board.copy_from(state)
        self._board.apply(move)
        return self.chance(self._board, state.to_move)

    def is_judged(self, state: State) -> bool:
        """Whether the network is ever asked about such a position, and so has to learn it."""
        return True

    def evaluate(self, state: State) -> None:
        """Each seat's own estimate, scaled so that they make one win together."""
        total = 0.0
        for seat in range(state.players):
            self.wins[seat] = self.wins[0] if seat and state.is_cooperative() else self.estimate(state, seat)
            total += self.wins[seat]
        for seat in range(i64(0) if state.is_cooperative() else state.players):
            self.wins[seat] /= total

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        moves = list(deal.moves())
        order = sorted([(-self._root_value(deal, move), place) for place, move in enumerate(moves)])
        return [moves[place] for _, place in order]

    def prior(self, view: State, moves: list[int]) -> Prior:
        """Its values are chances, so it knows how much is at stake."""
        chances = [self._root_value(view, move) for move in moves]
        error = self.settings.prior_error * at_stake(max(chances, default=0.5))
        return Prior(chances, error, self.settings.prior_gap_variance)

    def _root_value(self, view: State, move: i64) -> float:
        move = self.canonical(view, move)
        if move not in self.root_values:
            self.root_values[move] = self.value(view, move)
        return self.root_values[move]
