"""Lets OpenSpiel's ISMCTS bot play pizzacli's games, by pizzacli's rules.

This is OpenSpiel's Python `ISMCTSBot`. Its C++ twin cannot be used, since it cannot ask a game written in Python
for a new deal. To spare it what time it can, its random rollouts skip OpenSpiel's `State` and run on ours.
"""

import itertools
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyspiel
from librt.random import Random
from open_spiel.python.algorithms import ismcts, mcts

from pizzacli.ai.arena.bots import Player
from pizzacli.core.state import CHANCE, MOST_RANDOM_MOVES, State, only_move, random_move

UCT = 1.0  # OpenSpiel's usual 2 is for results from -1 to 1; ours are from 0 to 1
_CHANCE_OUTCOME = 0
_TYPE = pyspiel.GameType(
    short_name="pizzacli",
    long_name="A pizzacli game",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=5,
    min_num_players=1,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


class SpielGame:
    def get_type(self) -> pyspiel.GameType:
        return _TYPE


class SpielState:
    """Implements the part of `pyspiel.State` that the bot uses. Our moves are too large for a real `pyspiel.Game`."""

    def __init__(self, state: State, searcher: int, rng: Random) -> None:
        self.state = state
        self.searcher = searcher
        self.rng = rng
        self.seen: list[list[int]] = [[] for _ in range(state.players)]  # by each seat, since the root

    def get_game(self) -> SpielGame:
        return SpielGame()

    def current_player(self) -> int:
        return self.state.current_player()

    def is_terminal(self) -> bool:
        return self.state.over

    def is_chance_node(self) -> bool:
        return self.state.current_player() == CHANCE

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(_CHANCE_OUTCOME, 1.0)]

    def legal_actions(self) -> list[int]:
        return list(itertools.islice(self.state.legal_moves(), MOST_RANDOM_MOVES))

    def apply_action(self, action: int) -> None:
        move = self.state.sample_chance(self.rng) if self.is_chance_node() else int(action)
        for seat, seen in enumerate(self.seen):
            seen.append(self.state.observed_move(move, seat))
        self.state.apply(move)

    def information_state_string(self) -> str:
        """Returns what the mover has seen. A rival's hands differ only where they allow different moves."""
        seat = self.current_player()
        return str(self.seen[seat]) + ("" if seat == self.searcher else str(self.legal_actions()))

    def returns(self) -> list[float]:
        return [self.state.returns(seat) for seat in range(self.state.players)]

    def resample_from_infostate(self, seat: int, sampler: object) -> "SpielState":
        deal = self.state.copy()
        deal.determinize(self.rng)
        return SpielState(deal, self.searcher, self.rng)


class Rollouts(mcts.Evaluator):
    """Evaluates a state by playing random moves to the end of the game."""

    def evaluate(self, spiel: SpielState) -> Sequence[float]:
        state, rng = spiel.state, spiel.rng
        while not state.over:
            state.apply(state.sample_chance(rng) if state.current_player() == CHANCE else random_move(state, rng))
        return [state.returns(seat) for seat in range(state.players)]

    def prior(self, spiel: SpielState) -> list[tuple[int, float]]:
        moves = spiel.legal_actions()
        return [(move, 1 / len(moves)) for move in moves]


class _OutOfTimeError(Exception):
    pass


class _TimedBot(ismcts.ISMCTSBot):
    """OpenSpiel's bot counts simulations, so this stops it by the clock."""

    deadline = 0.0

    def sample_root_state(self, state: SpielState) -> SpielState:
        if time.monotonic() >= self.deadline and self._root_node.total_visits > 0:
            raise _OutOfTimeError
        return super().sample_root_state(state)

    def run_search(self, state: SpielState) -> Any:
        try:
            return super().run_search(state)
        except _OutOfTimeError:
            return self.get_final_policy(state, self._root_node)


class OpenSpielPlayer(Player):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        deadline = time.monotonic() + self.seconds
        # With few simulations every move has one visit, so the best mean tells more than the most visits.
        bot = _TimedBot(
            SpielGame(),
            Rollouts(),
            UCT,
            max_simulations=10**9,
            random_state=np.random.RandomState(rng.randrange(1 << 32)),
            final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VALUE,
        )
        bot.deadline = deadline
        return int(bot.step(SpielState(view, view.current_player(), rng)))
