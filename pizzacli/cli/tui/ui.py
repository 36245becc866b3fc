"""The front of the full screen. Its conversation runs in a thread of its own, and only the app's thread draws."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from pizzacli.ai.budget import Budget
from pizzacli.app.session.ui import Event, Front, Question, Remark, Tone, View
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import SittingScreen
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.interrupts import POLL_SECONDS
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import safe

T = TypeVar("T")


class ScreenFront(Front):
    is_screen = True

    def __init__(self, lines: Front) -> None:
        """`lines` gets the last words, once the screen has closed."""
        self._lines = lines
        self._last_words: tuple[str, Path | None] | None = None
        self._warnings: list[str] = []
        self._shown_at = 0.0
        self._skipping = threading.Event()

    def open(self, conversation: Callable[[], object]) -> PizzaApp:
        """The app, which starts the conversation once it runs, and ends with it."""

        def converse() -> None:
            conversation()
            self.app.soon(self.app.exit)

        def first() -> SittingScreen:
            self.screen = SittingScreen(lambda: self.app.in_background(converse), self._skipping.set)
            return self.screen

        self.app = PizzaApp(first)
        return self.app

    def host(self, conversation: Callable[[], object]) -> None:
        try:
            self.open(conversation).show()
        finally:
            for warning in self._warnings:
                self._lines.warn(warning)
            if self._last_words:
                self._lines.part(*self._last_words)

    def _await(self, begin: Callable[..., object], *arguments: object, seconds: float = float("inf")) -> str:
        """Has the screen begin something, and waits for the future that it is given."""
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
        """It is repeated in the terminal at the end, in case it was missed."""
        self._warnings.append(text)
        self.say(f"Warning: {text}", "bad")

    def tell(self, event: Event) -> None:
        self.app.soon(self.screen.side.past.add, event)

    def retell(self, events: Sequence[Event]) -> None:
        self.app.soon(self.screen.side.past.replace, events)

    def note(self, *remarks: Remark) -> None:
        self.app.soon(self.screen.side.note, remarks)

    def busy(self, text: str) -> None:
        self.app.soon(self.screen.busy, text)

    def conceal(self) -> None:
        self.app.soon(self.screen.conceal)

    def part(self, text: str, path: Path | None = None) -> None:
        self._last_words = (text, path)
