"""What all kinds of puzzle share."""

import importlib
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.games.seeds import derive
from pizzacli.games.state import Line
from pizzacli.io.position import Position
from pizzacli.io.text import grammar

KINDS = ("calculation", "towers", "exchange", "move")
LEVELS = 5


@dataclass(frozen=True)
class Puzzle:
    kind: str
    level: int
    goal: str
    position: Position
    line: Line  # the solution
    # Given the position so far and a legal move: True once it is solved, False once it has failed, and else None.
    verdict: Callable[[Position, int], bool | None]
    reply: Callable[[Position], int] | None = None  # another seat's move, where one is due on the way
    rows: int | None = None  # of the drawn table, where only the first few matter
    why: Sequence[str] = ()  # the solution's reasons

    def answer(self) -> list[str]:
        steps = [grammar.sentence(step) for step in self.position.io.wording.steps(self.line, self.position.labels)]
        return [*steps[:-1], " ".join([*steps[-1:], *map(grammar.sentence, self.why)])]

    def to_json(self) -> dict[str, Any]:
        solution = [self.position.io.notation.format(*step) for step in self.line]
        return {
            "kind": self.kind,
            "level": self.level,
            "goal": self.goal,
            "position": self.position.to_json(),
            "solution": solution,
        }


Attempt = Callable[[int, random.Random], Puzzle | None]  # for a level; each kind's module has one


def puzzles(kind: str, level: int, seed: int) -> Iterator[Puzzle]:
    """Without end. Each depends only on the seed and its number."""
    attempt: Attempt = importlib.import_module(f"pizzacli.app.puzzles.{kind}").attempt
    for number in itertools.count():
        rng = random.Random(derive(seed, kind, level, number))
        while (puzzle := attempt(level, rng)) is None:
            pass
        yield puzzle
