"""The interfaces through which a game reads and writes files, spells moves, draws its table and explains itself.

A game must implement the abstract methods. Every other method has a default with which all commands work.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import click

from pizzacli.core.state import Line, State
from pizzacli.errors import plural
from pizzacli.io.scene import Area, Choice, Scene
from pizzacli.io.schema.common import PositionModel
from pizzacli.io.text.grammar import does

S = TypeVar("S", bound=State)
Names = Sequence[str]  # What to call each seat. The names are safe to print.
Ask = Callable[[str, Callable[[str], int]], int]  # Asks a question until the given parser accepts the answer.


class PositionFormat(ABC, Generic[S]):
    """Converts between a game's states and the JSON of its position files."""

    model: type[PositionModel]  # The pydantic model that validates a file.

    @abstractmethod
    def new_state(self, players: int, options: dict[str, Any]) -> S:
        """Returns the state before the deal. Raises InputError if the options are wrong."""

    @abstractmethod
    def read(self, model: Any) -> S:
        """Builds the state from a validated instance of `model`. Raises InputError if no such state can exist."""

    @abstractmethod
    def write(self, state: S) -> dict[str, Any]:
        """Returns the JSON keys that are particular to the game, including `players` and `options`.

        Only `to_move`, `starter` and `winners` are written for you, and `read_turn` reads those back. A game with
        rounds must write and read `round` itself.
        """

    def assumptions(self, state: S, model: Any) -> list[str]:
        """Returns sentences that say what was assumed about the keys that the file left out."""
        return []

    def missing_cards(self, state: S, seat: int) -> tuple[str, str] | None:
        """Says what advice needs to know about a seat whose own cards are not all known.

        Returns the player's JSON key and a description of what it lacks, or None if advice can do without.
        """
        return "hand", "the cards in its hand"

    def check_playable(self, state: S) -> None:
        """Raises InputError for a state that will do for a puzzle about one turn, but from which no game can go on."""

    def history(self, state: S) -> tuple[str, ...] | None:
        """Returns the texts of the latest moves, as far as the state itself remembers them."""
        return None

    def warnings(self, state: S) -> list[str]:
        """Returns warnings about options that are allowed, but spoil the game."""
        return []

    def options_to_end(self, state: S, given: Collection[str]) -> dict[str, Any]:
        """Returns the options that a new game needs in order to end. `given` names those that the user has set.

        `warnings` tells the user of them. Raises InputError if no option would help.
        """
        return {}

    def take_seat(self, state: S, seat: int, ask: Ask) -> None:
        """Prepares a new game at a real table, where the user sits in `seat` and will enter the cards they draw.

        It uses `ask` for any of the user's cards that no move will reveal.
        """


class Notation(ABC, Generic[S]):
    """Converts between moves and their texts."""

    chance_words: tuple[str, ...] = ()  # How the texts of chance outcomes start, such as "roll ".
    hidden_card_words: tuple[str, ...] = ()  # How texts start that only deal or reveal cards. A history omits them.
    pass_text = ""  # The text of the move that does nothing. An error message prefers another move as its example.
    reads_instructions = False  # Whether it reads `Explainer.instruction`'s texts. If not, they are looked up.

    @abstractmethod
    def parse(self, state: S, text: str) -> int:
        """Reads a move from lower-case text, or raises InputError. The caller checks that the move is legal."""

    @abstractmethod
    def format(self, state: S, move: int) -> str:
        """Returns the standard text of a move, which `parse` reads back."""

    def cache_key(self, state: S) -> Hashable:
        """Returns all that `format` reads of the state. The texts of moves are cached under this key."""
        return None

    def format_spoken(self, state: S, move: int, names: Names) -> str:
        """Returns a move as people say it at the table, which `parse_spoken` reads back."""
        return self.format(state, move)

    def parse_spoken(self, state: S, text: str, names: Names) -> int:
        """Reads a move from its standard text, or from the way that people say it."""
        return self.parse(state, text)

    def parse_answer(self, state: S, text: str, answer: str, names: Names) -> int:
        """Reads a move from a text that raised AmbiguousMoveError, and from the user's answer to that question."""
        return self.parse_spoken(state, f"{text} {answer}", names)

    def standard_verb(self, text: str) -> str:
        """Returns the first word of the standard text for the kind of move that a user tried to type."""
        return text.partition(" ")[0]

    def split_moves(self, text: str) -> list[str]:
        """Splits text that is no single move into the moves that it lists, or returns no moves if it lists none."""
        return []

    def operators_in(self, text: str) -> tuple[str, ...]:
        """Returns the operators in a typed line if it is a calculation. `stats` counts mistakes by operator."""
        return ()


