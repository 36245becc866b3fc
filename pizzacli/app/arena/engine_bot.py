"""The bot `engine:PATH`, which runs an external program as `PATH engine` and sends it `best` queries.

A query holds the seat's view and the budget of `expert`. The program gets `--bot-time` on top of that budget.
"""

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
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.files import disk

PREFIX = "engine:"


class _Program:
    """A running engine program, with any processes that it starts."""

    def __init__(self, path: str) -> None:
        self._tree = ProcessTree()
        try:
            self.process = self._tree.start([path, "engine"])
        except OSError:
            self._tree.kill()
            raise
        self.last_stderr_line = b""
        self.is_busy = False  # Whether a query is still unanswered.
        self._queries: queue.Queue[bytes] = queue.Queue()
        self._answers: queue.Queue[bytes] = queue.Queue()
        self._stderr_thread = threading.Thread(target=self._read_errors, daemon=True)
        self._stderr_thread.start()
        threading.Thread(target=self._exchange_lines, daemon=True).start()

    def _exchange_lines(self) -> None:
        """Writes queries and reads answers. It runs in a thread, since a stuck program can block either."""
        stdin, stdout = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        with suppress(OSError), stdout, stdin:
            while query := self._queries.get():
                with suppress(OSError):
                    stdin.write(query)
                    stdin.flush()
                self._answers.put(stdout.readline(limits.FILE_BYTES))

    def _read_errors(self) -> None:
        with cast(IO[bytes], self.process.stderr) as errors:
            while line := errors.readline(limits.FILE_BYTES):
                self.last_stderr_line = line.strip() or self.last_stderr_line

    def ask(self, query: dict[str, Any], seconds: float) -> bytes | None:
        """Sends a query and returns the answer's line: empty if the program has ended, or None on a timeout."""
        self.is_busy = True
        self._queries.put(json.dumps(query).encode() + b"\n")
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                answer = self._answers.get(timeout=interrupts.POLL_SECONDS)
                self.is_busy = False
                return answer
        return None

    def stop(self) -> None:
        """Closes the program's input and kills it. An idle program first gets a second to exit by itself."""
        self._queries.put(b"")
        try:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0 if self.is_busy else 1)
        finally:
            self._tree.kill()
            self.process.kill()
            self.process.wait()
        self._stderr_thread.join(0.2)


_running: dict[tuple[int, str], _Program] = {}  # By process id and path, so a worker's games share a program.


@atexit.register
def stop_all() -> None:
    """Stops the engine programs that this process has started."""
    for key in [key for key in _running if key[0] == os.getpid()]:
        _running.pop(key).stop()


def _find_program(name: str) -> str:
    """Returns a program's path, or "" if there is none. On Windows the name may lack its `.exe`.

    `shutil.which` in Python 3.11 adds the extension only to a name without a folder.
    """
    path = os.path.expanduser(name)  # noqa: PTH111 - it never raises
    endings = [*os.environ.get("PATHEXT", "").split(os.pathsep), ""]
    return next(filter(None, (shutil.which(path + ending) for ending in endings)), "")


class EngineBot(Player):
    """Sends its seat's view and the budget to a program, which may overrun the time by `grace_seconds`."""

    def __init__(self, game: AnyGame, name: str, budget: Budget, grace_seconds: float) -> None:
        self.game = game
        self.name = name
        self.budget = budget
        self.grace_seconds = grace_seconds
        self.path = _find_program(name.strip()[len(PREFIX) :])
        if not self.path:
            raise BotError(f"cannot start the bot {quote(name)}: there is no such program")

    def choose(self, view: State, rng: Random) -> int:
        forced = only_move(view)
        if forced is not None:
            return forced
        position = Position(self.game, view, (None,) * view.players, self.game.files.history(view))
        query = {"id": rng.randrange(1 << 31), "command": "best", "position": position.to_json(), "top": 1}
        query |= {"seed": query["id"], "sims": self.budget.sims, "time": self.budget.time_limit}
        try:
            return self._move(position, {key: value for key, value in query.items() if value is not None})
        except BaseException:  # After Ctrl-C too, or a late answer would be taken for the next one.
            if program := _running.pop((os.getpid(), self.path), None):
                program.stop()
            raise

    def _move(self, position: Position, query: dict[str, Any]) -> int:
        key, who = (os.getpid(), self.path), f"the bot {self.name}"
        try:
            program = _running[key] = _running.get(key) or _Program(self.path)
        except OSError as error:
            raise BotError(f"cannot start {who}: {disk.cause(error)}") from None
        seconds = self.grace_seconds + (self.budget.time_limit or 0)
        line = program.ask(query, seconds)
        if line is None:
            raise BotError(f"{who} gave no answer in {seconds:g} s; --bot-time allows it longer")
        if not line:
            program.stop()
            detail = f": {program.last_stderr_line.decode(errors='replace')}" if program.last_stderr_line else ""
            raise BotError(f"{who} ended with status {program.process.returncode}{detail}")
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
