"""Hands keys to the screen one at a time, so that a burst or a paste does what the same keys do when typed slowly.

Textual gives each widget a queue of its own. A letter is handled by the prompt at once, while Backspace and Enter first
travel through the queues of all its ancestors, so without this a later letter would overtake them.
"""

import asyncio
import re
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App

from pizzacli.cli.tui.base_screen import BaseScreen, is_covered

PASTE_LENGTH = 10_000  # characters
BURST_SECONDS = 0.015  # keys that follow each other faster than a held key repeats were sent together
_POLL_SECONDS = 0.005
_MAX_POLLS = 200  # A wait for the widgets is limited by a count, since a busy machine would use up a time limit.


def _keys_of(text: str) -> list[events.Key]:
    """Returns the keys that would type the text. A tab becomes a space, and other control characters are dropped."""
    named = {"\n": "enter", " ": "space"}
    chars = re.sub(r"[^\S\n]", " ", re.sub(r"\r\n?", "\n", text))
    return [events.Key(named.get(char, char), char) for char in chars if char in named or char.isprintable()]


class KeyQueue:
    def __init__(self, app: App[Any], deliver: Callable[[events.Key], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self._waiting: deque[tuple[events.Key, float]] = deque()  # Each key has the time at which its burst began.
        self._burst_began = self._last_arrival = 0.0
        self.is_idle = True

    def put(self, event: events.Key | events.Paste) -> None:
        """Queues the key, or the keys of the paste."""
        if isinstance(event, events.Paste) and len(event.text) > PASTE_LENGTH:
            self._app.notify(f"Nothing was pasted: the limit is {PASTE_LENGTH:,} characters.", severity="error")
            return
        if event.time - self._last_arrival > BURST_SECONDS:
            self._burst_began = event.time
        self._last_arrival = event.time
        keys = _keys_of(event.text) if isinstance(event, events.Paste) else [event]
        self._waiting.extend((key, self._burst_began) for key in keys)
        if self.is_idle:
            self.is_idle = False
            self._app.run_worker(self._feed())

    def has_enter(self) -> bool:
        """Returns whether Enter is among the queued keys."""
        return any(key.key == "enter" for key, _ in self._waiting)

    def clear(self) -> None:
        """Drops all queued keys."""
        self._waiting.clear()

    async def _feed(self) -> None:
        while self._waiting and self._app.screen_stack:
            key = self._waiting[0][0]
            if not (key.is_printable and self._is_ready()):
                while self._waiting and not self._is_ready():
                    await asyncio.sleep(_POLL_SECONDS)
                await self._drawn()
            if self._waiting and self._waiting[0][0] is key and self._is_ready():
                await self._deliver(self._waiting.popleft()[0])
                await self._settled()
        self.is_idle = True

    def _is_ready(self) -> bool:
        if not self._app.screen_stack or is_covered(self._app):
            return False
        screen = self._app.screen
        return screen.is_mounted and (not isinstance(screen, BaseScreen) or screen.is_ready_for(*self._waiting[0]))

    async def _drawn(self) -> None:
        """Waits for any pending layout, on which the arrow keys depend, and for the widgets to adapt to it."""
        done = asyncio.Event()
        await self._settled()
        self._app.call_after_refresh(done.set)
        for _ in range(_MAX_POLLS):
            await self._settled()
            if done.is_set():
                return
            await asyncio.sleep(_POLL_SECONDS)

    async def _settled(self) -> None:
        """Waits until no widget has a message left to handle."""
        app = self._app
        for _ in range(_MAX_POLLS):
            nodes = (app, *app.screen.walk_children(with_self=True)) if app.screen_stack else ()
            if not any(node.message_queue_size for node in nodes):
                return
            await asyncio.sleep(0)