class Renderer(ABC, Generic[S]):
    """Shows a game's table: as plain text, and as a `Scene` for the full screen and for HTML pages."""

    @abstractmethod
    def draw(self, state: S, names: Names) -> str:
        """Returns the table as text of at most 80 columns."""

    def scene(self, state: S, names: Names, seat: int) -> Scene:
        """Returns the table as it looks from the chair of `seat`. By default it is the text of `draw`."""
        return Scene("", (), [Area("", (), (), drawing=click.unstyle(self.draw(state, names)).splitlines())])

    def choices(self, state: S, names: Names) -> Iterable[Choice] | None:
        """Yields, for each legal move, the clicks in the scene that make it. With None, each move gets a button."""
        return None

    def wrong_choices(self, state: S) -> Iterable[Choice]:
        """Yields wrong calculations that can be clicked too, so that the highlighted cards give no answer away."""
        return ()

    def unseen_cards(self, state: S) -> list[str]:
        """Returns lines that list the cards which the state does not show."""
        return []

    def round_summary(self, line: Line, end: S, names: Names) -> tuple[Scene, str] | None:
        """Given a round's moves and the state after them, returns the cards that scored and the result in words."""
        return None

    def score_title(self, state: S) -> str:
        """Returns the heading for a column of expected scores."""
        return "points"

    def final_score_unit(self, state: S) -> str:
        """Returns what a seat's score counts at the end of the game."""
        return "points"

    def standing(self, state: S, seat: int) -> str:
        """Returns a seat's score in words, such as "3 pizzas left"."""
        return plural(state.score(seat), "point")

    def result_without_winner(self, state: S) -> str:
        """Says how a game ended that nobody won."""
        return "nobody has won"


class Measure(NamedTuple):
    """A number that is counted after a move, so that two moves can be compared by it."""

    name: str
    value: int
    sign: int  # This is 1 where more is better, and -1 where less is.
    words: str  # A clause, such as "you keep 4 and 6, which can make 31 of the 40 pizzas that may come next".
    short: str | None = ""  # What follows "instead of". "" stands for the value, and with None the words are used.
    is_sure: bool = True  # If false, a worse value is only mentioned as the cause of an event in the rollouts.
    is_merit: bool = False  # The words name an advantage in themselves, so a good result may follow them with "so".
    is_minor: bool = False  # It seldom decides a game, so a comparison that rests on another measure is preferred.
    least: int = 1  # A smaller difference between two values does not count.
    excuse: str = ""  # A clause on why a poor value may cost little, such as "you can still make the pizza next turn".
    as_better: str = ""  # Other words for where this is the better of two values, such as with "only".


class Phrase(NamedTuple):
    """The words for an event that the rollouts count."""

    words: str  # They follow "you", as in "win the round".
    sign: int  # This is 1 if the event is good for its seat, -1 if it is bad, and 0 where that depends.
    causes: tuple[str, ...] = ()  # The measures that may bring it about, by name or its first words, in order.
    is_implied: bool = False  # It adds nothing to a sure cause, and is left out where there is one.
    is_threat: bool = False  # A player must be warned if a rival is about to do it. It needs no cause to be a reason.


class Step(NamedTuple):
    """One move of a turn, in words."""

    words: str  # For example, "give 4 and 6 for 10".
    purpose: str = ""  # For example, "gets the 10 for the pizza".
    is_puzzling: bool = False  # A reader cannot follow the turn without this step's purpose.


class Turn(NamedTuple):
    """A turn of several moves, as a person would describe it."""

    steps: list[Step]
    gists: list[Hashable]  # Keys that tell this turn from others, from the coarsest to the finest.
    table: Hashable  # A key for the table that the turn leaves.
    is_aimless: bool  # It has a puzzling step for which no purpose was found.


