"""What each game provides for its files, its notation and its drawing."""

import functools
import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pizzacli import registry
from pizzacli.errors import InputError
from pizzacli.games.state import State
from pizzacli.io.common import PositionModel
from pizzacli.io.plans import Plan
from pizzacli.io.text import does

S = TypeVar("S", bound=State)
Names = Sequence[str]  # what to call each seat, safe to print


Ask = Callable[[str, Callable[[str], int]], int]  # asks a question until the reader accepts the answer


class Race(NamedTuple):
    """In real time, a seat takes the turn as if those before it had passed."""

    passing: int  # the move
    effort: Callable[[int], float]  # about how many seconds a quick person needs to find a move


class Roll(NamedTuple):
    """What a die could bring."""

    faces: Sequence[State]  # the roller's decision after each
    pizzas: list[tuple[str, list[int], float]]  # each pizza's name, toppings and chance of being lined up


class GameIO(ABC, Generic[S]):
    title: ClassVar[str]
    players: ClassVar[range]
    usual_players: ClassVar[int]
    score_name: ClassVar[str]  # heads the column of expected scores
    chance_words: ClassVar[tuple[str, ...]]  # the first words of chance outcomes
    has_long_turns: ClassVar[bool] = False  # whether a turn is a series of moves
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
        """Reads folded text. Raises InputError, or a subclass for moves; the caller checks legality."""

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

    @abstractmethod
    def events(self, before: S, move: int, after: S, names: Names) -> list[str]:
        """What a chance outcome was, and what any move led to. `move` is as observed; hands must stay secret."""

    @abstractmethod
    def chance_prompt(self, state: S, names: Names) -> str:
        """Asks what happened at a real table: "Which pizza is turned?"."""

    @abstractmethod
    def take_seat(self, state: S, seat: int, ask: Ask) -> None:
        """At a new table, makes this seat's draws known ones, and asks for anything that no move will show."""

    def report(self, state: S, move: int, names: Names) -> str:
        """A seat's move as it is told to the table: "Ann plays the olive 7"."""
        return does(names[state.actor()], self.advise(state, move, names))

    def has_secrets(self, state: S) -> bool:
        return True

    def race(self, state: S) -> Race | None:
        """For a game that can be played in real time."""
        return None

    def steps(self, line: Sequence[tuple[Any, int]], names: Names) -> list[str]:
        """A line of moves, each with its state, as instructions for the seat that starts it."""
        seat = line[0][0].actor()
        return [
            ("" if state.actor() == seat else f"we assume that {names[state.actor()]} will ")
            + self.advise(state, move, names)
            for state, move in line
        ]

    def score_title(self, state: S) -> str:
        return self.score_name

    def roll(self, state: S) -> Roll | None:
        """For a state in which a die is about to be rolled."""
        return None

    def assumptions(self, state: S, model: Any) -> list[str]:
        """What advice takes for granted about things that the file leaves out."""
        return []

    def check_whole(self, state: S) -> None:
        """Refuses a position that will do for a puzzle about one turn, but from which no game can go on."""
        return

    def warnings(self, state: S) -> list[str]:
        """What is wrong with options that are allowed, but spoil the game."""
        return []

    def plan(self, state: S, names: Names, goal: str | None, seconds: float) -> Plan:
        """The best use of this turn, from the view of the seat to move."""
        raise InputError(f"a turn of {self.title} is a single choice, so there is nothing to plan; use best", "game")

    def unknown_part(self, state: S, seat: int) -> tuple[str, str]:
        """For a seat whose own cards are not all known: the player's key at fault, and what it lacks."""
        return "hand", "the cards in its hand"

    def tables(self) -> list[S]:
        """One new table for each set of fitted numbers."""
        return [self.new(players, {}) for players in self.players]

    def rules(self) -> str:
        """The game's page of the manual, in Markdown, followed by the shared pages that it ends by linking to."""
        folder = Path(inspect.getfile(type(self))).parent
        page, _, links = (folder / "rules.md").read_text(encoding="utf-8").partition("See also:")
        shared = [(folder / link).read_text(encoding="utf-8") for link in re.findall(r"\((.+?)\)", links)]
        return "\n\n".join(part.strip() for part in [page, *shared]) + "\n"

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
