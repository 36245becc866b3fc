"""A planned turn, as JSON and as text."""

from dataclasses import dataclass, field
from typing import Any

from pizzacli.io import text

PLAN_SECONDS = 10.0  # a plan that is proved returns at once, so the limit only matters for the hardest


def status(proved: bool) -> str:
    return "optimal" if proved else "feasible"


def proof(proved: bool) -> str:
    return "This is proved optimal." if proved else "This is the best found, but it is not proved optimal."


@dataclass(frozen=True)
class Plan:
    proved: bool
    summary: str
    moves: list[str]  # for `apply`
    steps: list[str]  # the same, in words
    counts: dict[str, int]  # "pizzas", and the game's own measures
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": status(self.proved),
            "moves": self.moves,
            **self.counts,
            "steps": self.steps,
            "notes": self.notes,
        }

    def to_text(self) -> str:
        steps = text.numbered(self.steps)
        parts = [
            [text.bold(text.wrap(text.sentence(self.summary)))],
            steps,
            [*map(text.wrap, [*self.notes, proof(self.proved)])],
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)
