"""The analysis board's background work: it ranks the current node's moves, and grades the moves of the line."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai.budget import Budget, default_budget
from pizzacli.ai.grading import grade
from pizzacli.ai.move_info import MoveInfo
from pizzacli.ai.parallel.jobs import ProgressReporter
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.move_table import rest_of_turn, rounded_chance
from pizzacli.app.advice.odds import odds
from pizzacli.app.advice.report import Advice
from pizzacli.app.advice.think import MIN_SOLVER_SIMS, think
from pizzacli.app.review.board import AnalysisBoard, GameNode
from pizzacli.app.review.review import default_sims
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import PUBLIC, chance_probabilities
from pizzacli.errors import plural
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar

DEFAULT_SECONDS = 20.0  # The default search time for a position.
MAX_ROWS = 20
_PREVIEW_SIMS = MIN_SOLVER_SIMS - 1  # The size of the first search, which is just too small to use the solver.
_ROUGH_SIMS = 200  # The size of the first grading pass, which lets the chart take shape quickly.
_INTERPRETED_SECONDS = 0.5  # The time limit for a short search or a grade, if the engine is not compiled.
_REPORT_SECONDS = 0.4
_FIRST_SLICE_SECONDS = 1.0  # The first time slice, while searching and grading take turns.
_DETERMINIZATIONS = 20
_CacheKey = tuple[GameNode, int | None]  # A node, and the seat whose view of it is analysed.


class MoveRow(NamedTuple):
    """One row of the board's list, for a move or a chance outcome."""

    move: int
    text: str
    why: str
    win: float | None = None
    margin: float | None = None  # None if the winning chance is exact.

    @property
    def win_text(self) -> str:
        return "" if self.win is None else rounded_chance(self.win, self.margin or 0.0, self.margin is None).split()[0]

    @property
    def margin_text(self) -> str:
        if self.win is None:
            return ""
        return "exact" if self.margin is None else rounded_chance(self.win, self.margin, False).split()[1]


@dataclass(frozen=True)
class NodeAnalysis:
    """What has been worked out about one node so far. `effort` says in words how much work went into it."""

    entries: list[MoveRow]
    effort: str = ""
    sims: int = 0
    is_final: bool = False


def _explanation(advice: Advice, info: MoveInfo) -> str:
    """Returns the reason for a move. For the best move it adds any threat and inferences about hidden cards."""
    words = [grammar.sentence(advice.comparison.reason(info))]
    rest = rest_of_turn(advice.comparison, info) if advice.position.game.has_long_turns else []
    if rest := rest[:-1] if advice.comparison.turn_goes_on(info) else rest:  # On the board, nobody has to ask again.
        words.append(f"The turn goes on: {', then '.join(rest)}.")
    if info is advice.comparison.best:
        words += advice.remarks
    return " ".join(words)


def _rank_moves(advice: Advice) -> NodeAnalysis:
    entries = [
        MoveRow(
            each.move,
            advice.position.spoken(each.move),
            _explanation(advice, each),
            each.win,
            None if each.exact else each.margin,
        )
        for each in advice.top_moves(MAX_ROWS)
    ]
    sims = advice.analysis.sims
    return NodeAnalysis(entries, f"{plural(sims, 'line')} tried" if sims else "solved", sims)


def _rank_outcomes(seen: Position, preview: Budget, seed: int) -> Iterator[NodeAnalysis]:
    """Yields a chance node's outcomes again and again, each time with one more winning chance filled in."""
    seat = seen.state.to_move
    entries = [
        MoveRow(move, seen.format(move), f"This happens {probability:.0%} of the time.")
        for move, probability in zip(seen.state.legal_moves(), chance_probabilities(seen.state), strict=True)
    ]
    for index, entry in enumerate(entries):
        yield NodeAnalysis(list(entries))
        after = seen.after(entry.move)
        if after.seat == seat + 1 and not after.missing_cards(seat):
            best = think(seen.game, after.state, preview, seed).moves[0]
            why = f'{entry.why} The best move is then "{after.spoken(best.move)}".'
            entries[index] = entry._replace(why=why, win=best.win, margin=None if best.exact else best.margin)
        else:
            answer = odds(after, preview, seed)
            own = answer["seats"][seat]
            entries[index] = entry._replace(win=own["win"], margin=None if answer["exact"] else own["margin"])
    yield NodeAnalysis(entries, "a short search each", is_final=True)


def _guess_moves(seen: Position, preview: Budget, seed: int) -> Iterator[NodeAnalysis]:
    """Yields a growing tally of the moves that a seat with unknown cards would make in random determinizations."""
    played = Counter[int]()
    for deals in range(1, _DETERMINIZATIONS + 1):
        determinization = seen.state.copy()
        determinization.determinize(stream(seed, deals))
        move = determinization.observed_move(
            think(seen.game, determinization, preview, seed, only_best=True).moves[0].move, PUBLIC
        )
        played[move] += 1
        entries = [
            MoveRow(
                each, seen.spoken(each), f"The cards are unknown. This was best with {count} of {deals} random hands."
            )
            for each, count in played.most_common()
            if not seen.state.why_illegal(each)
        ]
        yield NodeAnalysis(entries, f"guessed from {plural(deals, 'hand')}", is_final=deals == _DETERMINIZATIONS)


