"""Why a move is worse than the best one. It says only what was counted, in the rollouts or by the rules."""

import functools
from collections.abc import Hashable
from dataclasses import dataclass, replace

from pizzacli.ai import explain
from pizzacli.ai.analysis import Analysis
from pizzacli.ai.explain import Explanation
from pizzacli.ai.move_info import Count, Verdict
from pizzacli.ai.search.events import Outcome
from pizzacli.core.state import CHANCE, Line
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import Measure, Phrase
from pizzacli.io.text import grammar

_LEAST_GAP = 0.015  # a move that is closer to the best, and may be as good, is given no fault
_LEAST_SCORE_GAP = 2.0  # between the scores with and without an outcome, for them to be told
_FEWEST = 30  # rollouts behind a mean score, or behind saying that something does or does not happen


@dataclass(frozen=True)
class Contrast:
    words: str
    is_explained: bool = False  # whether the words say why the move is worse
    share: float = 0.0  # of the gap, that the outcome told explains; a proof explains it all
    outcome: Outcome | None = None  # the one that is told
    topic: Hashable = None  # rows with the same topic differ at most in their numbers
    is_doubtful: bool = False  # whether the move may be as good as the best, despite this fault


def percent(chance: float) -> str:
    """Only what always or never happened is shown so."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"


class Versus:
    """For the position as the search saw it. The seat to move is called "you"."""

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self.position = position
        self.analysis = analysis
        self.best = analysis.verdicts[0]
        self.seat = position.state.actor()
        self.reasons = extras_for(position.state.game).reasons
        self.names = [
            "you" if seat == self.seat else f"player {seat + 1}" if label.lower() == "you" else label
            for seat, label in enumerate(position.labels)
        ]
        self._lines: dict[int, Line] = {}

    def line(self, verdict: Verdict) -> Line:
        """The move, with the rest of the seat's turn."""
        if verdict.move not in self._lines:
            state = self.position.state
            line = self.analysis.line(verdict, True) if self.position.io.has_long_turns else [(state, verdict.move)]
            self._lines[verdict.move] = self.reasons.own_part(line)
        return self._lines[verdict.move]

    def goes_on(self, verdict: Verdict) -> bool:
        """Whether the seat's turn goes on past its line, once a new pizza is turned."""
        state, move = self.line(verdict)[-1]
        state = state.copy()
        state.apply(move)
        if not self.position.io.has_long_turns or state.actor() != CHANCE:
            return False
        return self.position.io.notation.format(state, next(iter(state.moves()))).startswith("turn ")

    def phrase(self, outcome: Outcome) -> Phrase:
        return self.reasons.phrase(self.position.state, *explain.name_and_step(outcome), outcome.seat)

    def words(self, outcome: Outcome) -> str:
        return grammar.does(self.names[outcome.seat], self.phrase(outcome).words)

    def why(self, verdict: Verdict) -> str:
        """What a move does. Whether it wins or loses the game comes first."""
        does = self.reasons.aim(self.line(verdict), self.names)
        does = does or self.position.io.wording.why(self.position.state, verdict.move, self.names)
        fate = "wins the game" if verdict.surely_wins else "loses the game" if verdict.surely_loses else ""
        return does if does.startswith(fate) else f"{fate}; {does}"

    def told(self, verdict: Verdict) -> str:
        """For people: what speaks for the best move, and against any other."""
        if verdict.move != self.best.move:
            contrast = self.of(verdict)
            return "close, but " * contrast.is_doubtful + contrast.words
        return "; ".join(filter(None, [self.why(verdict), self._hinge()]))

    def of(self, verdict: Verdict) -> Contrast:
        move = self.analysis.agent.evaluator.canonical(self.analysis.view, verdict.move)
        return self._rolled_out.get(move) or self._contrast(self.analysis.verdict_on(move), [])

    @functools.cached_property
    def _close(self) -> set[int]:
        return {verdict.move for verdict in self.analysis.too_close}

    @functools.cached_property
    def _pooled(self) -> list[Count]:
        return explain.pool(self.analysis.verdicts)

    @functools.cached_property
    def _rolled_out(self) -> dict[int, Contrast]:
        found: dict[int, Contrast] = {}
        for verdict in self.analysis.verdicts:
            if verdict.counts and not verdict.is_twin:
                found[verdict.move] = self._contrast(verdict, [each.outcome for each in found.values() if each.outcome])
        return found

    def _contrast(self, verdict: Verdict, told: list[Outcome]) -> Contrast:
        best, gap = self.best, self.best.win - verdict.win
        if verdict.move == best.move or self._leaves_the_same(verdict):
            return Contrast("comes to the same")
        if verdict.surely_wins:
            return Contrast("wins the game too")
        if verdict.surely_loses:
            return Contrast("loses the game too") if best.surely_loses else Contrast("loses the game", True, 1.0)
        if best.surely_wins:
            return Contrast("passes up a sure win", True, 1.0)
        if verdict.exact and best.exact and round(gap, 9) == 0:
            return Contrast("just as good")
        is_close = verdict.move in self._close
        if is_close and gap < _LEAST_GAP:
            return Contrast("about as good")
        found = [each for each in explain.explanations(verdict, best, self._pooled) if self._is_a_fault(verdict, each)]
        if chosen := explain.choose(found, told):
            return replace(self._by_outcome(verdict, chosen), is_doubtful=is_close)
        if is_close:
            return Contrast("too close to call")
        if not verdict.exact and self.analysis.agent.planner.is_idle(self.analysis.view, verdict.move):
            return Contrast("uses up an exchange on like for like", True)
        if faults := self._faults(verdict, only_sure=True):
            name, words = next(iter(faults.items()))
            return Contrast(words, True, topic=name)
        if not (verdict.visits or verdict.exact):
            return Contrast("was not played out")
        if gap <= verdict.gap_margin:
            return Contrast("needs a longer search to judge")
        return Contrast("does worse, though no count shows why")

    def _leaves_the_same(self, verdict: Verdict) -> bool:
        turn = self.reasons.turn
        if turn is None or not verdict.counts or self.best.win - verdict.win > verdict.gap_margin:
            return False
        return turn(self.line(verdict), self.names).table == turn(self.line(self.best), self.names).table

    def _is_a_fault(self, verdict: Verdict, found: Explanation) -> bool:
        """Whether a player would take it for one. Noise, or a link that is not a cause, can make it seem a merit."""
        outcome = found.own.outcome
        if self.phrase(outcome).needs_cause and not self._faults(verdict).keys() & self.phrase(outcome).causes:
            return False
        is_ours = outcome.seat == self.seat or self.position.state.is_cooperative()
        sign = self.phrase(outcome).sign * (1 if is_ours else -1)
        return sign * explain.effect(found.pooled) > 0 if sign else bool(self._scores(found.pooled))

    def _by_outcome(self, verdict: Verdict, found: Explanation) -> Contrast:
        own, best, outcome = found.own, found.best, found.own.outcome
        phrase, faults = self.phrase(outcome), self._faults(verdict)
        cause = next((name for name in phrase.causes if name in faults), None)
        is_plain = phrase.is_at_once and abs(own.chance - best.chance) == 1 and explain.size_of(own) >= _FEWEST
        name = self.names[outcome.seat]
        if phrase.is_at_once and cause:
            words = faults[cause]
        elif is_plain and phrase.sign and not own.chance:
            words = f"{name} {'do' if name == 'you' else 'does'} not {phrase.words}"
        elif is_plain and phrase.sign:
            words = self.words(outcome)
        else:
            words = f"{self.words(outcome)} {percent(own.chance)} of the time, against {percent(best.chance)}"
            words = f"{faults[cause]}; {words}" if cause else words
            words += "" if phrase.sign else f"; if so, you {self._scores(found.pooled)}"
        return Contrast(words, True, found.share, outcome, (cause, None if phrase.is_at_once and cause else outcome))

    def _scores(self, count: Count) -> str:
        """What the seat goes on to score with an outcome and without, if that goes with the chance of winning."""
        sizes, now = (count.happened.size, count.otherwise.size), int(self.position.state.score(self.seat))
        ahead = count.happened.score - count.otherwise.score
        is_clear = min(sizes) >= _FEWEST and abs(ahead) >= _LEAST_SCORE_GAP and explain.has_sure_effect(count)
        if not is_clear or ahead * explain.effect(count) * int(self.analysis.agent.settings.score_sign) < 0:
            return ""
        return f"score about {count.happened.score - now:.0f}, otherwise {count.otherwise.score - now:.0f}"

    def _hinge(self) -> str:
        """An outcome that is not good in itself, but which the best move plays for."""
        for count in self.best.counts:
            if not self.phrase(count.outcome).sign and explain.effect(count) > 0 and count.chance >= 1 / 3:
                scores = self._scores(count)
                return scores and f"{self.words(count.outcome)} {percent(count.chance)} of the time, and then {scores}"
        return ""

    @functools.cached_property
    def _best_measures(self) -> dict[str, Measure]:
        return {measure.name: measure for measure in self._measures(self.best)}

    def _measures(self, verdict: Verdict) -> list[Measure]:
        is_cut_short = self.position.io.has_long_turns and not (verdict.visits or verdict.exact)
        return [] if is_cut_short else self.position.io.wording.measures(self.line(verdict), self.names)

    def _faults(self, verdict: Verdict, only_sure: bool = False) -> dict[str, str]:
        """The counts by the rules that speak against the move, in words and by name, the weightiest first."""
        return {
            own.name: own.words if other.short is None else f"{own.words}, against {other.short or other.value}"
            for own in self._measures(verdict)
            if (other := self._best_measures.get(own.name)) and (own.value - other.value) * own.sign < 0
            if own.is_sure or not only_sure
        }
