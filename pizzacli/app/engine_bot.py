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
from pizzacli.ai.arena.players import Player
from pizzacli.ai.search.budget import Budget
from pizzacli.errors import BotError, InputError, quote
from pizzacli.games.state import State, only_move
from pizzacli.io.files import disk
from pizzacli.io.game import io_for
from pizzacli.io.position import Position

PREFIX = "engine:"


class _Program:
    """One running copy. It ends when its input does, and so never outlives this process."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen(
            [path, "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        self.lines: queue.Queue[bytes] = queue.Queue()
        self.last_words = b""
        self.readers = [threading.Thread(target=read, daemon=True) for read in (self._read_answers, self._read_errors)]
        for reader in self.readers:
            reader.start()

    def _read_answers(self) -> None:
        with cast(IO[bytes], self.process.stdout) as output:
            while line := output.readline(limits.FILE_BYTES):
                self.lines.put(line)
        self.lines.put(b"")

    def _read_errors(self) -> None:
        with cast(IO[bytes], self.process.stderr) as errors:
            for line in errors:
                self.last_words = line.strip() or self.last_words

    def ask(self, query: dict[str, Any], seconds: float) -> bytes | None:
        """The answer's line; empty if the program has ended, and None if it took too long."""
        with suppress(OSError):
            os.write(cast(IO[bytes], self.process.stdin).fileno(), json.dumps(query).encode() + b"\n")
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                return self.lines.get(timeout=interrupts.POLL_SECONDS)
        return None

    def stop(self) -> None:
        cast(IO[bytes], self.process.stdin).close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        self.process.kill()
        self.process.wait()
        self.readers[1].join(0.2)


_running: dict[tuple[int, str], _Program] = {}  # by process and path, so that the games on one core share a copy


@atexit.register
def stop_all() -> None:
    for key in [key for key in _running if key[0] == os.getpid()]:
        _running.pop(key).stop()


class EngineBot(Player):
    """It gets its seat's view, and the budget of `expert`. `patience` is how many seconds more it may take."""

    def __init__(self, name: str, budget: Budget, patience: float) -> None:
        self.name = name
        self.budget = budget
        self.patience = patience
        path = name.strip()[len(PREFIX) :]
        self.path = shutil.which(os.path.expanduser(path)) or ""  # noqa: PTH111 - it never raises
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
        except BotError:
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
