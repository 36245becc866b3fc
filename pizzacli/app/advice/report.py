"""Reports an analysis as JSON or text, for a decision or for each face of a die. `move_table` lays out the table."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.ai import explain
from pizzacli.ai.analysis import Analysis
from pizzacli.ai.move_info import MoveInfo
from pizzacli.ai.search.events import Event
from pizzacli.app.advice import move_table, threats
from pizzacli.app.advice.compare import Comparison, percent
from pizzacli.core.state import only_move
from pizzacli.errors import listing, plural
from pizzacli.framework.advisor import Roll
from pizzacli.framework.inference import HandInference
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar, layout

SHORT_SEARCH_NOTE = "The search was too short to mean much; give it more with --time or --sims."
MAX_TURNS = 3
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

    def top_moves(self, top: int | None) -> list[MoveInfo]:
        """Returns the best `top` distinct moves and the studied ones, or all moves if `top` does not limit them."""
        infos = self.analysis.moves
        if top is None or top >= len(infos):
            return infos
        return self._with_studied([info for info in infos if not info.is_equivalent][:top])

    def top_choices(self, top: int) -> list[MoveInfo]:
        """Returns the best `top` distinct moves, or first moves of whole turns, and the studied ones."""
        return self._with_studied(
            (self.turns or [each for each in self.analysis.moves if not each.is_equivalent])[:top]
        )

    def _with_studied(self, chosen: list[MoveInfo]) -> list[MoveInfo]:
        moves = {*(info.move for info in chosen), *self.studied}
        return [info for info in self.analysis.moves if info.move in moves]

    @functools.cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.position, self.analysis)

    @functools.cached_property
    def turns(self) -> list[MoveInfo]:
        """Returns the first moves of the best few turns, or nothing if the game's advice ranks single moves.

        Turns that differ most from each other are preferred. A sure win is returned alone.
        """
        comparison, describe = self.comparison, self.comparison.explainer.describe_turn
        if not self.position.game.advises_whole_turns:
            return []
        played = [
            each
            for each in self.analysis.moves
            if each is comparison.best or (each.event_stats and not each.is_equivalent)
        ]
        described = {info.move: describe(comparison.line(info), comparison.names) for info in played}
        played = [each for each in played if each is comparison.best or not described[each.move].is_aimless]
        gists = {move: turn.gists for move, turn in described.items()}
        chosen = [comparison.best]
        for level in range(len(gists[comparison.best.move])):
            for info in played:
                is_new = all(gists[info.move][level] != gists[other.move][level] for other in chosen)
                is_moot = comparison.best.surely_wins or (info.surely_loses and any(it.surely_loses for it in chosen))
                if len(chosen) < MAX_TURNS and is_new and not is_moot:
                    chosen.append(info)
        return [info for info in played if info in chosen]

    @functools.cached_property
    def threat(self) -> str:
        return threats.threat(self.comparison)

    @functools.cached_property
    def inferences(self) -> list[HandInference]:
        """Returns the inferences about the rivals' hidden cards, with the greatest rise in probability first."""
        view = self.analysis.view
        found = self.position.game.advisor.reads(view, self.analysis.model.determinizer, self.comparison.best.move)
        return sorted(found, key=lambda inference: inference.before - inference.chance)

    @property
    def remarks(self) -> list[str]:
        """Returns sentences on any threat, and then on the inferences that matter, at most one for each seat."""
        by_seat = {
            inference.seat: inference
            for inference in reversed(self.inferences)
            if inference.matters and not self.comparison.best.exact
        }
        inferences = [inference for inference in self.inferences if inference in by_seat.values()][:_MAX_INFERENCES]
        sentences = [self._inference_text(inference) for inference in inferences]
        return [self.threat, *sentences] if self.threat else sentences

    def _inference_text(self, inference: HandInference) -> str:
        name, chance = self.comparison.names[inference.seat], f"({percent(inference.chance)})"
        if inference.clue:
            return grammar.sentence(f"{name} {inference.clue}, and probably {inference.words} {chance}")
        return grammar.sentence(f"going by their play, {name} probably {inference.words} {chance}")

    @property
    def notes(self) -> list[str]:
        notes = [*self.position.notes, *self.analysis.notes]
        return [*notes, SHORT_SEARCH_NOTE] if self.analysis.is_unreliable else notes

    def to_json(self, top: int | None = None) -> dict[str, Any]:
        position, analysis, shown = self.position, self.analysis, self.top_moves(top)
        mentioned = {self.comparison.contrast(info).outcome for info in shown if info.event_stats}
        turns = [
            {
                "moves": [position.game.notation.format(*step) for step in self.comparison.line(info)],
                "win": round(info.win, 6),
                "margin": round(info.margin, 6),
                "why": move_table.turn_in_words(self.comparison, info),
            }
            for info in self.turns
        ]
        return {
            "seat": position.seat,
            "best": position.format(analysis.moves[0].move),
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
                for inference in self.inferences
            ],
            **({"turns": turns} if turns else {}),
            "moves": [self._move_json(info, mentioned) for info in shown],
        }

    def _move_json(self, info: MoveInfo, mentioned: set[Event | None]) -> dict[str, Any]:
        """Returns a move's JSON. An event with several thresholds is listed at its first, and at any in `mentioned`."""
        outcomes = [
            {
                "name": count.event.name,
                "seat": count.event.seat + 1,
                "words": self.comparison.event_text(count.event),
                "chance": round(count.probability, 4),
                "win": round(count.happened.win, 4) if count.happened.size else None,
            }
            for count in info.event_stats
            if explain.name_and_threshold(count.event)[1] == 1 or count.event in mentioned
        ]
        return {
            "move": self.position.format(info.move),
            "win": round(info.win, 6),
            "margin": round(info.margin, 6),
            "score": round(info.score, 3),
            "visits": info.visits,
            "exact": info.exact,
            "line": self._line_texts(info),
            "why": self.comparison.effect(info),
            **({} if info is self.comparison.best else {"versus": self.comparison.reason(info)}),
            "outcomes": outcomes,
        }

    def _line_texts(self, info: MoveInfo) -> list[str]:
        game = self.position.game
        return [game.notation.format(*step) for step in self.analysis.principal_variation(info, game.has_long_turns)]

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        """Returns the advice as text. Without `top`, it has as many rows as fit a small terminal.

        A `brief` text numbers its rows, and leaves out the notes below the table.
        """
        as_turns = bool(self.turns) and (brief or top is None)
        if brief:
            rows = self.top_choices(top or _MAX_ROWS)
            table = (move_table.turns if as_turns else move_table.moves)(self.comparison, rows, True)
            text = f"{self._headline(rows, as_turns)}\n\n{table}"
            return f"{text}\n\n{SHORT_SEARCH_NOTE}" if self.analysis.is_unreliable else text
        return self._text(self.default_rows() if top is None else self.top_moves(top), as_turns)

    def default_rows(self) -> list[MoveInfo]:
        """Returns as many rows as fit a small terminal, but at least two. Beside a sure win it shows fewer."""
        most = MAX_TURNS if self.turns or self.comparison.best.surely_wins else _MAX_ROWS
        choices = (self.top_choices(top) for top in range(most, 2, -1))
        fitting = (rows for rows in choices if self._text(rows, bool(self.turns)).count("\n") < _MAX_LINES)
        return next(fitting, self.top_choices(2))

    def _text(self, rows: list[MoveInfo], as_turns: bool) -> str:
        analysis = self.analysis
        if all(info.exact for info in analysis.moves):
            effort = "Solved to the end of the game."
        else:
            sims = plural(analysis.sims, "simulation")
            effort = f"{sims} in {analysis.seconds:.1f} s, seed {self.seed}; 95% margins."
        hidden = len(analysis.moves) - len(rows)
        more = "" if not hidden else "--top ranks moves. " if as_turns else f"--top shows {hidden} more. "
        table = (move_table.turns if as_turns else move_table.moves)(self.comparison, rows, False)
        notes = "\n".join(layout.dim(layout.wrap(note)) for note in [*self.notes, more + effort])
        return "\n\n".join([self._headline(rows, as_turns), table, notes])

    def _headline(self, rows: list[MoveInfo], as_turns: bool) -> str:
        """Returns the lines above the table: any threat, the best move, and what the table leaves unsaid."""
        position, comparison = self.position, self.comparison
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
            if close := [position.spoken(info.move) for info in rows if comparison.contrast(info).is_close]:
                lines.append(f"Too close to call: {listing(close, 'or')} may be just as good.")
        lines += self.remarks[1:] if self.threat else self.remarks
        return "\n".join([*(layout.bold(layout.wrap(line)) for line in bold), *map(layout.wrap, lines)])


