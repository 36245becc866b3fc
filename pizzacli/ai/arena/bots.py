"""The built-in bots. A Player is whatever the referee asks for a move."""

import math
from abc import ABC, abstractmethod

from librt.random import Random

from pizzacli import limits, registry
from pizzacli.ai.analysis import analyse, is_proved_loss
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line, State, only_move, random_move, settle_chance
from pizzacli.errors import InputError, quote, suggest

LEVELS = ("random", "greedy", "easy", "normal", "expert", "paced", "tips")
PACED = "paced"  # it plays like `normal`; in real time, it is about as quick as the person
NORMAL_SECONDS = 0.002  # of search, as a fixed number of simulations for each game
_MOST_FORCED_MOVES = 12  # in a row, that `normal` sees through; passes can be forced without end


class Player(ABC):
    has_memory = False  # whether it needs `recall`
    learns = False  # whether it changes from game to game, so that all must be played in order, in one process

    @abstractmethod
    def choose(self, view: State, rng: Random) -> int:
        """A legal move. The view holds only what the seat to move may know."""

    def fresh(self) -> "Player":
        """The bot to play one game with, if it has a memory."""
        return self

    def recall(self, past: Line) -> None:
        """Before it chooses: the game so far, with true states, of which it must use only what is public."""
        return

    def finish(self, past: Line, end: State, seat: int, share: float) -> None:
        """After a game of a match: how it ended, and its share of the win."""
        return


class RandomPlayer(Player):
    def choose(self, view: State, rng: Random) -> int:
        return random_move(view, rng)


class GreedyPlayer(Player):
    def choose(self, view: State, rng: Random) -> int:
        return registry.spec(view.game).greedy_move(view, rng)


class EasyPlayer(Player):
    def choose(self, view: State, rng: Random) -> int:
        return registry.spec(view.game).easy_move(view, rng)


class TipsPlayer(Player):
    def choose(self, view: State, rng: Random) -> int:
        return registry.spec(view.game).tips().move(view, rng)


class SearchPlayer(Player):
    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        return analyse(view, self.budget, rng.randrange(1 << 62), only_best=True).verdicts[0].move


class NormalPlayer(Player):
    """It often slips, and plays like `greedy`; but never into a move that hands a rival the game."""

    def choose(self, view: State, rng: Random) -> int:
        spec = registry.spec(view.game)
        budget = Budget(sims=sims_worth(view, NORMAL_SECONDS))
        if rng.random() < spec.normal_slips:
            slip = spec.greedy_move(view, rng)
            if not (_may_lose_at_once(view, slip) or is_proved_loss(view, slip, budget)):
                return slip
        return SearchPlayer(budget).choose(view, rng)


def _may_lose_at_once(view: State, move: int) -> bool:
    """Whether the game is lost before anybody has another choice.

    One deal is tried, which finds every such loss even where the prover is stopped by hidden cards.
    """
    state, luck = view.copy(), stream(0)
    state.redeal(luck)
    for _ in range(_MOST_FORCED_MOVES):
        state.apply(move)
        settle_chance(state, luck)
        if state.over:
            return state.share(view.actor()) == 0
        if (forced := only_move(state)) is None:
            break
        move = forced
    return False


def player_named(name: str, expert: Budget) -> Player:
    """The bot that a user named. `expert` is the budget of the bot of that name."""
    level, colon, settings = name.strip().lower().partition(":")
    if level == "mcts":
        return SearchPlayer(_read_budget(name, settings, expert.jobs))
    if colon or level not in LEVELS:
        choices = [*LEVELS, "mcts:sims=N", "mcts:time=S"]
        raise InputError(f"{quote(name)} is not a bot; {suggest(name, choices)}", "bots")
    if level == "expert":
        return SearchPlayer(expert)
    return {
        "random": RandomPlayer(),
        "greedy": GreedyPlayer(),
        "easy": EasyPlayer(),
        "normal": NormalPlayer(),
        PACED: NormalPlayer(),
        "tips": TipsPlayer(),
    }[level]


def _read_budget(name: str, settings: str, jobs: int) -> Budget:
    key, _, text = settings.partition("=")
    try:
        amount = float(text)
    except ValueError:
        amount = math.nan
    if key == "sims" and 1 <= amount <= limits.SIMS and amount.is_integer():
        return Budget(sims=int(amount), jobs=jobs)
    if key == "time" and 0 < amount <= limits.SECONDS:
        return Budget(seconds=amount, jobs=jobs)
    raise InputError(
        f"{quote(name)} is not a budget; write mcts:sims=N (a whole number from 1 to {limits.SIMS:,}) "
        f"or mcts:time=S (seconds, above 0 and up to {limits.SECONDS:,})",
        "bots",
    )
