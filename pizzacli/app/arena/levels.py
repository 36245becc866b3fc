"""The six levels of each game, with their characters, settings and ratings.

This module loads neither the search nor a network, so that the menu and the statistics can use it and start quickly.
"""

import functools
import inspect
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pizzacli.framework.game import AnyGame

LEVEL_NAMES = tuple(f"level{number}" for number in range(1, 7))
PACED = "paced"  # This bot plays like `normal`, but in real time it is about as quick as the person.
OTHER_NAMES = {"easy": 1, "normal": 4, PACED: 4, "expert": 6}
LOWEST_RATING = 1000


class Character(NamedTuple):
    """How a level appears to people. The face is five ASCII characters, and the line is true in every game."""

    name: str
    face: str
    line: str


CHARACTERS = (
    Character("Pip", "(o.o)", "A beginner who misses a lot."),
    Character("Momo", "(^.^)", "A simple player who often misses the best move."),
    Character("Rosa", "(^_~)", "A quick player who never looks ahead."),
    Character("Gino", "(o_o)", "A player who looks ahead, but slips now and then."),
    Character("Vera", "(-_o)", "A careful player who seldom slips by much."),
    Character("Chef", "[O_O]", "A master who thinks hard to find the best move."),
)


@dataclass(frozen=True)
class Level:
    """One level of one game. `benchmarks/fit_levels.py` fits all the fields but `number`."""

    number: int  # From 1, the weakest, to 6.
    sims: int | None  # The simulations for each move. The top level has None, and takes the budget that the user sets.
    temperature: float  # The temperature of the softmax by which it chooses among the search's results.
    rating: int  # On the Elo scale, from LOWEST_RATING up. Ratings of different games cannot be compared.

    @property
    def bot(self) -> str:
        """The name that `--bots` takes, such as "level3"."""
        return LEVEL_NAMES[self.number - 1]

    @property
    def is_beginner(self) -> bool:
        """Whether it sees only the moves that a beginner would, such as short, easy calculations."""
        return self.number <= 2

    @property
    def character(self) -> Character:
        return CHARACTERS[self.number - 1]


# A game that has not been fitted gets these levels. Their ratings are only typical values.
_UNFITTED = (
    Level(1, 0, 0.15, LOWEST_RATING),
    Level(2, 0, 0.08, 1100),
    Level(3, 0, 0.04, 1200),
    Level(4, 30, 0.02, 1300),
    Level(5, 60, 0.01, 1380),
    Level(6, None, 0.0, 1450),
)


def levels_file(game: AnyGame) -> Path:
    return Path(inspect.getfile(type(game))).parent / "weights" / "levels.json"


@functools.cache
def levels_of(game: AnyGame) -> tuple[Level, ...]:
    """Returns the game's six levels, weakest first."""
    path = levels_file(game)
    if not path.exists():
        return _UNFITTED
    fitted: list[dict[str, Any]] = json.loads(path.read_text(encoding="utf-8"))["levels"]
    return tuple(Level(**level) for level in fitted)


def level_number(bot: str | None) -> int | None:
    """Returns the level (1 to 6) that a bot's name stands for, or None for a person or any other bot."""
    name = (bot or "").strip().lower()
    return LEVEL_NAMES.index(name) + 1 if name in LEVEL_NAMES else OTHER_NAMES.get(name)


def level_of(game: AnyGame, bot: str | None) -> Level | None:
    """Returns the level that a bot's name stands for in this game, or None for a person or any other bot."""
    number = level_number(bot)
    return None if number is None else levels_of(game)[number - 1]
