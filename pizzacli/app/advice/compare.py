"""Says why the best move is best and why another is worse, from counts by the rules and events in the rollouts.

A reason always compares two moves. It names a `Measure` on which they differ, an event whose frequency explains their
gap, or both. Where there is neither, it shows the better move played out.
"""

import enum
import functools
import itertools
import re
from dataclasses import dataclass, replace

from pizzacli.ai import explain
from pizzacli.ai.analysis import CLOSE_LOSS, MIN_VISITS, Analysis
from pizzacli.ai.explain import Explanation
from pizzacli.ai.move_info import EventStats, MoveInfo
from pizzacli.ai.search.events import Event
from pizzacli.app.advice.sample_line import sample_line
from pizzacli.core.state import CHANCE, Line, State
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import Measure, Phrase
from pizzacli.io.text import grammar

_MAX_CLOSE_GAP = 0.04  # A move that seems to lose more is not called close, however wide its margin is.
_MAX_FOILS = 4  # How many worse moves are tried for one that differs from the best in a way that can be counted.
_ROUGH_MARGIN = 0.1  # A move with a wider margin was hardly studied.
_MANY_ROLLOUTS = 200  # With fewer, an event that never happened may only be rare.


class Verdict(enum.Enum):
    """What the search has shown about a move, compared with the best one."""

    EQUAL = enum.auto()  # The gap plus its margin is under `CLOSE_LOSS`.
    CLOSE = enum.auto()  # The gap is small, and within its margin.
    UNCLEAR = enum.auto()  # The move seems worse, but was searched too little to be sure.
    WORSE = enum.auto()

    @property
    def is_close(self) -> bool:
        """Whether the move may be as good as the best."""
        return self in (Verdict.EQUAL, Verdict.CLOSE)


@dataclass(frozen=True)
class Contrast:
    """The evidence against a move, compared with the best one."""

    verdict: Verdict
    measures: tuple[Measure, Measure] | None = None  # One on which the move is worse: its own, and the best move's.
    event: Explanation | None = None
    is_cause: bool = False  # Whether the measure is known to bring the event about.
    explained_share: float = 0.0  # The share of the gap that an event explains, even if the measure stands for it.
    is_proved: bool = False  # Whether the move surely loses the game, or gives up a sure win.

    @property
    def is_explained(self) -> bool:
        """Whether a proof, a measure or an event says why the move is worse."""
        return self.is_proved or bool(self.measures or self.event)


def percent(chance: float) -> str:
    """Formats a probability. It never rounds to 0% or 100%, which are reserved for "never" and "always"."""
    return f"{chance if chance in (0, 1) else min(0.99, max(0.01, chance)):.0%}"


def is_rough(info: MoveInfo) -> bool:
    """Returns whether a move was studied so little that its chance says next to nothing."""
    return not info.exact and info.margin > _ROUGH_MARGIN


def _cause(own: Measure, other: Measure) -> str:
    """Returns words for a move's measure that a result may follow from, or "" if they do not show the difference."""
    if own.short is not None and not own.is_sure:
        return f"{own.words}, instead of {other.short or other.value}"
    better = other if _is_worse(own, other) else own
    return own.words if better.is_merit and (better is own or not own.is_merit) else ""


def _is_worse(own: Measure, other: Measure) -> bool:
    return (own.value - other.value) * own.sign < 0


