"""The picture of a pizza that heads the start menu and, with falling confetti, celebrates a win."""

import math
import random

from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from pizzacli.cli.tui.theme import CHEESE, CRUST, TOMATO
from pizzacli.io.scene import COLOURS

_SALAMI, _LEAF = "#c8372d", "#3f9b4b"
# Each topping's x, y, radius and colour, on a pizza of radius 1 around the origin.
_TOPPINGS = (
    *(
        (-0.36, -0.36, 0.2, _SALAMI),
        (0.36, -0.27, 0.2, _SALAMI),
        (-0.36, 0.3, 0.2, _SALAMI),
        (0.25, 0.42, 0.2, _SALAMI),
    ),
    *((0.0, 0.02, 0.11, _LEAF), (0.05, -0.6, 0.1, _LEAF), (0.58, 0.13, 0.1, _LEAF), (-0.1, 0.6, 0.1, _LEAF)),
)
_FRAME_SECONDS = 0.15
_FRAMES = 60  # The confetti stops after this many frames.


def _colour_at(x: float, y: float) -> str | None:
    for left, top, size, colour in _TOPPINGS:
        if math.hypot(x - left, y - top) <= size:
            return colour
    reach = math.hypot(x, y)
    return CHEESE if reach < 0.74 else TOMATO if reach < 0.83 else CRUST if reach <= 1 else None


class PizzaPicture(Widget):
    """Draws a pizza as tall as the widget. Each character cell holds two pixels, one above the other."""

    def __init__(self, has_confetti: bool = False) -> None:
        super().__init__()
        self.has_confetti = has_confetti
        self._frame = 0

    def on_mount(self) -> None:
        if self.has_confetti:
            self.set_interval(_FRAME_SECONDS, self._fall, repeat=_FRAMES)

    def _fall(self) -> None:
        self._frame += 1
        self.refresh()

    def render(self) -> Text:
        width, radius = self.size
        text = Text(no_wrap=True, overflow="crop")
        for row in range(radius):
            rng = random.Random(_FRAMES + 1 + row - self._frame)
            for column in range(width):
                x, flake = (column + 0.5 - width // 2) / radius, rng.random()
                upper, lower = (_colour_at(x, (2 * row + half) / radius - 1) for half in (0.5, 1.5))
                if upper or lower:
                    text.append("▀" if upper else "▄", Style(color=upper or lower, bgcolor=lower if upper else None))
                elif self.has_confetti and flake < 0.14 and abs(x) > 1.2:
                    text.append("•*+♥·"[int(flake * 1e5) % 5], COLOURS[int(flake * 1000) % len(COLOURS)])
                else:
                    text.append(" ")
            if row < radius - 1:
                text.append("\n")
        return text
