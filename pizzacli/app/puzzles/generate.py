"""Generates a varied series of puzzles of one kind."""

import importlib
import itertools
import random
from collections import Counter
from collections.abc import Hashable, Iterator

from pizzacli import interrupts, registry
from pizzacli.arithmetic.operators import operators_text
from pizzacli.core.seeds import derive
from pizzacli.errors import InputError, at, listing
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import Puzzle, PuzzleGenerator, Topic
from pizzacli.io.schema.options import read_operators

DEFAULT_COUNT, DEFAULT_LEVEL = 5, 2
MOVE = "move"  # The kind of puzzle that every game has.
_MAX_CANDIDATES = 200  # After this many candidates that all repeat an earlier puzzle, a repeat is accepted.


def _modules(game: AnyGame) -> dict[str, str]:
    """Returns the module for each of a game's kinds of puzzle. Each module defines its generator as `KIND`."""
    return {**game.puzzle_modules, MOVE: "pizzacli.app.puzzles.move"}


def kinds() -> list[str]:
    """Returns the kinds of puzzle that the games have between them."""
    return [*dict.fromkeys(kind for game in registry.all_games() for kind in game.puzzle_modules), MOVE]


def puzzles(
    kind: str, level: int, seed: int, operators: str | None = None, game: str | None = None
) -> Iterator[Puzzle]:
    """Returns an endless series of puzzles, which is the same for the same seed."""
    suitable = [each for each in registry.all_games() if kind in _modules(each)]
    maker: PuzzleGenerator = importlib.import_module(_modules(suitable[0])[kind]).KIND
    with at("operators"):
        signs = None if operators is None else read_operators(operators)
    games = suitable if game is None else [registry.game_named(game)]
    if games[0] not in suitable:
        names = listing([each.name for each in suitable], "or")
        raise InputError(f"{kind} puzzles are from {names}; a move puzzle suits any game", "game")
    return _varied(kind, maker, Topic(level, signs, games), seed)


def _varied(kind: str, maker: PuzzleGenerator, topic: Topic, seed: int) -> Iterator[Puzzle]:
    """Yields the candidates least like earlier puzzles. A position or answer repeats only if no new one is found."""
    tables, gists, traits = set[Position](), set[Hashable](), Counter[Hashable]()

    def similarity(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.position in tables, puzzle.answer_key in gists, sum(traits[trait] for trait in puzzle.traits)

    for number in itertools.count():
        rng = random.Random(derive(seed, kind, topic.level, number))
        found: list[tuple[tuple[bool, bool, int], int, Puzzle]] = []
        for tried in itertools.count():
            if interrupts.is_due():
                return
            if puzzle := maker.attempt(topic, rng):
                found.append((similarity(puzzle), tried, puzzle))
                if len(found) == _MAX_CANDIDATES or (len(found) >= maker.choices and not any(min(found)[0][:2])):
                    break
            if tried >= maker.attempts and found:
                break
            if tried >= maker.attempts and not number:
                lacking = f"no {kind} puzzle of level {topic.level} was found with {operators_text(topic.signs)}"
                raise InputError(f"{lacking}; try another level, or other operators", "operators")
        (is_old_table, is_old_gist, _), _, puzzle = min(found)
        tables = (set() if is_old_table else tables) | {puzzle.position}
        gists = (set() if is_old_gist else gists) | {puzzle.answer_key} - {None}
        traits.update(puzzle.traits)
        yield puzzle
