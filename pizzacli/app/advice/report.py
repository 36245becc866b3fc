"""Reports an analysis as JSON or text, for a decision or for each face of a die. `move_table` lays out the table."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.ai import explain
from pizzacli.ai.analysis import Analysis, Verdict
from pizzacli.ai.move_info import MoveInfo
from pizzacli.ai.search.events import Event
from pizzacli.app.advice import move_table, threats
from pizzacli.app.advice.compare import Comparison, is_rough, percent
from pizzacli.app.advice.move_table import Length
from pizzacli.core.state import only_move
from pizzacli.errors import listing, plural
from pizzacli.framework.advisor import Roll
from pizzacli.framework.inference import HandInference
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar, layout

SHORT_SEARCH_NOTE = "The search was too short to mean much; give it more with --time or --sims."
MAX_TURNS = 3
_MAX_INFERENCES = 2  # How many inferences about hidden cards the text mentions.
_MAX_ROWS = 4  # The limit unless the user asks for more.
_MAX_CLOSE_NAMED = 2  # How many of the moves that may be as good as the best are named.
_ROLL_TEXT_WIDTH = 59  # What the figures leave of a line, in the table for a roll, for a move and its effect.
_ROLL_MOVE_WIDTH = 11  # The least that the heading of the moves takes of that.
_MARGIN_KEY = "± is the margin of error."
_PILE_NOTE = "Assumed: all unseen"  # How the note starts that `pile_notes` writes.
SCREEN_LINES = 23  # This many lines leave one for the prompt on a small terminal.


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
        return self._with_studied(self.analysis.distinct_moves[:top])

    def top_choices(self, top: int) -> list[MoveInfo]:
        """Returns the best `top` distinct moves, or first moves of whole turns, and the studied ones."""
        return self._with_studied((self.turns or self.analysis.distinct_moves)[:top])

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
        chosen, others = self._essential_rows, [] if comparison.best.surely_wins else comparison.alternatives
        gists = {info.move: describe(comparison.line(info), comparison.names).gists for info in [*chosen, *others]}
        for level in range(len(gists[comparison.best.move])):
            for info in others:
                is_new = all(gists[info.move][level] != gists[other.move][level] for other in chosen)
                is_moot = info.surely_loses and any(other.surely_loses for other in chosen)
                if len(chosen) < MAX_TURNS and is_new and not is_moot:
                    chosen = [*chosen, info]
        return [info for info in self.analysis.moves if info in chosen]

    @functools.cached_property
    def _essential_rows(self) -> list[MoveInfo]:
        """Returns the best move, the one that it is compared with, and the easy ones that a player would ask about."""
        comparison = self.comparison
        named = (
            comparison.best,
            comparison.foil or comparison.unexplained,
            self.analysis.simplest,
            self.analysis.obvious,
        )
        return [info for info in self.analysis.moves if info in named]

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
        cited = [self.comparison.contrast(info).event for info in shown if info.event_stats]
        mentioned = {each.own.event for each in cited if each}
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
            "simplest": position.format(analysis.simplest.move),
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

    def move_figures(self, info: MoveInfo) -> dict[str, Any]:
        """Returns the part of a move's JSON that needs no reasons to be worked out."""
        return {
            "move": self.position.format(info.move),
            "win": round(info.win, 6),
            "margin": round(info.margin, 6),
            "score": round(info.score, 3),
        }

    def _move_json(self, info: MoveInfo, mentioned: set[Event]) -> dict[str, Any]:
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
            **self.move_figures(info),
            "visits": info.visits,
            "exact": info.exact,
            "line": self._line_texts(info),
            **self._reasons_json(info),
            "outcomes": outcomes,
        }

    def _reasons_json(self, info: MoveInfo) -> dict[str, str]:
        if info is self.comparison.best:
            return {"why": self.comparison.why_best()}
        effect = self.comparison.effect(info)
        return {"why": effect and grammar.sentence(effect), "versus": self.comparison.why_worse(info)}

    def _line_texts(self, info: MoveInfo) -> list[str]:
        game = self.position.game
        return [game.notation.format(*step) for step in self.analysis.principal_variation(info, game.has_long_turns)]

    def to_text(
        self, top: int | None = None, brief: bool = False, *, details: bool = False, room: int = SCREEN_LINES
    ) -> str:
        """Returns the advice as text. Without `top`, it is shortened to `room` lines if that is possible.

        A `brief` text numbers its rows, and leaves out the notes below the table. `details` adds the search's figures.
        """
        if brief:
            rows = self.top_choices(top or _MAX_ROWS)
            table = move_table.table(self.comparison, rows, as_turns=bool(self.turns), numbered=True)
            text = f"{self._headline(rows, bool(self.turns))}\n\n{table}"
            return f"{text}\n\n{SHORT_SEARCH_NOTE}" if self.analysis.is_unreliable else text
        if top is not None:
            return self._text(self.top_moves(top), as_turns=False, details=details)
        sizes = [(_MAX_ROWS, Length.FULL), (3, Length.FULL), (2, Length.FULL), (3, Length.NO_ROW_REASONS)]
        sizes += [(2, length) for length in reversed(Length) if length is not Length.FULL]
        texts = [
            self._text(self.default_rows(size), as_turns=bool(self.turns), details=details, length=length)
            for size, length in sizes
        ]
        fitting = (text for text in texts if details or text.count("\n") < room)
        return next(fitting, texts[-1 if self.turns else 1])

    def default_rows(self, size: int = _MAX_ROWS) -> list[MoveInfo]:
        """Returns the moves that the text names, and then the best others up to `size` rows. Few are equal ones."""
        rows = self._essential_rows
        others = self.turns or self.comparison.alternatives
        close = [info for info in others if info is not self.comparison.best and info in self._close_moves]
        for info in others:
            is_wanted = info not in close[_MAX_CLOSE_NAMED:] and (len(rows) < 2 or not is_rough(info))
            if len(rows) < size and info not in rows and is_wanted:
                rows = [*rows, info]
        return self._with_studied(rows)

    @functools.cached_property
    def _close_moves(self) -> list[MoveInfo]:
        """Returns the moves or turns that may be as good as the best, up to the first that is not, or that waits."""
        others = self.turns[1:] if self.turns else self.comparison.alternatives
        verdict, excuse = self.analysis.verdict, self.comparison.excuse
        return list(itertools.takewhile(lambda info: verdict(info).is_close and not excuse(info), others))

    def _text(self, rows: list[MoveInfo], *, as_turns: bool, details: bool, length: Length = Length.FULL) -> str:
        analysis, position = self.analysis, self.position
        key = position.game.advisor.score_meaning(position.state)
        if not all(info.exact for info in rows):
            key += f" {_MARGIN_KEY}"
        notes = [*shown_notes(self.notes, details), key.strip()]
        if not as_turns and self._skips_a_move(rows):
            notes.append("Other moves rank between these. To see them, add --top 10.")
        elif len(rows) < len(analysis.moves) and length is Length.FULL:
            notes.append("For more moves, add --top 10." if len(rows) < 10 else "--top shows more moves.")
        if details and all(info.exact for info in analysis.moves):
            notes.append("The position is solved to the end of the game.")
        elif details:
            notes.append(search_figures(analysis.sims, self.seed, analysis.seconds))
        table = move_table.table(self.comparison, rows, as_turns=as_turns, numbered=False, length=length)
        footer = "\n".join(layout.dim(layout.wrap(note)) for note in notes if note)
        return f"{self._headline(rows, as_turns, length)}\n\n{table}\n{footer}".rstrip()

    def _skips_a_move(self, rows: list[MoveInfo]) -> bool:
        """Returns whether the table leaves out a move that is ahead of its second row, which then looks second best."""
        return len(rows) > 1 and any(
            info.win > rows[1].win for info in self.analysis.distinct_moves if info not in rows
        )

    def _headline(self, rows: list[MoveInfo], as_turns: bool, length: Length = Length.FULL) -> str:
        """Returns the lines above the table: any threat, the best move, its reason, and what else is close."""
        position, comparison = self.position, self.comparison
        who, best = position.labels[comparison.seat], comparison.best
        lines = [layout.bold(layout.wrap(self.threat))] if self.threat else []
        has_steps = as_turns and self._has_steps
        if has_steps and length <= Length.ONE_PARAGRAPH:
            steps = move_table.turn_steps(comparison, best, length)
            lines.append(layout.bold(layout.wrap(" ".join([f"Best for {who}:", *steps]))))
        elif has_steps:
            lines += [layout.bold(f"Best for {who}:"), *layout.numbered(move_table.turn_steps(comparison, best))]
        else:
            advice = position.game.explainer.instruction(position.state, best.move, position.labels)
            rest = grammar.later_steps(move_table.rest_of_turn(comparison, best))
            lines.append(layout.bold(layout.wrap(f"Best for {who}: {advice}. {rest}")))
        if only_move(position.state) is not None:
            return "\n".join([*lines, "It is the only move."])
        inferences = self.remarks[bool(self.threat) :] if length > Length.NO_OTHER_STEPS else []
        return "\n".join([*lines, *map(layout.wrap, [self._reason(rows), *inferences])])

    @functools.cached_property
    def _has_steps(self) -> bool:
        """Whether the advice is a whole turn of several steps."""
        comparison, describe = self.comparison, self.comparison.explainer.describe_turn
        return bool(self.turns) and len(describe(comparison.line(comparison.best), comparison.names).steps) > 1

    @property
    def _is_all_equal(self) -> bool:
        """Whether no choice matters. That all first steps of a turn are equal says nothing of its later steps."""
        return (self.analysis.is_decided or not self._has_steps) and self._are_equal(self.analysis.moves[1:])

    def _reason(self, rows: list[MoveInfo]) -> str:
        """Returns why the best move is best, and what else is close. Where nothing is shown worse, that comes first."""
        comparison, closeness = self.comparison, self._closeness(rows)
        if not (closeness and self._close_moves) or comparison.best.surely_wins:
            return " ".join([comparison.why_best(), *closeness])
        if self._is_all_equal:
            return " ".join(closeness)
        if comparison.foil:
            return " ".join([comparison.why_best(), *closeness])
        merit = comparison.merit(self._named(rows))
        remark = comparison.hedged(merit or comparison.effect(comparison.best))
        if merit:
            remark = f"one thing speaks for this move: {remark}"
        return (
            " ".join(filter(None, [closeness[0], remark and grammar.sentence(remark), *closeness[1:]]))
            + comparison.bare_lead
        )

    def _named(self, rows: list[MoveInfo]) -> list[MoveInfo]:
        """Returns the close moves that the sentences above the table name."""
        return list(itertools.takewhile(lambda info: info in rows, self._close_moves))[:_MAX_CLOSE_NAMED]

    def _closeness(self, rows: list[MoveInfo]) -> list[str]:
        """Returns sentences that name the moves that may be as good as the best, and the simplest good move."""
        comparison, simplest = self.comparison, self.analysis.simplest
        if comparison.best.surely_loses or comparison.is_for_score:
            return []
        named, foil = self._named(rows), comparison.foil
        sentences = [sentence] if (sentence := self._how_close(named)) and not comparison.best.surely_wins else []
        if foil and self.analysis.verdict(foil) is Verdict.UNCLEAR:
            return [f"Only a longer search could tell whether {comparison.quoted(foil)} is really worse."]
        if simplest is comparison.best or (simplest in named and not comparison.best.surely_wins):
            return sentences
        name = comparison.quoted(simplest)
        if comparison.best.surely_wins:
            return [f"If you want it simpler, {name} wins too."]
        often = "about as often" if self.analysis.verdict(simplest).is_close else "only a little less often"
        return [*sentences, f"If you want it simpler, {name} wins {often}."]

    def _are_equal(self, infos: Sequence[MoveInfo]) -> bool:
        """Returns whether the choice hardly matters. Unless the game is decided, waiting is not offered as a choice."""
        is_equal = all(info.is_equivalent or self.analysis.verdict(info) is Verdict.EQUAL for info in infos)
        return is_equal and (
            self.analysis.is_decided or not any(self.comparison.excuse(it) for it in self.turns if it in infos)
        )

    def _how_close(self, named: list[MoveInfo]) -> str:
        """Returns a sentence on whether the choice among all moves, or between the best and `named`, matters."""
        comparison = self.comparison
        if self._is_all_equal:
            sure = f"you are almost sure to {'win' if comparison.best.win > 1 / 2 else 'lose'}"
            why = sure if self.analysis.is_decided else "all moves win about equally often"
            return f"Your choice hardly matters here, as {why}."
        if not named:
            return ""
        choice = listing(["this", *map(comparison.as_rival, named)], "or")
        if self._are_equal(named):
            return f"It hardly matters whether you choose {choice}."
        return f"Whether {choice} is best is too close to call."


