"""What the analysis board works out in the background: the place that is looked at, and the grades of the line."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai.budget import Budget, default_budget
from pizzacli.ai.grading import grade
from pizzacli.ai.move_info import Verdict
from pizzacli.ai.parallel.jobs import Report
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.move_table import rest_of_turn
from pizzacli.app.advice.odds import odds
from pizzacli.app.advice.report import Advice
from pizzacli.app.advice.think import STUDY_SIMS, think
from pizzacli.app.review.board import Exploration, Moment
from pizzacli.app.review.review import default_sims
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import PUBLIC, chances
from pizzacli.errors import plural
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar

SECONDS = 20.0  # for a position, unless a budget is given
MOST_ROWS = 20
_GLANCE_SIMS = STUDY_SIMS - 1  # a first look, without the solver
_ROUGH_SIMS = 200  # for the chart to show its shape soon
_PATIENCE = 0.5  # seconds for each of these, and for a grade, when interpreted
_REPORT_SECONDS = 0.4
_FIRST_SECONDS = 1.0  # that the position and the grading each get at first, while both are waiting
_DEALS = 20
_Place = tuple[Moment, int | None]  # with the seat whose knowledge is shown


class Entry(NamedTuple):
    """A move or a chance outcome in the list."""

    move: int
    text: str
    why: str
    win: float | None = None
    margin: float | None = None  # None if the chance is exact

    @property
    def doubt(self) -> str:
        return "" if self.win is None else "exact" if self.margin is None else f"±{self.margin * 100:.1f}"


@dataclass(frozen=True)
class Insights:
    entries: list[Entry]
    effort: str = ""
    sims: int = 0
    is_final: bool = False


def _explained(advice: Advice, verdict: Verdict) -> str:
    """The best move's row also tells of the threat, and of what the rivals' play has shown."""
    words = [grammar.sentence(advice.versus.told(verdict))]
    if advice.position.io.has_long_turns and (rest := rest_of_turn(advice.versus, verdict)):
        words.append(f"Then: {'; '.join(rest)}.")
    if verdict is advice.versus.best:
        words += advice.remarks
    return grammar.said_to(" ".join(words), advice.position.state.to_move, advice.position.labels)


def _ranked(advice: Advice) -> Insights:
    entries = [
        Entry(
            each.move,
            advice.position.spoken(each.move),
            _explained(advice, each),
            each.win,
            None if each.exact else each.margin,
        )
        for each in advice.shown(MOST_ROWS)
    ]
    sims = advice.analysis.sims
    return Insights(entries, plural(sims, "simulation") if sims else "solved", sims)


def _outcomes(seen: Position, glance: Budget, seed: int) -> Iterator[Insights]:
    """Each with its odds and, as they are worked out, the chance of the seat that it happens to."""
    seat = seen.state.to_move
    entries = [
        Entry(move, seen.format(move), f"This happens {odd:.0%} of the time.")
        for move, odd in zip(seen.state.moves(), chances(seen.state), strict=True)
    ]
    for place, entry in enumerate(entries):
        yield Insights(list(entries))
        after = seen.after(entry.move)
        if after.seat == seat + 1 and not after.lacking(seat):
            best = think(after.state, glance, seed).verdicts[0]
            why = f"{entry.why} Then: {after.spoken(best.move)}."
            entries[place] = entry._replace(why=why, win=best.win, margin=None if best.exact else best.margin)
        else:
            answer = odds(after, glance, seed)
            own = answer["seats"][seat]
            entries[place] = entry._replace(win=own["win"], margin=None if answer["exact"] else own["margin"])
    yield Insights(entries, "a short search each", is_final=True)


def _guesses(seen: Position, glance: Budget, seed: int) -> Iterator[Insights]:
    """For a seat whose cards are unknown: what it would play, with some of the hands that it could hold."""
    played = Counter[int]()
    for deals in range(1, _DEALS + 1):
        deal = seen.state.copy()
        deal.redeal(stream(seed, deals))
        move = deal.observed(think(deal, glance, seed, only_best=True).verdicts[0].move, PUBLIC)
        played[move] += 1
        entries = [
            Entry(
                each, seen.spoken(each), f"Their cards are unknown. This was best with {count} of {deals} random hands."
            )
            for each, count in played.most_common()
            if not seen.state.refusal(each)
        ]
        yield Insights(entries, f"guessed from {plural(deals, 'hand')}", is_final=deals == _DEALS)


class Pondering:
    """Keeps what it has found, so that a step back shows it at once."""

    def __init__(self, board: Exploration, budget: Budget) -> None:
        self.board = board
        self.budget = budget if budget.sims or budget.seconds else replace(budget, seconds=SECONDS)
        self._found: dict[_Place, Insights] = {}

    @property
    def findings(self) -> Insights | None:
        return self._found.get((self.board.here, self.board.eye))

    def ungraded(self) -> list[Moment]:
        return [node for node in self.board.line if (node.is_rough or not node.grade) and self.board.is_gradable(node)]

    def task(self) -> Callable[[Callable[[], None]], None]:
        """The work for the board as it stands, for another thread. It calls its argument whenever there is news."""
        board, found = self.board, self.findings
        tried = {child.move: child for child in board.here.children if child.move is not None}
        if found and found.sims and not set(tried) <= {entry.move for entry in found.entries}:
            del self._found[board.here, board.eye]
        is_open = board.is_open and board.eye is None
        place = (board.here, board.eye)
        return _Task(self._found, place, board.seen, is_open, tried, self.ungraded(), self.budget, board.seed).run


@dataclass
class _Task:
    """Nothing that a stop has cut short is kept."""

    found: dict[_Place, Insights]
    place: _Place
    seen: Position
    is_open: bool
    tried: dict[int, Moment]  # by move
    ungraded: list[Moment]
    budget: Budget
    seed: int

    def run(self, tell: Callable[[], None]) -> None:
        """While the line is not yet graded, that and the search take ever longer turns."""
        self._tell, seen, glance = tell, self.seen, self._at_most(_GLANCE_SIMS)
        if seen.seat and not seen.lacking(seen.seat - 1):
            self._search(glance)
            seconds = _FIRST_SECONDS
            while not (self._grade(time.monotonic() + seconds) or interrupts.is_due()):
                if not self.budget.sims and seconds < (self.budget.seconds or 0):
                    self._search(Budget(seconds=seconds))
                seconds *= 2
            self._search(self.budget)
            return
        stages = (_guesses if seen.seat else _outcomes)(seen, glance, self.seed)
        while not seen.is_over and self._is_wanted():
            self._keep(next(stages))
        self._grade(math.inf)

    def _is_wanted(self) -> bool:
        return not (interrupts.is_due() or (self.place in self.found and self.found[self.place].is_final))

    def _keep(self, found: Insights) -> None:
        if not interrupts.is_due() and (found.is_final or found.sims >= self.found.get(self.place, found).sims):
            self.found[self.place] = found
            self._tell()

    def _at_most(self, sims: int) -> Budget:
        """Two simulations are the fewest that can compare two moves."""
        return Budget(max(2, min(sims, self.budget.sims))) if self.budget.sims else default_budget(sims, _PATIENCE)

    def _search(self, budget: Budget) -> None:
        """The whole budget also grades the moves tried again, unless a longer search has graded them."""
        if not self._is_wanted():
            return
        study = [self.seen.format(move) for move in self.tried]
        report = Report[Advice](_REPORT_SECONDS, lambda advice: self._keep(_ranked(advice)))
        advice = advise(self.seen, budget, self.seed, study=study, is_open=self.is_open, report=report)
        is_final = budget is self.budget or not advice.analysis.sims
        for move, node in self.tried.items():
            if node.grade and is_final and not self.is_open and not interrupts.is_due():
                node.offer_grade(grade(advice.analysis, move), advice.analysis.sims)
        self._keep(replace(_ranked(advice), is_final=is_final))

    def _grade(self, deadline: float) -> bool:
        """Roughly, and then as `review` does. Returns whether all are graded."""
        whole = self._at_most(default_sims(self.seen.state))
        for budget in (self._at_most(_ROUGH_SIMS), whole):
            for node in self.ungraded:
                is_wanted = node.grade is None or (node.is_rough and budget == whole)
                if is_wanted and node.parent and node.move is not None and not interrupts.is_due(deadline):
                    seed = derive(self.seed, len(node.parent.path()) - 1)
                    analysis = think(node.parent.position.state, budget, seed, study=[node.move])
                    if not interrupts.is_due():
                        node.offer_grade(grade(analysis, node.move), analysis.sims, budget != whole)
                        self._tell()
        return all(node.grade and not node.is_rough for node in self.ungraded)
