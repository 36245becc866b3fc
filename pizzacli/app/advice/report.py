"""Chooses which moves of an analysis to show, and reports them as JSON or text. `move_table` lays out the table."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.ai import explain
from pizzacli.ai.analysis import Analysis
from pizzacli.ai.move_info import Verdict
from pizzacli.ai.search.events import Outcome
from pizzacli.app.advice import move_table, threats
from pizzacli.app.advice.compare import Versus, percent
from pizzacli.core.state import only_move
from pizzacli.errors import listing, plural
from pizzacli.framework.inference import Read
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar, layout

HASTY = "The search was too short to mean much; give it more with --time or --sims."
MOST_TURNS = 3
_MAX_INFERENCES = 2  # How many inferences about hidden cards the text mentions.
_MAX_ROWS = 6  # The limit unless the user asks for more.
_MAX_LINES = 23  # This many lines leave one for the prompt on a small terminal.


@dataclass(frozen=True)
class Advice:
    """The analysis of one decision, with the means to present it."""

    position: Position  # As the search saw it.
    analysis: Analysis
    seed: int
    studied: Sequence[int]  # The moves that the user asked about, which are always shown.

    def shown(self, top: int | None) -> list[Verdict]:
        """Returns the best `top` distinct moves and the studied ones, or all moves if `top` does not limit them."""
        infos = self.analysis.verdicts
        if top is None or top >= len(infos):
            return infos
        return self._with_studied([info for info in infos if not info.is_twin][:top])

    def offered(self, top: int) -> list[Verdict]:
        """Returns the best `top` distinct moves, or first moves of whole turns, and the studied ones."""
        return self._with_studied((self.turns or [each for each in self.analysis.verdicts if not each.is_twin])[:top])

    def _with_studied(self, chosen: list[Verdict]) -> list[Verdict]:
        moves = {*(info.move for info in chosen), *self.studied}
        return [info for info in self.analysis.verdicts if info.move in moves]

    @functools.cached_property
    def versus(self) -> Versus:
        return Versus(self.position, self.analysis)

    @functools.cached_property
    def turns(self) -> list[Verdict]:
        """Returns the first moves of the best few turns, or nothing if the game's advice ranks single moves.

        Turns that differ most from each other are preferred. A sure win is returned alone.
        """
        comparison, describe = self.versus, self.versus.explainer.describe_turn
        if not self.position.game.advises_whole_turns:
            return []
        played = [
            each for each in self.analysis.verdicts if each is comparison.best or (each.counts and not each.is_twin)
        ]
        described = {info.move: describe(comparison.line(info), comparison.names) for info in played}
        played = [each for each in played if each is comparison.best or not described[each.move].is_aimless]
        gists = {move: turn.gists for move, turn in described.items()}
        chosen = [comparison.best]
        for level in range(len(gists[comparison.best.move])):
            for info in played:
                is_new = all(gists[info.move][level] != gists[other.move][level] for other in chosen)
                is_moot = comparison.best.surely_wins or (info.surely_loses and any(it.surely_loses for it in chosen))
                if len(chosen) < MOST_TURNS and is_new and not is_moot:
                    chosen.append(info)
        return [info for info in played if info in chosen]

    @functools.cached_property
    def threat(self) -> str:
        return threats.threat(self.versus)

    @functools.cached_property
    def reads(self) -> list[Read]:
        """Returns the inferences about the rivals' hidden cards, with the greatest rise in probability first."""
        view = self.analysis.view
        found = self.position.game.advisor.reads(view, self.analysis.agent.dealer, self.versus.best.move)
        return sorted(found, key=lambda inference: inference.before - inference.chance)

    @property
    def remarks(self) -> list[str]:
        """Returns sentences on any threat, and then on the inferences that matter, at most one for each seat."""
        by_seat = {
            inference.seat: inference
            for inference in reversed(self.reads)
            if inference.matters and not self.versus.best.exact
        }
        inferences = [inference for inference in self.reads if inference in by_seat.values()][:_MAX_INFERENCES]
        sentences = [self._inference_text(inference) for inference in inferences]
        return [self.threat, *sentences] if self.threat else sentences

    def _inference_text(self, inference: Read) -> str:
        name, chance = self.versus.names[inference.seat], f"({percent(inference.chance)})"
        if inference.clue:
            return grammar.sentence(f"{name} {inference.clue}, and probably {inference.words} {chance}")
        return grammar.sentence(f"going by their play, {name} probably {inference.words} {chance}")

    @property
    def notes(self) -> list[str]:
        notes = [*self.position.notes, *self.analysis.notes]
        return [*notes, HASTY] if self.analysis.is_hasty else notes

    def to_json(self, top: int | None = None) -> dict[str, Any]:
        position, analysis, shown = self.position, self.analysis, self.shown(top)
        mentioned = {self.versus.of(info).outcome for info in shown if info.counts}
        turns = [
            {
                "moves": [position.game.notation.format(*step) for step in self.versus.line(info)],
                "win": round(info.win, 6),
                "margin": round(info.margin, 6),
                "why": move_table.turn_in_words(self.versus, info),
            }
            for info in self.turns
        ]
        return {
            "seat": position.seat,
            "best": position.format(analysis.verdicts[0].move),
            "sims": analysis.sims,
            "seconds": round(analysis.seconds, 4),
            "seed": self.seed,
            "close": [position.format(info.move) for info in analysis.too_close],
            "notes": self.notes,
            "threat": self.threat or None,
            "reads": [
                {
                    "seat": inference.seat + 1,
                    "words": inference.words,
                    "chance": round(inference.chance, 2),
                    "before": round(inference.before, 2),
                }
                for inference in self.reads
            ],
            **({"turns": turns} if turns else {}),
            "moves": [self._move_json(info, mentioned) for info in shown],
        }

    def _move_json(self, info: Verdict, mentioned: set[Outcome | None]) -> dict[str, Any]:
        """Returns a move's JSON. An event with several thresholds is listed at its first, and at any in `mentioned`."""
        outcomes = [
            {
                "name": count.outcome.name,
                "seat": count.outcome.seat + 1,
                "words": self.versus.words(count.outcome),
                "chance": round(count.chance, 4),
                "win": round(count.happened.win, 4) if count.happened.size else None,
            }
            for count in info.counts
            if explain.name_and_step(count.outcome)[1] == 1 or count.outcome in mentioned
        ]
        return {
            "move": self.position.format(info.move),
            "win": round(info.win, 6),
            "margin": round(info.margin, 6),
            "score": round(info.score, 3),
            "visits": info.visits,
            "exact": info.exact,
            "line": self._line_texts(info),
            "why": self.versus.why(info),
            **({} if info is self.versus.best else {"versus": self.versus.told(info)}),
            "outcomes": outcomes,
        }

    def _line_texts(self, info: Verdict) -> list[str]:
        game = self.position.game
        return [game.notation.format(*step) for step in self.analysis.line(info, game.has_long_turns)]

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        """Returns the advice as text. Without `top`, it has as many rows as fit a small terminal.

        A `brief` text numbers its rows, and leaves out the notes below the table.
        """
        as_turns = bool(self.turns) and (brief or top is None)
        if brief:
            rows = self.offered(top or _MAX_ROWS)
            table = (move_table.turns if as_turns else move_table.moves)(self.versus, rows, True)
            text = f"{self._headline(rows, as_turns)}\n\n{table}"
            return f"{text}\n\n{HASTY}" if self.analysis.is_hasty else text
        return self._text(self.usual_rows() if top is None else self.shown(top), as_turns)

    def usual_rows(self) -> list[Verdict]:
        """Returns as many rows as fit a small terminal, but at least two. Beside a sure win it shows fewer."""
        most = MOST_TURNS if self.turns or self.versus.best.surely_wins else _MAX_ROWS
        choices = (self.offered(top) for top in range(most, 2, -1))
        fitting = (rows for rows in choices if self._text(rows, bool(self.turns)).count("\n") < _MAX_LINES)
        return next(fitting, self.offered(2))

    def _text(self, rows: list[Verdict], as_turns: bool) -> str:
        analysis = self.analysis
        if all(info.exact for info in analysis.verdicts):
            effort = "Solved to the end of the game."
        else:
            sims = plural(analysis.sims, "simulation")
            effort = f"{sims} in {analysis.seconds:.1f} s, seed {self.seed}; 95% margins."
        hidden = len(analysis.verdicts) - len(rows)
        more = "" if not hidden else "--top ranks moves. " if as_turns else f"--top shows {hidden} more. "
        table = (move_table.turns if as_turns else move_table.moves)(self.versus, rows, False)
        notes = "\n".join(layout.dim(layout.wrap(note)) for note in [*self.notes, more + effort])
        return "\n\n".join([self._headline(rows, as_turns), table, notes])

    def _headline(self, rows: list[Verdict], as_turns: bool) -> str:
        """Returns the lines above the table: any threat, the best move, and what the table leaves unsaid."""
        position, comparison = self.position, self.versus
        advice = position.game.explainer.instruction(position.state, comparison.best.move, position.labels)
        best = f"Best for {position.labels[comparison.seat]}: {advice}."
        bold = [self.threat, best] if self.threat else [best]
        lines = [] if only_move(position.state) is None else ["It is the only move."]
        if position.game.advises_whole_turns and not self.threat:
            purpose = comparison.explainer.describe_turn(comparison.line(comparison.best), comparison.names).purpose
            if purpose:
                lines.append(f"This starts a turn that {purpose}.")
        if not as_turns:
            if rest := move_table.rest_of_turn(comparison, comparison.best):
                lines.append(f"Then: {'; '.join(rest)}.")
            if close := [position.spoken(info.move) for info in rows if comparison.of(info).is_doubtful]:
                lines.append(f"Too close to call: {listing(close, 'or')} may be just as good.")
        lines += self.remarks[1:] if self.threat else self.remarks
        return "\n".join([*(layout.bold(layout.wrap(line)) for line in bold), *map(layout.wrap, lines)])
