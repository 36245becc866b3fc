"""Explains why a move is worse than the best one, using only events counted in rollouts and measures from the rules."""

import functools
from collections.abc import Hashable
from dataclasses import dataclass, replace

from pizzacli.ai import explain
from pizzacli.ai.analysis import Analysis
from pizzacli.ai.explain import Explanation
from pizzacli.ai.move_info import EventStats, MoveInfo
from pizzacli.ai.search.events import Event
from pizzacli.core.state import CHANCE, Line
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import Measure, Phrase
from pizzacli.io.text import grammar

_MIN_GAP = 0.015  # A move within this gap of the best, and too close to call, is "about as good".
_MIN_SCORE_GAP = 2.0  # Mean scores with and without an event are mentioned if they differ by this much.
_MIN_ROLLOUTS = 30  # The sample needed to quote a mean score, or to say that an event always or never happens.


@dataclass(frozen=True)
class Contrast:
    """How one move compares with the best, in words."""

    words: str
    is_explained: bool = False  # Whether the words say why the move is worse.
    explained_share: float = (
        0.0  # The share of the gap in winning chance that is explained. A proof explains all of it.
    )
    outcome: Event | None = None  # The event that the words mention.
    topic: Hashable = None  # Contrasts with the same topic differ at most in their numbers.
    is_close: bool = False  # Whether the move may be as good as the best, despite this drawback.


