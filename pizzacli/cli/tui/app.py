"""The Textual app that hosts every screen. It handles quitting, signals and background threads."""

import asyncio
import functools
import multiprocessing
import os
import selectors
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from pizzacli import interrupts
from pizzacli.ai.parallel.pool_cache import reusing_pools
from pizzacli.cli.tui.base_screen import is_covered
from pizzacli.cli.tui.keyboard import KeyQueue
from pizzacli.cli.tui.theme import THEME

SWITCH_SECONDS = 0.001  # The GIL's switch interval. With Python's default of 0.005, keys lag during a search.
YIELD_SECONDS = 0.1  # The longest that a search pauses at a time while the UI thread is busy.
SHUTDOWN_SECONDS = 3.0  # How long background work gets to stop when the app ends.
_EXIT_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Selector(selectors.DefaultSelector):
    """Sets the event `idle` while the UI thread's event loop waits for input, so that searches can yield to it.

    The UI thread releases the GIL at each system call. If a search took it every time, for a time slice that compiled
    code does not end early, a key would wait for dozens of slices.
    """

    def __init__(self) -> None:
        super().__init__()
        self.idle = threading.Event()
        self.idle.set()

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0:
            self.idle.set()
        try:
            return super().select(timeout)
        finally:
            self.idle.clear()


class PizzaApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "leave", "quit", priority=True),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, first: Callable[[], Screen[Any]]) -> None:
        """`first` makes the screen to start with. When that is dismissed, the app ends."""
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.is_closing = False
        self.may_leave: Callable[[], bool] = lambda: True  # It asks the user first, if leaving would lose work.
        self._first = first
        self._failure: BaseException | None = None
        self._threads: list[threading.Thread] = []
        self._search_lock = threading.Lock()
        self._selector = _Selector()
        self.keyboard = KeyQueue(self, super().on_event)

    async def on_event(self, event: events.Event) -> None:
        """Sends keys through the `KeyQueue`, or drops them while the window is too small. Quitting always works."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        key = event.key if isinstance(event, events.Key) else None
        if key in ("ctrl+c", "ctrl+z") or (key == "ctrl+q" and (self.keyboard.is_idle or is_covered(self))):
            await super().on_event(event)
        elif not is_covered(self):
            self.keyboard.put(event)
            if key == "ctrl+q":  # the keys before it may be waiting for a long search
                self.set_timer(SHUTDOWN_SECONDS, lambda: None if self.keyboard.is_idle else self.action_leave())

    def on_mount(self) -> None:
        self.push_screen(self._first(), lambda _: self.exit())

    def on_unmount(self) -> None:
        self.is_closing = True

    def action_leave(self) -> None:
        if is_covered(self) or self.may_leave():
            self.exit()

    def action_interrupt(self) -> None:
        self._fail(KeyboardInterrupt())

    def action_suspend_process(self) -> None:
        """Suspends the whole job as a terminal would. Textual's own action would leave the search's workers running."""
        if sys.platform != "win32" and not self.is_headless:
            os.killpg(0, signal.SIGTSTP)

    def _fail(self, failure: BaseException) -> None:
        self._failure = self._failure or failure
        self.exit()

    def call_on_ui_thread(self, action: Callable[..., object], *arguments: object) -> None:
        """Schedules a call on the UI thread, unless the app has ended. Any thread may use it, and order is kept."""
        if not self.is_closing:
            with suppress(RuntimeError):  # its loop has just closed
                self.call_later(action, *arguments)

    def in_background(self, work: Callable[[], object], is_unwanted: Callable[[], bool] = lambda: False) -> None:
        """Runs `work` in a thread. Its searches yield to the UI thread, and stop if it is unwanted or the app ends.

        If the work raises an exception, the app ends, and `show` raises it again.
        """

        def is_due() -> bool:
            if not self.is_closing:
                self._selector.idle.wait(YIELD_SECONDS)
            return self.is_closing or is_unwanted()

        def run() -> None:
            interrupts.listen_to(is_due)
            try:
                with reusing_pools():
                    work()
            except Exception as error:
                self._failure = self._failure or error
                self.call_on_ui_thread(self.exit)

        thread = threading.Thread(target=run, daemon=True)
        self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
        thread.start()

    def start_search(self, work: Callable[[Callable[..., None]], object]) -> Callable[[], None]:
        """Runs a search in the background after any earlier one has ended, and returns a function that stops it.

        `work` is given a version of `call_on_ui_thread` whose calls are dropped after the stop.
        """
        stopped = threading.Event()

        def soon(action: Callable[..., object], *arguments: object) -> None:
            self.call_on_ui_thread(lambda: stopped.is_set() or action(*arguments))

        def in_turn() -> None:
            with self._search_lock:
                if not stopped.is_set():
                    work(soon)

        self.in_background(in_turn, stopped.is_set)
        return stopped.set

    def show(self) -> None:
        """Runs the app in the terminal, which is restored however it ends."""
        if os.name == "posix" and multiprocessing.get_start_method() != "fork":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # it needs the real standard error, which Textual replaces
        if sys.platform != "win32":  # A forked worker must not run Textual's handlers, which take over the terminal.
            for number in (signal.SIGTSTP, signal.SIGCONT):
                os.register_at_fork(after_in_child=functools.partial(signal.signal, number, signal.SIG_DFL))
        loop, interval = asyncio.SelectorEventLoop(self._selector), sys.getswitchinterval()

        def end(number: int, frame: object) -> None:
            if not os.isatty(1):  # the terminal was closed, and Textual would wait for ever to write to it
                for descriptor in (1, 2):
                    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            loop.call_soon_threadsafe(self._fail, SystemExit(128 + number))

        handlers = {number: signal.signal(number, end) for number in _EXIT_SIGNALS}
        sys.setswitchinterval(SWITCH_SECONDS)
        sys.addaudithook(lambda event, _: event == "import" and interrupts.is_due())  # Slow imports yield too.
        try:
            self.run(loop=loop)
        finally:
            self.stop_threads()
            sys.setswitchinterval(interval)
            for number, handler in handlers.items():
                signal.signal(number, handler)
        if self._failure or self.return_code:
            raise self._failure or SystemExit(self.return_code)

    def stop_threads(self) -> None:
        """Tells the background threads to stop, and waits up to `SHUTDOWN_SECONDS` for them."""
        self.is_closing = True
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
