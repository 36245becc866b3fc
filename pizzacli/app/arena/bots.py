"""The base classes for users' own bots, their adapter to the arena, and the lookup of any bot by name."""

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
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.app.arena import engine_bot
from pizzacli.app.arena.built_in import built_in_bot, is_built_in, read_level
from pizzacli.core.state import Line, State
from pizzacli.errors import BotError, InputError, quote
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position, check_decision
from pizzacli.io.rng import stream_factory

T = TypeVar("T")


class Bot(ABC):
    """Subclass this to enter your own bot. Each game gets a fresh copy of it, unless it is a `Learner`."""

    @abstractmethod
    def choose(self, position: Position, rng: random.Random) -> str:
        """Returns the text of a move, such as one of `position.moves()`. The position holds only your seat's view.

        To look ahead, play on from `position.sample(rng=rng)`: in the position itself, a hidden hand can play any card.
        Take any randomness from `rng`, so that a match repeats for its seed.
        """


class Learner(Bot):
    """A bot that is never copied, and is told each result. Its games are played in order, on one core."""

    @abstractmethod
    def learn(self, position: Position, seat: int, win: float) -> None:
        """Receives, after each game, the final position as your seat (from 1) sees it, and your share of the win."""


class BuiltInBot(Bot):
    """A built-in bot behind the public `Bot` interface, so that a user's program can ask it for moves."""

    def __init__(self, name: str) -> None:
        self.name = name
        read_level(name, Budget())  # A wrong name is refused at once.

    def __repr__(self) -> str:
        return f"pizzacli.bot({self.name!r})"

    def choose(self, position: Position, rng: random.Random | None = None) -> str:
        """Returns a move that is chosen from the view of the seat to move, even if the position shows more."""
        check_decision(position)
        position.game.files.check_playable(position.state)
        player = built_in_bot(position.game, self.name, Budget())
        return position.format(
            player.choose(position.state.view(position.state.current_player()), stream_factory(None, rng)())
        )


class UserBotAdapter(Player):
    """Adapts a user's `Bot` to the arena's `Player`, with a time limit and clear errors for its failures."""

    has_memory = True

    def __init__(self, game: AnyGame, bot: Bot, name: str, seconds: float = limits.BOT_SECONDS) -> None:
        self.game = game
        self.bot = bot
        self.name = name
        self.seconds = seconds
        self.learns = isinstance(bot, Learner)
        self._history: tuple[str, ...] = ()
        self._recalled: Line = []

    def observe_history(self, past: Line) -> None:
        known = len(self._recalled)
        if not known or known > len(past) or self._recalled[-1][0] is not past[known - 1][0]:  # A new game, or an undo.
            known, self._history = 0, (Position.of(self.game, past[0][0]).history or ()) if past else ()
        for state, move in past[known:]:
            self._history = Position(self.game, state, (), self._history).after(move).history or ()
        self._recalled = list(past)

    def fresh(self) -> "UserBotAdapter":
        bot = (
            self.bot if self.learns else self._run(lambda: copy.deepcopy(self.bot), "cannot be copied for a new game:")
        )
        return UserBotAdapter(self.game, bot, self.name, self.seconds)

    def finish(self, past: Line, end: State, seat: int, share: float) -> None:
        if isinstance(learner := self.bot, Learner):
            self.observe_history(past)
            seen = Position(self.game, end.view(seat), (None,) * end.players, self._history)
            self._run(lambda: learner.learn(seen, seat + 1, share), "failed to learn, with")

    def check_picklable(self) -> None:
        """Raises BotError if the bot cannot be pickled for a worker process."""
        self._run(lambda: pickle.loads(pickle.dumps(self.bot)), "needs --jobs 1, as it cannot be pickled:")

    def choose(self, view: State, rng: Random) -> int:
        position = Position(self.game, view, (None,) * view.players)
        arguments = (
            Position(self.game, view.copy(), position.names, self._history or Position.of(self.game, view).history),
            random.Random(rng.randrange(1 << 62)),
        )
        move = self._run(lambda: str(self.bot.choose(*arguments)), "failed with")
        try:
            return position.parse_quoting(move)
        except InputError as error:
            raise BotError(f"the bot {self.name} chose {error.message}") from None

    def _run(self, code: Callable[[], T], failure: str) -> T:
        """Runs the user's code in a daemon thread, which is abandoned if it exceeds the time limit."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(code())
            except BaseException as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        deadline = time.monotonic() + self.seconds
        with contextlib.redirect_stdout(sys.stderr):  # The bot's prints must not mix with the command's output.
            thread.start()
            while not wait([outcome], interrupts.POLL_SECONDS).done:
                if time.monotonic() > deadline and (frame := sys._current_frames().get(thread.ident or 0)):
                    raise BotError(
                        f"the bot {self.name} gave no answer in {self.seconds:g} s; --bot-time allows it longer",
                        trace=_trace("It was here:", traceback.extract_stack(frame)),
                    )
        error = outcome.exception()
        if error is not None:
            raise _bot_error(f"the bot {self.name} {failure}", error) from error
        return outcome.result()


def _trace(heading: str, frames: traceback.StackSummary) -> str:
    """Formats the frames of a stack that are the user's code, or returns "" if there are none."""
    own = [
        frame
        for frame in frames
        if frame.filename not in (__file__, threading.__file__) and "<frozen" not in frame.filename
    ]
    return f"{heading}\n{''.join(traceback.format_list(own))}" if own else ""


def _bot_error(what: str, error: BaseException) -> BotError:
    trace = _trace("Traceback (most recent call last):", traceback.extract_tb(error.__traceback__))
    return BotError(f"{what} {type(error).__name__}: {error}", trace=trace)


def named_bot(game: AnyGame, name: str, expert: Budget, seconds: float = limits.BOT_SECONDS) -> Player:
    """Returns the player for a built-in name, `engine:PATH` or `module:Class`. Modules may be in the current folder."""
    if is_built_in(name):
        return built_in_bot(game, name, expert)
    if name.strip().lower().startswith(engine_bot.PREFIX):
        return engine_bot.EngineBot(game, name, expert, seconds)
    module, _, attribute = name.strip().partition(":")
    module = module.removesuffix(".py")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            kind = getattr(importlib.import_module(module), attribute)
            bot = kind() if isinstance(kind, type) and issubclass(kind, Bot) else None
    except (Exception, SystemExit) as error:
        failure = _bot_error(f"cannot load the bot {quote(name)}:", error)
        if isinstance(error, ModuleNotFoundError) and error.name == module:
            failure.trace = ""
        raise failure from error
    if bot is None:
        raise InputError(f"{quote(name)} is not a subclass of pizzacli.Bot", "bots")
    return UserBotAdapter(game, bot, name, seconds)
