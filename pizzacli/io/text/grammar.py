"""Sentences about players."""

import re
from collections.abc import Sequence


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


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
