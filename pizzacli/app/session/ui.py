"""The interface through which a session talks to the user, and the data that passes through it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.io.scene import Scene
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import fold, safe

if TYPE_CHECKING:  # commands that only ask a question need not load these
    from pizzacli.ai.budget import Budget
    from pizzacli.framework.record import Record

T = TypeVar("T")
Tone = Literal["plain", "strong", "faint", "good", "bad"]
BACK = "back"  # the answer to a menu that goes back one question
QUIT_WORDS = ("q", "quit", "exit")


class BackError(Exception):
    """Raised when the user wants to return to a menu's previous question."""


class Paragraph(NamedTuple):
    """A paragraph of text that is not yet wrapped."""

    text: str
    tone: Tone = "plain"


BLANK_LINE = Paragraph("")


class LogEntry(NamedTuple):
    """The sentences that announce one move in the game's log."""

    sentences: Sequence[str]
    is_own: bool = False  # Whether a human chose the move.
    number: int | None = None  # The number by which `assist` lets the user correct the move.


class Option(NamedTuple):
    """One of the answers that a question offers."""

    label: str
    answer: str = ""  # What `UI.read` returns. A single letter is also the option's shortcut.
    description: str = ""


class Notice(NamedTuple):
    """A message that covers the table until its question is answered."""

    title: str
    paragraphs: Sequence[Paragraph] = ()
    celebrates: bool = False  # Whether to show the win animation.
    is_sudden: bool = False  # Whether it may appear while the user is still pressing Enter to skip ahead.


@dataclass
class Clock:
    """A time limit. The UI adds to `used` only while a question with this clock is open."""

    limit: float = math.inf
    hides_limit: bool = False  # If true, the clock shows the time used in place of the time left.
    used: float = 0.0


class Question(NamedTuple):
    """A request for input, with what each kind of UI needs to present it."""

    prompt: str  # What the plain UI prints. If it is empty, the plain UI answers "" without asking.
    task: str = ""  # What the full-screen UI shows.
    is_move: bool = False  # Whether it can be answered by picking pieces on the table.
    hides_calculations: bool = False  # If true, neither highlights nor Tab completion may give a calculation away.
    example: str = ""
    commands: Sequence[str] = ()  # Words that may be typed in place of an answer.
    completions: Callable[[str], Sequence[str]] | None = None  # Returns a few lines that the typed text may become.
    options: Sequence[Option] = ()  # If there are any, the full-screen UI accepts no other answer.
    default: int | None = 0  # The index of the option that Enter chooses.
    notice: Notice | None = None
    clock: Clock | None = None
    can_go_back: bool = False  # Whether BACK is a possible answer.


class View(NamedTuple):
    """A position to draw, and the seat from which it is seen."""

    position: Position
    viewer: int  # A seat, or PUBLIC. Cards that are hidden from it are not shown.
    scene: Scene | None = None  # If given, it is drawn in place of the position's own scene.
    rules: str = ""  # Markdown that replaces the game's page of rules.


