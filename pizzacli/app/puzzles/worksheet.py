"""Lays out puzzles for printing, with the rules that they need, a worked example, and a page of answers."""

import re
from collections.abc import Sequence
from typing import Any

from pizzacli.framework.puzzle import Puzzle
from pizzacli.framework.selection import scene_of
from pizzacli.io.text import html

PAGE_OF_SUMS = 12  # This many fit on the first page, whatever the rules and the paper size.
_TITLES = {"calculation": "Make the pizza", "towers": "Move the towers", "exchange": "Exchange for your pizza"}
_ITEM = re.compile(r"- |\d+\. ")
_NOT_ON_PAPER = re.compile(rf"^({_ITEM.pattern})| \(see `\w+`\)|, which pizzacli does for you")
_MINUS = re.compile(r"(?<![^\W\d])-(?![^\W\d])")
_SPACED = re.compile(r"(?<=[\d)\]!]) ?([+−×÷]) ?(?=[\d(\[√l])")


def _school_signs(text: str) -> str:
    """Replaces the ASCII operators by the signs that a child knows from school."""
    return _MINUS.sub("−", text).replace("*", "×").replace("/", "÷").replace("sqrt", "√")


def _answer(puzzle: Puzzle) -> str:
    """Returns a puzzle's answer in a line or two, with spaces round the operators of equations but not of pizzas."""
    text = _school_signs(puzzle.brief or puzzle.answer()[0])
    return re.sub(r"[^:;.,]*=[^:;.,]*", lambda equation: _SPACED.sub(r" \1 ", equation[0]), text)


def _rules(puzzle: Puzzle) -> tuple[str, list[tuple[str, bool]]]:
    """Returns the heading and paragraphs of the rules for a puzzle, each with whether it is a list item.

    A puzzle without rules of its own gets the first section of its game's rules page.
    """
    state, heading, lines = puzzle.position.state, "How it goes", puzzle.rules.splitlines()
    if not lines:
        _, *lines = puzzle.position.game.rules_page().split("\n## ")[:2][-1].splitlines()
        heading = puzzle.position.game.title
        lines.append(" ".join(puzzle.position.game.tutorial.worksheet_rules(state)))
    return heading, [(_school_signs(_NOT_ON_PAPER.sub("", line)), bool(_ITEM.match(line))) for line in lines if line]


def _template_data(puzzle: Puzzle) -> dict[str, Any]:
    position = puzzle.position
    scene = scene_of(position, position.state.to_move)
    task = "" if puzzle.rules else f" {position.game.tutorial.task(position.state)}."
    return {
        "goal": _school_signs(puzzle.goal + task),
        "scene": puzzle.trim(scene) if puzzle.trim else scene,
        "unseen": "" if puzzle.rules else "\n".join(position.game.renderer.unseen_cards(position.state)),
        "answer": _answer(puzzle),
    }


def sheet(puzzles: Sequence[Puzzle], example: Puzzle | None, seed: int) -> str:
    """Returns the worksheet as HTML. `example` is None for a sheet of the person's own mistakes."""
    return html.render(
        "puzzles.html",
        title=f"{_TITLES.get(example.kind, 'Find the best move')}: level {example.level}"
        if example
        else "Find a better move",
        kind=example.kind if example else "move",
        rules=dict(map(_rules, puzzles if example is None else [example, *puzzles])),
        example=example and _template_data(example),
        puzzles=[_template_data(puzzle) for puzzle in puzzles],
        seed=seed,
    )
