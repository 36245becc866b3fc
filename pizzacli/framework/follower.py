"""The part of a game that works out the moves at a real table from what the user has seen."""

from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from pizzacli.core.state import State
from pizzacli.io.interfaces import Names

S = TypeVar("S", bound=State)
T = TypeVar("T")


class Asker(Protocol):
    """Repeats a question until `read` accepts the answer, and returns what that made of it."""

    def __call__(self, question: str, read: Callable[[str], T], /) -> T: ...


class Follower(Generic[S]):
    """Reads reports of what the players did. By default there are none, and the user types each move."""

    help = ""  # A paragraph for the help page on how to write reports.

    def read(self, state: S, text: str, names: Names, own: int, ask: Asker) -> list[int] | None:
        """Returns the moves that a lower-case report stands for, or None if the text is for the `Notation` to read.

        The user sits in the seat `own`. Where the report leaves the table in doubt, this must ask. It leaves out the
        chance events between the moves.
        """
        return None

    def question(self, state: S, names: Names) -> str:
        """Asks what the rival to move has done, or returns "" for the usual question."""
        return ""

    def reports(self, state: S, names: Names, own: int) -> list[list[str]]:
        """Returns the ways to report each legal move, from which the user's typing is completed."""
        return []
