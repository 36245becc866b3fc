"""The base class of every game."""

from __future__ import annotations

import importlib
import inspect
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pizzacli.core.state import State
from pizzacli.errors import InputError

if TYPE_CHECKING:
    from pizzacli.ai.game_ai import GameAI
    from pizzacli.framework.advisor import Advisor
    from pizzacli.framework.follower import Follower
    from pizzacli.framework.tips import TipBook
    from pizzacli.io.interfaces import Explainer, Notation, PositionFormat, Renderer, Tutorial
    from pizzacli.io.schema.table_fields import TableField

S = TypeVar("S", bound=State)


class _Lazy:
    def __init__(self, path: str) -> None:
        self.path = path

    def __set_name__(self, owner: type, name: str) -> None:
        self.package, self.name = owner.__module__.rpartition(".")[0], name

    def __get__(self, game: object, owner: type) -> Any:
        module, _, attribute = self.path.partition(":")
        found = getattr(importlib.import_module(module, self.package), attribute)
        part = vars(game)[self.name] = found() if isinstance(found, type) else found
        return part


def lazy(path: str) -> Any:
    """Declares a part of a `GameResult` that is imported on first use, since most commands need only a few parts.

    The path is `module:name`, such as ".io.files:LoveFormat", and a leading dot stands for the game's own package.
    If it names a class, the part is an instance of that class.
    """
    return _Lazy(path)


class Game(Generic[S]):
    """Describes one game, and names its parts. The rules themselves are its `State`, which `files.new_state` makes.

    A game's `game.py` subclasses this and calls the one instance `GAME`. Attributes without a value here are required.
    """

    name: str  # What users type, and what position files have under "game".
    title: str
    summary: str  # One line for the menu of games.
    players: range
    usual_players: int

    files: PositionFormat[S]
    notation: Notation[S]
    renderer: Renderer[S]
    explainer: Explainer[S]
    ai: GameAI[S]
    tutorial: Tutorial[S] = lazy("pizzacli.io.interfaces:Tutorial")
    advisor: Advisor[S] = lazy("pizzacli.framework.advisor:Advisor")
    follower: Follower[S] = lazy("pizzacli.framework.follower:Follower")
    tips: TipBook = lazy("pizzacli.framework.tips:TipBook")
    table_fields: Sequence[TableField] = ()  # The flags and questions with which a user describes a table.

    has_long_turns = False  # Whether a turn is a series of moves.
    advises_whole_turns = False  # Whether advice ranks whole turns in place of single moves.
    real_time_pass: int | None = None  # If the game can be played as a race, the move that slower seats are given.
    childrens_options: Mapping[str, Any] = {}  # The options that the preset for children sets.
    puzzle_modules: Mapping[str, str] = {}  # The game's own kinds of puzzle, each with the module that makes them.

    def __reduce__(self) -> str:
        """Makes pickle refer to the module's `GAME`, so that a worker process uses its own instance."""
        return "GAME"

    def has_secrets(self, state: S) -> bool:
        """Returns whether any player has cards that the others may not see, under this table's options."""
        return True

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise InputError(
                f"{self.title} takes {self.players[0]} to {self.players[-1]} players, not {players:,}", "players"
            )

    def new_table(self, players: int | None, options: dict[str, Any]) -> State:
        """Returns the state before the deal. Raises InputError if the number of players or an option is wrong."""
        players = self.usual_players if players is None else players
        self.check_players(players)
        return self.files.new_state(players, options)

    def rules_page(self) -> str:
        """Returns the Markdown of the game's `rules.md`, followed by the pages that its "See also:" links to.

        Printed puzzles quote the page's first `##` section, so that should say how to play.
        """
        folder = Path(inspect.getfile(type(self))).parent
        page, _, links = (folder / "rules.md").read_text(encoding="utf-8").partition("See also:")
        shared = [(folder / link).read_text(encoding="utf-8") for link in re.findall(r"\((.+?)\)", links)]
        return "\n\n".join(part.strip() for part in [page, *shared]) + "\n"


AnyGame = Game[Any]
