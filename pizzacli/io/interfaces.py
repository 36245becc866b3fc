"""What each game provides for its files, its notation and its words. `io/games/GAME/game.py` names them `IO`.

The words in which a game says why a move is good or bad. `io/games/GAME/reasons.py` names them `REASONS`.
"""

import functools
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pizzacli import registry
from pizzacli.core.state import Line, State
from pizzacli.errors import InputError, plural
from pizzacli.io.scene import Choice, Scene
from pizzacli.io.schema.common import PositionModel


class Phrase(NamedTuple):
    """An outcome in words."""

    words: str  # after "you": "win the round"
    sign: int  # 1 if it is good for the seat that it happens to, -1 if bad, and 0 where that depends
    causes: tuple[str, ...] = ()  # the names of the measures that may bring it about, the weightiest first
    is_at_once: bool = False  # whether it belongs to this turn or trick, so that its first cause says the same
    is_threat: bool = False  # whether a player must be warned that a rival is about to do it
    needs_cause: bool = False  # whether it would puzzle a player unless one of its causes is told with it


class Step(NamedTuple):
    words: str  # "give 4 and 6 for 10"
    purpose: str = ""  # "gets the 10 for the pizza"
    is_puzzling: bool = False  # whether a reader needs the purpose to follow the turn


class Turn(NamedTuple):
    """A line of moves, as a person would tell it."""

    steps: list[Step]
    purpose: str  # of the whole, where its first step does not show it: "makes the pizza 2+3"
    gists: list[Hashable]  # ever finer ways in which a player would tell it from other turns
    table: Hashable  # that it leaves
    is_aimless: bool  # whether it has a puzzling step without a purpose


@dataclass(frozen=True)
class Reasons:
    # For the state, an outcome's name without its step, that step, and the seat that it happens to.
    phrase: Callable[[Any, str, int, int], Phrase] = lambda state, name, step, seat: Phrase(name, 0)
    # The part of a turn that the seat which starts the line can plan for.
    own_part: Callable[[Line], Line] = lambda line: line
    # What a line's first move does, where the rest of the turn shows that; else "".
    aim: Callable[[Line, Sequence[str]], str] = lambda line, names: ""
    # How a line holds off a rival, as an instruction, or "" if it does not. By default, by its first move.
    defence: Callable[[Line, int], str] | None = None
    # Ends the turn with nothing done, though the rules may forbid that; or None. It shows what the rivals threaten.
    null_move: Callable[[Any], int | None] = lambda state: None
    means: Callable[[Any, int], str] = lambda state, rival: ""  # how a rival could win, if that is not plain
    turn: Callable[[Line, Sequence[str]], Turn] | None = None  # where advice is given in whole turns


def at_least(step: int, noun: str) -> str:
    return f"a {noun}" if step == 1 else f"{plural(step, noun)} or more"


S = TypeVar("S", bound=State)
Names = Sequence[str]  # what to call each seat, safe to print
Ask = Callable[[str, Callable[[str], int]], int]  # asks a question until the reader accepts the answer


@dataclass(frozen=True)
class Files(Generic[S]):
    model: type[PositionModel]
    new: Callable[[int, dict[str, Any]], S]  # a table of so many players, with these options, before the deal
    read: Callable[[Any], S]  # from a validated `model`; raises InputError if it is impossible
    write: Callable[[S], dict[str, Any]]  # the game's own keys, `players` and `options` among them
    assumptions: Callable[[S, Any], list[str]]  # what advice takes for granted where a file is silent
    # For a seat whose own cards are not all known: the player's key at fault, and what it lacks; or None
    # if advice can do without.
    unknown_part: Callable[[S, int], tuple[str, str] | None] = lambda state, seat: ("hand", "the cards in its hand")
    # Refuses a position that will do for a puzzle about one turn, but from which no game can go on.
    check_whole: Callable[[S], None] = lambda state: None
    history: Callable[[S], tuple[str, ...] | None] = lambda state: None  # the latest moves, as far as it remembers them
    warnings: Callable[[S], list[str]] = lambda state: []  # about options that are allowed, but spoil the game
    # The options that a new game needs in order to end, given the names of those that the user has set. `warnings`
    # tells of them. It raises InputError if no option would help.
    options_to_end: Callable[[S, Collection[str]], dict[str, Any]] = lambda state, given: {}


@dataclass(frozen=True)
class Notation(Generic[S]):
    parse: Callable[[S, str], int]  # reads folded text, or raises InputError; the caller checks legality
    format: Callable[[S, int], str]  # the standard text, which `parse` reads back
    chance_words: tuple[str, ...]  # the first words of chance outcomes
    context: Callable[[S], Hashable] = lambda state: None  # all that `format` reads of a state
    # Where people say a move otherwise than in the standard text. `hear` comes before `parse`, unless it gives None.
    speak: Callable[[S, int, Names], str] | None = None
    hear: Callable[[S, str, Names], int | None] = lambda state, text, names: None


