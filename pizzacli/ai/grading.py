"""Grades decisions by the win probability that they lost, and separates luck from skill."""

from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli.ai.analysis import Analysis
from pizzacli.core.state import State

MARKS = {"blunder": 0.10, "mistake": 0.05, "inaccuracy": 0.02}  # the least loss that earns each mark
MIN_STAKE = 0.01


@dataclass(frozen=True)
class Grade:
    """Compares the move that a seat played with the best move, by win probability."""

    seat: int
    best: int
    best_win: float
    win: float  # of the move played
    noise: float  # the 95 % margin of the difference

    @property
    def loss(self) -> float:
        return max(0.0, self.best_win - self.win)

    @property
    def mark(self) -> str | None:
        """The name of the error, or None if the loss is small or within the search's margin."""
        return next((mark for mark, least in MARKS.items() if self.loss >= least and self.loss > self.noise), None)


def grade(analysis: Analysis, move: int) -> Grade:
    """Grades a move, which must be among the analysis's moves."""
    best, played = analysis.moves[0], analysis.info_on(move)
    return Grade(analysis.view.current_player(), best.move, best.win, played.win, played.gap_margin)


def error_rate(grades: Sequence[Grade]) -> float | None:
    """Returns the mean win probability lost per decision, scaled to an even game, or None without decisions.

    A player who is far behind has little left to lose, and by a plain mean would seem to play well. No decision loses
    more than was at stake in it, so the rate is at most 1.
    """
    stakes = sum(max(MIN_STAKE, 4 * graded.best_win * (1 - graded.best_win), graded.loss) for graded in grades)
    return sum(graded.loss for graded in grades) / stakes if grades else None


@dataclass(frozen=True)
class Ledger:
    """Splits the change in a seat's win probability, from its first decision to the end, into errors and luck."""

    start: float
    lost: float  # through its own errors
    given: float  # its part of the opponents' losses; negative in a cooperative game
    end: float

    @property
    def luck(self) -> float:
        """The part of the change that nobody's errors explain."""
        return self.end - self.start + self.lost - self.given


def ledger(grades: Sequence[Grade], seat: int, end: State) -> Ledger | None:
    """Returns the seat's ledger for a game that reached the state `end`, or None if it made no graded decision."""
    own = [index for index, graded in enumerate(grades) if graded.seat == seat]
    if not own:
        return None
    final, last = (end.returns(seat), len(grades)) if end.over else (grades[own[-1]].win, own[-1] + 1)
    lost = sum(grades[index].loss for index in own)
    others = sum(graded.loss for graded in grades[own[0] : last] if graded.seat != seat)
    return Ledger(
        grades[own[0]].best_win, lost, -others if end.is_cooperative() else others / int(end.players - 1), final
    )
