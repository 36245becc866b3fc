"""Fits a card game's weights from seeded self-play.

The playout's weights choose moves, and the evaluation's give the chance of winning. Each depends on the other, so
their fits take turns.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from pizzacli.ai.games.fitted import Weights, as_json
from pizzacli.ai.games.weights import Layout
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.evaluation import fit_evaluation
from pizzacli.ai.training.learning import Learning
from pizzacli.ai.training.selfplay import Factory
from pizzacli.games.seeds import derive
from pizzacli.games.state import State

Tell = Callable[[str], None]  # reports progress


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


def fit_table(
    pool: Executor,
    family: Family,
    table: State,
    schedule: Schedule,
    start: list[float],
    passes: int,
    seed: int,
    tell: Tell,
) -> Weights:
    new = family.new_evaluator
    weights = {"playout": start, "evaluation": [0.0] * family.layouts["evaluation"].size}
    for turn in range(passes):
        weights["evaluation"] = fit_evaluation(
            pool, new, table, weights, schedule.positions // 4, derive(seed, "early", turn)
        )
        before = new(table, weights)
        weights["playout"] = schedule.method.improve(pool, new, table, weights, derive(seed, "tactics", turn))
        wins = selfplay.duel(table, new(table, weights), before, schedule.check_games, derive(seed, "check") >> 8)
        tell(f"{table.players} players, pass {turn + 1}: the new playout wins {wins:.1%} against the last")
    weights["evaluation"] = fit_evaluation(pool, new, table, weights, schedule.positions, derive(seed, "standings"))
    return weights


def fit(pool: Executor, family: Family, tables: Sequence[State], schedule: Schedule, seed: int, tell: Tell) -> str:
    """The text of a file of weights. Each table starts from the playout of the one before."""
    fitted: dict[str, Weights] = {}
    playout, passes = [0.0] * family.layouts["playout"].size, schedule.first_passes
    for table in tables:
        name = family.table_name(table)
        fitted[name] = fit_table(pool, family, table, schedule, playout, passes, derive(seed, name), tell)
        playout, passes = fitted[name]["playout"], schedule.later_passes
    return as_json(fitted, family.layouts)
