"""Fits a game's numbers from seeded self-play, and writes them to pizzacli/ai/GAME/weights.json.

    .venv/bin/pip install ".[bench]"
    .venv/bin/python scripts/fit.py master

Run it with the compiled package installed, and install again afterwards. Each table has tactics (how playouts
choose moves) and standings (the chance of winning). Each depends on the other, so their fits take turns.
"""

import json
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click
from fitting.learning import Learning
from fitting.nudging import Nudging
from fitting.standings import fit_standings
from threadpoolctl import threadpool_limits

from pizzacli import registry
from pizzacli.ai.policies import Numbers, policy_for
from pizzacli.ai.search import selfplay
from pizzacli.ai.seeds import derive
from pizzacli.games.state import State
from pizzacli.io.game import io_for

PACKAGE = Path(__file__).parent.parent / "pizzacli"
CHECK_GAMES = 1_200


@dataclass(frozen=True)
class Effort:
    method: Learning | Nudging
    first_passes: int  # for a table that starts afresh
    later_passes: int  # for one that starts from the tactics of the one before
    positions: int  # for the last fit of the standings; the earlier ones take a quarter
    by_variant: bool = False  # whether each variant's smallest table starts afresh, and not only the first table


EFFORTS = {
    "party": Effort(Learning(decisions=200_000, playouts=2), 10, 4, 80_000),
    "basso": Effort(Learning(decisions=80_000, playouts=2), 5, 2, 80_000),
    "love": Effort(Nudging(steps=15, games=1_200), 3, 1, 240_000),
    "bellows": Effort(Nudging(steps=6, games=600), 3, 1, 320_000, by_variant=True),
    "master": Effort(Learning(decisions=500_000, playouts=2, caution=600.0), 11, 4, 240_000),
}


def fit_table(pool: Executor, table: State, start: list[float], passes: int, seed: int) -> Numbers:
    effort = EFFORTS[table.game]
    numbers = {"tactics": start, "standings": [0.0] * registry.policy_class(table.game).FEATURES}
    for turn in range(passes):
        numbers["standings"] = fit_standings(pool, table, numbers, effort.positions // 4, derive(seed, "early", turn))
        before = policy_for(table, numbers)
        numbers["tactics"] = effort.method.improve(pool, table, numbers, derive(seed, "tactics", turn))
        wins = selfplay.duel(table, policy_for(table, numbers), before, CHECK_GAMES, derive(seed, "check") >> 8)
        click.echo(f"table {table.table_name()}, pass {turn + 1}: the new tactics win {wins:.1%} against the last")
    numbers["standings"] = fit_standings(pool, table, numbers, effort.positions, derive(seed, "standings"))
    return numbers


def as_json(fitted: dict[str, Numbers]) -> str:
    """With a line for each list."""
    tables = [
        f'  "{name}": {{\n' + ",\n".join(f'    "{key}": {json.dumps(row)}' for key, row in numbers.items()) + "\n  }"
        for name, numbers in fitted.items()
    ]
    return "{\n" + ",\n".join(tables) + "\n}\n"


@click.command()
@click.argument("game", type=click.Choice(registry.GAMES))
@click.option("--seed", default=1)
def main(game: str, seed: int) -> None:
    """Fits GAME's numbers for every table."""
    fitted: dict[str, Numbers] = {}
    effort = EFFORTS[game]
    last: State | None = None
    # The processes use every core already, and sums in one thread repeat exactly.
    with threadpool_limits(1), ProcessPoolExecutor() as pool:
        for table in io_for(game).tables():
            if last is None or (effort.by_variant and table.players <= last.players):
                tactics, passes = list(registry.policy_class(game).TACTICS), effort.first_passes
            else:
                tactics, passes = fitted[last.table_name()]["tactics"], effort.later_passes
            fitted[table.table_name()] = fit_table(pool, table, tactics, passes, derive(seed, table.table_name()))
            last = table
    (PACKAGE / "ai" / game / "weights.json").write_text(as_json(fitted))


if __name__ == "__main__":
    main()
