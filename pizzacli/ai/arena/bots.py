"""The `Player` interface through which a match or a session asks for moves, and the built-in bots."""

from abc import ABC, abstractmethod
from typing import Any

from librt.random import Random

from pizzacli.ai.analysis import analyse, is_proved_loss
from pizzacli.ai.budget import Budget
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line, State, only_move, random_move, resolve_chance

NORMAL_SECONDS = 0.002  # how long `normal` searches; it is converted to a fixed number of simulations
_MAX_FORCED_MOVES = 12  # how many forced moves `normal` looks through; passes can be forced without end


class Player(ABC):
    has_memory = False  # whether it needs `observe_history`
    learns = False  # whether it changes from game to game, so that all must be played in order, in one process

    @abstractmethod
    def choose(self, view: State, rng: Random) -> int:
        """Returns a legal move. The view holds only what the seat to move can know."""

    def fresh(self) -> "Player":
        """Returns the instance that plays one game. A bot that keeps state within a game returns a new one."""
        return self

    def observe_history(self, past: Line) -> None:
        """Receives the game so far before each `choose`. The states are complete, so it must use only public parts."""
        return

    def finish(self, past: Line, end: State, seat: int, share: float) -> None:
        """Receives the history, the final state and the bot's share of the win, after each game of a match."""
        return


class RandomPlayer(Player):
    def choose(self, view: State, rng: Random) -> int:
        return random_move(view, rng)


class _GamePlayer(Player, ABC):
    """A bot that needs more of its game than the rules."""

    def __init__(self, ai: GameAI[Any]) -> None:
        self.ai = ai


class GreedyPlayer(_GamePlayer):
    def choose(self, view: State, rng: Random) -> int:
        return self.ai.greedy_move(view, rng)


class EasyPlayer(_GamePlayer):
    def choose(self, view: State, rng: Random) -> int:
        return self.ai.easy_move(view, rng)


class SearchPlayer(_GamePlayer):
    def __init__(self, ai: GameAI[Any], budget: Budget) -> None:
        super().__init__(ai)
        self.budget = budget

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        return analyse(self.ai, view, self.budget, rng.randrange(1 << 62), only_best=True).moves[0].move


class NormalPlayer(_GamePlayer):
    """Mixes a very short search with the moves of `greedy`, but avoids a greedy move that is seen to lose."""

    def choose(self, view: State, rng: Random) -> int:
        budget = Budget(sims=sims_for_seconds(self.ai, view, NORMAL_SECONDS))
        if rng.random() < self.ai.normal_slips:
            slip = self.ai.greedy_move(view, rng)
            if not (_may_lose_at_once(view, slip) or is_proved_loss(self.ai, view, slip, budget)):
                return slip
        return SearchPlayer(self.ai, budget).choose(view, rng)


def _may_lose_at_once(view: State, move: int) -> bool:
    """Returns whether the move loses before anybody has another choice, in one determinization.

    This catches losses that the prover misses because of hidden cards.
    """
    state, rng = view.copy(), stream(0)
    state.determinize(rng)
    for _ in range(_MAX_FORCED_MOVES):
        state.apply(move)
        resolve_chance(state, rng)
        if state.over:
            return state.returns(view.current_player()) == 0
        if (forced := only_move(state)) is None:
            break
        move = forced
    return False
