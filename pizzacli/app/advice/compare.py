"""Says why the best move is best and why another is worse, from counts by the rules and events in the rollouts.

A reason compares the best move with a clearly worse one. It names a `Measure` on which they differ, with the event that
this brings about if the rollouts show one. A fault is no reason if a move that loses next to nothing has it too.
"""

import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pizzacli.ai import explain
from pizzacli.ai.analysis import CLOSE_LOSS, Analysis, Verdict
from pizzacli.ai.estimates import Z95
from pizzacli.ai.explain import REASON_FRACTION, Explanation
from pizzacli.ai.move_info import EventStats, MoveInfo
from pizzacli.ai.search.events import Event
from pizzacli.app.advice.sample_line import sample_line
from pizzacli.core.state import CHANCE, Line, State
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import Measure, Phrase
from pizzacli.io.text import grammar

_MAX_COMPARED = 6  # How many moves are measured in search of a foil, of a shared fault, or of a merit.
_ROUGH_MARGIN = 0.1  # A move with a wider margin was hardly studied.
_MANY_ROLLOUTS = 200  # With fewer, an event that never happened may only be rare.
_SMALL_GAP = 0.05  # A move that leads by less wins "only a little more often".


@dataclass(frozen=True)
class Contrast:
    """The evidence against a move, compared with the best one."""

    verdict: Verdict
    measures: tuple[Measure, Measure] | None = None  # One on which the move is worse: its own, and the best move's.
    event: Explanation | None = None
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


def _is_worse(own: Measure, other: Measure) -> bool:
    return (other.value - own.value) * own.sign >= own.least and own.words != other.words


