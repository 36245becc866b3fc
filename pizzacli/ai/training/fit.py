"""Fits a card game's weights from seeded self-play.

The playout's weights choose moves, and the evaluation's give the chance of winning. Each depends on the other, so
their fits take turns.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from pizzacli import registry
from pizzacli.ai.games.fitted import Weights, as_json
from pizzacli.ai.games.weights import Layout
from pizzacli.ai.training import selfplay
from pizzacli.ai.training.evaluation import fit_evaluation
from pizzacli.ai.training.learning import Learning
from pizzacli.ai.training.selfplay import policy_with
from pizzacli.games.seeds import derive
from pizzacli.games.state import State

Tell = Callable[[str], None]  # reports progress


@dataclass(frozen=True)
class Effort:
    method: Learning
    first_passes: int  # for a table that starts afresh
    later_passes: int  # for one that starts from the weights of the one before
    positions: int  # for the last fit of the evaluation; the earlier ones take a quarter
    check_games: int = 1_200


EFFORTS = {
    "party": Effort(Learning(decisions=200_000, playouts=2), 10, 4, 80_000),
    "basso": Effort(Learning(decisions=80_000, playouts=2), 5, 2, 80_000),
}
HOUSE_EFFORTS = {
    "party": EFFORTS["party"],
    "basso": Effort(Learning(decisions=100_000, playouts=1), 6, 3, 24_000, check_games=400),  # its rounds are very long
}


def layouts(game: str) -> dict[str, Layout]:
    found: dict[str, Layout] = registry.module(f"ai.games.{game}.policy").LAYOUTS
    return found


def fit_table(
    pool: Executor, table: State, effort: Effort, start: list[float], passes: int, seed: int, tell: Tell
) -> Weights:
    weights = {"playout": start, "evaluation": [0.0] * layouts(table.game)["evaluation"].size}
    for turn in range(passes):
        weights["evaluation"] = fit_evaluation(pool, table, weights, effort.positions // 4, derive(seed, "early", turn))
        before = policy_with(table, weights)
        weights["playout"] = effort.method.improve(pool, table, weights, derive(seed, "tactics", turn))
        wins = selfplay.duel(table, policy_with(table, weights), before, effort.check_games, derive(seed, "check") >> 8)
        tell(f"{table.players} players, pass {turn + 1}: the new playout wins {wins:.1%} against the last")
    weights["evaluation"] = fit_evaluation(pool, table, weights, effort.positions, derive(seed, "standings"))
    return weights


def fit(pool: Executor, tables: Sequence[State], effort: Effort, seed: int, tell: Tell) -> str:
    """The text of a file of weights. Each table starts from the playout of the one before."""
    game = tables[0].game
    fitted: dict[str, Weights] = {}
    playout, passes = [0.0] * layouts(game)["playout"].size, effort.first_passes
    for table in tables:
        name = registry.module(f"ai.games.{game}.policy").table_name(table)
        fitted[name] = fit_table(pool, table, effort, playout, passes, derive(seed, name), tell)
        playout, passes = fitted[name]["playout"], effort.later_passes
    return as_json(fitted, layouts(game))
