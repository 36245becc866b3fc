"""The bot `engine:PATH`: a program that is started as `PATH engine` and asked `best`, such as another pizzacli."""

import atexit
import json
import os
import queue
import shutil
import subprocess
import threading
import time
from contextlib import suppress
from typing import IO, Any, cast

from librt.random import Random

from pizzacli import interrupts, limits
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.process_tree import ProcessTree
from pizzacli.core.state import State, only_move
from pizzacli.errors import BotError, InputError, quote
from pizzacli.framework.position import Position
from pizzacli.io.files import disk
from pizzacli.io.interfaces import io_for

PREFIX = "engine:"


class _Program:
    """One running copy, with all that it starts."""

    def __init__(self, path: str) -> None:
        self._tree = ProcessTree()
        try:
            self.process = self._tree.start([path, "engine"])
        except OSError:
            self._tree.kill()
            raise
        self.last_words = b""
        self.is_asked = False  # whether a query is waiting for its answer
        self._queries: queue.Queue[bytes] = queue.Queue()
        self._answers: queue.Queue[bytes] = queue.Queue()
        self._listener = threading.Thread(target=self._read_errors, daemon=True)
        self._listener.start()
        threading.Thread(target=self._converse, daemon=True).start()

    def _converse(self) -> None:
        """In a thread, since writing blocks as well as reading if the program does not do its part."""
        asking, answering = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        with suppress(OSError), answering, asking:
            while query := self._queries.get():
                with suppress(OSError):
                    asking.write(query)
                    asking.flush()
                self._answers.put(answering.readline(limits.FILE_BYTES))

    def _read_errors(self) -> None:
        with cast(IO[bytes], self.process.stderr) as errors:
            while line := errors.readline(limits.FILE_BYTES):
                self.last_words = line.strip() or self.last_words

    def ask(self, query: dict[str, Any], seconds: float) -> bytes | None:
        """The answer's line; empty if the program has ended, and None if it took too long."""
        self.is_asked = True
        self._queries.put(json.dumps(query).encode() + b"\n")
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                answer = self._answers.get(timeout=interrupts.POLL_SECONDS)
                self.is_asked = False
                return answer
        return None

    def stop(self) -> None:
        """Ends its input. Unless it owes an answer, it then gets a moment to end by itself."""
        self._queries.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0 if self.is_asked else 1)
        finally:
            self._tree.kill()
            self.process.kill()
            self.process.wait()
        self._listener.join(0.2)


_running: dict[tuple[int, str], _Program] = {}  # by process and path, so that the games on one core share a copy


@atexit.register
def stop_all() -> None:
    for key in [key for key in _running if key[0] == os.getpid()]:
        _running.pop(key).stop()


def _find_program(name: str) -> str:
    """On Windows `.exe` may be left out. Python 3.11 adds it by itself only to a name without a folder."""
    path = os.path.expanduser(name)  # noqa: PTH111 - it never raises
    endings = [*os.environ.get("PATHEXT", "").split(os.pathsep), ""]
    return next(filter(None, (shutil.which(path + ending) for ending in endings)), "")


class EngineBot(Player):
    """It gets its seat's view, and the budget of `expert`. `patience` is how many seconds more it may take."""

    def __init__(self, name: str, budget: Budget, patience: float) -> None:
        self.name = name
        self.budget = budget
        self.patience = patience
        self.path = _find_program(name.strip()[len(PREFIX) :])
        if not self.path:
            raise BotError(f"cannot start the bot {quote(name)}: there is no such program")

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        position = Position(view, (None,) * view.players, io_for(view.game).files.history(view))
        query = {"id": rng.randrange(1 << 31), "command": "best", "position": position.to_json(), "top": 1}
        query |= {"seed": query["id"], "sims": self.budget.sims, "time": self.budget.time_limit}
        try:
            return self._move(position, {key: value for key, value in query.items() if value is not None})
        except BaseException:  # after Ctrl-C too, or its late answer would be taken for the next one
            if program := _running.pop((os.getpid(), self.path), None):
                program.stop()
            raise

    def _move(self, position: Position, query: dict[str, Any]) -> int:
        key, who = (os.getpid(), self.path), f"the bot {self.name}"
        try:
            program = _running[key] = _running.get(key) or _Program(self.path)
        except OSError as error:
            raise BotError(f"cannot start {who}: {disk.cause(error)}") from None
        seconds = self.patience + (self.budget.time_limit or 0)
        line = program.ask(query, seconds)
        if line is None:
            raise BotError(f"{who} gave no answer in {seconds:g} s; --bot-time allows it longer")
        if not line:
            program.stop()
            words = program.last_words.decode(errors="replace")
            raise BotError(f"{who} ended with status {program.process.returncode}" + f": {words}" * bool(words))
        try:
            answer = json.loads(line)
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or not isinstance(answer.get("best"), str):
            said = (
                answer["error"]
                if isinstance(answer, dict) and "error" in answer
                else quote(line.decode(errors="replace").strip())
            )
            raise BotError(f"{who} gave no move, but answered: {said}")
        try:
            return position.parse_quoting(answer["best"])
        except InputError as error:
            raise BotError(f"{who} chose {error.message}") from None
