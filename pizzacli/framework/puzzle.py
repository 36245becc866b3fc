"""What all kinds of puzzle share."""

import importlib
import itertools
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pizzacli import interrupts, registry
from pizzacli.arithmetic.operators import BASIC, operators_text
from pizzacli.core.seeds import derive
from pizzacli.core.state import Line
from pizzacli.errors import InputError, at, listing
from pizzacli.framework.position import Position
from pizzacli.io.scene import Scene
from pizzacli.io.schema.options import read_operators
from pizzacli.io.text import grammar

KINDS = ("calculation", "towers", "exchange", "move")
LEVELS = 5
_PATIENCE = 200  # puzzles in a row that repeat an earlier one, before all count as set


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
    trim: Callable[[Scene], Scene] | None = None  # leaves out the parts of the table that do not matter
    why: Sequence[str] = ()  # the solution's reasons
    rules: str = ""  # in Markdown, where they are not simply the game's
    brief: str = ""  # the solution in a line or two, where its steps would be longer
    gist: Hashable = None  # what two puzzles share if one's answer is the other's
    traits: Sequence[Hashable] = ()  # what should vary within a set
    tried: Callable[[bool], None] = lambda is_unaided: None  # hears whether it was solved with no help and no slip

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


class Topic(NamedTuple):
    """What to practise."""

    level: int
    operators: int | None  # if they were chosen
    games: Sequence[str]  # the chosen one, or else all that the kind has

    @property
    def signs(self) -> int:
        return self.operators or BASIC


class Kind(NamedTuple):
    attempt: Callable[[Topic, random.Random], Puzzle | None]
    games: Sequence[str]
    attempts: int  # if so many find nothing, the topic has no puzzles
    choices: int = 1  # of so many puzzles, the one that is least like the earlier ones is set


def puzzles(
    kind: str, level: int, seed: int, operators: str | None = None, game: str | None = None
) -> Iterator[Puzzle]:
    """Without end. Each depends only on the seed and its number."""
    maker: Kind = importlib.import_module(f"pizzacli.app.puzzles.{kind}").KIND
    with at("operators"):
        signs = None if operators is None else read_operators(operators)
    games = maker.games if game is None else [registry.game_name(game)]
    if games[0] not in maker.games:
        raise InputError(f"{kind} puzzles are from {listing(maker.games, 'or')}; a move puzzle suits any game", "game")
    return _varied(kind, maker, Topic(level, signs, games), seed)


def _varied(kind: str, maker: Kind, topic: Topic, seed: int) -> Iterator[Puzzle]:
    """An answer comes again only once no new one is found, and so does a table."""
    tables, gists, traits = set[Position](), set[Hashable](), Counter[Hashable]()

    def likeness(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.position in tables, puzzle.gist in gists, sum(traits[trait] for trait in puzzle.traits)

    for number in itertools.count():
        rng = random.Random(derive(seed, kind, topic.level, number))
        found: list[tuple[tuple[bool, bool, int], int, Puzzle]] = []
        for tried in itertools.count():
            if interrupts.is_due():
                return
            if puzzle := maker.attempt(topic, rng):
                found.append((likeness(puzzle), tried, puzzle))
                if len(found) == _PATIENCE or (len(found) >= maker.choices and not any(min(found)[0][:2])):
                    break
            if tried >= maker.attempts and found:
                break
            if tried >= maker.attempts and not number:
                lacking = f"no {kind} puzzle of level {topic.level} was found with {operators_text(topic.signs)}"
                raise InputError(f"{lacking}; try another level, or other operators", "operators")
        (is_old_table, is_old_gist, _), _, puzzle = min(found)
        tables = (set() if is_old_table else tables) | {puzzle.position}
        gists = (set() if is_old_gist else gists) | {puzzle.gist} - {None}
        traits.update(puzzle.traits)
        yield puzzle
