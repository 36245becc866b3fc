"""Makes the built-in bots from the names that users give them."""

import math

from librt.random import Random

from pizzacli import limits
from pizzacli.ai.arena.bots import GreedyPlayer, Player, RandomPlayer
from pizzacli.ai.arena.softmax import SoftmaxPlayer
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.think import think
from pizzacli.app.arena.levels import LEVEL_NAMES, OTHER_NAMES, Level, level_of
from pizzacli.core.state import State, only_move
from pizzacli.errors import InputError, quote, suggest
from pizzacli.framework.game import AnyGame

LEVELS = ("random", "greedy", "tips", *LEVEL_NAMES, *OTHER_NAMES)


class Expert(Player):
    """Plays the best move of the search, with the solver's help. Without a set limit, it stops once it is sure."""

    def __init__(self, game: AnyGame, budget: Budget) -> None:
        self.game = game
        self.budget = budget.until_settled()

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        return think(self.game, view, self.budget, rng.randrange(1 << 62), only_best=True).moves[0].move


class TipsPlayer(Player):
    """Follows the game's tips, and otherwise plays at random."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def choose(self, view: State, rng: Random) -> int:
        return self.game.tips.move(view, rng)


def is_built_in(name: str) -> bool:
    """Returns whether a name has the form of a built-in bot, as opposed to `module:Class` or `engine:PATH`."""
    return ":" not in name or name.strip().lower().startswith("mcts:")


def read_level(name: str, expert: Budget) -> tuple[str, Budget]:
    """Returns which of LEVELS a bot's name stands for, and its budget. Raises InputError for an unknown name."""
    level, colon, argument = name.strip().lower().partition(":")
    if level == "mcts":
        return "expert", _read_budget(name, argument, expert.jobs)
    if colon or level not in LEVELS:
        choices = [*LEVELS, "mcts:sims=N", "mcts:time=S"]
        raise InputError(f"{quote(name)} is not a bot; {suggest(name, choices)}", "bots")
    return level, expert


def level_bot(game: AnyGame, level: Level, expert: Budget) -> Player:
    """Returns the bot that plays a level. Only the top level uses the budget `expert`."""
    if level.sims is None:
        return Expert(game, expert)
    return SoftmaxPlayer(game.ai, level.sims, level.temperature, level.is_beginner)


def built_in_bot(game: AnyGame, name: str, expert: Budget) -> Player:
    """Returns the bot that a user named. `expert` is the budget for the bot of that name."""
    known, budget = read_level(name, expert)
    if level := level_of(game, known):
        return level_bot(game, level, budget)
    return {"random": RandomPlayer(), "greedy": GreedyPlayer(game.ai), "tips": TipsPlayer(game)}[known]


def _read_budget(name: str, argument: str, jobs: int) -> Budget:
    key, _, text = argument.partition("=")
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