class Comparison:
    """Compares the moves of an analysis with its best move. Its sentences call the current player "you"."""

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
        self._measured: dict[int, list[Measure]] = {}
        self._contrasts: dict[int, Contrast] = {}

    def why_best(self, other: MoveInfo | None = None) -> str:
        """Returns a sentence on what the best move achieves that `other`, by default the `foil`, does not."""
        if self.best.surely_wins:
            if self._after(self.best).over:
                return "This wins the game."
            return grammar.sentence(self._with_effect("you are sure to win if you go on with the best moves"))
        if all(info.surely_loses for info in self.analysis.moves):
            return grammar.sentence(self._with_effect("every move loses unless a rival makes a mistake", "but"))
        if other is None and self.is_for_score:
            ending = "won" if self.best.win > 1 / 2 else "lost"
            return f"The game is as good as {ending}, and this move gives you the best score."
        other = other or self.foil
        if other and self.contrast(other).is_explained:
            return grammar.sentence(self._advantage(other))
        if other and not self.contrast(other).verdict.is_close:
            return f"It does better than {self.quoted(other)} when the game is played out. {self._example}"
        return grammar.sentence(self.effect(self.best) or "no other move does better")

    def why_worse(self, info: MoveInfo) -> str:
        """Returns a sentence on why a move is worse than the best one, or on how close it is."""
        verdict, drawback = self.contrast(info).verdict, self.drawback(info)
        if verdict is Verdict.EQUAL:
            return "It wins the game too." if info.surely_wins else "It is about as good."
        if verdict is Verdict.CLOSE:
            return f"It is too close to call, but {drawback}." if drawback else "It is too close to call."
        if drawback:
            return grammar.sentence(drawback)
        if verdict is Verdict.UNCLEAR:
            return "It seems worse, but only a longer search could tell."
        return f"When the game is played out, {self.quoted(self.best)} does better. {self._example}"

    def reason(self, info: MoveInfo) -> str:
        """Returns `why_best` for the best move, and `why_worse` for any other."""
        return self.why_best() if info.move == self.best.move else self.why_worse(info)

    def drawback(self, info: MoveInfo, with_measure: bool = True) -> str:
        """Returns a clause on what speaks against a move, or "". Unless `with_measure`, an event stands alone."""
        contrast = self.contrast(info)
        if contrast.event and not with_measure:
            contrast = replace(contrast, measures=None)
        if contrast.is_proved:
            return "it loses the game" if info.surely_loses else "it gives up a sure win"
        measures, event = contrast.measures, contrast.event
        cause = _cause(*measures) if measures else ""
        if event and (cause or not measures or measures[0].is_merit):
            return self._event_clause(cause, event.own, event.best)
        if measures:
            own, best = measures
            return own.words if best.short is None else f"{own.words}, instead of {best.short or best.value}"
        return ""

    def effect(self, info: MoveInfo) -> str:
        """Returns a clause on what a move does, without comparing it with another."""
        purpose = self.explainer.line_purpose(self.line(info), self.names)
        return purpose or self.explainer.move_effect(self.position.state, info.move, self.names)

    def quoted(self, info: MoveInfo) -> str:
        """Returns a move's name in quotes. A whole turn is named by its first and last steps."""
        if self.position.game.advises_whole_turns:
            turn = self.explainer.describe_turn(self.line(info), self.names)
            steps = [step.words.partition(" (")[0].partition(" and put")[0] for step in turn.steps]
            if len(steps) > 1:
                return f'"{steps[0]}{", then " if len(steps) == 2 else " ... "}{steps[-1]}"'
        return f'"{self.position.spoken(info.move)}"'

    @functools.cached_property
    def is_for_score(self) -> bool:
        """Whether no move changes the likely winner, and the best one has the best expected score."""
        others, sign = self.analysis.moves[1:], int(self.analysis.model.params.score_sign)
        is_top = all((self.best.score - info.score) * sign >= 0 for info in others)
        return self.analysis.is_decided and is_top and all(self.best.win - info.win < CLOSE_LOSS for info in others)

    @functools.cached_property
    def alternatives(self) -> list[MoveInfo]:
        """The other moves that are worth a thought, best first. Of whole turns, it omits repeated and aimless ones."""
        others = [info for info in self.analysis.moves[1:] if not info.is_equivalent]
        if not self.position.game.advises_whole_turns:
            return others
        describe = self.explainer.describe_turn
        tables, found, aimless = {describe(self.line(self.best), self.names).table}, [], []
        for info in others:
            is_simplest = info is self.analysis.simplest
            if not (info.event_stats or is_simplest):
                continue
            turn = describe(self.line(info), self.names)
            if turn.is_aimless and not is_simplest:
                aimless.append(info)
            elif turn.table not in tables or is_simplest:
                tables.add(turn.table)
                found.append(info)
        return found or aimless

    @functools.cached_property
    def foil(self) -> MoveInfo | None:
        """The move with which the best one is compared: the next clearly worse one, or else one that may be worse.

        A runner-up that looks better at first sight takes their place, since a player would ask about that one.
        """
        others = [info for info in self.alternatives if not self._is_strained(info)]
        for info in self.alternatives[:2]:
            is_fit = info in others and info.win < self.best.win and not is_rough(info)
            if is_fit and self._concession(info) and self.contrast(info).is_explained:
                return info
        order = itertools.product((False, True), (Verdict.WORSE, Verdict.UNCLEAR, Verdict.CLOSE))
        groups = [
            [info for info in others if (is_rough(info), self.verdict(info)) == kind][:_MAX_FOILS]
            for kind in (*order, (False, Verdict.EQUAL))
        ]
        for infos in groups:
            explained = [info for info in infos if self.contrast(info).is_explained and info.win < self.best.win]
            if explained:
                return self._less_obvious(next((it for it in explained if self.contrast(it).measures), explained[0]))
        return next(iter(groups[0]), None)

    def _is_strained(self, info: MoveInfo) -> bool:
        """Returns whether a move is close, and only a bare figure or a doubtful gain at a price speaks against it."""
        if not self.verdict(info).is_close:
            return False
        measures = self.contrast(info).measures
        return not measures or bool(self._concession(info) and not (measures[0].is_sure or measures[1].is_merit))

    def _less_obvious(self, foil: MoveInfo) -> MoveInfo:
        """Replaces a move that does nothing by a better one, if the rollouts show a cause of its loss too."""
        if self.position.format(foil.move) != self.position.game.notation.pass_text:
            return foil
        better = [info for info in self.alternatives[: 2 * _MAX_FOILS] if info.win > foil.win and not is_rough(info)]
        causes = ((info, self.contrast(info)) for info in better)
        return next((info for info, each in causes if each.is_cause and each.verdict is not Verdict.EQUAL), foil)

    def line(self, info: MoveInfo) -> Line:
        """Returns a move with as much of the rest of the turn as the player can plan."""
        if info.move not in self._lines:
            line: Line = [(self.position.state, info.move)]
            if self.position.game.has_long_turns:
                line = self.analysis.principal_variation(info, whole_turn=True)
            self._lines[info.move] = self.explainer.plannable_part(line)
        return self._lines[info.move]

    def turn_goes_on(self, info: MoveInfo) -> bool:
        """Returns whether the turn continues after the move's line and a chance event, such as a new pizza."""
        state, is_own = self._after(info), self.line(info)[-1][0].current_player() == self.seat
        return is_own and state.current_player() == CHANCE and self.explainer.turn_goes_on(state)

    def event_phrase(self, event: Event) -> Phrase:
        return self.explainer.event_phrase(self.position.state, *explain.name_and_threshold(event), event.seat)

    def event_text(self, event: Event) -> str:
        """Returns an event as a clause with its subject, such as "Bo wins the round"."""
        return grammar.does(self.names[event.seat], self.event_phrase(event).words)

    def contrast(self, info: MoveInfo) -> Contrast:
        """Returns the evidence against a move."""
        move = self.analysis.model.evaluator.canonical_move(self.analysis.view, info.move)
        if move not in self._contrasts:
            self._contrasts[move] = self._compare(self.analysis.info_on(move))
        return self._contrasts[move]

    def verdict(self, info: MoveInfo) -> Verdict:
        """Returns what the search has shown about a move's gap to the best one."""
        gap = self.best.win - info.win
        if (info.surely_loses and not self.best.surely_loses) or (self.best.surely_wins and not info.surely_wins):
            return Verdict.WORSE
        if not (info.exact or info.visits >= MIN_VISITS):
            return Verdict.UNCLEAR
        if gap + info.gap_margin < CLOSE_LOSS:
            return Verdict.EQUAL
        if gap > info.gap_margin:
            return Verdict.WORSE
        return Verdict.CLOSE if gap < _MAX_CLOSE_GAP else Verdict.UNCLEAR

    def _compare(self, info: MoveInfo) -> Contrast:
        """Finds the strongest evidence against a move: the game's first measure, or an event with a known cause."""
        verdict = self.verdict(info)
        if info.move == self.best.move or info.surely_wins or self.best.surely_loses:
            return Contrast(verdict)
        pairs = self._measure_pairs(info)
        worse = sorted(
            (pair for pair in pairs if _is_worse(*pair)), key=lambda pair: self._is_outdone(pair[1], before=info)
        )
        sure = next((pair for pair in worse if pair[0].is_sure), None)
        if info.surely_loses or self.best.surely_wins:
            return Contrast(verdict, sure, explained_share=1.0, is_proved=True)

        def cause(found: Explanation) -> tuple[Measure, Measure] | None:
            names = self.event_phrase(found.own.event).causes
            return next((pair for name in names for pair in worse if f"{pair[0].name} ".startswith(f"{name} ")), None)

        events = [each for each in explain.explanations(info, self.best, self._pooled) if self._is_drawback(each)]
        if pairs and pairs[0] in worse and pairs[0][0].is_sure:
            return Contrast(verdict, pairs[0], explained_share=max((each.share for each in events), default=0.0))
        if event := explain.choose([each for each in events if cause(each)]):
            pair, is_enough = cause(event), self.event_phrase(event.own.event).is_implied
            return Contrast(verdict, pair, None if pair and pair[0].is_sure and is_enough else event, True, event.share)
        event = explain.choose([each for each in events if not self.event_phrase(each.own.event).needs_cause])
        return Contrast(verdict, sure, None if sure else event, False, event.share if event else 0.0)

    def _is_outdone(self, measure: Measure, before: MoveInfo) -> bool:
        """Returns whether a runner-up, ranked above `before`, beats the best move on one of its measures."""
        runners_up = itertools.takewhile(lambda info: info.win > before.win, self.alternatives[:_MAX_FOILS])
        others = (each for info in runners_up for each in self._measures(info) if each.name == measure.name)
        return any(_is_worse(measure, other) for other in others)

    def _is_drawback(self, found: Explanation) -> bool:
        """Returns whether a player would see an event as a drawback. Noise or mere correlation can blame a good one."""
        event = found.own.event
        is_ours = event.seat == self.seat or self.position.state.is_cooperative()
        return self.event_phrase(event).sign * (1 if is_ours else -1) * explain.effect(found.pooled) > 0

    def _advantage(self, other: MoveInfo) -> str:
        """Returns a clause on what the best move achieves that the other one does not."""
        contrast, after = self.contrast(other), f"after {self.quoted(other)}"
        measures, event = contrast.measures, contrast.event
        if contrast.is_proved and measures:
            return f"{after} {measures[0].words}, and you lose the game"
        cause = _cause(measures[1], measures[0]) if measures else ""
        if measures and not (event and cause):
            own, best = measures
            if own.short is None:
                # A condition or a description that both share is said once.
                ending = re.search(r"( if |, ).*", own.words)
                words = own.words.removesuffix(ending[0]) if ending and ending[0] in best.words else own.words
                clause = f"{best.words}, whereas {after} {words}"
            else:
                clause = f"{best.words}, instead of {own.short or own.value} {after}"
        elif event:
            clause = f"{self._event_clause(cause, event.best, event.own)} {after}"
        else:
            return self._with_effect(f"{self.quoted(other)} would lose the game")
        concession = self._concession(other)
        return f"although {concession}, {clause}" if concession else clause

    def _concession(self, other: MoveInfo) -> str:
        """Returns a clause on the game's first measure, which any player looks at, if the best move is worse on it."""
        for own, best in self._measure_pairs(other)[:1]:
            if own.is_sure and _is_worse(best, own):
                return best.words if own.short is None else f"{best.words} instead of {own.short or own.value}"
        return ""

    def _with_effect(self, clause: str, conjunction: str = "and") -> str:
        effect = self.effect(self.best)
        return f"{effect}, {conjunction} {clause}" if effect else clause

    def _event_clause(self, cause: str, stats: EventStats, other: EventStats) -> str:
        """Says how often an event happens after one move instead of the other, following its cause if there is one."""
        name, phrase = self.names[stats.event.seat], self.event_phrase(stats.event)
        verb = self.event_text(stats.event)[len(name) + 1 :]
        if cause and stats.event.seat != self.seat and name in cause:
            name, verb = "they", phrase.words

        def adverb(each: EventStats) -> str:
            word = {0.0: "never", 1.0: "always"}.get(each.probability, "")
            is_certain = phrase.is_implied and explain.rollout_count(each) >= _MANY_ROLLOUTS
            return f"almost {word}" if word and not is_certain else word

        instead = adverb(other) or percent(other.probability)
        only = "only " if cause and stats.probability < other.probability else ""
        clause = f"{name} {verb} {only}{percent(stats.probability)} of the time, instead of {instead}"
        if adverb(stats):
            clause = f"{name} {adverb(stats)} {verb}, instead of {adverb(other) or f'{instead} of the time'}"
        return f"{cause}, so {clause}" if cause else clause

    def _after(self, info: MoveInfo) -> State:
        state, move = self.line(info)[-1]
        after: State = state.copy()
        after.apply(move)
        return after

    @functools.cached_property
    def _example(self) -> str:
        return f"It may go like this. {sample_line(self.position, self.analysis, self.line(self.best), self.names)}"

    @functools.cached_property
    def _pooled(self) -> list[EventStats]:
        return explain.pool_events(self.analysis.moves)

    @functools.cached_property
    def _best_measures(self) -> dict[str, Measure]:
        return {measure.name: measure for measure in self._measures(self.best)}

    def _measures(self, info: MoveInfo) -> list[Measure]:
        if info.move not in self._measured:
            is_cut_short = self.position.game.has_long_turns and not (info.visits or info.exact)
            self._measured[info.move] = [] if is_cut_short else self.explainer.measures(self.line(info), self.names)
        return self._measured[info.move]

    def _measure_pairs(self, info: MoveInfo) -> list[tuple[Measure, Measure]]:
        """Returns each measure that both moves have, the most important first, as the move's and the best move's."""
        shared = [own for own in self._measures(info) if own.name in self._best_measures]
        pairs = [(own, self._best_measures[own.name]) for own in shared]
        # A difference that the words do not show would give a reason with two equal sides.
        return [(own._replace(value=best.value) if own.words == best.words else own, best) for own, best in pairs]
