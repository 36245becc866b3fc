"""Advice on a decision, as JSON and as text."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli.ai.analysis import Analysis
from pizzacli.ai.search.verdicts import Verdict
from pizzacli.app.versus import Versus, reason
from pizzacli.errors import listing, plural
from pizzacli.io.position import Position
from pizzacli.io.text import layout

HASTY = "The search was too short to mean much; give it more with --time or --sims."
_MOST_NAMED = 3  # moves named as too close to call
_MOVE_WIDTH = 24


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
        best = {verdict.move for verdict in [verdict for verdict in verdicts if not verdict.is_twin][:top]}
        return [verdict for verdict in verdicts if verdict.move in best or verdict.move in self.studied]

    @functools.cached_property
    def versus(self) -> Versus:
        return Versus(self.position, self.analysis)

    @property
    def notes(self) -> list[str]:
        return [*self.position.notes, *[HASTY] * self.analysis.is_hasty]

    def to_json(self, top: int | None = None) -> dict[str, Any]:
        position, analysis = self.position, self.analysis
        return {
            "seat": position.seat,
            "best": position.format(analysis.verdicts[0].move),
            "sims": analysis.sims,
            "seconds": round(analysis.seconds, 4),
            "seed": self.seed,
            "close": [position.format(verdict.move) for verdict in analysis.too_close],
            "notes": self.notes,
            "moves": [
                {
                    "move": position.format(verdict.move),
                    "win": round(verdict.win, 6),
                    "margin": round(verdict.margin, 6),
                    "score": round(verdict.score, 3),
                    "visits": verdict.visits,
                    "exact": verdict.exact,
                    "line": self._line(verdict),
                    "why": reason(position, verdict),
                    **({} if verdict is analysis.verdicts[0] else {"versus": self.versus.of(verdict).words}),
                }
                for verdict in self.shown(top)
            ],
        }

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        if brief:
            return "\n\n".join([self.headline(), self._table(top, numbered=True), *[HASTY] * self.analysis.is_hasty])
        analysis = self.analysis
        if not all(verdict.exact for verdict in analysis.verdicts):
            effort = f"{plural(analysis.sims, 'simulation')} in {analysis.seconds:.1f} s, seed {self.seed}."
            effort += " Margins are 95% intervals."
        else:
            effort = "Solved to the end of the game."
        hidden = len(analysis.verdicts) - len(self.shown(top))
        more = f"\n... and {hidden} more; --top shows them." if hidden else ""
        notes = [*self.notes, effort]
        return "\n\n".join(
            [self.headline(), self._table(top) + more, "\n".join(layout.dim(layout.wrap(n)) for n in notes)]
        )

    def headline(self) -> str:
        position, best = self.position, self.analysis.verdicts[0]
        advice = position.io.wording.advise(position.state, best.move, position.labels)
        lines = [layout.bold(layout.wrap(f"Best for {position.labels[position.state.actor()]}: {advice}."))]
        close = self.analysis.too_close
        if close:
            names = [position.format(verdict.move) for verdict in close[:_MOST_NAMED]]
            names += [f"{len(close) - _MOST_NAMED} more"] * (len(close) > _MOST_NAMED)
            if all(verdict.exact for verdict in [best, *close]):
                lines.append(layout.wrap(f"The chance of winning is the same with {listing(names)}."))
            else:
                lines.append(layout.wrap(f"Too close to call: {listing(names, 'or')} may be just as good."))
        return "\n".join([*lines, *self._whole_turn()])

    def _table(self, top: int | None, numbered: bool = False) -> str:
        shown = self.shown(top)
        moves = [f"#{row} " * numbered + self.position.format(verdict.move) for row, verdict in enumerate(shown, 1)]
        rows = [
            [
                move,
                layout.chance(verdict.win, verdict.exact),
                "exact" if verdict.exact else f"±{verdict.margin * 100:.1f}",
                f"{verdict.score:.1f}",
                self.versus.told(verdict),
            ]
            for move, verdict in zip(moves, shown, strict=True)
        ]
        headers = [
            "move",
            "win",
            "margin",
            self.position.io.wording.score_title(self.position.state),
            "why, or why not",
        ]
        move_width = max(6, min(_MOVE_WIDTH, max(map(len, moves))))
        why_width = layout.WIDTH - move_width - len(headers[3]) - 25
        return layout.table(rows, headers, "lrrrl", [move_width, None, None, None, why_width])

    def _line(self, verdict: Verdict) -> list[str]:
        game_io = self.position.io
        return [game_io.notation.format(*step) for step in self.analysis.line(verdict, game_io.has_long_turns)]

    def _whole_turn(self) -> list[str]:
        position = self.position
        line = self.analysis.line(self.analysis.verdicts[0], whole_turn=True) if position.io.has_long_turns else []
        if len(line) < 2:
            return []
        return ["The turn would go:", *layout.numbered(position.io.wording.steps(line, position.labels))]
