"""One analysis of a person's decision, which the hints, the guide and the tutor share so that they agree."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pizzacli.ai.analysis import CLOSE_LOSS, Analysis
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import MARKS, grade
from pizzacli.ai.move_info import Verdict
from pizzacli.app.advice.compare import Versus
from pizzacli.app.advice.report import Advice
from pizzacli.app.advice.think import think
from pizzacli.app.review.review import Judged
from pizzacli.core.state import Line
from pizzacli.framework.position import Position, check_decision
from pizzacli.io.interfaces import io_for, teaching_for

_EASY_SUMS_STUDIED = 2  # at most, in the second search for a hint


class Decision:
    """The first question about the decision starts a search. Its best move then stands for all later answers."""

    def __init__(self, seen: Position, budget: Budget, seed: int, is_child: bool) -> None:
        seen.io.files.check_whole(seen.state)
        check_decision(seen)
        self.seen = seen
        self.budget = budget
        self.seed = seed
        self.hints_given = 0
        self._tolerance = MARKS["blunder"] if is_child else CLOSE_LOSS  # what an easier sum may lose
        self._advice: Advice | None = None
        self._judged: dict[int, Judged] = {}  # by move

    @property
    def advice(self) -> Advice:
        """The ranking of the moves. Easier sums that look good enough but have had few playouts are studied first."""
        if self._advice is None:
            advice = self._search([])
            unsure = []
            for verdict in _sums_by_effort(advice, self._tolerance):
                if _is_good_enough(advice.analysis, verdict, self._tolerance):
                    break
                unsure.append(verdict.move)
            if unsure:
                advice = self._search([advice.analysis.verdicts[0].move, *unsure[:_EASY_SUMS_STUDIED]])
            self._advice = advice
        return self._advice

    @functools.cached_property
    def line(self) -> Line:
        """The turn that the hints and the guide lead to."""
        return easiest_line(self.advice, self._tolerance)

    def judge(self, move: int) -> Judged:
        """Compares a move with the best one. It searches only if the move has not been studied."""
        if judged := self.judgement_so_far(move):
            return judged
        if self._advice is None:
            self._advice = self._search([move])
            analysis = self._advice.analysis
        else:
            best = self._advice.analysis.verdicts[0].move
            analysis = self._search([best, move]).analysis
            analysis = replace(analysis, verdicts=sorted(analysis.verdicts, key=lambda each: each.move != best))
        self._judged[move] = self._judgement(analysis, move)
        return self._judged[move]

    def judgement_so_far(self, move: int) -> Judged | None:
        """Returns the judgement of a move that the tutor has seen or that the advice allows, without searching."""
        if move in self._judged or self._advice is None:
            return self._judged.get(move)
        analysis = self._advice.analysis
        canonical = analysis.agent.evaluator.canonical(analysis.view, move)
        verdict = next((each for each in analysis.verdicts if each.move == canonical), None)
        if verdict and (verdict.exact or _is_good_enough(analysis, verdict, self._tolerance)):
            return self._judgement(analysis, move)
        return None

    def _search(self, study: Sequence[int]) -> Advice:
        analysis = think(self.seen.state, self.budget, self.seed, study=study)
        return Advice(replace(self.seen, state=analysis.view), analysis, self.seed, ())

    def _judgement(self, analysis: Analysis, move: int) -> Judged:
        versus = Versus(replace(self.seen, state=analysis.view), analysis)
        played = analysis.verdict_on(analysis.agent.evaluator.canonical(analysis.view, move))
        why_best, why_not = versus.told(versus.best), versus.told(played)
        return Judged(grade(analysis, played.move), why_best, why_not, versus.of(played).is_explained, analysis.sims)


def easiest_line(advice: Advice, tolerance: float) -> Line:
    """Returns the turn with the easiest sum that is shown to lose at most about `tolerance`, or else the best turn."""
    analysis = advice.analysis
    good = (each for each in _sums_by_effort(advice, tolerance) if _is_good_enough(analysis, each, tolerance))
    return analysis.line(next(good, analysis.verdicts[0]), whole_turn=True)


def _is_good_enough(analysis: Analysis, verdict: Verdict, tolerance: float) -> bool:
    return verdict is analysis.verdicts[0] or analysis.loses_at_most(verdict, tolerance)


def _sums_by_effort(advice: Advice, tolerance: float) -> Iterator[Verdict]:
    """Yields the sums that seem to lose less than `tolerance` and whose turn ends like the best one, easiest first.

    Where a sum is due and the best move is to pass, any such sum will do.
    """
    analysis, teaching = advice.analysis, teaching_for(advice.position.state.game)
    best, view = analysis.verdicts[0], analysis.view
    is_sum = teaching.is_sum(view, best.move)
    if not (is_sum or teaching.is_sum_due(view)):
        return
    sums = [
        verdict
        for verdict in advice.turns or analysis.verdicts
        if teaching.is_sum(view, verdict.move)
        and not verdict.is_twin
        and best.win - verdict.win < tolerance
        and (verdict.surely_wins, verdict.surely_loses) == (best.surely_wins, best.surely_loses)
    ]
    ending = _last_verb(analysis, best)
    for verdict in sorted(sums, key=lambda verdict: teaching.effort(view, verdict.move)):
        if not is_sum or _last_verb(analysis, verdict) == ending:
            yield verdict


def _last_verb(analysis: Analysis, verdict: Verdict) -> str:
    state, move = analysis.line(verdict, whole_turn=True)[-1]
    return io_for(state.game).notation.format(state, move).split()[0]
