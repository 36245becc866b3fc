"""The base class of all screens. It covers the screen with a message while the window is too small."""

from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

MIN_SIZE = Size(60, 16)
_TOO_SMALL = f"The window is too small. Make it at least {MIN_SIZE.width} by {MIN_SIZE.height}, or leave with Ctrl-C."


def is_too_small(size: Size) -> bool:
    return size.width < MIN_SIZE.width or size.height < MIN_SIZE.height


def is_covered(app: App[Any]) -> bool:
    """Returns whether the message that the window is too small hides the app's screen."""
    return is_too_small(app.size) and any(isinstance(screen, BaseScreen) for screen in app.screen_stack)


class BaseScreen(Screen[None]):
    DEFAULT_CSS = """
    BaseScreen { layers: base over notice; overflow: hidden; }
    BaseScreen #too-small {
        layer: notice; dock: top; width: 100vw; height: 100vh; display: none;
        background: $background; text-align: center; content-align: center middle;
    }
    """

    def on_mount(self) -> None:
        self.mount(Static(_TOO_SMALL, id="too-small"))
        self._cover_if_small()

    def on_resize(self) -> None:
        self._cover_if_small()

    def _cover_if_small(self) -> None:
        self.query("#too-small").set(display=is_too_small(self.app.size))

    def is_ready_for(self, key: events.Key, typed_at: float) -> bool:
        """Returns whether the key can be handled now. If not, it stays queued, and so do the keys behind it."""
        return True
