"""Bots by name, users' own among them."""

import contextlib
import copy
import importlib
import pickle
import random
import sys
import threading
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from librt.random import Random

from pizzacli import interrupts, limits
from pizzacli.ai.arena.bots import Player, SearchPlayer, player_named
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.think import think
from pizzacli.app.arena import engine_bot
from pizzacli.core.seeds import luck
from pizzacli.core.state import Line, State, only_move
from pizzacli.errors import BotError, InputError, quote
from pizzacli.framework.position import Position, check_decision

T = TypeVar("T")


class Bot(ABC):
    """Subclass this to enter your own bot. Each game gets a fresh copy of it, unless it is a `Learner`."""

    @abstractmethod
    def choose(self, position: Position, rng: random.Random) -> str:
        """A move, such as one of `position.moves()`. The position holds only what your seat may know.

        To look ahead, play on from `position.sample(rng=rng)`: in the position itself, a hidden hand can play any card.
        Take any randomness from `rng`, so that a match repeats for its seed.
        """


class Learner(Bot):
    """A bot that is never copied, and is told each result. Its games are played in order, on one core."""

    @abstractmethod
    def learn(self, position: Position, seat: int, win: float) -> None:
        """Called after each game of a match, with the end as your seat (from 1) sees it, and your share of the win."""


class BuiltInBot(Bot):
    """One of the built-in bots, for a program to ask."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.player = _built_in(name, Budget())

    def __repr__(self) -> str:
        return f"pizzacli.bot({self.name!r})"

    def choose(self, position: Position, rng: random.Random | None = None) -> str:
        """It sees only what the seat to move may know, even where the position shows more."""
        check_decision(position)
        position.io.files.check_whole(position.state)
        return position.format(self.player.choose(position.state.view(position.state.actor()), luck(None, rng)()))


class Expert(SearchPlayer):
    """The search, with the solver's help."""

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        return (
            think(view, self.budget, rng.randrange(1 << 62), only_best=True).verdicts[0].move
            if forced is None
            else forced
        )


class Entrant(Player):
    """A user's bot as the referee sees it."""

    has_memory = True

    def __init__(self, bot: Bot, name: str, seconds: float = limits.BOT_SECONDS) -> None:
        self.bot = bot
        self.name = name
        self.seconds = seconds
        self.learns = isinstance(bot, Learner)
        self._history: tuple[str, ...] = ()
        self._recalled: Line = []

    def recall(self, past: Line) -> None:
        known = len(self._recalled)
        if not known or known > len(past) or self._recalled[-1][0] is not past[known - 1][0]:  # new, or taken back
            known, self._history = 0, (Position.of(past[0][0]).history or ()) if past else ()
        for state, move in past[known:]:
            self._history = Position(state, (), self._history).after(move).history or ()
        self._recalled = list(past)

    def fresh(self) -> "Entrant":
        bot = (
            self.bot if self.learns else self._run(lambda: copy.deepcopy(self.bot), "cannot be copied for a new game:")
        )
        return Entrant(bot, self.name, self.seconds)

    def finish(self, past: Line, end: State, seat: int, share: float) -> None:
        if isinstance(learner := self.bot, Learner):
            self.recall(past)
            seen = Position(end.view(seat), (None,) * end.players, self._history)
            self._run(lambda: learner.learn(seen, seat + 1, share), "failed to learn, with")

    def check_travel(self) -> None:
        """Refuses a bot that cannot be sent to another process."""
        self._run(lambda: pickle.loads(pickle.dumps(self.bot)), "needs --jobs 1, as it cannot be pickled:")

    def choose(self, view: State, rng: Random) -> int:
        position = Position(view, (None,) * view.players)
        its_own = (
            Position(view.copy(), position.names, self._history or Position.of(view).history),
            random.Random(rng.randrange(1 << 62)),
        )
        move = self._run(lambda: str(self.bot.choose(*its_own)), "failed with")
        try:
            return position.parse_quoting(move)
        except InputError as error:
            raise BotError(f"the bot {self.name} chose {error.message}") from None

    def _run(self, code: Callable[[], T], failure: str) -> T:
        """Runs the user's code in a thread, which can be left behind if it hangs."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(code())
            except BaseException as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        deadline = time.monotonic() + self.seconds
        with contextlib.redirect_stdout(sys.stderr):  # its prints must not spoil an answer
            thread.start()
            while not wait([outcome], interrupts.POLL_SECONDS).done:
                if time.monotonic() > deadline and (frame := sys._current_frames().get(thread.ident or 0)):
                    raise BotError(
                        f"the bot {self.name} gave no answer in {self.seconds:g} s; --bot-time allows it longer",
                        trace=_trace("It was here:", traceback.extract_stack(frame)),
                    )
        error = outcome.exception()
        if error is not None:
            raise _blame(f"the bot {self.name} {failure}", error) from error
        return outcome.result()


def _trace(heading: str, frames: traceback.StackSummary) -> str:
    """Only the user's part of the stack."""
    own = [
        frame
        for frame in frames
        if frame.filename not in (__file__, threading.__file__) and "<frozen" not in frame.filename
    ]
    return f"{heading}\n{''.join(traceback.format_list(own))}" if own else ""


def _blame(what: str, error: BaseException) -> BotError:
    trace = _trace("Traceback (most recent call last):", traceback.extract_tb(error.__traceback__))
    return BotError(f"{what} {type(error).__name__}: {error}", trace=trace)


def is_built_in(name: str) -> bool:
    return ":" not in name or name.strip().lower().startswith("mcts:")


def _built_in(name: str, expert: Budget) -> Player:
    player = player_named(name, expert)
    return Expert(player.budget) if type(player) is SearchPlayer else player


def named_bot(name: str, expert: Budget, seconds: float = limits.BOT_SECONDS) -> Player:
    """A built-in bot, `engine:PATH`, or `module:Class` from the current folder or the Python path."""
    if is_built_in(name):
        return _built_in(name, expert)
    if name.strip().lower().startswith(engine_bot.PREFIX):
        return engine_bot.EngineBot(name, expert, seconds)
    module, _, attribute = name.strip().partition(":")
    module = module.removesuffix(".py")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            kind = getattr(importlib.import_module(module), attribute)
            bot = kind() if isinstance(kind, type) and issubclass(kind, Bot) else None
    except (Exception, SystemExit) as error:
        failure = _blame(f"cannot load the bot {quote(name)}:", error)
        if isinstance(error, ModuleNotFoundError) and error.name == module:
            failure.trace = ""
        raise failure from error
    if bot is None:
        raise InputError(f"{quote(name)} is not a subclass of pizzacli.Bot", "bots")
    return Entrant(bot, name, seconds)
