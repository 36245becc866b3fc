"""Advice before a roll: the best move for each face of the die."""

from dataclasses import dataclass, replace
from typing import Any

from pizzacli.ai import workers
from pizzacli.ai.budget import Budget
from pizzacli.ai.seeds import derive
from pizzacli.errors import InputError, plural
from pizzacli.io import text
from pizzacli.io.advice import HASTY, Advice, advise
from pizzacli.io.game import Roll
from pizzacli.io.position import Position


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
            "notes": [*self.position.notes, *[HASTY] * any(face.analysis.is_hasty for face in self.faces)],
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
            [r["die"], r["best"], text.percent(r["win"]), f"±{r['margin'] * 100:.1f}", r["why"]]
            for r in answer["rolls"]
        ]
        chances = [f"{name}: {chance:.0%}" for name, _, chance in self.roll.pizzas]
        effort = f"{plural(answer['sims'], 'simulation')} in {answer['seconds']:.1f} s, seed {self.seed}."
        parts = [
            text.bold(text.wrap(f"Before the roll, the chance of winning for {who} is {text.percent(answer['win'])}.")),
            text.table(rows, ["die", "best move", "win", "margin", "why"], "rlrrl", [None, 22, None, None, 31]),
            text.flow("Chance of lining up: ", chances),
            "\n".join(text.dim(text.wrap(note)) for note in [*answer["notes"], effort]),
        ]
        return "\n\n".join(parts[:-1] if brief else parts)


def best(
    position: Position,
    budget: Budget,
    seed: int,
    *,
    study: tuple[str, ...] = (),
    is_open: bool = False,
) -> Advice | RollAdvice:
    """Advice on a decision or, before a roll, on each face, which share the budget."""
    position.io.check_whole(position.state)
    seen = position if is_open or position.state.over else position.view(position.state.to_move)
    roll = None if position.state.over else position.io.roll(seen.state)
    if roll is None:
        return advise(position, budget, seed, study=study, is_open=is_open)
    if study:
        raise InputError('no move can be studied before the roll; give the "die"', "move")
    count, limit = len(roll.faces), budget.time_limit
    faces = []
    with workers.keeping_crew():
        for face, state in enumerate(roll.faces):
            share = Budget(budget.sims and max(1, (budget.sims + face) // count), limit and limit / count, budget.jobs)
            faces.append(advise(replace(position, state=state), share, derive(seed, face), is_open=is_open))
    return RollAdvice(seen, roll, faces, seed)
