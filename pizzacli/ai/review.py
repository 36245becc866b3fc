"""Grades decisions by the chance of winning that they lost, and tells luck from skill."""

from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli.ai import workers
from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import Budget
from pizzacli.games.state import State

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


def grade(state: State, move: int, budget: Budget, seed: int) -> Grade:
    """By what the seat to move could know."""
    verdicts = analyse(state, budget, seed, study=[move], stop=workers.should_stop).verdicts
    played = next(verdict for verdict in verdicts if verdict.move == move)
    return Grade(state.actor(), verdicts[0].move, verdicts[0].win, played.win, played.gap_margin)


def error_rate(grades: Sequence[Grade]) -> float | None:
    """The chance of winning lost for each decision, scaled to an even game.

    A player who is far behind has little left to lose, and by a plain mean would seem to play well.
    """
    stakes = sum(max(LEAST_STAKE, 4 * graded.best_win * (1 - graded.best_win)) for graded in grades)
    return sum(graded.loss for graded in grades) / stakes if grades else None


def luck(grades: Sequence[Grade], seat: int, end: State) -> float | None:
    """The change in the seat's chance, from its first decision to the end, that nobody's errors explain.

    Its own errors cost it their loss. Another's error is a gain shared by the rest, or among partners a loss to all.
    """
    own = [index for index, graded in enumerate(grades) if graded.seat == seat]
    if not own:
        return None
    final, last = (end.share(seat), len(grades)) if end.over else (grades[own[-1]].win, own[-1] + 1)
    others = 1.0 if end.is_cooperative() else -1.0 / int(end.players - 1)
    explained = sum(graded.loss * (1.0 if graded.seat == seat else others) for graded in grades[own[0] : last])
    return final - grades[own[0]].best_win + explained
