"""Trains a game's weights from nothing, by seeded self-play, and writes them into this checkout.

scripts/setup --dev
.venv/bin/python scripts/train.py love
"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
from threadpoolctl import threadpool_limits

from pizzacli import registry
from pizzacli.ai.training import fit, networks
from pizzacli.app.new import new_table
from pizzacli.io.game import io_for

GAMES = Path(__file__).parent.parent / "pizzacli" / "ai" / "games"
Options = dict[str, Any]
LOVE_RULES: list[Options] = [*[{}] * 9, {"dig": False}, {"max_exchanges": 1, "operators": "+-"}, {"max_exchanges": 0}]
BELLOWS_RULES: list[Options] = [*[{}] * 8, *[{"monkey_cards": False}] * 3, {"slice_trade": True}]
# For each network: the numbers of players, the options, the rounds of training, and the share of the positions used.
COURSES: dict[str, dict[str, tuple[list[int], list[Options], int, float]]] = {
    "love": {"two": ([2], LOVE_RULES, 1500, 1.0), "many": ([3, 4, 4, 5], LOVE_RULES, 400, 1.0)},
    "bellows": {
        "two": ([2], BELLOWS_RULES, 1200, 0.7),
        "many": ([3, 4], BELLOWS_RULES, 400, 0.5),
        "secret": ([2, 2, 3, 4], [{**rules, "variant": "secret"} for rules in BELLOWS_RULES], 400, 0.5),
        "secret-race": (
            [2, 2, 3, 4],
            [{**rules, "variant": "secret-race", "slice_trade": False} for rules in BELLOWS_RULES],
            250,
            0.5,
        ),
        "hungry": ([1], [{"variant": "hungry"}], 400, 1.0),
    },
}


def train_network(game: str, name: str, seed: int) -> None:
    sizes, rules, rounds, share = COURSES[game][name]
    tables = [new_table(game, players, options) for players in sizes for options in rules]
    with threadpool_limits(1):
        weights = networks.train(networks.Course(game, name, tables, rounds, share), seed, click.echo)
    (GAMES / game / f"{name}.bin").write_bytes(weights)


@click.command()
@click.argument("game", type=click.Choice(registry.GAMES))
@click.option("--seed", default=1)
def main(game: str, seed: int) -> None:
    """Trains GAME's weights for every table."""
    # The processes use every core already, and sums in one thread repeat exactly.
    with threadpool_limits(1), ProcessPoolExecutor() as pool:
        if game in COURSES:
            for trained in [pool.submit(train_network, game, name, seed) for name in COURSES[game]]:
                trained.result()
        else:
            rules: list[Options] = [{}, {"rounds_to_win": 5}] if game == "basso" else [{}]
            tables = [new_table(game, players, options) for options in rules for players in io_for(game).players]
            (GAMES / game / "weights.json").write_text(fit.fit(pool, tables, fit.EFFORTS[game], seed, click.echo))


if __name__ == "__main__":
    main()
