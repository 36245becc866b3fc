"""What a conversation needs from whatever shows it: the full screen, or plain lines."""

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
from pizzacli.io.text.safe import safe

if TYPE_CHECKING:  # commands that only ask a question need not load these
    from pizzacli.ai.budget import Budget
    from pizzacli.framework.record import Record

T = TypeVar("T")
Tone = Literal["plain", "strong", "faint", "good", "bad"]
BACK = "back"  # the answer to a menu that goes back one question
QUITTING = ("q", "quit", "exit")


class Remark(NamedTuple):
    """A paragraph, not yet wrapped."""

    text: str
    tone: Tone = "plain"


GAP = Remark("")


class Event(NamedTuple):
    """A move as it is told."""

    sentences: Sequence[str]
    is_own: bool = False  # a person's decision
    number: int | None = None  # by which it can be corrected


class Option(NamedTuple):
    label: str
    answer: str = ""  # if it is one letter, that is its key too
    about: str = ""


class Notice(NamedTuple):
    """Something to read before the game goes on. It lies over the table."""

    title: str
    remarks: Sequence[Remark] = ()
    is_feast: bool = False  # a person has won
    is_sudden: bool = False  # it may come while the person is pressing Enter to skip ahead


@dataclass
class Clock:
    """It runs only while its question is open."""

    limit: float = math.inf
    is_secret: bool = False  # whether the limit is; the clock then shows the time used, not the time left
    used: float = 0.0


class Question(NamedTuple):
    prompt: str  # in lines. A question without one is only asked on the screen.
    task: str = ""  # on the screen
    is_move: bool = False  # whether picks on the table answer it
    is_unaided: bool = False  # whether the person does the sums, so that neither marks nor Tab may give one away
    example: str = ""
    commands: Sequence[str] = ()  # words that may be typed instead
    options: Sequence[Option] = ()  # if these are the only answers
    default: int | None = 0  # the option that Enter takes
    notice: Notice | None = None
    clock: Clock | None = None
    can_go_back: bool = False  # whether BACK answers it


class View(NamedTuple):
    """A table to show."""

    position: Position
    viewer: int  # a seat, or PUBLIC; nothing that it may not know is shown
    scene: Scene | None = None  # to draw instead of the usual one
    rules: str = ""  # in Markdown, to show instead of the game's page


class Front(ABC):
    """All text that it is given is safe to print. What one kind of front has no use for, it ignores."""

    is_terminal = True  # whether a person is there
    is_screen = False

    @abstractmethod
    def read(self, question: Question) -> str:
        """Raises EOFError when the person leaves, and TimeoutError when the clock has run out."""

    @abstractmethod
    def say(self, text: str, tone: Tone = "plain") -> None:
        """A short reply to what was just entered."""

    @abstractmethod
    def warn(self, text: str) -> None: ...

    @abstractmethod
    def tell(self, event: Event) -> None: ...

    @abstractmethod
    def page(self, title: str, text: str) -> None:
        """A long text, laid out for 80 columns."""

    @abstractmethod
    def conceal(self) -> None:
        """Leaves nothing in sight that was for one person only."""

    @abstractmethod
    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        """The items, as far as the person waits for them."""

    @abstractmethod
    def part(self, text: str, path: Path | None = None) -> None:
        """The last words, which stay in the terminal. The path ends them, as a shell would need it."""

    def host(self, conversation: Callable[[], object]) -> None:
        conversation()

    # Only in lines

    def write(self, text: str) -> None:
        """Text that is laid out already, and that the screen shows in a way of its own."""
        return

    # Only on the screen

    def show(self, view: View) -> None:
        return

    def note(self, *remarks: Remark) -> None:
        """Stands beside the table until the next note."""
        return

    def retell(self, events: Sequence[Event]) -> None:
        """Replaces all that was told."""
        return

    def busy(self, text: str) -> None:
        """Says what is going on until the next question."""
        return

    def linger(self, seconds: float) -> None:
        """Waits until the table has been in view for so long, unless the person skips ahead."""
        return

    def explore(self, record: "Record", viewer: int | None, budget: "Budget", seed: int) -> None:
        """The analysis board, until it is closed. With a viewer it knows only what that seat may know."""
        return

    # Made from those

    def state(self, text: str) -> None:
        """Like `say`, for what must stay on one line, such as a path."""
        (self.say if self.is_screen else self.write)(text)

    def refuse(self, error: InputError) -> None:
        self.say(grammar.sentence(safe(error.message)), "bad")

    def ask(self, question: str, read: Callable[[str], T], can_go_back: bool = False) -> T:
        """Asks until `read` accepts the answer."""
        while True:
            self.write(layout.wrap(question))
            answer = self.read(Question("> ", question, can_go_back=can_go_back))
            if answer.lower() == "quit":
                raise EOFError
            try:
                return read(answer)
            except InputError as error:
                self.refuse(error)

    def confirm(self, question: str, yes: str, no: str, default: bool, notice: Notice | None = None) -> bool:
        prompt, options = f"{question} [{'Y/n' if default else 'y/N'}] ", [Option(yes, "y"), Option(no, "n")]
        answer = self.read(Question(prompt, question, options=options, default=int(not default), notice=notice)).lower()
        if answer in QUITTING:
            raise EOFError
        return answer not in ("n", "no") if default else answer in ("y", "yes")

    def wait(self, task: str, label: str, notice: Notice | None = None) -> None:
        """On the screen, until the person goes on."""
        self.read(Question("", task, options=[Option(label)], notice=notice))