@dataclass(frozen=True)
class RollAdvice:
    position: Position
    roll: Roll
    faces: list[Advice]
    seed: int

    def to_json(self, top: int | None = None) -> dict[str, Any]:
        best = [face.to_json(1)["moves"][0] for face in self.faces]
        return {
            "seat": self.position.state.to_move + 1,
            "best": None,
            "sims": sum(face.analysis.sims for face in self.faces),
            "seconds": round(sum(face.analysis.seconds for face in self.faces), 4),
            "seed": self.seed,
            "notes": list(dict.fromkeys(note for face in self.faces for note in face.notes)),
            "win": round(sum(move["win"] for move in best) / len(best), 6),
            "moves": [],
            "rolls": [
                {"die": die, "best": move["move"], "win": move["win"], "margin": move["margin"], "why": move["why"]}
                for die, move in enumerate(best, 1)
            ],
            "pizzas": [{"pizza": toppings, "chance": chance} for _, toppings, chance in self.roll.pizzas],
        }

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        answer = self.to_json()
        who = self.position.labels[self.position.state.to_move]
        rows = [
            [r["die"], r["best"], layout.percent(r["win"]), f"±{r['margin'] * 100:.1f}", r["why"]]
            for r in answer["rolls"]
        ]
        chances = [f"{name}: {chance:.0%}" for name, _, chance in self.roll.pizzas]
        effort = f"{plural(answer['sims'], 'simulation')} in {answer['seconds']:.1f} s, seed {self.seed}."
        parts = [
            layout.bold(
                layout.wrap(f"Before the roll, the chance of winning for {who} is {layout.percent(answer['win'])}.")
            ),
            layout.table(rows, ["die", "best move", "win", "margin", "why"], "rlrrl", [None, 22, None, None, 31]),
            layout.flow("Chance of lining up: ", chances),
            "\n".join(layout.dim(layout.wrap(note)) for note in [*answer["notes"], effort]),
        ]
        return "\n\n".join(parts[:-1] if brief else parts)
