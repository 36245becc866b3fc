"""Games in which a network plays itself, and what it should have thought of each position.

What a model should have thought of each position of a game, by TD(lambda) (Sutton, 1988).

Who won is mostly luck, so a position's target blends the model's own later estimates with the result. That takes far
fewer games.
"""

from __future__ import annotations

from typing import Final, NamedTuple, cast, final

from librt.random import Random
from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import LearnedEvaluator, Network
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import Agent
from pizzacli.core.state import CHANCE, Line, State

CUT: Final = -1.0  # as a lambda: what follows says nothing about this position, as at a game's end


def td_targets(estimates: vec[float], lambdas: vec[float]) -> vec[float]:
    """There is an estimate for each position and seat; a game's result counts as its last position.

    A position's lambda says how much of its target comes from beyond the next one.
    """
    targets = estimates[:]
    seats: i64 = len(estimates) // len(lambdas)
    for position in range(len(lambdas) - 1, -1, -1):
        lambda_ = lambdas[position]
        for place in range(position * seats, (position + 1) * seats if lambda_ != CUT else i64(0)):
            targets[place] = lambda_ * targets[place + seats] + (1.0 - lambda_) * estimates[place + seats]
    return targets


EXPLORED_MOVES: Final = 8
LONGEST_GAME: Final = 3_000  # moves; an untrained network may never finish


class Hyperparameters(NamedTuple):
    """How the games are played and learned from."""

    share: float = 1.0  # of the rows that are kept; neighbours say much the same
    epsilon: float = 0.03  # how often a move is any of the best eight, so that bad moves are met and judged too
    # How much of a position's target comes from beyond the next one: with no luck in between, and with some.
    sure_lambda: float = 0.95
    lucky_lambda: float = 0.6
    planning: int = 0  # a turn is planned as in a search of so many simulations


@final
class Experience:
    """One row for each seat's view of each position: its features, its logit, and its target."""

    def __init__(self, rng: Random, hyperparameters: Hyperparameters) -> None:
        self.rng = rng
        self.share, self.epsilon = hyperparameters.share, hyperparameters.epsilon
        self.sure_lambda, self.lucky_lambda = hyperparameters.sure_lambda, hyperparameters.lucky_lambda
        self.planning = hyperparameters.planning
        self.features = vec[i64]()
        self.logits = vec[float]()
        self.targets = vec[float]()
        self._ranking = Ranking()

    def play(self, table: State, agent: Agent) -> None:
        state, evaluator = table.copy(), cast(LearnedEvaluator, agent.evaluator)
        state.redeal(self.rng)
        seats = i64(1) if state.is_cooperative() else state.players
        chances, lambdas, rows = vec[float](), vec[float](), vec[i64]()  # by position; the first and last by seat too
        lambda_ = self.sure_lambda
        plan: Line = []
        for _step in range(i64(LONGEST_GAME)):
            clock, is_chance = state.clock(), state.actor() == CHANCE
            if is_chance:
                state.apply(state.sample(self.rng))
                lambda_ = min(lambda_, self.lucky_lambda)
            elif self.rng.random() < self.epsilon:
                self._ranking.clear(EXPLORED_MOVES)
                evaluator.rank(state, self._ranking)
                place = self.rng.randrange(self._ranking.size)
                state.apply(self._ranking.moves[place])
                lambda_, plan = CUT if place else lambda_, []
            else:
                plan = plan or agent.planner.look_ahead(state.copy(), self.planning)
                state.apply(plan.pop(0)[1] if plan else evaluator.choose(state))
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
        for seat in range(seats):
            chances = append(chances, state.share(seat))
        lambdas = append(append(lambdas, lambda_ if state.over else CUT), CUT)
        targets = td_targets(chances, lambdas[1:])  # each was noted at the position that it leads to
        for place in range(len(rows)):
            if rows[place] >= 0:
                self.targets[rows[place]] = targets[place]

    def _keep(self, network: Network) -> i64:
        """The new row, or -1."""
        if self.rng.random() >= self.share:
            return -1
        self.features = extend(self.features, network.features)
        self.logits = append(self.logits, network.logit)
        self.targets = append(self.targets, 0.0)
        return len(self.targets) - 1
