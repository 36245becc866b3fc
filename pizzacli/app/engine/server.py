"""The engine: a line in, a line out, in order. One thread reads on meanwhile, so that a query can be cancelled."""

import json
import multiprocessing
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from pizzacli import interrupts
from pizzacli.ai.parallel import workers
from pizzacli.app.engine.queries import answer_query
from pizzacli.errors import InputError
from pizzacli.io.files import disk, jsontext
from pizzacli.io.text.safe import fold

READ_AHEAD = 1_000  # lines; a cancel is seen if no more than these wait before it
_FLAGS = 1 << 14  # more than can be waiting and running at once

Task = tuple[int, str, bool]  # the line's number, its text, and whether that is its answer already


def answer_line(line: str, tell: Callable[[str], None] = lambda line: None) -> str | None:
    """The answer's line, whatever is wrong with the query's. None for a blank line or a comment."""
    name = None
    try:
        text = disk.checked(line)
        if not jsontext.clean(text).strip():
            return None
        pairs = jsontext.parse_unchecked(text)
        name = jsontext.member(pairs, "id")
        answer = answer_query(
            jsontext.checked(pairs), lambda early: tell(json.dumps({"id": name, "interim": True, **early}))
        )
        answer |= {"cancelled": True} if interrupts.is_due() else {}
    except InputError as error:
        answer = {"error": error.message, "field": error.field.removeprefix("position.") or None}
    except Exception as error:  # a fault in one query must not end the others
        answer = {"error": f"internal error: {type(error).__name__}: {error}", "field": None}
    return json.dumps({"id": name, **answer})


class _Shared:
    """Between the reader and the workers."""

    def __init__(self) -> None:
        self.cancelled = multiprocessing.RawArray("b", _FLAGS)  # by the line's number
        self.interims: multiprocessing.SimpleQueue[tuple[int, str]] = multiprocessing.SimpleQueue()


def _work(task: Task) -> tuple[int, str | None]:
    number, line, is_answered = task
    shared = workers.shared()
    with interrupts.also_when(lambda: bool(shared.cancelled[number % _FLAGS])):
        return number, line if is_answered else answer_line(line, lambda early: shared.interims.put((number, early)))


def _members(line: str, *keys: str) -> list[Any]:
    try:
        pairs = jsontext.parse_unchecked(disk.checked(line))
        return [jsontext.member(pairs, key) for key in keys]
    except InputError:
        return [None] * len(keys)


class Engine:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write = write
        self._shared = _Shared()
        self._tasks: queue.Queue[Task | None] = queue.Queue(READ_AHEAD)
        self._open: dict[int, str] = {}  # the lines that are not answered yet
        self._writing = threading.Lock()

    def serve(self, lines: Iterable[str], jobs: int) -> None:
        for number, answer in workers.run_in_order(_work, self._waiting(lines), jobs, shared=self._shared):
            with self._writing:
                self._open.pop(number, None)
                if answer is not None:
                    self._write(answer)

    def _waiting(self, lines: Iterable[str]) -> Iterator[Task]:
        """The threads start here, once the workers are forked."""
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()
        threading.Thread(target=self._pass_on_interims, daemon=True).start()
        while True:
            with suppress(queue.Empty):
                if (task := self._tasks.get(timeout=interrupts.POLL_SECONDS)) is None:
                    return
                yield task

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for number, line in enumerate(lines):
                self._shared.cancelled[number % _FLAGS] = False
                answer = self._cancel(line) if "cancel" in line.lower() else None
                if answer is None:
                    self._open[number] = line
                self._tasks.put((number, answer or line, answer is not None))
        finally:
            self._tasks.put(None)

    def _cancel(self, line: str) -> str | None:
        """The answer, if the line cancels a query: the one with the id `target`, or else with its own id."""
        command, name, target = _members(line, "command", "id", "target")
        if not isinstance(command, str) or fold(command) != "cancel":
            return None
        target = name if target is None else target
        found = [number for number, text in self._open.copy().items() if _members(text, "id") == [target]]
        for number in found:
            self._shared.cancelled[number % _FLAGS] = True
        return json.dumps({"id": name, "found": bool(found)})

    def _pass_on_interims(self) -> None:
        with suppress(OSError, EOFError):
            while True:
                number, line = self._shared.interims.get()
                with self._writing:
                    if number in self._open:
                        self._write(line)