class UI(ABC):
    """The base class of the plain, line-by-line UI and the full-screen UI.

    Callers pass only text that is safe to print. Each UI ignores the calls that are meant for the other.
    """

    is_terminal = True  # This is false if input or output is redirected.
    is_full_screen = False

    @abstractmethod
    def read(self, question: Question) -> str:
        """Returns the user's answer. Raises EOFError if the user quits, and TimeoutError if the clock runs out."""

    @abstractmethod
    def say(self, text: str, tone: Tone = "plain") -> None:
        """Shows a short reply to what the user just entered."""

    @abstractmethod
    def warn(self, text: str) -> None: ...

    @abstractmethod
    def log(self, entry: LogEntry) -> None: ...

    @abstractmethod
    def show_page(self, title: str, text: str) -> None:
        """Shows a long text that is laid out for 80 columns."""

    @abstractmethod
    def hide_secrets(self) -> None:
        """Clears away all that only the previous player was allowed to see."""

    @abstractmethod
    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        """Yields the items while it shows progress. The user may stop it early."""

    @abstractmethod
    def print_on_exit(self, text: str, path: Path | None = None) -> None:
        """Prints text that stays in the terminal after the session, followed by the path, quoted for a shell."""

    def run(self, session: Callable[[], object]) -> None:
        """Opens the UI, calls `session`, and closes the UI when that returns."""
        session()

    # Only the plain UI implements this.

    def write(self, text: str) -> None:
        """Prints text that is already laid out. The full screen is given the same content by other calls."""
        return

    # Only the full-screen UI implements these.

    def show(self, view: View) -> None:
        return

    def clear(self) -> None:
        """Puts the table and its side panel away, so that the next question appears in the start menu."""
        return

    def note_menu(self) -> None:
        """Notes that a menu runs the session, so that Q leaves only the game or the puzzles, and not the program."""
        return

    def is_leaving(self) -> bool:
        """Returns whether the session must return, as the user has quit or asked for a game on the analysis board."""
        return False

    def set_side_panel(self, *remarks: Paragraph) -> None:
        """Replaces the text in the panel beside the table. Without arguments, it clears the panel."""
        return

    def replace_log(self, entries: Sequence[LogEntry]) -> None:
        """Replaces the whole log of moves."""
        return

    def show_busy(self, text: str) -> None:
        """Shows what the program is doing, until the next question."""
        return

    def pause(self, seconds: float) -> None:
        """Waits until the current table has been in view for `seconds`, or until the user skips ahead."""
        return

    def explore(self, record: "Record", viewer: int | None, budget: "Budget", seed: int) -> None:
        """Opens the analysis board and waits until it closes. A `viewer` limits it to what that seat may know."""
        return

    # These helpers are built on the methods above.

    def say_unwrapped(self, text: str) -> None:
        """Shows a short reply that must not be wrapped, such as one with a path."""
        (self.say if self.is_full_screen else self.write)(text)

    def show_error(self, error: InputError) -> None:
        self.say(grammar.sentence(safe(error.message)), "bad")

    def ask(self, question: str, read: Callable[[str], T], can_go_back: bool = False) -> T:
        """Repeats a question until `read` parses the answer without an InputError, and returns the result.

        With `can_go_back`, the screen offers a key that answers BACK, which `read` must handle.
        """
        while True:
            self.write(layout.wrap(question))
            answer = self.read(Question("> ", question, can_go_back=can_go_back))
            if answer.lower() in ("quit", "exit"):
                raise EOFError
            try:
                return read(answer)
            except InputError as error:
                self.show_error(error)

    def choose(
        self,
        question: str,
        options: Sequence[Option],
        default: int | None = 0,
        can_go_back: bool = True,
        read_other: Callable[[str], str] | None = None,
    ) -> str:
        """Returns the answer of the option that the user picks from a menu. Raises BackError if they go back.

        The plain UI takes an option's number, label or answer, and leaves any other text to `read_other`.
        """
        if self.is_full_screen:
            answer = self.read(Question("", question, options=options, default=default, can_go_back=can_go_back))
            if answer == BACK:
                raise BackError
            return answer

        def read(text: str) -> str:
            if can_go_back and text == BACK:
                raise BackError
            if not text and default is not None:
                return options[default].answer
            for number, option in enumerate(options, 1):
                if fold(text) in (str(number), fold(option.label), option.answer):
                    return option.answer
            if read_other and text and not text.isdigit():
                return read_other(text)
            raise InputError(f"type a number from 1 to {len(options)}")

        for number, (label, _, about) in enumerate(options, 1):
            self.write(layout.wrap(f"{number:>2}. {label}: {about}" if about else f"{number:>2}. {label}", "    "))
        return self.ask(question if default is None else f"{question} Enter takes {default + 1}.", read, can_go_back)

    def confirm(self, question: str, yes: str, no: str, default: bool, notice: Notice | None = None) -> bool:
        prompt, options = f"{question} [{'Y/n' if default else 'y/N'}] ", [Option(yes, "y"), Option(no, "n")]
        answer = self.read(Question(prompt, question, options=options, default=int(not default), notice=notice)).lower()
        if answer in QUIT_WORDS:
            raise EOFError
        return answer not in ("n", "no") if default else answer in ("y", "yes")

    def wait(self, task: str, label: str, notice: Notice | None = None) -> None:
        """Waits until the user presses the button `label`. The plain UI does not wait."""
        self.read(Question("", task, options=[Option(label)], notice=notice))
