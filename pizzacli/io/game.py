"""What each game provides for its files, its notation and its drawing."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import resources
from typing import Any, ClassVar, Generic, TypeVar

from pizzacli import registry
from pizzacli.errors import InputError
from pizzacli.games.state import State
from pizzacli.io.common import PositionModel

S = TypeVar("S", bound=State)
Names = Sequence[str]  # what to call each seat, safe to print


class GameIO(ABC, Generic[S]):
    title: ClassVar[str]
    players: ClassVar[range]
    usual_players: ClassVar[int]
    score_name: ClassVar[str]  # heads the column of expected scores
    chance_words: ClassVar[tuple[str, ...]]  # the first words of chance outcomes
    model: ClassVar[type[PositionModel]]

    @abstractmethod
    def new(self, players: int, options: dict[str, Any]) -> S:
        """A table at which nothing is known yet; `redeal` deals it."""

    @abstractmethod
    def read(self, model: Any) -> S:
        """The state of a validated `self.model`. Raises InputError if it is impossible."""

    @abstractmethod
    def write(self, state: S) -> dict[str, Any]:
        """The game's own keys of a position, `players` and `options` among them."""

    @abstractmethod
    def parse_move(self, state: S, text: str) -> int:
        """Reads folded text. Raises InvalidMoveError or AmbiguousMoveError; the caller checks legality."""

    @abstractmethod
    def format_move(self, state: S, move: int) -> str:
        """The move's standard text, which `parse_move` reads back."""

    @abstractmethod
    def draw(self, state: S, names: Names) -> str:
        """The table, within 80 columns."""

    @abstractmethod
    def advise(self, state: S, move: int, names: Names) -> str:
        """The move as an instruction: "play the olive 7"."""

    @abstractmethod
    def why(self, state: S, move: int, names: Names) -> str:
        """What the move does in this position, in a few words."""

    def assumptions(self, state: S) -> list[str]:
        """What advice takes for granted about things that the position leaves out."""
        return []

    def unknown_part(self, state: S, seat: int) -> tuple[str, str]:
        """For a seat whose own cards are not all known: the player's key at fault, and what it lacks."""
        return "hand", "the cards in its hand"

    def tables(self) -> list[S]:
        """One new table for each set of fitted numbers."""
        return [self.new(players, {}) for players in self.players]

    def rules(self) -> str:
        """The game's page of the manual, in Markdown."""
        package = type(self).__module__.rpartition(".")[0]
        return resources.files(package).joinpath("rules.md").read_text(encoding="utf-8")

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise InputError(
                f"{self.title} takes {self.players[0]} to {self.players[-1]} players, not {players:,}",
                "players",
            )


@functools.cache
def io_for(game: str) -> GameIO[Any]:
    game_io: GameIO[Any] = registry.io_class(game)()
    return game_io
