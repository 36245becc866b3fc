"""A course for a card game's tables of weights. They are linear, so they are solved for, and need no gradient.

The playout's weights choose moves, and the evaluation's give the chance of winning. Each depends on the other, so
their fits take turns.
"""

from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pizzacli.ai.games import fitted
from pizzacli.ai.games.weights import Layout
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.evaluation import fit_evaluation
from pizzacli.ai.training.learning import Learning
from pizzacli.ai.training.selfplay import Factory
from pizzacli.ai.training.trainer import Arrays, Course, Progress
from pizzacli.games.seeds import derive
from pizzacli.games.state import State


@dataclass(frozen=True)
class Schedule:
    method: Learning
    first_passes: int  # for a table that starts afresh
    later_passes: int  # for one that starts from the weights of the one before
    positions: int  # for the last fit of the evaluation; the earlier ones take a quarter
    check_games: int = 1_200


@dataclass(frozen=True)
class Family:
    """What fitting needs of a game."""

    new_evaluator: Factory
    layouts: dict[str, Layout]
    table_name: Callable[[State], str]


class TableCourse(Course):
    """A round is one pass at one table, or the last fit of its evaluation."""

    def __init__(self, pool: Executor, family: Family, tables: Sequence[State], schedule: Schedule) -> None:
        self.pool, self.family, self.schedule = pool, family, schedule
        self.names = [family.table_name(table) for table in tables]
        passes = [schedule.first_passes] + [schedule.later_passes] * (len(tables) - 1)
        self.steps = [
            (table, turn, last) for table, last in zip(tables, passes, strict=True) for turn in range(last + 1)
        ]
        self.rounds = len(self.steps)

    def start(self, seed: int, earlier: Path | None) -> Progress:
        return {
            name: np.array(fitted.read(earlier, name, layout)) if earlier else np.zeros(layout.size)
            for name, layout in self._layouts().items()
        }

    def teach(self, progress: Progress, number: int, seed: int) -> str:
        pool, new, schedule = self.pool, self.family.new_evaluator, self.schedule
        table, turn, last = self.steps[number]
        name = self.family.table_name(table)
        seed = derive(seed, name)
        if number and not progress[f"{name}.playout"].any():  # it starts from the playout of the table before
            progress[f"{name}.playout"] = progress[f"{self.names[self.names.index(name) - 1]}.playout"]
        weights = {part: progress[f"{name}.{part}"].tolist() for part in self.family.layouts}
        if turn == last:
            weights["evaluation"] = fit_evaluation(
                pool, new, table, weights, schedule.positions, derive(seed, "standings")
            )
            news = f"table {name} is done"
        else:
            early = derive(seed, "early", turn)
            weights["evaluation"] = fit_evaluation(pool, new, table, weights, schedule.positions // 4, early)
            before = new(table, weights)
            weights["playout"] = schedule.method.improve(pool, new, table, weights, derive(seed, "tactics", turn))
            wins = selfplay.duel(table, new(table, weights), before, schedule.check_games, derive(seed, "check") >> 8)
            news = f"at table {name} the new playout wins {wins:.1%} against the last"
        progress |= {f"{name}.{part}": np.array(numbers) for part, numbers in weights.items()}
        return news

    def finished(self, progress: Progress) -> Arrays:
        return {name: (layout, array("d", progress[name])) for name, layout in self._layouts().items()}

    def _layouts(self) -> dict[str, Layout]:
        return {f"{name}.{part}": layout for name in self.names for part, layout in self.family.layouts.items()}