class BackgroundAnalysis:
    """Creates the background tasks for a board, and caches their results so that a revisited node shows at once."""

    def __init__(self, board: AnalysisBoard, budget: Budget) -> None:
        self.board = board
        self.budget = budget if budget.sims or budget.seconds else replace(budget, seconds=DEFAULT_SECONDS)
        self._cache: dict[_CacheKey, NodeAnalysis] = {}

    @property
    def result(self) -> NodeAnalysis | None:
        return self._cache.get((self.board.current, self.board.viewing_seat))

    def ungraded(self) -> list[GameNode]:
        """Returns the nodes of the current line that have no grade yet, or only a rough one."""
        return [node for node in self.board.line if (node.is_rough or not node.grade) and self.board.is_gradable(node)]

    def task(self) -> Callable[[Callable[[], None]], None]:
        """Returns the work for the board's current state, to run in another thread with a callback for updates."""
        board, found = self.board, self.result
        tried = {child.move: child for child in board.current.children if child.move is not None}
        if found and found.sims and not set(tried) <= {entry.move for entry in found.entries}:
            del self._cache[board.current, board.viewing_seat]
        is_open = board.is_open and board.viewing_seat is None
        key = (board.current, board.viewing_seat)
        return _Task(self._cache, key, board.seen, is_open, tried, self.ungraded(), self.budget, board.seed).run


@dataclass
class _Task:
    """One run of background work. The result of a search that is interrupted is discarded."""

    cache: dict[_CacheKey, NodeAnalysis]
    key: _CacheKey
    seen: Position
    is_open: bool
    tried: dict[int, GameNode]  # The node's children, by move.
    ungraded: list[GameNode]
    budget: Budget
    seed: int

    def run(self, on_update: Callable[[], None]) -> None:
        """Analyses the node and grades the line. While both are unfinished, they alternate in doubling time slices."""
        self._on_update, seen, preview = on_update, self.seen, self._capped_budget(_PREVIEW_SIMS)
        if seen.seat and not seen.missing_cards(seen.seat - 1):
            self._search(preview)
            seconds = _FIRST_SLICE_SECONDS
            while not (self._grade(time.monotonic() + seconds) or interrupts.is_due()):
                if not self.budget.sims and seconds < (self.budget.seconds or 0):
                    self._search(Budget(seconds=seconds))
                seconds *= 2
            self._search(self.budget)
            return
        stages = (_guess_moves if seen.seat else _rank_outcomes)(seen, preview, self.seed)
        while not seen.is_over and self._needs_work():
            self._publish(next(stages))
        self._grade(math.inf)

    def _needs_work(self) -> bool:
        return not (interrupts.is_due() or (self.key in self.cache and self.cache[self.key].is_final))

    def _publish(self, found: NodeAnalysis) -> None:
        if not interrupts.is_due() and (found.is_final or found.sims >= self.cache.get(self.key, found).sims):
            self.cache[self.key] = found
            self._on_update()

    def _capped_budget(self, sims: int) -> Budget:
        """Returns a budget of at most `sims` simulations, but at least the two that it takes to compare moves."""
        return (
            Budget(max(2, min(sims, self.budget.sims)))
            if self.budget.sims
            else default_budget(sims, _INTERPRETED_SECONDS)
        )

    def _search(self, budget: Budget) -> None:
        """Ranks the node's moves. A search on the full budget also regrades the moves that were tried from here."""
        if not self._needs_work():
            return
        study = [self.seen.format(move) for move in self.tried]
        report = ProgressReporter[Advice](_REPORT_SECONDS, lambda advice: self._publish(_rank_moves(advice)))
        advice = advise(self.seen, budget, self.seed, study=study, is_open=self.is_open, report=report)
        is_final = budget is self.budget or not advice.analysis.sims
        for move, node in self.tried.items():
            if node.grade and is_final and not self.is_open and not interrupts.is_due():
                node.offer_grade(grade(advice.analysis, move), advice.analysis.sims)
        self._publish(replace(_rank_moves(advice), is_final=is_final))

    def _grade(self, deadline: float) -> bool:
        """Grades the line roughly, and then as thoroughly as `review` does. Returns whether it has finished."""
        whole = self._capped_budget(default_sims(self.seen))
        for budget in (self._capped_budget(_ROUGH_SIMS), whole):
            for node in self.ungraded:
                is_wanted = node.grade is None or (node.is_rough and budget == whole)
                if is_wanted and node.parent and node.move is not None and not interrupts.is_due(deadline):
                    seed = derive(self.seed, len(node.parent.path()) - 1)
                    analysis = think(node.position.game, node.parent.position.state, budget, seed, study=[node.move])
                    if not interrupts.is_due():
                        node.offer_grade(grade(analysis, node.move), analysis.sims, budget != whole)
                        self._on_update()
        return all(node.grade and not node.is_rough for node in self.ungraded)
