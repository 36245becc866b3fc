"""Puzzles on paper: the rules that they need, a worked example, room to write, and a page of answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pizzacli.framework.puzzle import Puzzle
from pizzacli.framework.selection import scene_of
from pizzacli.io.interfaces import rules_page, teaching_for
from pizzacli.io.text import html

PAGE_OF_SUMS = 12  # so many fit on the first page, whatever the rules and the paper
_TITLES = {"calculation": "Make the pizza", "towers": "Move the towers", "exchange": "Exchange for your pizza"}
_ITEM = re.compile(r"- |\d+\. ")
_NOT_ON_PAPER = re.compile(rf"^({_ITEM.pattern})| \(see `\w+`\)|, which pizzacli does for you")
_MINUS = re.compile(r"(?<![^\W\d])-(?![^\W\d])")
_SPACED = re.compile(r"(?<=[\d)\]!]) ?([+−×÷]) ?(?=[\d(\[√l])")


def _in_print(text: str) -> str:
    """With the signs that a child knows from school."""
    return _MINUS.sub("−", text).replace("*", "×").replace("/", "÷").replace("sqrt", "√")


def _answer(puzzle: Puzzle) -> str:
    """In a line or two. The sums beside an equals sign are spaced out, and a pizza's name is not."""
    text = _in_print(puzzle.brief or replace(puzzle, why=puzzle.why[:1]).answer()[0])
    return re.sub(r"[^:;.,]*=[^:;.,]*", lambda equation: _SPACED.sub(r" \1 ", equation[0]), text)


def _rules(puzzle: Puzzle) -> tuple[str, list[tuple[str, bool]]]:
    """A heading, and its paragraphs, each with whether it is an item of a list. A game's position needs its rules."""
    state, heading, lines = puzzle.position.state, "How it goes", puzzle.rules.splitlines()
    if not lines:
        _, *lines = rules_page(state.game).split("\n## ")[1].splitlines()
        heading, lines = puzzle.position.io.title, [*lines, " ".join(teaching_for(state.game).on_paper(state))]
    return heading, [(_in_print(_NOT_ON_PAPER.sub("", line)), bool(_ITEM.match(line))) for line in lines if line]


def _set_out(puzzle: Puzzle) -> dict[str, Any]:
    position = puzzle.position
    scene = scene_of(position, position.state.to_move)
    task = "" if puzzle.rules else f" {teaching_for(position.state.game).task(position.state)}."
    return {
        "goal": _in_print(puzzle.goal + task),
        "scene": puzzle.trim(scene) if puzzle.trim else scene,
        "unseen": "" if puzzle.rules else " ".join(position.io.wording.unseen(position.state)),
        "answer": _answer(puzzle),
    }


def sheet(puzzles: Sequence[Puzzle], example: Puzzle | None, seed: int) -> str:
    """One's own mistakes need no example."""
    return html.render(
        "puzzles.html",
        title=f"{_TITLES.get(example.kind, 'Find the best move')}: level {example.level}"
        if example
        else "Find a better move",
        kind=example.kind if example else "move",
        rules=dict(map(_rules, puzzles if example is None else [example, *puzzles])),
        example=example and _set_out(example),
        puzzles=[_set_out(puzzle) for puzzle in puzzles],
        seed=seed,
    )