def percent(chance: float) -> str:
    """Formats a probability. It never rounds to 0% or 100%, which are reserved for "never" and "always"."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"


class Comparison:
    """Compares the moves of an analysis with its best move. Its texts call the current player "you"."""

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self.position = position
        self.analysis = analysis
        self.best = analysis.moves[0]
        self.seat = position.state.current_player()
        self.explainer = position.game.explainer
        self.names = [
            "you" if seat == self.seat else f"player {seat + 1}" if label.lower() == "you" else label
            for seat, label in enumerate(position.labels)
        ]
        self._lines: dict[int, Line] = {}

    def line(self, info: MoveInfo) -> Line:
        """Returns a move with as much of the rest of the turn as the player can plan."""
        if info.move not in self._lines:
            state = self.position.state
            line = (
                self.analysis.principal_variation(info, True)
                if self.position.game.has_long_turns
                else [(state, info.move)]
            )
            self._lines[info.move] = self.explainer.plannable_part(line)
        return self._lines[info.move]

    def turn_goes_on(self, info: MoveInfo) -> bool:
        """Returns whether the turn continues after the move's line and a chance event, such as a new pizza."""
        state, move = self.line(info)[-1]
        state = state.copy()
        state.apply(move)
        return state.current_player() == CHANCE and self.explainer.turn_goes_on(state)

    def event_phrase(self, outcome: Event) -> Phrase:
        return self.explainer.event_phrase(self.position.state, *explain.name_and_threshold(outcome), outcome.seat)

    def event_text(self, outcome: Event) -> str:
        """Returns an event as a clause with its subject, such as "Bo wins the round"."""
        return grammar.does(self.names[outcome.seat], self.event_phrase(outcome).words)

    def effect(self, info: MoveInfo) -> str:
        """Says what a move does, starting with whether it surely wins or loses the game."""
        does = self.explainer.line_purpose(self.line(info), self.names)
        does = does or self.position.game.explainer.move_effect(self.position.state, info.move, self.names)
        ending = "wins the game" if info.surely_wins else "loses the game" if info.surely_loses else ""
        return does if does.startswith(ending) else f"{ending}; {does}"

    def reason(self, info: MoveInfo) -> str:
        """Says what speaks for the move if it is the best one, and otherwise what speaks against it."""
        if info.move != self.best.move:
            contrast = self.contrast(info)
            return f"close, but {contrast.words}" if contrast.is_close else contrast.words
        return "; ".join(filter(None, [self.effect(info), self._intended_event()]))

    def contrast(self, info: MoveInfo) -> Contrast:
        """Returns how a move compares with the best one."""
        move = self.analysis.model.evaluator.canonical_move(self.analysis.view, info.move)
        return self._rollout_contrasts.get(move) or self._compare(self.analysis.info_on(move), [])

    @functools.cached_property
    def _close_moves(self) -> set[int]:
        return {info.move for info in self.analysis.too_close}

    @functools.cached_property
    def _pooled(self) -> list[EventStats]:
        return explain.pool_events(self.analysis.moves)

    @functools.cached_property
    def _rollout_contrasts(self) -> dict[int, Contrast]:
        found: dict[int, Contrast] = {}
        for info in self.analysis.moves:
            if info.event_stats and not info.is_equivalent:
                found[info.move] = self._compare(info, [each.outcome for each in found.values() if each.outcome])
        return found

    def _compare(self, info: MoveInfo, mentioned: list[Event]) -> Contrast:
        """Finds the strongest true reason against a move. `mentioned` has the events cited for better moves."""
        best, gap = self.best, self.best.win - info.win
        if info.move == best.move or self._is_transposition(info):
            return Contrast("comes to the same")
        if info.surely_wins:
            return Contrast("wins the game too")
        if info.surely_loses:
            return Contrast("loses the game too") if best.surely_loses else Contrast("loses the game", True, 1.0)
        if best.surely_wins:
            return Contrast("passes up a sure win", True, 1.0)
        if info.exact and best.exact and round(gap, 9) == 0:
            return Contrast("just as good")
        is_close = info.move in self._close_moves
        if is_close and gap < _MIN_GAP:
            return Contrast("about as good")
        found = [each for each in explain.explanations(info, best, self._pooled) if self._is_drawback(info, each)]
        if chosen := explain.choose(found, mentioned):
            return replace(self._contrast_by_event(info, chosen), is_close=is_close)
        if is_close:
            return Contrast("too close to call")
        if not info.exact and self.analysis.model.planner.is_reversible(self.analysis.view, info.move):
            return Contrast("uses up an exchange on like for like", True)
        if drawbacks := self._worse_measures(info, only_sure=True):
            name, words = next(iter(drawbacks.items()))
            return Contrast(words, True, topic=name)
        if not (info.visits or info.exact):
            return Contrast("was not played out")
        if gap <= info.gap_margin:
            return Contrast("needs a longer search to judge")
        return Contrast("does worse, though no count shows why")

    def _is_transposition(self, info: MoveInfo) -> bool:
        """Returns whether the move's turn leaves the same table as the best turn."""
        turn = self.explainer.describe_turn
        if not info.event_stats or self.best.win - info.win > info.gap_margin:
            return False
        return turn(self.line(info), self.names).table == turn(self.line(self.best), self.names).table

    def _is_drawback(self, info: MoveInfo, found: Explanation) -> bool:
        """Returns whether a player would see an event as a drawback. Noise or mere correlation can blame a good one."""
        outcome = found.own.event
        if (
            self.event_phrase(outcome).needs_cause
            and not self._worse_measures(info).keys() & self.event_phrase(outcome).causes
        ):
            return False
        is_ours = outcome.seat == self.seat or self.position.state.is_cooperative()
        sign = self.event_phrase(outcome).sign * (1 if is_ours else -1)
        return sign * explain.effect(found.pooled) > 0 if sign else bool(self._score_text(found.pooled))

    def _contrast_by_event(self, info: MoveInfo, found: Explanation) -> Contrast:
        own, best, outcome = found.own, found.best, found.own.event
        phrase, drawbacks = self.event_phrase(outcome), self._worse_measures(info)
        cause = next((name for name in phrase.causes if name in drawbacks), None)
        is_certain = (
            phrase.is_at_once
            and abs(own.probability - best.probability) == 1
            and explain.rollout_count(own) >= _MIN_ROLLOUTS
        )
        name = self.names[outcome.seat]
        if phrase.is_at_once and cause:
            words = drawbacks[cause]
        elif is_certain and phrase.sign and not own.probability:
            words = f"{name} {'do' if name == 'you' else 'does'} not {phrase.words}"
        elif is_certain and phrase.sign:
            words = self.event_text(outcome)
        else:
            often = f"{percent(own.probability)} of the time, against {percent(best.probability)}"
            words = f"{self.event_text(outcome)} {often}"
            words = f"{drawbacks[cause]}; {words}" if cause else words
            words += "" if phrase.sign else f"; if so, you {self._score_text(found.pooled)}"
        return Contrast(words, True, found.share, outcome, (cause, None if phrase.is_at_once and cause else outcome))

    def _score_text(self, count: EventStats) -> str:
        """Says what the seat scores with and without an event, or "" unless that clearly goes with winning."""
        sizes, now = (count.happened.size, count.otherwise.size), int(self.position.state.score(self.seat))
        ahead = count.happened.score - count.otherwise.score
        is_clear = (
            min(sizes) >= _MIN_ROLLOUTS and abs(ahead) >= _MIN_SCORE_GAP and explain.has_significant_effect(count)
        )
        if not is_clear or ahead * explain.effect(count) * int(self.analysis.model.params.score_sign) < 0:
            return ""
        return f"score about {count.happened.score - now:.0f}, otherwise {count.otherwise.score - now:.0f}"

    def _intended_event(self) -> str:
        """Describes an event that is not good in itself but that the best move aims for, or returns ""."""
        for count in self.best.event_stats:
            if not self.event_phrase(count.event).sign and explain.effect(count) > 0 and count.probability >= 1 / 3:
                scores = self._score_text(count)
                return (
                    scores
                    and f"{self.event_text(count.event)} {percent(count.probability)} of the time, and then {scores}"
                )
        return ""

    @functools.cached_property
    def _best_measures(self) -> dict[str, Measure]:
        return {measure.name: measure for measure in self._measures(self.best)}

    def _measures(self, info: MoveInfo) -> list[Measure]:
        is_cut_short = self.position.game.has_long_turns and not (info.visits or info.exact)
        return [] if is_cut_short else self.position.game.explainer.measures(self.line(info), self.names)

    def _worse_measures(self, info: MoveInfo, only_sure: bool = False) -> dict[str, str]:
        """Returns the words for each measure on which a move is worse than the best, by name, most important first."""
        return {
            own.name: own.words if other.short is None else f"{own.words}, against {other.short or other.value}"
            for own in self._measures(info)
            if (other := self._best_measures.get(own.name)) and (own.value - other.value) * own.sign < 0
            if own.is_sure or not only_sure
        }
