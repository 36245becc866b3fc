"""Builds English sentences about players, one of whom may be called "you"."""

import re
from collections.abc import Sequence

_SEAT = re.compile(r""""[^"]*"|\bseat ([1-9])\b(?:('s)|( [a-z]+s\b))?""")
_AFTER_YOU = {" does": " do", " has": " have", " is": " are", " goes": " go", " passes": " pass"}
_ABOUT_YOU = {"they": "you", "their": "your", "costs them": "costs you", "probably holds": "probably hold"}
_THIRD_PERSON = {"are": "is", "do": "does", "have": "has", "were": "was", "go": "goes", "pass": "passes"}
_MODALS = {"can", "cannot", "could", "did", "had", "may", "might", "must", "should", "will", "would"}
_AS_OBJECT = r"\b(?:for|to|from|with|of|on|than|behind|gives?|leaves?|costs?|gets?|lets?|brings?|wins?) "
_CLAUSE = r"you ((?:then |still |also |only |now |never |already )?)(\w+)((?:(?!\byou\b)[^.:;\"])*)"
_LATER_VERB = re.compile(r"(?:(?<=, )|(?<= and ))(?:keep|draw|get|leave|line|lose|make|take|give|win|end|risk|score)\b")


def sentence(text: str) -> str:
    """Capitalises the text, and ends it with a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!")) else ".")


def later_steps(steps: Sequence[str]) -> str:
    """Returns instructions as sentences, of which the first starts with "Then"."""
    return " ".join(map(sentence, [f"then {steps[0]}", *steps[1:]])) if steps else ""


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


def about(advice: str, name: str) -> str:
    """Turns advice to a player into a report on them: "You keep your 4" may give "Bo keeps Bo's 4"."""

    def conjugated(verb: str) -> str:
        return _THIRD_PERSON.get(verb, f"{verb}s")

    def reported(found: re.Match[str]) -> str:
        before, adverb, verb, rest = found.groups()
        if before or not verb:
            return found[0]
        if verb not in _MODALS:
            verb, rest = conjugated(verb), _LATER_VERB.sub(lambda later: conjugated(later[0]), rest)
        return f"you {adverb}{verb}{rest}"

    text = re.sub(rf'(?i)"[^"]*"|({_AS_OBJECT})you\b|\b{_CLAUSE}', reported, advice)
    return re.sub(r"(?i)\byou(r?)\b", lambda found: whose(name) if found[1] else name, text)


def said_to(listener: int, advice: str, mover: int, names: Sequence[str]) -> str:
    """Rewords advice to the mover for another seat. If one is called "you", the advice has it as "player 2"."""
    person = next((seat for seat, name in enumerate(names) if name.lower() == "you"), None)
    if mover == (listener if person is None else person):
        return advice
    text = about(advice, names[mover])
    if person is not None:
        # Until another player is named or the sentence ends, "they" means this one.
        others = "|".join([*(re.escape(name) for seat, name in enumerate(names) if seat not in (person, mover)), r"\."])

        def addressed(found: re.Match[str]) -> str:
            rest = re.sub(rf"\b(?:{'|'.join(_ABOUT_YOU)})\b", lambda words: _ABOUT_YOU[words[0]], found[1])
            return f"seat {person + 1}{rest}"

        text = with_names(
            re.sub(rf"\b[Pp]layer {person + 1}\b((?:(?!{others}|[Pp]layer \d).)*)", addressed, text), names
        )
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda letter: letter[0].upper(), text)


def scores(names: Sequence[str], points: Sequence[object]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, points, strict=True))


def whose(name: str) -> str:
    return "your" if name.lower() == "you" else f"{name}'s"
