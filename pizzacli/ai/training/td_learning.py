"""Self-play for a value network, with TD(lambda) targets (Sutton, 1988).

Who wins is mostly luck, so targets that bootstrap from the network's later estimates need far fewer games.
"""

from __future__ import annotations

from typing import Final, NamedTuple, cast, final

from librt.random import Random
from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.network import Network, NetworkEvaluator
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.model import SearchModel
from pizzacli.core.state import CHANCE, Line, State

CUT: Final = -1.0  # a lambda that cuts the trace, as at a game's end: the target is the position's own estimate
EXPLORED_MOVES: Final = 8
MAX_GAME_MOVES: Final = 3_000  # moves; an untrained network may never finish


def td_targets(estimates: vec[float], lambdas: vec[float]) -> vec[float]:
    """Returns the lambda-returns, given one estimate for each position and seat, and one lambda for each position.

    The estimates are flat, position by position. A game's returns count as the estimates of its last position.
    """
    targets = estimates[:]
    seats: i64 = len(estimates) // len(lambdas)
    for position in range(len(lambdas) - 1, -1, -1):
        lambda_ = lambdas[position]
        for index in range(position * seats, (position + 1) * seats if lambda_ != CUT else i64(0)):
            targets[index] = lambda_ * targets[index + seats] + (1.0 - lambda_) * estimates[index + seats]
    return targets


class Hyperparameters(NamedTuple):
    """The settings of self-play and of its TD(lambda) targets."""

    keep_fraction: float = 1.0  # the fraction of rows that are kept, since neighbouring positions are much alike
    epsilon: float = 0.03  # the probability of playing a random one of the best EXPLORED_MOVES moves
    # The lambda between two positions: without a chance event between them, and with one.
    decision_lambda: float = 0.95
    chance_lambda: float = 0.6
    planning_sims: int = 0  # turns are planned as in a search of this many simulations


@final
class Experience:
    """Collects training rows from self-play: the features, base logit and target of one seat in one position."""

    def __init__(self, rng: Random, hyperparameters: Hyperparameters) -> None:
        self.rng = rng
        self.keep_fraction, self.epsilon = hyperparameters.keep_fraction, hyperparameters.epsilon
        self.decision_lambda, self.chance_lambda = hyperparameters.decision_lambda, hyperparameters.chance_lambda
        self.planning_sims = hyperparameters.planning_sims
        self.features = vec[i64]()
        self.logits = vec[float]()
        self.targets = vec[float]()
        self._ranking = Ranking()

    def play(self, table: State, model: SearchModel) -> None:
        """Plays one game from `table`, and appends its rows."""
        state, evaluator = table.copy(), cast(NetworkEvaluator, model.evaluator)
        state.determinize(self.rng)
        seats = i64(1) if state.is_cooperative() else state.players
        values, lambdas, rows = vec[float](), vec[float](), vec[i64]()  # `values` and `rows` are by position and seat
        lambda_ = self.decision_lambda
        plan: Line = []
        for _step in range(i64(MAX_GAME_MOVES)):
            clock, is_chance = state.clock(), state.current_player() == CHANCE
            if is_chance:
                state.apply(state.sample_chance(self.rng))
                lambda_ = min(lambda_, self.chance_lambda)
            elif self.rng.random() < self.epsilon:
                self._ranking.clear(EXPLORED_MOVES)
                evaluator.rank_moves(state, self._ranking)
                index = self.rng.randrange(self._ranking.size)
                state.apply(self._ranking.moves[index])
                lambda_, plan = CUT if index else lambda_, []
            else:
                plan = plan or model.planner.plan_turn(state.copy(), self.planning_sims)
                state.apply(plan.pop(0)[1] if plan else evaluator.playout_move(state))
            if state.over:
                break
            if (not is_chance or state.clock() != clock) and evaluator.is_evaluated(state):
                lambdas = append(lambdas, lambda_)
                lambda_ = self.decision_lambda
                for seat in range(seats):
                    evaluations = evaluator.evaluations
                    values = append(values, evaluator.win_probability(state, seat))
                    rows = append(
                        rows, self._keep(evaluator.networks[seat]) if evaluator.evaluations > evaluations else i64(-1)
                    )
        for seat in range(seats):
            values = append(values, state.returns(seat))
        lambdas = append(append(lambdas, lambda_ if state.over else CUT), CUT)
        targets = td_targets(values, lambdas[1:])  # each lambda was stored with the position it leads to
        for index in range(len(rows)):
            if rows[index] >= 0:
                self.targets[rows[index]] = targets[index]

    def _keep(self, network: Network) -> i64:
        """Stores the network's last input with probability `keep_fraction`. Returns the new row's index, or -1."""
        if self.rng.random() >= self.keep_fraction:
            return -1
        self.features = extend(self.features, network.features)
        self.logits = append(self.logits, network.base_logit)
        self.targets = append(self.targets, 0.0)
        return len(self.targets) - 1
