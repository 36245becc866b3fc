"""The answer to "what's my best move?", as JSON and as text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pizzacli.ai.analysis import Analysis, analyse
from pizzacli.ai.budget import Budget
from pizzacli.ai.verdicts import Verdict
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.games.state import CHANCE
from pizzacli.io import text
from pizzacli.io.plans import Plan
from pizzacli.io.position import Position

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
        """The best few, and any that the user asked about."""
        ranked = enumerate(self.analysis.verdicts)
        return [verdict for rank, verdict in ranked if top is None or rank < top or verdict.move in self.studied]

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
                    "why": self._why(verdict),
                }
                for verdict in self.shown(top)
            ],
        }

    def to_text(self, top: int | None = None, brief: bool = False) -> str:
        if brief:
            return "\n\n".join([self.headline(), self._table(top), *[HASTY] * self.analysis.is_hasty])
        analysis = self.analysis
        if analysis.sims:
            effort = f"{plural(analysis.sims, 'simulation')} in {analysis.seconds:.1f} s, seed {self.seed}."
            effort += " Margins are 95% intervals."
        else:
            effort = "Solved to the end of the game."
        hidden = len(analysis.verdicts) - len(self.shown(top))
        more = f"\n... and {hidden} more; --top shows them." if hidden else ""
        notes = [*self.notes, effort]
        return "\n\n".join([self.headline(), self._table(top) + more, "\n".join(text.dim(text.wrap(n)) for n in notes)])

    def headline(self) -> str:
        position, best = self.position, self.analysis.verdicts[0]
        advice = position.io.advise(position.state, best.move, position.labels)
        lines = [text.bold(text.wrap(f"Best for {position.labels[position.state.actor()]}: {advice}."))]
        close = self.analysis.too_close
        if close:
            names = [position.format(verdict.move) for verdict in close[:_MOST_NAMED]]
            names += [f"{len(close) - _MOST_NAMED} more"] * (len(close) > _MOST_NAMED)
            if all(verdict.exact for verdict in [best, *close]):
                lines.append(text.wrap(f"The chance of winning is the same with {listing(names)}."))
            else:
                lines.append(text.wrap(f"Too close to call: {listing(names, 'or')} may be just as good."))
        return "\n".join([*lines, *self._whole_turn()])

    def _table(self, top: int | None) -> str:
        shown = self.shown(top)
        moves = [self.position.format(verdict.move) for verdict in shown]
        rows = [
            [
                move,
                text.percent(verdict.win),
                "exact" if verdict.exact else f"±{verdict.margin * 100:.1f}",
                f"{verdict.score:.1f}",
                self._why(verdict),
            ]
            for move, verdict in zip(moves, shown, strict=True)
        ]
        headers = ["move", "win", "margin", self.position.io.score_title(self.position.state), "why"]
        move_width = max(6, min(_MOVE_WIDTH, max(map(len, moves))))
        why_width = text.WIDTH - move_width - len(headers[3]) - 25
        return text.table(rows, headers, "lrrrl", [move_width, None, None, None, why_width])

    def _why(self, verdict: Verdict) -> str:
        return reason(self.position, verdict)

    def _line(self, verdict: Verdict) -> list[str]:
        game_io = self.position.io
        return [game_io.format_move(*step) for step in self.analysis.line(verdict, game_io.has_long_turns)]

    def _whole_turn(self) -> list[str]:
        position = self.position
        line = self.analysis.line(self.analysis.verdicts[0], whole_turn=True) if position.io.has_long_turns else []
        if len(line) < 2:
            return []
        return ["The turn would go:", *text.numbered(position.io.steps(line, position.labels))]


def reason(position: Position, verdict: Verdict) -> str:
    """What a move does. Whether it wins or loses the game comes first."""
    does = position.io.why(position.state, verdict.move, position.labels)
    fate = "wins the game" if verdict.surely_wins else "loses the game" if verdict.surely_loses else ""
    return does if does.startswith(fate) else f"{fate}; {does}"


def advise(
    position: Position,
    budget: Budget,
    seed: int,
    *,
    study: Sequence[str] = (),
    is_open: bool = False,
) -> Advice:
    check_decision(position)
    with at("move"):
        studied = [position.parse_quoting(move) for move in study]
    analysis = analyse(position.state, budget, seed, study=studied, is_open=is_open)
    return Advice(replace(position, state=analysis.view), analysis, seed, studied)


def check_decision(position: Position) -> None:
    """Refuses a position in which nobody can be advised."""
    state = position.state
    if state.over:
        raise InputError("the game is over, so there is no move to find", "winners")
    if state.actor() == CHANCE:
        example = next(position.moves())
        raise InputError(f'chance comes next, not a decision; apply its outcome first, such as "{example}"', "step")
    if not state.knows(state.actor()):
        path, what = position.io.unknown_part(state, state.actor())
        raise InputError(
            f"seat {position.seat} is to move, so advice needs to see {what}; list them, or change to_move",
            f"players[{state.actor()}].{path}",
        )


def plan_turn(position: Position, goal: str | None, seconds: float) -> Plan:
    check_decision(position)
    view = position.state.view(position.state.actor())
    return position.io.plan(view, position.labels, goal, seconds)