def shown_notes(notes: Sequence[str], details: bool) -> list[str]:
    """Returns the notes for a text. Only with `details` does it say that the piles hold all that is unseen."""
    return [note for note in notes if details or not note.startswith(_PILE_NOTE)]


def search_figures(sims: int, seed: int, seconds: float | None = None) -> str:
    """Returns the sentences on the search that `--details` adds."""
    time = "" if seconds is None else f" in {seconds:.1f} s"
    return f"The search ran {plural(sims, 'simulation')}{time}, with seed {seed}. Margins are 95% intervals."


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

    def to_text(
        self, top: int | None = None, brief: bool = False, *, details: bool = False, room: int = SCREEN_LINES
    ) -> str:
        """Returns a row for each face of the die. It takes the arguments of `Advice.to_text`."""
        answer, bests = self.to_json(), [face.comparison.best for face in self.faces]
        who = self.position.labels[self.position.state.to_move]
        effects = [grammar.sentence(face.comparison.effect(face.comparison.best)) for face in self.faces]
        rows = [
            [roll["die"], roll["best"], move_table.chance(best), effect]
            for roll, best, effect in zip(answer["rolls"], bests, effects, strict=True)
        ]
        width = _ROLL_TEXT_WIDTH - max(_ROLL_MOVE_WIDTH, *(len(roll["best"]) for roll in answer["rolls"]))
        margin = sum(best.margin for best in bests) / len(bests)
        win = move_table.rounded_chance(answer["win"], margin, all(best.exact for best in bests))
        notes = shown_notes(answer["notes"], details)
        if not all(best.exact for best in bests):
            notes.append(_MARGIN_KEY)
        if details:
            notes.append(search_figures(answer["sims"], self.seed, answer["seconds"]))
        parts = [
            layout.bold(layout.wrap(f"Before the roll, the chance of winning for {who} is {win}.")),
            layout.table(rows, ["die", "best move", "you win", ""], "rlrl", [None, None, None, width]),
            layout.flow("Chance of lining up: ", [f"{name}: {chance:.0%}" for name, _, chance in self.roll.pizzas]),
            "" if brief else "\n".join(layout.dim(layout.wrap(note)) for note in notes),
        ]
        return "\n\n".join(filter(None, parts))
