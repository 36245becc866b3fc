"""A pilot that waits for the app's state and never for a length of time, so that a busy machine changes nothing.

Tests of the full screen use it or `tui_driver`, since Textual's own pilot returns before the layout is done.
"""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest import mock

from textual.pilot import Pilot

PATIENCE = 120  # Seconds after which a test that hangs is failed.


class SteadyPilot(Pilot):
    """Returns from each pause, key and click only when the screen is fully laid out.

    Textual's own pause ends with one layout, and leaves unhandled the `Resize` messages that this sends. A test would
    then read where the pieces are just before the table moves them.
    """

    @property
    def text(self):
        """All the text that is visible on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def pause(self):
        """Runs the app until no task is runnable and no frame is due. Other threads may still be at work."""
        loop, deadline = asyncio.get_running_loop(), time.monotonic() + PATIENCE
        await asyncio.sleep(0)
        while loop._ready or self._draw_frame():
            assert time.monotonic() < deadline, "The screen never comes to rest."
            await asyncio.sleep(0)

    def _draw_frame(self):
        """Does at once what Textual has left to its frame timers, and returns whether there was anything."""
        app = self.app
        if app._exit or not app.screen_stack:
            return False
        if app._resize_timer:
            app._check_resize()
            return True
        screen = app.screen
        is_due = screen._layout_required or screen._scroll_required or screen._callbacks
        if is_due:
            screen._on_timer_update()
        return is_due

    async def until(self, is_done):
        """Waits until the condition holds on a screen that is at rest."""
        deadline = time.monotonic() + PATIENCE
        while True:
            await self.pause()
            # Another thread may have met the condition, and just before that have sent something to draw.
            if is_done() and not asyncio.get_running_loop()._ready:
                return
            failure = self.app._failure or self.app._exception
            assert time.monotonic() < deadline and not failure, failure or self.text
            await asyncio.sleep(0.01)

    async def press(self, *keys):
        """Sends the keys, and waits until the last of them has been handled."""
        with mock.patch("textual.app.wait_for_idle", asyncio.sleep):  # It would wait for the whole process to rest.
            await self.app._press_keys(keys)
        await self.until(lambda: self.app.keyboard.is_idle or self.app._exit)


@asynccontextmanager
async def piloted(app, size=(80, 24)):
    """Runs the app headless, and yields its pilot once the first screen is laid out."""
    async with app.run_test(size=size):
        pilot = SteadyPilot(app)
        await pilot.pause()
        try:
            yield pilot
        finally:  # It ends as it does for a user. `run_test` would remove the widgets while calls to them still arrive.
            app.exit()
            await pilot.pause()
