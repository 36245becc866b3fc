"""Bots by name, users' own among them."""

import contextlib
import copy
import importlib
import random
import sys
from abc import ABC, abstractmethod
from pathlib import Path

from librt.random import Random

from pizzacli.ai import bots
from pizzacli.ai.budget import Budget
from pizzacli.errors import InputError, quote
from pizzacli.games.state import State
from pizzacli.io.position import Position


class Bot(ABC):
    """Subclass this to enter your own bot. Each game gets a fresh copy of it."""

    @abstractmethod
    def choose(self, position: Position, rng: random.Random) -> str:
        """A move, such as one of `position.moves()`. The position holds only what your seat may know.

        Take any randomness from `rng`, so that a match repeats for its seed.
        """


class Entrant(bots.Bot):
    """A user's bot as the referee sees it."""

    def __init__(self, bot: Bot, name: str) -> None:
        self.bot = bot
        self.name = name

    def fresh(self) -> "Entrant":
        return Entrant(copy.deepcopy(self.bot), self.name)

    def choose(self, view: State, rng: Random) -> int:
        position = Position(view, (None,) * view.players)
        try:
            with contextlib.redirect_stdout(sys.stderr):  # its prints must not spoil an answer
                move = self.bot.choose(Position(view.copy(), position.names), random.Random(rng.randrange(1 << 62)))
        except Exception as error:
            raise InputError(f"the bot {self.name} failed with {type(error).__name__}: {error}", "bots") from error
        try:
            return position.parse_quoting(str(move))
        except InputError as error:
            raise InputError(f"the bot {self.name} chose {error.message}", "bots") from None


def is_built_in(name: str) -> bool:
    return ":" not in name or name.strip().lower().startswith("mcts:")


def named_bot(name: str, expert: Budget) -> bots.Bot:
    """A built-in bot, or `module:Class` from the current folder or the Python path."""
    if is_built_in(name):
        return bots.make_bot(name, expert)
    module, _, attribute = name.strip().partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            kind = getattr(importlib.import_module(module), attribute)
            bot = kind() if isinstance(kind, type) and issubclass(kind, Bot) else None
    except Exception as error:
        raise InputError(f"cannot load the bot {quote(name)}: {type(error).__name__}: {error}", "bots") from error
    if bot is None:
        raise InputError(f"{quote(name)} is not a subclass of pizzacli.Bot", "bots")
    return Entrant(bot, name)
