"""Builds English sentences about players, one of whom may be called "you"."""

import re
from collections.abc import Sequence

_SEAT = re.compile(r""""[^"]*"|\bseat ([1-9])\b(?:('s)|( [a-z]+s\b))?""")
_AFTER_YOU = {" does": " do", " has": " have", " is": " are"}


def sentence(text: str) -> str:
    """Capitalises the text, and ends it with a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


def does(name: str, instruction: str) -> str:
    """Turns an instruction into a report: "Ann" and "play a card" give "Ann plays a card"."""
    if name.lower() == "you":
        return f"{name} {instruction}"
    verbs = re.compile(r"^\w+|(?<=, and )(send|score|hold)\b")
    return f"{name} " + verbs.sub(lambda verb: verb[0] + ("es" if verb[0] in ("go", "pass") else "s"), instruction)


def with_names(message: str, names: Sequence[str]) -> str:
    """Replaces seat numbers outside quotes by names: "seat 1 does not hold 9" may give "you do not hold 9"."""

    def named(found: re.Match[str]) -> str:
        if not found[1] or not 0 < int(found[1]) <= len(names):
            return found[0]
        name, verb = names[int(found[1]) - 1], found[3] or ""
        if found[2]:
            return whose(name)
        return name + (_AFTER_YOU.get(verb, verb.removesuffix("s")) if name.lower() == "you" else verb)

    return _SEAT.sub(named, message)


def said_to(advice: str, mover: int, names: Sequence[str]) -> str:
    """Prefixes advice with whom it addresses, if its "you" is the mover but another seat is named "you"."""
    person = next((seat for seat, name in enumerate(names) if name.lower() == "you"), mover)
    is_named = f"player {person + 1}" in advice.lower()
    if person == mover or not (is_named or re.search(r"(?i)\byou", advice)):
        return advice
    aside = f" (you are player {person + 1})" if is_named else ""
    return f"Said to {names[mover]}{aside}: {advice}"


def scores(names: Sequence[str], points: Sequence[object]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, points, strict=True))


def whose(name: str) -> str:
    return "your" if name.lower() == "you" else f"{name}'s"