def _instead(own: Measure, other: Measure) -> str:
    """Returns the words of a measure, followed by the other move's figure if it has one."""
    return own.words if other.short is None else f"{own.words}, instead of {other.short or other.value}"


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
            return grammar.sentence(self._with_effect("no move can save the game against the best play", "but"))
        if other is None and self.is_for_score:
            ending = "won" if self.best.win > 1 / 2 else "lost"
            return f"The game is as good as {ending}, and this move gives you the best score."
        shortcut = self._shortcut(other) if other else ""
        if other := other or self.foil:
            if self.contrast(other).is_explained:
                return grammar.sentence(self.hedged(self._advantage(other))) + shortcut
            if self.analysis.verdict(other) is Verdict.WORSE:
                return f"It wins more often than {self.quoted(other)}. {self._example}{shortcut}"
        merit = self.merit([self.unexplained] if self.unexplained else self.alternatives[:1])
        reason = grammar.sentence(self.hedged(merit or self.effect(self.best)) or "no other move does better")
        return reason if other else reason + self.bare_lead

    def hedged(self, clause: str) -> str:
        """Puts a condition before a clause on the best turn, if that turn counts on how a rival answers its steps."""
        movers = [seat for seat, _ in itertools.groupby(state.current_player() for state, _ in self.line(self.best))]
        is_guess = any(movers.count(seat) > 1 for seat in movers if seat != self.seat)
        is_hedged = clause and is_guess and self.position.game.advises_whole_turns
        return f"if the turn goes as planned, {clause}" if is_hedged else clause

    @property
    def bare_lead(self) -> str:
        """A further sentence on how far the best move is ahead of the `unexplained` one, or ""."""
        if (other := self.unexplained) is None:
            return ""
        is_small = self.best.win - other.win < _SMALL_GAP
        often = "only a little more often" if is_small else "more often"
        name = f"{'simply ' if other is self.analysis.obvious else ''}{self.quoted(other)}"
        if self.analysis.verdict(other) is Verdict.WORSE:
            return f" This turn wins {often} than {name}{'' if is_small else ', for no single reason'}."
        return f" This turn seems to win {often} than {name}, but that is too close to call."

    def why_worse(self, info: MoveInfo) -> str:
        """Returns a sentence on why a move is worse than the best one, or on how close it is."""
        if drawback := self.drawback(info):
            return grammar.sentence(drawback)
        verdict = self.contrast(info).verdict
        if verdict is Verdict.EQUAL:
            return "It wins the game too." if info.surely_wins else "It is about as good."
        if verdict is Verdict.CLOSE:
            return "It is too close to call."
        if verdict is Verdict.UNCLEAR:
            return "Only a longer search could tell whether it is worse."
        return f"It wins less often than {self.quoted(self.best)}."

    def reason(self, info: MoveInfo) -> str:
        """Returns `why_best` for the best move, and `why_worse` for any other."""
        return self.why_best() if info.move == self.best.move else self.why_worse(info)

    def drawback(self, info: MoveInfo) -> str:
        """Returns a clause on what speaks against a move, or ""."""
        contrast = self.contrast(info)
        if contrast.is_proved:
            return "it loses the game" if info.surely_loses else "it gives up a sure win"
        measures, event = contrast.measures, contrast.event
        if not measures:
            return self._event_clause("", event.own, event.best) if event else ""
        has_figure = measures[0].is_sure and measures[0].short is not None
        if not event or has_figure or self.event_phrase(event.own.event).is_implied:
            return _instead(*measures)
        return self._event_clause(_instead(*measures), event.own, event.best)

    def excuse(self, info: MoveInfo) -> str:
        """Returns a clause on why a move costs little although it looks worse than the best at first sight, or ""."""
        pairs = self._measure_pairs(info)[:1] if self._loses_little(info) else []
        return next((own.excuse for own, best in pairs if _is_worse(own, best)), "")

    def merit(self, others: Sequence[MoveInfo]) -> str:
        """Returns a clause on what the best move does better than all the others, or "". It explains no gap."""
        by_move = [{best: own for own, best in self._measure_pairs(info) if _is_worse(own, best)} for info in others]
        for best in self._measures(self.best) if others else []:
            if (best.is_sure or best.is_merit) and all(best in faults for faults in by_move):
                own, is_one_of_many = by_move[0][best], len(others) > 1 and best.short is not None
                if is_one_of_many or (self.position.game.advises_whole_turns and not best.is_merit):
                    return self._contrasted(best, own, others[0])
                return _instead(best, own)
        return ""

    def effect(self, info: MoveInfo) -> str:
        """Returns a clause on what a move does, without comparing it with another."""
        purpose = self.explainer.line_purpose(self.line(info), self.names)
        return purpose or self.explainer.move_effect(self.position.state, info.move, self.names)

    def quoted(self, info: MoveInfo) -> str:
        """Returns a move's name in quotes. A whole turn is named by its first and last steps."""
        if self.position.game.advises_whole_turns:
            turn = self.explainer.describe_turn(self.line(info), self.names)
            steps = [re.sub(r" \((hand|slot \d)\)|( \(| and put| by ).*", "", step.words) for step in turn.steps]
            if len(steps) > 1:
                return f'"{steps[0]}{", then " if len(steps) == 2 else " ... "}{steps[-1]}"'
        return f'"{self.position.spoken(info.move)}"'

    def as_rival(self, info: MoveInfo) -> str:
        """Returns a move's name in quotes, after "just" if its turn is only the last steps of the best one."""
        if not self.position.game.advises_whole_turns:
            return self.quoted(info)
        own, best = ([move for _, move in self.line(each)] for each in (info, self.best))
        is_tail = len(own) < len(best) and best[-len(own) :] == own
        return f"{'just ' if is_tail else ''}{self.quoted(info)}"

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
            is_simplest = info in (self.analysis.simplest, self.analysis.obvious)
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
        """The move with which the best one is compared: the next clearly worse one against which there is a reason.

        A move that looks better at first sight comes first, since a player would ask about that one. For the same
        reason, no other move stands in for an obvious one that may be worse.
        """
        if self.best.surely_wins or self.is_for_score:
            return None
        if (obvious := self.analysis.obvious) and not self.analysis.verdict(obvious).is_close:
            is_told = self._is_convincing(obvious) or (
                self._concession(obvious) and self.contrast(obvious).is_explained
            )
            return obvious if is_told else None
        worse = [info for info in self.alternatives if self.analysis.verdict(info) is Verdict.WORSE]
        for info in self.alternatives[:2]:
            if info in worse and self._concession(info) and self.contrast(info).is_explained:
                return info
        tried = sorted(worse, key=lambda info: (self._loses_little(info), is_rough(info)))[:_MAX_COMPARED]
        return min(filter(self._is_convincing, tried), key=self._weakness, default=None)

    @functools.cached_property
    def unexplained(self) -> MoveInfo | None:
        """The obvious turn or else the next best, if it may be worse than the best turn but there is no `foil`."""
        is_proved = self.best.surely_wins or self.best.surely_loses
        if not self.position.game.advises_whole_turns or self.foil or is_proved or self.is_for_score:
            return None
        other = self.analysis.obvious or next(iter(self.alternatives), None)
        return other if other and other.win < self.best.win and not self.analysis.verdict(other).is_close else None

    def _is_convincing(self, foil: MoveInfo) -> bool:
        """Returns whether there is a reason against a move. For a small loss, the rollouts must bear it out."""
        contrast = self.contrast(foil)
        return contrast.is_explained and (contrast.explained_share > 0 or not self._loses_little(foil))

    def _weakness(self, foil: MoveInfo) -> tuple[bool, ...]:
        """Returns a key that is lower where the comparison with a move would teach a player more."""
        measures = self.contrast(foil).measures
        is_pass = self.position.format(foil.move) == self.position.game.notation.pass_text
        return self._loses_little(foil), is_rough(foil), not measures or measures[0].is_minor, is_pass

    def _loses_little(self, info: MoveInfo) -> bool:
        return self.best.win - info.win < CLOSE_LOSS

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

    def is_threat(self, event: Event) -> bool:
        return event.seat != self.seat and self.event_phrase(event).is_threat

    def event_text(self, event: Event) -> str:
        """Returns an event as a clause with its subject, such as "Bo wins the round"."""
        return grammar.does(self.names[event.seat], self.event_phrase(event).words)

    def contrast(self, info: MoveInfo) -> Contrast:
        """Returns the evidence against a move."""
        move = self.analysis.model.evaluator.canonical_move(self.analysis.view, info.move)
        if move not in self._contrasts:
            self._contrasts[move] = self._compare(self.analysis.info_on(move))
        return self._contrasts[move]

    def _compare(self, info: MoveInfo) -> Contrast:
        """Finds the strongest evidence against a move: the game's first measure, or an event with a known cause."""
        verdict = self.analysis.verdict(info)
        is_asked_about = info is self.analysis.obvious and not verdict.is_close
        if not (verdict is Verdict.WORSE or is_asked_about) or self.best.surely_loses:
            return Contrast(verdict)
        pairs = self._measure_pairs(info)
        faults = [pair for pair in pairs if _is_worse(*pair) and not self._is_harmless(pair[0], info)]
        if any(own.is_sure and not own.is_minor for own, _ in faults):
            faults = [pair for pair in faults if not pair[0].is_minor]
        faults.sort(key=lambda pair: self._is_outdone(pair[1], before=info))
        sure = next((pair for pair in faults if pair[0].is_sure), None)
        if info.surely_loses or self.best.surely_wins:
            return Contrast(verdict, sure, explained_share=1.0, is_proved=True)

        def cause(found: Explanation) -> tuple[Measure, Measure] | None:
            names = self.event_phrase(found.own.event).causes
            return next((pair for name in names for pair in faults if f"{pair[0].name} ".startswith(f"{name} ")), None)

        events = [each for each in explain.explanations(info, self.best, self._pooled) if self._is_drawback(each)]
        share = max((each.share for each in events), default=0.0)
        if pairs and pairs[0] in faults and pairs[0][0].is_sure:
            return Contrast(verdict, pairs[0], explained_share=share)
        if event := explain.choose([each for each in events if cause(each)]):
            pair, is_enough = cause(event), self.event_phrase(event.own.event).is_implied
            return Contrast(verdict, pair, None if pair and pair[0].is_sure and is_enough else event, event.share)
        if sure:
            return Contrast(verdict, sure, explained_share=share)
        event = explain.choose([each for each in events if self.is_threat(each.own.event)])
        return Contrast(verdict, None, event, event.share if event else 0.0)

    def _is_harmless(self, fault: Measure, info: MoveInfo) -> bool:
        """Returns whether a move's fault cannot account for its loss, since another move has it and loses far less."""
        little = REASON_FRACTION * (self.best.win - info.win)
        return any(
            measure.name == fault.name and not _is_worse(fault, measure)
            for other in self.alternatives[:_MAX_COMPARED]
            if self.analysis.verdict(other).is_close or self.best.win - other.win + other.gap_margin / Z95 < little
            for measure in self._measures(other)
        )

    def _is_outdone(self, measure: Measure, before: MoveInfo) -> bool:
        """Returns whether a runner-up, ranked above `before`, beats the best move on one of its measures."""
        runners_up = itertools.takewhile(lambda info: info.win > before.win, self.alternatives[:_MAX_COMPARED])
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
        cause = measures[1].words if measures and measures[1].is_merit and not measures[0].is_merit else ""
        if measures and measures[0].short is not None and not measures[0].is_sure:
            cause = _instead(measures[1], measures[0])
        if measures and not (event and cause):
            clause = self._contrasted(measures[1], measures[0], other)
        elif event:
            clause = f"{self._event_clause(cause, event.best, event.own)} {after}"
        else:
            return self._with_effect(f"{self.quoted(other)} would lose the game")
        concession = self._concession(other)
        return f"{concession} {clause}" if concession else clause

    def _contrasted(self, best: Measure, own: Measure, other: MoveInfo) -> str:
        """Returns a clause that sets a measure of the best move beside the other move's `own`."""
        after = f"after {self.quoted(other)}"
        if own.short is not None:
            return f"{_instead(best, own)} {after}"
        # A condition or a description that both share is said once.
        ending = re.search(r"( if |, ).*", own.words)
        words = own.words.removesuffix(ending[0]) if ending and ending[0] in best.words else own.words
        return f"{best.as_better or best.words}, whereas {after} {words}"

    def _shortcut(self, other: MoveInfo) -> str:
        """Returns a further sentence if the obvious move, though not the best, clearly beats the other one too."""
        obvious = self.analysis.obvious
        if obvious is None or obvious.win - other.win <= max(CLOSE_LOSS, obvious.gap_margin, other.gap_margin):
            return ""
        return f" Simply {self.quoted(obvious)} would have been better too."

    def _concession(self, other: MoveInfo) -> str:
        """Returns a reason's opening words if the best move is worse on the first measure, which all look at."""
        for own, best in self._measure_pairs(other)[:1]:
            if own.is_sure and _is_worse(best, own):
                instead = "" if own.short is None else f" instead of {own.short or own.value}"
                return f"{best.excuse}. Meanwhile" if best.excuse else f"although {best.words}{instead},"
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
        return f"It may go on like this. {sample_line(self.position, self.analysis, self.line(self.best), self.names)}"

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
        return [(own, self._best_measures[own.name]) for own in shared]
