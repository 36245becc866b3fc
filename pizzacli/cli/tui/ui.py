"""Implements `UI` with Textual. The session runs in a background thread, and only the app's thread draws."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from pizzacli.ai.budget import Budget
from pizzacli.app.session.ui import Event, Front, Question, Remark, Tone, View
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import GameScreen
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.interrupts import POLL_SECONDS
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import safe

T = TypeVar("T")


class ScreenFront(Front):
    is_screen = True

    def __init__(self, plain: Front) -> None:
        """`plain` prints the warnings and the exit message after the screen has closed."""
        self._plain = plain
        self._exit_message: tuple[str, Path | None] | None = None
        self._warnings: list[str] = []
        self._shown_at = 0.0
        self._skipping = threading.Event()

    def open(self, session: Callable[[], object]) -> PizzaApp:
        """Returns an app that calls `session` in a thread once it runs, and exits when that returns."""

        def run_session() -> None:
            session()
            self.app.soon(self.app.exit)

        def first() -> GameScreen:
            self.screen = GameScreen(lambda: self.app.in_background(run_session), self._skipping.set)
            return self.screen

        self.app = PizzaApp(first)
        return self.app

    def host(self, session: Callable[[], object]) -> None:
        try:
            self.open(session).show()
        finally:
            for warning in self._warnings:
                self._plain.warn(warning)
            if self._exit_message:
                self._plain.part(*self._exit_message)

    def _await(self, begin: Callable[..., object], *arguments: object, seconds: float = float("inf")) -> str:
        """Calls `begin(future, *arguments)` on the app's thread, and waits up to `seconds` for the future's result."""
        answer: Future[str] = Future()
        deadline = time.monotonic() + seconds
        self.app.soon(begin, answer, *arguments)
        while not wait([answer], POLL_SECONDS).done:
            if self.app.is_leaving:
                raise EOFError
            if time.monotonic() >= deadline and answer.cancel():
                self.app.soon(self.screen.close_question)
                raise TimeoutError
        return answer.result()

    def read(self, question: Question) -> str:
        self._skipping.clear()
        clock, started = question.clock, time.monotonic()
        try:
            return self._await(self.screen.ask, question, seconds=clock.limit - clock.used if clock else float("inf"))
        finally:
            if clock:
                clock.used += time.monotonic() - started

    def page(self, title: str, text: str) -> None:
        self._await(self.screen.open_page, title, text)

    def explore(self, record: Record, viewer: int | None, budget: Budget, seed: int) -> None:
        from pizzacli.app.review.board import Exploration
        from pizzacli.cli.tui.analysis_screen import ExploreScreen

        board = Exploration.of_game(record, viewer, seed)
        if viewer is None:
            board.go(board.start)
        self._await(self.screen.visit, lambda: ExploreScreen(board, budget))

    def linger(self, seconds: float) -> None:
        if seconds and not self._skipping.is_set():
            self.app.soon(self.screen.offer_skip)
        while not self.app.is_leaving and (left := self._shown_at + seconds - time.monotonic()) > 0:
            if self._skipping.wait(min(left, POLL_SECONDS)):
                return

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        self.busy(label)
        for done, item in enumerate(items, 1):
            if self.app.is_leaving:
                raise EOFError
            self.busy(f"{label}: {done} of {length}")
            yield item

    def show(self, view: View) -> None:
        self._shown_at = time.monotonic()
        self.screen.coming = view
        self.app.soon(self.screen.show, view)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.app.soon(self.screen.say, Remark(text, tone))

    def refuse(self, error: InputError) -> None:
        reason = grammar.sentence(safe(error.message))
        self.app.soon(self.screen.say, Remark(reason, "bad"), True)

    def warn(self, text: str) -> None:
        """Shows the warning now, and again in the terminal at the end in case it was missed."""
        self._warnings.append(text)
        self.say(f"Warning: {text}", "bad")

    def tell(self, entry: Event) -> None:
        self.app.soon(self.screen.side.past.add, entry)

    def retell(self, entries: Sequence[Event]) -> None:
        self.app.soon(self.screen.side.past.replace, entries)

    def set_side_panel(self, *remarks: Remark) -> None:
        self.app.soon(self.screen.side.note, remarks)

    def busy(self, text: str) -> None:
        self.app.soon(self.screen.busy, text)

    def conceal(self) -> None:
        self.app.soon(self.screen.conceal)

    def part(self, text: str, path: Path | None = None) -> None:
        self._exit_message = (text, path)
