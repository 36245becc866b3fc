"""The `Player` interface through which a match or a session asks for moves, and the simplest bots."""

from abc import ABC, abstractmethod
from typing import Any

from librt.random import Random

from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import Budget
from pizzacli.ai.game_ai import GameAI
from pizzacli.core.state import Line, State, only_move, random_move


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


class SearchPlayer(_GamePlayer):
    def __init__(self, ai: GameAI[Any], budget: Budget) -> None:
        super().__init__(ai)
        self.budget = budget

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        return analyse(self.ai, view, self.budget, rng.randrange(1 << 62), only_best=True).moves[0].move
