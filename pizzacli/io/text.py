"""Helpers for text that people read."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence

import click

WIDTH = 80
_LEVEL_TEXT = re.compile("[^\u00b2\u00b3\u00b9\u2070-\u2089]+")
_UNSAFE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def safe(text: str) -> str:
    """A user's text with its control characters spelt out, so that it cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE or char in _DIRECTION_MARKS else char
        for char in text
    )


def fold(text: str) -> str:
    """Text in a form for comparing: one case, one Unicode form, single spaces. A raised 2 stays raised."""
    if not text.isascii():
        text = _LEVEL_TEXT.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return " ".join(text.casefold().split())


def wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def flow(label: str, items: Sequence[str], gap: str = "  ") -> str:
    """The label and the items, which may be coloured, over as many lines as they need."""
    lines = [label]
    fresh = True
    for item in items:
        if not fresh and len(click.unstyle(lines[-1] + gap + item)) > WIDTH:
            lines.append(" " * len(click.unstyle(label)) + item)
        else:
            lines[-1] += item if fresh else gap + item
        fresh = False
    return "\n".join(lines)


def table(
    rows: Sequence[Sequence[object]],
    headers: Sequence[str],
    align: str,
    widths: Sequence[int | None] | None = None,
) -> str:
    """`align` has an l or an r for each column. Cells stay text, whatever they look like."""
    from tabulate import tabulate

    return tabulate(
        [[str(cell) for cell in row] for row in rows],
        headers,
        colalign=["left" if side == "l" else "right" for side in align] if rows else None,
        maxcolwidths=widths if rows else None,
        disable_numparse=True,
    )


def percent(share: float) -> str:
    return f"{share * 100:.1f}%"


def bold(text: str) -> str:
    return click.style(text, bold=True)


def dim(text: str) -> str:
    return click.style(text, dim=True)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "~"


def from_markdown(page: str) -> str:
    """A page of the manual for the terminal. Each of its paragraphs and list items is one line."""
    lines = []
    for line in page.replace("`", "").splitlines():
        marker = re.match(r"(- |\d+\. )?", line)
        if line.startswith("#"):
            lines.append(bold(line.lstrip("# ")))
        else:
            lines.append(wrap(line, " " * len(marker[0]) if marker else ""))
    return "\n".join(lines)


def seat_label(names: Sequence[str], seat: int, to_move: int, width: int) -> str:
    """A seat's name for a table, marked if it is to move."""
    return ("> " if seat == to_move else "") + clip(names[seat], width)


def numbered(steps: Sequence[str]) -> list[str]:
    return [wrap(f"{number:>2}. {sentence(step)}", "    ") for number, step in enumerate(steps, 1)]


def does(name: str, instruction: str) -> str:
    """An instruction as a report: "Ann" and "play a card, and stop" give "Ann plays a card, and stops"."""
    if name.lower() == "you":
        return f"{name} {instruction}"
    verbs = re.compile(r"^\w+|(?<=, and )(send|score|hold)\b")
    return f"{name} " + verbs.sub(lambda verb: verb[0] + ("es" if verb[0] in ("go", "pass") else "s"), instruction)


def scores(names: Sequence[str], points: Sequence[object]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, points, strict=True))


def whose(name: str) -> str:
    return "your" if name.lower() == "you" else f"{name}'s"
