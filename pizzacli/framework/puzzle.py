"""The types with which a game defines a kind of puzzle."""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pizzacli.arithmetic.operators import BASIC
from pizzacli.core.state import Line
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.scene import Scene
from pizzacli.io.text import grammar

LEVELS = 5


def _plain_comment(move: int, is_accepted: bool) -> str:
    return "" if is_accepted else "That is allowed, but it does not solve the puzzle."


@dataclass(frozen=True)
class Puzzle:
    """A position with a goal, its solution, and a way to judge the player's moves."""

    kind: str
    level: int
    goal: str
    position: Position
    line: Line  # The solution.
    # Given the position so far and a legal move, returns True if that solves the puzzle, False if it fails, or None.
    judge: Callable[[Position, int], bool | None]
    reply: Callable[[Position], int] | None = None  # Chooses a rival's move, if one is due during the solution.
    trim: Callable[[Scene], Scene] | None = None  # Removes the parts of the table that do not matter.
    why: Callable[[], str] = lambda: ""  # Returns the reason for the solution, which may take a search.
    # Given a move and whether it solved the puzzle, returns what to say about it.
    comment: Callable[[int, bool], str] = _plain_comment
    rules: str = ""  # The puzzle's own rules in Markdown, if they differ from the game's.
    brief: str = ""  # The solution in a line or two, if its steps would be longer.
    answer_key: Hashable = None  # A key that is equal for puzzles with the same answer.
    traits: Sequence[Hashable] = ()  # Features that should vary within a series of puzzles.
    on_finished: Callable[[bool], None] = lambda is_unaided: (
        None
    )  # Is told whether it was solved without help or error.

    def answer(self) -> list[str]:
        """Returns the solution as a sentence for each step, with the reason after the last."""
        steps = [
            grammar.sentence(step)
            for step in self.position.game.explainer.instructions(self.line, self.position.labels)
        ]
        return [*steps[:-1], " ".join([*steps[-1:], self.why()]).strip()]

    def to_json(self) -> dict[str, Any]:
        solution = [self.position.game.notation.format(*step) for step in self.line]
        return {
            "kind": self.kind,
            "level": self.level,
            "goal": self.goal,
            "position": self.position.to_json(),
            "solution": solution,
        }


class Topic(NamedTuple):
    """The user's choice of what to practise."""

    level: int
    operators: int | None  # A bit mask, or None if the user chose none.
    games: Sequence[AnyGame]  # The chosen game, or else all that have this kind of puzzle.

    @property
    def signs(self) -> int:
        """The operators to use: the chosen ones, or else + - * /."""
        return self.operators or BASIC


class PuzzleGenerator(NamedTuple):
    """A generator for one kind of puzzle. Each module in `Game.puzzle_modules` has one, named `KIND`."""

    attempt: Callable[[Topic, random.Random], Puzzle | None]  # Tries once to make a puzzle.
    attempts: int  # After so many failed attempts, the topic is taken to have no puzzles.
    choices: int = 1  # How many puzzles are made, to pick the one that is least like the earlier ones.
