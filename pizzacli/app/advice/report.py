"""Advice on a decision: which moves it offers, and what it says of them. `ranking` lays out its table."""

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
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.inference import Read
from pizzacli.framework.position import Position
from pizzacli.io.text import grammar, layout

HASTY = "The search was too short to mean much; give it more with --time or --sims."
MOST_TURNS = 3
_MOST_READS = 2  # that are told in words
_MOST_ROWS = 6  # unless the user asks for more
_HEIGHT = 23  # lines, which leaves one for the prompt


@dataclass(frozen=True)
class Advice:
    position: Position  # as the search saw it
    analysis: Analysis
    seed: int
    studied: Sequence[int]

    def shown(self, top: int | None) -> list[Verdict]:
        """All moves; or the best few that differ, and any that the user asked about."""
        verdicts = self.analysis.verdicts
        if top is None or top >= len(verdicts):
            return verdicts
        return self._with_studied([verdict for verdict in verdicts if not verdict.is_twin][:top])

    def offered(self, top: int) -> list[Verdict]:
        """For people: the best few moves that differ or, where advice comes in whole turns, their first moves."""
        return self._with_studied((self.turns or [each for each in self.analysis.verdicts if not each.is_twin])[:top])

    def _with_studied(self, chosen: list[Verdict]) -> list[Verdict]:
        moves = {*(verdict.move for verdict in chosen), *self.studied}
        return [verdict for verdict in self.analysis.verdicts if verdict.move in moves]

    @functools.cached_property
    def versus(self) -> Versus:
        return Versus(self.position, self.analysis)

    @functools.cached_property
    def turns(self) -> list[Verdict]:
        """The first moves of the best few turns. Those that differ most are taken first; a sure win is enough."""
        versus, tell = self.versus, self.versus.reasons.turn
        if tell is None:
            return []
        played = [each for each in self.analysis.verdicts if each is versus.best or (each.counts and not each.is_twin)]
        told = {verdict.move: tell(versus.line(verdict), versus.names) for verdict in played}
        played = [each for each in played if each is versus.best or not told[each.move].is_aimless]
        gists = {move: turn.gists for move, turn in told.items()}
        chosen = [versus.best]
        for level in range(len(gists[versus.best.move])):
            for verdict in played:
                is_new = all(gists[verdict.move][level] != gists[other.move][level] for other in chosen)
                is_moot = versus.best.surely_wins or (verdict.surely_loses and any(it.surely_loses for it in chosen))
                if len(chosen) < MOST_TURNS and is_new and not is_moot:
                    chosen.append(verdict)
        return [verdict for verdict in played if verdict in chosen]

    @functools.cached_property
    def threat(self) -> str:
        return threats.threat(self.versus)

    @functools.cached_property
    def reads(self) -> list[Read]:
        """The greatest change first."""
        view = self.analysis.view
        found = extras_for(view.game).reads(view, self.analysis.agent.dealer, self.versus.best.move)
        return sorted(found, key=lambda read: read.before - read.chance)

    @property
    def remarks(self) -> list[str]:
        """The threat, and then the reads that matter, one for a seat."""
        telling = {read.seat: read for read in reversed(self.reads) if read.matters and not self.versus.best.exact}
        reads = [read for read in self.reads if read in telling.values()][:_MOST_READS]
        return [*[self.threat] * bool(self.threat), *map(self._read_words, reads)]

    def _read_words(self, read: Read) -> str:
        name, chance = self.versus.names[read.seat], f"({percent(read.chance)})"
        if read.clue:
            return grammar.sentence(f"{name} {read.clue}, and probably {read.words} {chance}")
        return grammar.sentence(f"going by their play, {name} probably {read.words} {chance}")

    @property
    def notes(self) -> list[str]:
        return [*self.position.notes, *self.analysis.notes, *[HASTY] * self.analysis.is_hasty]

    def to_json(self, top: int | None = None) -> dict[str, Any]:
        position, analysis, shown = self.position, self.analysis, self.shown(top)
        told = {self.versus.of(verdict).outcome for verdict in shown if verdict.counts}
        turns = [
            {
                "moves": [position.io.notation.format(*step) for step in self.versus.line(verdict)],
                "win": round(verdict.win, 6),
                "margin": round(verdict.margin, 6),
                "why": move_table.turn_in_words(self.versus, verdict),
            }
            for verdict in self.turns
        ]
        return {
            "seat": position.seat,
            "best": position.format(analysis.verdicts[0].move),
            "sims": analysis.sims,
            "seconds": round(analysis.seconds, 4),
            "seed": self.seed,
            "close": [position.format(verdict.move) for verdict in analysis.too_close],
            "notes": self.notes,
            "threat": self.threat or None,
            "reads": [
                {
                    "seat": read.seat + 1,
                    "words": read.words,
                    "chance": round(read.chance, 2),
                    "before": round(read.before, 2),
                }
                for read in self.reads
            ],
            **({"turns": turns} if turns else {}),
            "moves": [self._move(verdict, told) for verdict in shown],
        }

    def _move(self, verdict: Verdict, told: set[Outcome | None]) -> dict[str, Any]:
        """Of an outcome's higher steps, it lists those that some reason tells."""
        outcomes = [
            {
                "name": count.outcome.name,
                "seat": count.outcome.seat + 1,
                "words": self.versus.words(count.outcome),
                "chance": round(count.chance, 4),
                "win": round(count.happened.win, 4) if count.happened.size else None,
            }
            for count in verdict.counts
            if explain.name_and_step(count.outcome)[1] == 1 or count.outcome in told
        ]
        return {
            "move": self.position.format(verdict.move),
            "win": round(verdict.win, 6),
            "margin": round(verdict.margin, 6),
            "score": round(verdict.score, 3),
            "visits": verdict.visits,
            "exact": verdict.exact,
            "line": self._line(verdict),
            "why": self.versus.why(verdict),
            **({} if verdict is self.versus.best else {"versus": self.versus.told(verdict)}),
            "outcomes": outcomes,
        }

    def _line(self, verdict: Verdict) -> list[str]:
        game_io = self.position.io
        return [game_io.notation.format(*step) for step in self.analysis.line(verdict, game_io.has_long_turns)]

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        """With no `top`, as much as fits a small screen. A `brief` one numbers its rows, which are those `offered`."""
        as_turns = bool(self.turns) and (brief or top is None)
        if brief:
            rows = self.offered(top or _MOST_ROWS)
            table = (move_table.turns if as_turns else move_table.moves)(self.versus, rows, True)
            return "\n\n".join([self._headline(rows, as_turns), table, *[HASTY] * self.analysis.is_hasty])
        return self._text(self.usual_rows() if top is None else self.shown(top), as_turns)

    def usual_rows(self) -> list[Verdict]:
        """As many as fit, but at least two. A sure win needs few others beside it."""
        most = MOST_TURNS if self.turns or self.versus.best.surely_wins else _MOST_ROWS
        choices = (self.offered(top) for top in range(most, 2, -1))
        fitting = (rows for rows in choices if self._text(rows, bool(self.turns)).count("\n") < _HEIGHT)
        return next(fitting, self.offered(2))

    def _text(self, rows: list[Verdict], as_turns: bool) -> str:
        analysis = self.analysis
        if all(verdict.exact for verdict in analysis.verdicts):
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
        """The threat comes first. The rest is what the table of these rows leaves unsaid."""
        position, versus = self.position, self.versus
        advice = position.io.wording.advise(position.state, versus.best.move, position.labels)
        bold = [*[self.threat] * bool(self.threat), f"Best for {position.labels[versus.seat]}: {advice}."]
        lines = ["It is the only move."] * (only_move(position.state) is not None)
        if versus.reasons.turn and not self.threat:
            purpose = versus.reasons.turn(versus.line(versus.best), versus.names).purpose
            lines += [f"This starts a turn that {purpose}."] * bool(purpose)
        if not as_turns:
            rest = move_table.rest_of_turn(versus, versus.best)
            lines += [f"Then: {'; '.join(rest)}."] * bool(rest)
            close = [position.spoken(verdict.move) for verdict in rows if versus.of(verdict).is_doubtful]
            lines += [f"Too close to call: {listing(close, 'or')} may be just as good."] * bool(close)
        lines += self.remarks[bool(self.threat) :]
        return "\n".join([*(layout.bold(layout.wrap(line)) for line in bold), *map(layout.wrap, lines)])
