"""A planned turn, as JSON and as text."""

from dataclasses import dataclass, field
from typing import Any

from pizzacli.io.text import grammar, layout


def status(proved: bool) -> str:
    return "optimal" if proved else "feasible"


def proof(proved: bool) -> str:
    return "This is proved optimal." if proved else "This is the best found, but it is not proved optimal."


@dataclass(frozen=True)
class TurnPlan:
    proved: bool
    summary: str
    moves: list[str]  # for `apply`
    steps: list[str]  # the same, in words
    counts: dict[str, int]  # "pizzas", and the game's own measures
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # why the table cannot occur; no plan for it is called optimal

    def to_json(self) -> dict[str, Any]:
        return {
            "status": status(self.proved and not self.warnings),
            "moves": self.moves,
            **self.counts,
            "steps": self.steps,
            "notes": [*self.warnings, *self.notes],
        }

    def to_text(self) -> str:
        steps = layout.numbered(self.steps)
        verdict = "Check the table before you rely on this plan." if self.warnings else proof(self.proved)
        parts = [
            [layout.bold(layout.wrap(grammar.sentence(self.summary)))],
            steps,
            [*map(layout.wrap, [*self.warnings, *self.notes, verdict])],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)
