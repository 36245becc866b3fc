"""How a move differs from the best one. It says only what was counted, by the rules or by the search."""

import functools
from dataclasses import dataclass

from pizzacli.ai.analysis import Analysis
from pizzacli.ai.search.verdicts import Verdict
from pizzacli.io.game import Measure
from pizzacli.io.position import Position

_MOST_TOLD = 2
_SCORE_GAP = 0.5  # a smaller difference in the expected score is not worth telling


@dataclass(frozen=True)
class Contrast:
    words: str
    is_explained: bool


def reason(position: Position, verdict: Verdict) -> str:
    """What a move does. Whether it wins or loses the game comes first."""
    does = position.io.wording.why(position.state, verdict.move, position.labels)
    fate = "wins the game" if verdict.surely_wins else "loses the game" if verdict.surely_loses else ""
    return does if does.startswith(fate) else f"{fate}; {does}"


class Versus:
    """For the position as the search saw it."""

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self.position = position
        self.analysis = analysis
        self.best = analysis.verdicts[0]

    @functools.cached_property
    def _best_measures(self) -> dict[str, Measure]:
        return {measure.name: measure for measure in self._measures(self.best)}

    def _measures(self, verdict: Verdict) -> list[Measure]:
        is_long = self.position.io.has_long_turns
        line = self.analysis.line(verdict, whole_turn=True) if is_long else [(self.position.state, verdict.move)]
        return self.position.io.wording.measures(line, self.position.labels)

    def of(self, verdict: Verdict) -> Contrast:
        best, agent, view = self.best, self.analysis.agent, self.analysis.view
        if agent.evaluator.canonical(view, verdict.move) == agent.evaluator.canonical(view, best.move):
            return Contrast("comes to the same", True)
        if not verdict.exact and agent.planner.is_idle(view, verdict.move):
            return Contrast("uses up an exchange on like for like", True)
        if verdict.surely_loses:
            return Contrast("loses the game" + (", as every move does" if best.surely_loses else ""), False)
        if best.surely_wins:
            return Contrast(
                "wins the game too" if verdict.surely_wins else "is not proved to win, as the best move is", False
            )
        if not (verdict.visits or verdict.exact):
            return Contrast("was judged worse at first sight, and not played out", False)
        told = [f"{own.words}, against {other.short or other.value}" for own, other in self._differences(verdict)]
        if (
            verdict.visits
            and best.visits
            and (best.score - verdict.score) * int(agent.settings.score_sign) >= _SCORE_GAP
        ):
            title = self.position.io.wording.score_title(view)
            told.append(f"expected {title} {verdict.score:.1f}, against {best.score:.1f}")
        if told:
            return Contrast("; ".join(told[:_MOST_TOLD]), True)
        is_close = best.win - verdict.win <= verdict.gap_margin
        return Contrast("too close to tell apart" if is_close else "no simple count explains the gap", False)

    def _differences(self, verdict: Verdict) -> list[tuple[Measure, Measure]]:
        """Those that do not speak for the move; the ones that clearly speak against it first."""
        pairs = [(own, other) for own in self._measures(verdict) if (other := self._best_measures.get(own.name))]
        pairs = [
            (own, other)
            for own, other in pairs
            if own.value != other.value and (own.value - other.value) * own.sign <= 0
        ]
        return sorted(pairs, key=lambda pair: pair[0].sign == 0)

    def told(self, verdict: Verdict) -> str:
        """For people: the difference, with what the move does where no difference explains it."""
        if verdict.move == self.best.move or verdict.surely_wins or verdict.surely_loses:
            return reason(self.position, verdict)
        contrast = self.of(verdict)
        return contrast.words if contrast.is_explained else f"{reason(self.position, verdict)}; {contrast.words}"
