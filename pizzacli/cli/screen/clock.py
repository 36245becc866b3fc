"""A race's clock."""

import math
import time

from rich.text import Text
from textual.widgets import Static

from pizzacli.app.sitting.front import Clock
from pizzacli.cli.screen.theme import ASH, BASIL, CHEESE, TOMATO

_BAR = 12  # columns
_HURRY = 0.25  # the share of the time at which the bar turns red


class ClockFace(Static):
    """It counts up where the limit is a secret, and otherwise down."""

    DEFAULT_CSS = "ClockFace { width: 20; text-align: right; display: none; }"

    def on_mount(self) -> None:
        self._ticks = self.set_interval(0.1, self._tick, pause=True)

    def run(self, clock: Clock | None) -> None:
        self.display = clock is not None
        if clock is None:
            self._ticks.pause()
            return
        self._clock, self._zero = clock, time.monotonic() - clock.used
        self._tick()
        self._ticks.resume()

    def _tick(self) -> None:
        used, limit = time.monotonic() - self._zero, self._clock.limit
        if self._clock.is_secret:
            face = Text(f"{'◴◷◶◵'[int(used * 4) % 4]} {used:4.1f} s", f"bold {CHEESE}")
        else:
            left = max(0.0, limit - used)
            full, colour = math.ceil(_BAR * left / limit), TOMATO if left < _HURRY * limit else BASIL
            face = Text.assemble(("━" * full, colour), ("┈" * (_BAR - full), ASH), (f" {math.ceil(left):3} s", colour))
        self.update(face, layout=False)
