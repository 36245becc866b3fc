"""Games in which a network plays itself, and what it should have thought of each position, by TD(lambda)."""

from __future__ import annotations

from typing import Final, NamedTuple, final

from librt.random import Random
from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pizzacli.ai.games.learned import LearnedEvaluator
from pizzacli.ai.games.network import Network
from pizzacli.ai.search.ranking import Ranking
from pizzacli.games.state import CHANCE, State

EXPLORED_MOVES: Final = 8
LONGEST_GAME: Final = 3_000  # moves; an untrained network may never finish


class Hyperparameters(NamedTuple):
    """How the games are played and learned from."""

    share: float = 1.0  # of the rows that are kept; neighbours say much the same
    epsilon: float = 0.03  # how often a move is any of the best eight, so that bad moves are met and judged too
    # How much of a position's target comes from beyond the next one: with no luck in between, and with some.
    sure_lambda: float = 0.95
    lucky_lambda: float = 0.6
    first_rate: float = 5e-4  # of learning


@final
class Experience:
    """One row for each seat's view of each position: its features, its logit, and its target."""

    def __init__(self, rng: Random, hyperparameters: Hyperparameters) -> None:
        self.rng = rng
        self.share, self.epsilon = hyperparameters.share, hyperparameters.epsilon
        self.sure_lambda, self.lucky_lambda = hyperparameters.sure_lambda, hyperparameters.lucky_lambda
        self.features = vec[i64]()
        self.logits = vec[float]()
        self.targets = vec[float]()
        self.games: i64 = 0
        self._ranking = Ranking()

    def play(self, table: State, evaluator: LearnedEvaluator) -> None:
        state = table.copy()
        state.redeal(self.rng)
        seats = i64(1) if state.is_cooperative() else state.players
        chances, lambdas, rows = vec[float](), vec[float](), vec[i64]()  # by position; the first and last by seat too
        lambda_ = self.sure_lambda
        for _step in range(i64(LONGEST_GAME)):
            clock, is_chance = state.clock(), state.actor() == CHANCE
            if is_chance:
                state.apply(state.sample(self.rng))
                lambda_ = min(lambda_, self.lucky_lambda)
            else:
                explores = self.rng.random() < self.epsilon
                self._ranking.clear(EXPLORED_MOVES if explores else 1)
                evaluator.rank(state, self._ranking)
                place = self.rng.randrange(self._ranking.size) if explores else i64(0)
                state.apply(self._ranking.moves[place])
                lambda_ = -1.0 if place else lambda_  # what follows says nothing about the position before
            if state.over:
                break
            if (not is_chance or state.clock() != clock) and evaluator.is_judged(state):
                lambdas = append(lambdas, lambda_)
                lambda_ = self.sure_lambda
                for seat in range(seats):
                    judged = evaluator.evaluations
                    chances = append(chances, evaluator.chance(state, seat))
                    rows = append(
                        rows, self._keep(evaluator.networks[seat]) if evaluator.evaluations > judged else i64(-1)
                    )
        lambdas = append(lambdas, lambda_ if state.over else -1.0)
        for seat in range(seats):
            target = later = state.share(seat)
            for position in range(len(lambdas) - 2, -1, -1):
                lambda_, own = lambdas[position + 1], chances[position * seats + seat]
                target = own if lambda_ < 0.0 else lambda_ * target + (1.0 - lambda_) * later
                later = own
                if rows[position * seats + seat] >= 0:
                    self.targets[rows[position * seats + seat]] = target
        self.games += 1

    def _keep(self, network: Network) -> i64:
        """The new row, or -1."""
        if self.rng.random() >= self.share:
            return -1
        self.features = extend(self.features, network.features)
        self.logits = append(self.logits, network.logit)
        self.targets = append(self.targets, 0.0)
        return len(self.targets) - 1