class Explainer(ABC, Generic[S]):
    """Puts moves, their effects and the reasons for them into words."""

    @abstractmethod
    def instruction(self, state: S, move: int, names: Names) -> str:
        """Returns a move as an instruction, such as "play the olive 7"."""

    def instructions(self, line: Line, names: Names) -> list[str]:
        """Returns a line of moves as instructions for the seat that starts it."""
        seat = line[0][0].current_player()
        return [
            ("" if state.current_player() == seat else f"we assume that {names[state.current_player()]} will ")
            + self.instruction(state, move, names)
            for state, move in line
        ]

    def announcement(self, state: S, move: int, names: Names) -> str:
        """Returns a player's move as the table is told of it, such as "Bo plays the olive 7"."""
        return does(names[state.current_player()], self.instruction(state, move, names))

    def events(self, before: S, move: int, after: S, names: Names) -> list[str]:
        """Says what a move or a chance outcome led to. It must not reveal hidden cards."""
        return []

    def chance_prompt(self, state: S, names: Names) -> str:
        """Asks for the outcome of a chance event at a real table, such as "Which pizza is turned?"."""
        return "What happened?"

    def move_effect(self, state: S, move: int, names: Names) -> str:
        """Returns a clause on what a move does in this position, such as "you go out and win the round"."""
        return ""

    def line_purpose(self, line: Line, names: Names) -> str:
        """Returns a clause on what a line's first move is for, if only the rest of the turn shows that."""
        return ""

    def measures(self, line: Line, names: Names) -> list[Measure]:
        """Counts what a move and the rest of its turn achieve. The most important measure comes first."""
        return []

    def event_phrase(self, state: S, name: str, step: int, seat: int) -> Phrase:
        """Returns the words for an event of the game's `EventTracker`. `step` is the threshold, if it has one."""
        return Phrase(name, 0)

    def plannable_part(self, line: Line) -> Line:
        """Returns the start of a turn, up to where it depends on choices or cards that the mover cannot foresee."""
        return line

    def describe_turn(self, line: Line, names: Names) -> Turn:
        """Describes a whole turn. It is only used where `GameResult.advises_whole_turns` is true."""
        steps = [Step(words) for words in self.instructions(line, names)]
        moves = tuple(move for _, move in line)
        return Turn(steps, [moves], moves, False)

    def turn_goes_on(self, state: S) -> bool:
        """Returns whether the mover's turn goes on after the chance event that is next, such as a new pizza."""
        return False

    def null_move(self, state: S) -> int | None:
        """Returns a move that ends the turn with nothing done, legal or not, to find out what the rivals threaten."""
        return None

    def threat_means(self, state: S, rival: int) -> str:
        """Says how a rival who threatens to win would do it, if that is not obvious."""
        return ""

    def defence(self, line: Line, rival: int, names: Names) -> str:
        """Says, as an instruction, how a line of moves holds off a rival. Returns "" if it does not."""
        return self.instruction(*line[0], names).partition(":")[0]


class Tutorial(Generic[S]):
    """Teaches a game to newcomers, and knows which moves are calculations that a child should work out alone."""

    has_lessons = False  # Whether `lessons` is implemented, so that the first turns can be guided.

    def primer(self, state: S) -> list[str]:
        """Returns the goal of the game and the order of a turn, in about five lines. The first is the goal."""
        return ["The command rules explains this game."]

    def task(self, state: S) -> str:
        """Says what the player to move must decide, such as "Make 7, or pass"."""
        return "Choose a move"

    def lessons(self, state: S, move: int) -> Iterable[tuple[str, str]]:
        """Given a good move, yields the title and text of each lesson that explains it, the most needed first."""
        return ()

    def why_not_picked(self, state: S, picks: Sequence[Any], key: Any, names: Names) -> str:
        """Says why a piece's key in the scene cannot follow the keys picked so far. The key may be None.

        Given "", the table starts afresh with this piece if it can, and otherwise refuses it in general words.
        """
        return ""

    def hints(self, line: Line) -> list[str]:
        """Returns ever stronger hints towards the first calculation in a line. None of them gives it away."""
        return []

    def example(self, state: S) -> str:
        """Returns the text of a move from another table, which shows the notation and is of no use at this one."""
        return ""

    def simple_move(self, view: S) -> int | None:
        """Returns a sensible move that is easy to follow, or None to leave the choice to the bot `greedy`."""
        return None

    def worksheet_rules(self, state: S) -> list[str]:
        """Returns the sentences that a printed puzzle needs in addition to the game's rules."""
        return []

    def is_calculation(self, state: S, move: int) -> bool:
        """Returns whether a player has to do arithmetic to find the move."""
        return False

    def is_calculation_due(self, state: S) -> bool:
        """Returns whether the player's task is to look for a calculation, whether or not one exists."""
        return False

    def seconds_to_find(self, state: S, move: int) -> float:
        """Estimates how long a quick person needs to find the move. It paces the bots in a real-time game."""
        return 0.0


def at_least(count: int, noun: str) -> str:
    """Returns "a pizza" for a count of 1, and otherwise such as "2 pizzas or more"."""
    return f"a {noun}" if count == 1 else f"{plural(count, noun)} or more"
