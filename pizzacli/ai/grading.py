"""Grades decisions by the chance of winning that they lost, and tells luck from skill."""

from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli.ai.analysis import Analysis
from pizzacli.core.state import State

MARKS = {"blunder": 0.10, "mistake": 0.05, "inaccuracy": 0.02}  # the least chance of winning lost
LEAST_STAKE = 0.01


@dataclass(frozen=True)
class Grade:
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
        """None for a small loss, and for one that the search's own noise could explain."""
        return next((mark for mark, least in MARKS.items() if self.loss >= least and self.loss > self.noise), None)


def grade(analysis: Analysis, move: int) -> Grade:
    """From an analysis in which the move was studied."""
    best, played = analysis.verdicts[0], analysis.verdict_on(move)
    return Grade(analysis.view.actor(), best.move, best.win, played.win, played.gap_margin)


def error_rate(grades: Sequence[Grade]) -> float | None:
    """The chance of winning lost for each decision, scaled to an even game.

    A player who is far behind has little left to lose, and by a plain mean would seem to play well. No decision
    loses more than was at stake in it, so the rate is at most 1.
    """
    stakes = sum(max(LEAST_STAKE, 4 * graded.best_win * (1 - graded.best_win), graded.loss) for graded in grades)
    return sum(graded.loss for graded in grades) / stakes if grades else None


@dataclass(frozen=True)
class Ledger:
    """How a seat's chance of winning went from its first decision to the end."""

    start: float
    lost: float  # by its own errors
    given: float  # by the others' errors: shared out among their rivals, or among partners a loss to all
    end: float

    @property
    def luck(self) -> float:
        """What nobody's errors explain."""
        return self.end - self.start + self.lost - self.given


def ledger(grades: Sequence[Grade], seat: int, end: State) -> Ledger | None:
    own = [index for index, graded in enumerate(grades) if graded.seat == seat]
    if not own:
        return None
    final, last = (end.share(seat), len(grades)) if end.over else (grades[own[-1]].win, own[-1] + 1)
    lost = sum(grades[index].loss for index in own)
    others = sum(graded.loss for graded in grades[own[0] : last] if graded.seat != seat)
    return Ledger(
        grades[own[0]].best_win, lost, -others if end.is_cooperative() else others / int(end.players - 1), final
    )
