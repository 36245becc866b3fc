"""Lays out text for a terminal of 80 columns: wrapped lines, tables, emphasis and small charts."""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click

from pizzacli.io.text.grammar import sentence

WIDTH = 80
NAME_WIDTH = 20  # A longer name of a player is clipped in a table.
# The terminal's colours for the fantasy card and the toppings 1 to 10. Each can be read on white and on black.
_CARD_COLOURS = (164, 64, 160, 136, 32, 166, 98, 29, 101, 168, 30)
_BARS = "▁▂▃▄▅▆▇█"


def wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def flow(label: str, items: Sequence[str], gap: str = "  ") -> str:
    """Returns the label followed by the items, which may be coloured, wrapped over as many lines as they need."""
    lines = [label]
    fresh = True
    for item in items:
        if not fresh and len(click.unstyle(lines[-1] + gap + item)) > WIDTH:
            lines.append(" " * len(click.unstyle(label)) + item)
        else:
            lines[-1] += item if fresh else gap + item
        fresh = False
    return "\n".join(lines)


def labelled(rows: Sequence[tuple[str, str]]) -> list[str]:
    """Returns a line for each label and its text. The texts, which may be coloured, line up and are wrapped."""
    width = max((len(label) for label, _ in rows), default=0) + 2
    return [re.sub(r" +$", "", flow(label.ljust(width), text.split(" "), " "), flags=re.M) for label, text in rows]


def heading(title: str, house_rules: Sequence[str]) -> list[str]:
    """Returns the lines above a table: its title, and the house rules if there are any."""
    return [bold(title), wrap(f"House rules: {' '.join(house_rules)}")] if house_rules else [bold(title)]


def table(
    rows: Sequence[Sequence[object]],
    headers: Sequence[str],
    align: str,
    widths: Sequence[int | None] | None = None,
) -> str:
    """Returns a table as text. `align` has an l or an r for each column. Cells are never read as numbers."""
    from tabulate import tabulate

    return tabulate(
        [[str(cell) for cell in row] for row in rows],
        headers,
        colalign=["left" if side == "l" else "right" for side in align] if rows else None,
        maxcolwidths=widths if rows else None,
        disable_numparse=True,
    )


def chance(share: float, is_exact: bool) -> str:
    """Formats a probability as a percentage. Only an exact one is shown as 0% or 100%."""
    return percent(share if is_exact else min(0.999, max(0.001, share)))


def percent(share: float) -> str:
    return f"{share * 100:.1f}%"


def is_colourless() -> bool:
    """Returns whether the environment turns colour off."""
    return bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"


def for_output(text: str, colour: bool | None = None) -> str:
    """Returns the text with or without its colours. By default that depends on standard output."""
    if colour is None:
        colour = sys.stdout is not None and sys.stdout.isatty() and not is_colourless()
    return text if colour else click.unstyle(text)


def bold(text: str) -> str:
    return click.style(text, bold=True)


def coloured(text: str, card: int) -> str:
    """Returns the text in the colour of a topping, or of the fantasy card for 0."""
    return click.style(text, fg=_CARD_COLOURS[card])


def dim(text: str) -> str:
    return click.style(text, dim=True)


def clip(text: str, width: int) -> str:
    """Shortens the text to the width, and marks a cut with "~"."""
    return text if len(text) <= width else text[: width - 1] + "~"


def from_markdown(page: str) -> str:
    """Formats a Markdown page for the terminal. Each paragraph and list item must be one line of the page."""
    lines = []
    for line in page.replace("`", "").splitlines():
        marker = re.match(r"(- |\d+\. )?", line)
        if line.startswith("#"):
            lines.append(bold(line.lstrip("# ")))
        else:
            lines.append(wrap(line, " " * len(marker[0]) if marker else ""))
    return "\n".join(lines)


def seat_label(names: Sequence[str], seat: int, to_move: int) -> str:
    """Returns a seat's name for a table, marked if the seat is to move."""
    return ("> " if seat == to_move else "  ") + clip(names[seat], NAME_WIDTH)


def numbered(steps: Sequence[str]) -> list[str]:
    return [wrap(f"{number:>2}. {sentence(step)}", "    ") for number, step in enumerate(steps, 1)]


def bars(shares: Iterable[float]) -> str:
    """Returns a chart with one character for each number from 0 to 1."""
    return "".join(_BARS[min(len(_BARS) - 1, int(share * len(_BARS)))] for share in shares)
