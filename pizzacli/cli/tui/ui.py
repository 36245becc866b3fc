"""Implements `UI` with Textual. The session runs in a background thread, and only the app's thread draws.

A search in the session's thread pauses whenever the screen has work, so keys are answered without a worker process.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

from pizzacli.ai.budget import Budget
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session.exploring import Explorer
from pizzacli.app.session.ui import UI, LogEntry, Paragraph, Question, Tone, View
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.game_screen import GameScreen
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.interrupts import POLL_SECONDS
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import safe

T = TypeVar("T")


class FullScreenUI(UI):
    is_full_screen = True

    def __init__(self, plain: UI) -> None:
        """`plain` prints the warnings and the exit message after the screen has closed."""
        self._plain = plain
        self._exit_message: tuple[str, Path | None] | None = None
        self._warnings: list[str] = []
        self._shown_at = 0.0
        self._skipping = threading.Event()
        self.explorer = Explorer(self, self._show_board)

    def make_app(self, session: Callable[[], object]) -> PizzaApp:
        """Returns an app that calls `session` in a thread once it runs, and exits when that returns."""

        def run_session() -> None:
            self.explorer.run(session)
            self.app.call_on_ui_thread(self.app.exit)

        def first() -> GameScreen:
            self.screen = GameScreen(lambda: self.app.in_background(run_session), self._skipping.set)
            return self.screen

        self.app = PizzaApp(first)
        return self.app

    def run(self, session: Callable[[], object]) -> None:
        try:
            self.make_app(session).show()
        finally:
            for warning in self._warnings:
                self._plain.warn(warning)
            if self._exit_message:
                self._plain.print_on_exit(*self._exit_message)

    def _await(self, begin: Callable[..., object], *arguments: object, seconds: float = float("inf")) -> str:
        """Calls `begin(future, *arguments)` on the app's thread, and waits up to `seconds` for the future's result."""
        answer: Future[str] = Future()
        deadline = time.monotonic() + seconds
        self.app.call_on_ui_thread(begin, answer, *arguments)
        while not wait([answer], POLL_SECONDS).done:
            if self.app.is_closing:
                raise EOFError
            if time.monotonic() >= deadline and answer.cancel():
                self.app.call_on_ui_thread(self.screen.close_question)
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

    def show_page(self, title: str, text: str) -> None:
        self._await(self.screen.open_page, title, text)

    def explore(self, record: Record, viewer: int | None, budget: Budget, seed: int) -> None:
        self.explorer.open(record, viewer, budget, seed)

    def _show_board(self, board: AnalysisBoard, budget: Budget) -> None:
        from pizzacli.cli.tui.analysis_screen import ExploreScreen

        self._await(self.screen.open_screen, lambda: ExploreScreen(board, budget))

    def pause(self, seconds: float) -> None:
        if seconds and not self._skipping.is_set():
            self.app.call_on_ui_thread(self.screen.offer_skip)
        while not self.app.is_closing and (left := self._shown_at + seconds - time.monotonic()) > 0:
            if self._skipping.wait(min(left, POLL_SECONDS)):
                return

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        self.show_busy(label)
        for done, item in enumerate(items, 1):
            if self.app.is_closing:
                raise EOFError
            self.show_busy(f"{label}: {done} of {length}")
            yield item

    def show(self, view: View) -> None:
        self._shown_at = time.monotonic()
        self.screen.latest_view = view
        self.app.call_on_ui_thread(self.screen.show, view)

    def clear(self) -> None:
        self.app.call_on_ui_thread(self.screen.clear)

    def note_menu(self) -> None:
        self.screen.has_menu = True

    def is_leaving(self) -> bool:
        return self.app.is_closing or self.explorer.wants_game

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.app.call_on_ui_thread(self.screen.say, Paragraph(text, tone))

    def show_error(self, error: InputError) -> None:
        reason = grammar.sentence(safe(error.message))
        self.app.call_on_ui_thread(self.screen.refuse, reason)

    def warn(self, text: str) -> None:
        """Shows the warning now, and again in the terminal at the end in case it was missed."""
        self._warnings.append(text)
        self.say(f"Warning: {text}", "bad")

    def log(self, entry: LogEntry) -> None:
        self.app.call_on_ui_thread(self.screen.side_panel.move_log.add, entry)

    def replace_log(self, entries: Sequence[LogEntry]) -> None:
        self.app.call_on_ui_thread(self.screen.side_panel.move_log.replace, entries)

    def set_side_panel(self, *remarks: Paragraph) -> None:
        self.app.call_on_ui_thread(self.screen.side_panel.set_note, remarks)

    def show_busy(self, text: str) -> None:
        self.app.call_on_ui_thread(self.screen.show_busy, text)

    def hide_secrets(self) -> None:
        self.app.call_on_ui_thread(self.screen.hide_secrets)

    def print_on_exit(self, text: str, path: Path | None = None) -> None:
        self._exit_message = (text, path)
