"""The interface through which the search and the bots know a game."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

from librt.random import Random

from pizzacli.ai.estimates import Calibration
from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import Determinizer, SearchModel
from pizzacli.ai.weights import load_calibration
from pizzacli.core.state import Line, State

S = TypeVar("S", bound=State)


class GameAI(ABC, Generic[S]):
    """Makes a game's search model, and plays `greedy`. It has no state, so it is cheap to send to a worker."""

    weights_folder: Path | None = None  # Where the game keeps what was fitted, if it has any such files.

    @abstractmethod
    def search_model(self, view: S) -> SearchModel:
        """Returns a new evaluator, together with the optional parts of the search, for this table and its options."""

    @abstractmethod
    def greedy_move(self, view: S, rng: Random) -> int:
        """Chooses the move of the bot `greedy`. It uses no fitted weights, so that it stays a fixed baseline."""

    def plausible_moves(self, view: S, ranked: list[int]) -> list[int]:
        """Returns those of the `ranked` moves that a level below the top may play. The first of them is the best.

        A game leaves out slips that no person would make.
        """
        return ranked

    def beginner_moves(self, view: S) -> list[int] | None:
        """Returns the only moves that the lowest levels see, or None if they see all."""
        return None

    def effort(self, state: S, move: int) -> float:
        """Rates how hard a move is for a person. The efforts of a turn's moves are added, and only the order matters.

        A move of infinite effort, such as a pass, is neither called simpler nor harder than another.
        """
        return 0.0

    def wild_cards_used(self, state: S, move: int) -> int:
        """Counts the wild cards that a move uses up. A move that uses more than the best is not offered as simpler."""
        return 0

    def is_obvious(self, line: Line) -> bool:
        """Returns whether any player would think of this turn first. Advice plays it, or says why it does not."""
        return False

    def forget_path(self, view: S) -> None:
        """Clears what the view remembers only for the bots, so that advice does not depend on how it was reached."""
        return

    def event_tracker(self, view: S) -> EventTracker:
        """Returns a new tracker of the events by which advice explains why one move beats another."""
        return EventTracker()

    def determinizer(self, view: S) -> Determinizer:
        """Returns the search's own determinizer, ready to fill in the hidden cards of copies of this view."""
        determinizer = self.search_model(view).determinizer
        determinizer.observe(view)
        return determinizer

    @property
    def calibration(self) -> Calibration:
        """The fitted sizes of the search's errors. A game without them gets wide margins."""
        fitted = load_calibration(self.weights_folder) if self.weights_folder else {}
        return Calibration(**fitted.get("errors", {}))
