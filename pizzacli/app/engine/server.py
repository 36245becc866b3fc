"""The engine server, which answers lines of JSON in order. A thread reads ahead, so that a query can be cancelled.

It looks up to 1,000 lines ahead for a `cancel`, whose target is by default its own `id`. A blank line gets no answer.
Each query uses one core unless it sets `jobs`.
"""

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

READ_AHEAD = 1_000  # A cancel is noticed only if at most this many lines wait before it.
_CANCEL_FLAGS = 1 << 14  # The size of the ring of cancel flags. It exceeds the number of queries in progress.

Task = tuple[int, str, bool]  # A line's number, its text, and whether that text is already the answer.


def answer_line(line: str, on_interim: Callable[[str], None] = lambda line: None) -> str | None:
    """Returns the line that answers a query or reports its error, or None for a blank line or a comment."""
    query_id = None
    try:
        text = disk.checked(line)
        if not jsontext.clean(text).strip():
            return None
        pairs = jsontext.parse_unchecked(text)
        query_id = jsontext.member(pairs, "id")
        answer = answer_query(
            jsontext.checked(pairs),
            lambda interim: on_interim(json.dumps({"id": query_id, "interim": True, **interim})),
        )
        answer |= {"cancelled": True} if interrupts.is_due() else {}
    except InputError as error:
        answer = {"error": error.message, "field": error.field.removeprefix("position.") or None}
    except Exception as error:  # A bug in one query must not stop the others.
        answer = {"error": f"internal error: {type(error).__name__}: {error}", "field": None}
    return json.dumps({"id": query_id, **answer})


class _Shared:
    """The memory that the server shares with its worker processes."""

    def __init__(self) -> None:
        self.cancelled = multiprocessing.RawArray("b", _CANCEL_FLAGS)  # Indexed by line number.
        self.interims: multiprocessing.SimpleQueue[tuple[int, str]] = multiprocessing.SimpleQueue()


def _work(task: Task) -> tuple[int, str | None]:
    number, line, is_answered = task
    shared = workers.shared()
    with interrupts.also_when(lambda: bool(shared.cancelled[number % _CANCEL_FLAGS])):
        return number, line if is_answered else answer_line(
            line, lambda interim: shared.interims.put((number, interim))
        )


def _members(line: str, *keys: str) -> list[Any]:
    """Returns the values of these keys in a line of JSON, with None for any that cannot be read."""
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
        self._pending: dict[int, str] = {}  # The unanswered queries, by line number.
        self._write_lock = threading.Lock()

    def serve(self, lines: Iterable[str], jobs: int) -> None:
        for number, answer in workers.run_in_order(_work, self._task_stream(lines), jobs, shared=self._shared):
            with self._write_lock:
                self._pending.pop(number, None)
                if answer is not None:
                    self._write(answer)

    def _task_stream(self, lines: Iterable[str]) -> Iterator[Task]:
        """Yields the tasks as they are read. It starts the threads, which must wait until the workers are forked."""
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()
        threading.Thread(target=self._forward_interims, daemon=True).start()
        while True:
            with suppress(queue.Empty):
                if (task := self._tasks.get(timeout=interrupts.POLL_SECONDS)) is None:
                    return
                yield task

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for number, line in enumerate(lines):
                self._shared.cancelled[number % _CANCEL_FLAGS] = False
                answer = self._cancel(line) if "cancel" in line.lower() else None
                if answer is None:
                    self._pending[number] = line
                self._tasks.put((number, answer or line, answer is not None))
        finally:
            self._tasks.put(None)

    def _cancel(self, line: str) -> str | None:
        """Carries out a cancel command and returns its answer, or returns None if the line is something else.

        It cancels the queries whose id is the command's `target`, which defaults to the command's own id.
        """
        command, query_id, target = _members(line, "command", "id", "target")
        if not isinstance(command, str) or fold(command) != "cancel":
            return None
        target = query_id if target is None else target
        found = [number for number, text in self._pending.copy().items() if _members(text, "id") == [target]]
        for number in found:
            self._shared.cancelled[number % _CANCEL_FLAGS] = True
        return json.dumps({"id": query_id, "found": bool(found)})

    def _forward_interims(self) -> None:
        with suppress(OSError, EOFError):
            while True:
                number, line = self._shared.interims.get()
                with self._write_lock:
                    if number in self._pending:
                        self._write(line)
