"""One analysis of a person's decision, which the hints, the guide and the tutor share so that they agree."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pizzacli.ai.analysis import CLOSE_LOSS, Analysis
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import MARKS
from pizzacli.ai.move_info import MoveInfo
from pizzacli.app.advice.report import Advice
from pizzacli.app.advice.think import think
from pizzacli.app.review.review import MoveReview, review_from_analysis, screening
from pizzacli.core.state import Line
from pizzacli.framework.position import Position, check_decision

_EASY_MOVES_STUDIED = 2  # How many easier moves the second search for a hint studies at most.


class Decision:
    """Searches a decision when it is first asked about. The best move then stays the same for all later answers."""

    def __init__(self, seen: Position, budget: Budget, seed: int, is_child: bool) -> None:
        seen.game.files.check_playable(seen.state)
        check_decision(seen)
        self.seen = seen
        self.budget = budget.until_settled()
        self.seed = seed
        self.hints_given = 0
        self._tolerance = MARKS["blunder"] if is_child else CLOSE_LOSS  # What an easier move may lose.
        self._advice: Advice | None = None
        self._reviews: dict[int, MoveReview] = {}  # By move.

    @property
    def advice(self) -> Advice:
        """Returns the ranking of the moves. Easier moves that look good but are still uncertain get a second search."""
        if self._advice is None:
            advice = self._search([])
            unsure = []
            for info in _easier_moves(advice, self._tolerance):
                if _is_good_enough(advice.analysis, info, self._tolerance):
                    break
                unsure.append(info.move)
            if unsure:
                advice = self._search([advice.analysis.moves[0].move, *unsure[:_EASY_MOVES_STUDIED]])
            self._advice = advice
        return self._advice

    @functools.cached_property
    def line(self) -> Line:
        """Returns the turn that the hints and the guide lead to."""
        return easiest_line(self.advice, self._tolerance)

    def review_move(self, move: int) -> MoveReview:
        """Compares a move with the best one. It searches only if the move has not been studied."""
        if reviewed := self.known_review(move):
            return reviewed
        if self._advice is None:
            if (analysis := screening(self.seen, move, self.budget, self.seed)) is None:
                self._advice = self._search([move])
                analysis = self._advice.analysis
        else:
            best = self._advice.analysis.moves[0].move
            analysis = self._search([best, move]).analysis
            analysis = replace(analysis, moves=sorted(analysis.moves, key=lambda each: each.move != best))
        self._reviews[move] = self._review(analysis, move)
        return self._reviews[move]

    def known_review(self, move: int) -> MoveReview | None:
        """Returns a move's review without searching, or None if the searches so far do not settle it."""
        if move in self._reviews or self._advice is None:
            return self._reviews.get(move)
        analysis = self._advice.analysis
        canonical = analysis.model.evaluator.canonical_move(analysis.view, move)
        info = next((each for each in analysis.moves if each.move == canonical), None)
        if info and (info.exact or _is_good_enough(analysis, info, self._tolerance)):
            return self._review(analysis, move)
        return None

    def _search(self, study: Sequence[int]) -> Advice:
        analysis = think(self.seen.game, self.seen.state, self.budget, self.seed, study=study)
        return Advice(replace(self.seen, state=analysis.view), analysis, self.seed, ())

    def _review(self, analysis: Analysis, move: int) -> MoveReview:
        return review_from_analysis(self.seen, analysis, analysis.model.evaluator.canonical_move(analysis.view, move))


def easiest_line(advice: Advice, tolerance: float) -> Line:
    """Returns the easiest turn that is shown to lose at most about `tolerance`, or else the best turn."""
    analysis = advice.analysis
    good = (each for each in _easier_moves(advice, tolerance) if _is_good_enough(analysis, each, tolerance))
    return analysis.principal_variation(next(good, analysis.moves[0]), whole_turn=True)


def _is_good_enough(analysis: Analysis, info: MoveInfo, tolerance: float) -> bool:
    return info is analysis.moves[0] or analysis.loses_at_most(info, tolerance)


def _easier_moves(advice: Advice, tolerance: float) -> Iterator[MoveInfo]:
    """Yields the moves that are easier than the best and seem to lose less than `tolerance`, easiest first.

    A turn that loses more than a little must end like the best one, so that a child is not led past a pizza. Where a
    sum is due and the best move is to pass, any sum will do.
    """
    analysis, tutorial = advice.analysis, advice.position.game.tutorial
    best, view = analysis.moves[0], analysis.view
    is_pass = tutorial.is_calculation_due(view) and not tutorial.is_calculation(view, best.move)
    for info in analysis.easier_moves(tolerance):
        if is_pass or best.win - info.win < CLOSE_LOSS or _last_verb(advice, info) == _last_verb(advice, best):
            yield info


def _last_verb(advice: Advice, info: MoveInfo) -> str:
    """Returns the first word of the last move in a turn, which tells how the turn ends."""
    state, move = advice.analysis.principal_variation(info, whole_turn=True)[-1]
    return advice.position.game.notation.format(state, move).split()[0]