class Measure(NamedTuple):
    """Something counted after a move, to set it against another move."""

    name: str
    value: int
    sign: int  # 1 where more is better, and -1 where less is
    words: str  # "keeps a hand that makes 31 of the 40 unseen pizzas"
    short: str | None = ""  # after "against"; by default the value, and None if the words need no comparison
    is_sure: bool = True  # whether it is a fault in itself; any other is told only beside an outcome that it causes


@dataclass(frozen=True)
class Wording(Generic[S]):
    draw: Callable[[S, Names], str]  # the table, within 80 columns
    advise: Callable[[S, int, Names], str]  # a move as an instruction: "play the olive 7"
    why: Callable[[S, int, Names], str]  # what a move does in this position, in a few words
    # What a move, as observed, led to from the first state to the second. Hands must stay secret.
    events: Callable[[S, int, S, Names], list[str]]
    chance_prompt: Callable[[S, Names], str]  # asks what happened at a real table: "Which pizza is turned?"
    measures: Callable[[Line, Names], list[Measure]]  # of a move, with the rest of its turn; the weightiest first
    unseen: Callable[[S], list[str]]  # lines that list the cards which the state does not show
    score_title: Callable[[S], str]  # heads the column of expected scores
    report: Callable[[S, int, Names], str] | None = None  # a move as told to the table, if not made from `advise`
    unwon: Callable[[S], str] = lambda state: "nobody has won"  # how a game ended that has no winner

    def steps(self, line: Sequence[tuple[Any, int]], names: Names) -> list[str]:
        """A line of moves, each with its state, as instructions for the seat that starts it."""
        seat = line[0][0].actor()
        return [
            ("" if state.actor() == seat else f"we assume that {names[state.actor()]} will ")
            + self.advise(state, move, names)
            for state, move in line
        ]


@dataclass(frozen=True)
class Teaching(Generic[S]):
    """For people who are new to the game. `io/games/GAME/teaching.py` names it `TEACHING`."""

    blurb: str  # one line for the list of games
    primer: Callable[[S], list[str]]  # the goal, and how a turn goes, in five lines
    task: Callable[[S], str]  # what the seat to move is asked for
    scene: Callable[[S, Names, int], Scene]  # the table from a seat's chair, for the screen and the pages
    choices: Callable[[S, Names], Iterable[Choice]]  # how each move of the seat to move is picked in that scene
    children: dict[str, Any]  # the options of the preset
    hints: Callable[[Line], list[str]] = (
        lambda line: []
    )  # steps towards a line's first sum, none of which gives it away
    standing: Callable[[S, int], str] = lambda state, seat: plural(state.score(seat), "point")  # a seat's, in words
    # For the guided first turns, given a good move: each lesson that applies, as title and text, the most needed first.
    lessons: Callable[[S, int], Iterable[tuple[str, str]]] | None = None
    # From a round's moves and the state after them: the cards that counted, and the result in a sentence.
    count: Callable[[Line, S, Names], tuple[Scene, str]] | None = None
    is_sum: Callable[[S, int], bool] = lambda state, move: False  # whether a player has to work the move out
    is_sum_due: Callable[[S], bool] = lambda state: False  # whether the task is to find such a move, if there is one
    effort: Callable[[S, int], int] = lambda state, move: 0  # of such a move; only the order counts
    example: Callable[[S], str] = lambda state: ""  # a move from another table, which is of no use at this one
    on_paper: Callable[[S], list[str]] = lambda state: []  # what a printed position needs beside the game's rules
    slips: Callable[[S], Iterable[Choice]] = lambda state: ()  # wrong sums to pick, so that the marks give none away


@dataclass(frozen=True)
class GameIO(Generic[S]):
    title: str
    players: range
    usual_players: int
    files: Files[S]
    notation: Notation[S]
    wording: Wording[S]
    # At a new real table: makes this seat's draws known ones, and asks for anything that no move will show.
    take_seat: Callable[[S, int, Ask], None]
    has_secrets: Callable[[S], bool] = lambda state: True
    has_long_turns: bool = False  # whether a turn is a series of moves

    def check_players(self, players: int) -> None:
        if players not in self.players:
            raise InputError(
                f"{self.title} takes {self.players[0]} to {self.players[-1]} players, not {players:,}",
                "players",
            )


@functools.cache
def io_for(game: str) -> GameIO[Any]:
    return registry.spec(game).io()


def teaching_for(game: str) -> Teaching[Any]:
    return registry.spec(game).teaching()


def rules_page(game: str) -> str:
    """The game's page of the manual, in Markdown, followed by the shared pages that it ends by linking to."""
    folder = Path(__file__).parent / "games" / game
    page, _, links = (folder / "rules.md").read_text(encoding="utf-8").partition("See also:")
    shared = [(folder / link).read_text(encoding="utf-8") for link in re.findall(r"\((.+?)\)", links)]
    return "\n\n".join(part.strip() for part in [page, *shared]) + "\n"
