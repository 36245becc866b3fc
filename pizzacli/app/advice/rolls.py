"""Advice before a die is rolled: the best move for each face, as JSON and as text."""

from dataclasses import dataclass
from typing import Any

from pizzacli.app.advice.report import Advice
from pizzacli.errors import plural
from pizzacli.framework.advisor import Roll
from pizzacli.framework.position import Position
from pizzacli.io.text import layout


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
