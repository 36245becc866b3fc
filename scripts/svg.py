"""Turns what a Textual app shows into an SVG picture.

Textual's own export leaves seams and gaps unless the reader has its font. Here blocks and box lines are shapes, and
each letter has its own place, so any font of fixed width will do.
"""

import html
import unicodedata
from collections import defaultdict
from typing import Any

from rich.cells import cell_len
from textual.app import App

WIDE, HIGH, MARGIN = 10, 20, 14  # The size of a cell and the picture's margin, in pixels.
_BLOCKS = {"▀": (0, 0.5), **{chr(0x2580 + eighths): (1 - eighths / 8, eighths / 8) for eighths in range(1, 9)}}
_ARMS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}


def _box_line(char: str, x: float, y: float) -> tuple[str, float] | None:
    """Returns the SVG path and stroke width of a box-drawing character, from its Unicode name, or else None."""
    name = unicodedata.name(char, "").replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN").split()
    if name[:1] != ["BOX"]:
        return None
    x, y, reach = x + WIDE / 2, y + HIGH / 2, 0.6 if "DASH" in name else 1
    ends = [(x + dx * reach * WIDE / 2, y + dy * reach * HIGH / 2) for arm, (dx, dy) in _ARMS.items() if arm in name]
    if "DIAGONAL" in name:
        falling, rising = f"M{x - 5:g} {y - 10:g}l10 20", f"M{x + 5:g} {y - 10:g}l-10 20"
        return {"╲": falling, "╱": rising}.get(char, falling + rising), 1.2
    points = [f"{end_x:g} {end_y:g}" for end_x, end_y in ends]
    if "ARC" in name:
        path = f"M{points[0]}Q{x:g} {y:g} {points[1]}"
    else:
        path = "".join(f"M{start}L{x:g} {y:g}L{points[-1]}" for start in points[: max(1, len(points) - 1)])
    return path, 3 if "HEAVY" in name or ("DOUBLE" in name and "DASH" not in name) else 1.2


def picture(app: App[Any]) -> str:
    """Returns the app's current screen as SVG."""
    width, height = app.size
    fills: dict[tuple[int, str], str] = defaultdict(str)  # by layer and colour
    strokes: dict[tuple[str, float], str] = defaultdict(str)
    letters: dict[tuple[int, str, bool], list[tuple[int, str]]] = defaultdict(list)
    ground = app.screen.styles.background.hex.lower()
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        x, y = 0, row * HIGH
        for text, style, _ in strip:
            ink, paper = (
                (colour.get_truecolor().hex if colour else ground for colour in (style.color, style.bgcolor))
                if style
                else (ground, ground)
            )
            if paper != ground:
                fills[0, paper] += f"M{x} {y}h{cell_len(text) * WIDE}v{HIGH}H{x}z"
            for char in text:
                if char in _BLOCKS:
                    top, tall = _BLOCKS[char]
                    fills[1, ink] += f"M{x} {y + top * HIGH:g}h{WIDE}v{tall * HIGH:g}H{x}z"
                elif line := _box_line(char, x, y):
                    strokes[ink, line[1]] += line[0]
                elif char != " ":
                    letters[y, ink, bool(style and style.bold)].append((x, char))
                x += cell_len(char) * WIDE
    size = f"{width * WIDE + 2 * MARGIN} {height * HIGH + 2 * MARGIN}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {size}" font-size="16" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">',
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="100%" height="100%" rx="10" fill="{ground}"/>',
        *(f'<path fill="{fill}" shape-rendering="crispEdges" d="{d}"/>' for (_, fill), d in sorted(fills.items())),
        *(f'<path fill="none" stroke="{ink}" stroke-width="{wide}" d="{d}"/>' for (ink, wide), d in strokes.items()),
    ]
    for (y, ink, is_bold), chars in letters.items():
        weight = ' font-weight="bold"' if is_bold else ""
        spans = "".join(f'<tspan x="{x}">{html.escape(char)}</tspan>' for x, char in chars)
        parts.append(f'<text y="{y + 15.5}" fill="{ink}"{weight}>{spans}</text>')
    return "\n".join([*parts, "</svg>\n"])
