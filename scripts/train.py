"""Trains a game's weights from nothing, by seeded self-play, and writes them into this checkout.

scripts/setup --dev
.venv/bin/python scripts/train.py love
"""

from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
from threadpoolctl import threadpool_limits

from pizzacli.ai.games.basso import evaluator as basso
from pizzacli.ai.games.bellows import evaluator as bellows
from pizzacli.ai.games.fitted import USUAL
from pizzacli.ai.games.love import evaluator as love
from pizzacli.ai.games.party import evaluator as party
from pizzacli.ai.training import fit, networks
from pizzacli.ai.training.experience import Hyperparameters
from pizzacli.ai.training.fit import Family, Schedule
from pizzacli.ai.training.learning import Learning
from pizzacli.ai.training.master import networks as master
from pizzacli.app.new import new_table
from pizzacli.io.game import io_for

GAMES = Path(__file__).parent.parent / "pizzacli" / "ai" / "games"
Options = dict[str, Any]
LOVE_RULES: list[Options] = [*[{}] * 9, {"dig": False}, {"max_exchanges": 1, "operators": "+-"}, {"max_exchanges": 0}]
BELLOWS_RULES: list[Options] = [*[{}] * 8, *[{"monkey_cards": False}] * 3, {"slice_trade": True}]
# A turn has many moves that are rarely played, and they differ by less than the luck of a few draws.
LOVE = Hyperparameters(epsilon=0.15, sure_lambda=0.7, lucky_lambda=0.2, first_rate=1.5e-4)
# For each network: the numbers of players, the options, the rounds of training, and the hyperparameters.
COURSES: dict[str, dict[str, tuple[list[int], list[Options], int, Hyperparameters]]] = {
    "love": {"two": ([2], LOVE_RULES, 2000, LOVE), "many": ([3, 4, 4, 5], LOVE_RULES, 500, LOVE)},
    "bellows": {
        "two": ([2], BELLOWS_RULES, 1200, Hyperparameters(0.7)),
        "many": ([3, 4], BELLOWS_RULES, 400, Hyperparameters(0.5)),
        "secret": (
            [2, 2, 3, 4],
            [{**rules, "variant": "secret"} for rules in BELLOWS_RULES],
            400,
            Hyperparameters(0.5),
        ),
        "secret-race": (
            [2, 2, 3, 4],
            [{**rules, "variant": "secret-race", "slice_trade": False} for rules in BELLOWS_RULES],
            250,
            Hyperparameters(0.5),
        ),
        "hungry": ([1], [{"variant": "hungry"}], 400, Hyperparameters()),
    },
}
# The house rules that have weights of their own. Each is fitted with two players and with four.
HOUSE_RULES: dict[str, dict[str, Options]] = {
    "party": {"printed": {"way": "printed"}, "adding": {"operators": "+"}, "toppings": {"scoring": "toppings"}},
    "basso": {"printed": {"way": "printed"}, "adding": {"operators": "+"}},
}
NETWORKS = {"love": (love.NETWORKS, love.new_evaluator), "bellows": (bellows.NETWORKS, bellows.new_evaluator)}
FAMILIES = {
    "party": Family(party.new_evaluator, party.LAYOUTS, party.table_name),
    "basso": Family(basso.new_evaluator, basso.LAYOUTS, basso.table_name),
}
SCHEDULES = {
    "party": Schedule(Learning(decisions=200_000, playouts=2), 10, 4, 80_000),
    "basso": Schedule(Learning(decisions=80_000, playouts=2), 5, 2, 80_000),
}
# Basso's rounds are very long under its house rules.
HOUSE_SCHEDULES = SCHEDULES | {"basso": Schedule(Learning(decisions=100_000, playouts=1), 6, 3, 24_000, 400)}
MASTER_RULES: list[Options] = [*[{}] * 16, {"hand_size": 8}, {"rounds": 2}, {"rounds": 3}, {"rounds": 8}]
MASTER_ROUNDS = 2000


def train_master(seed: int) -> None:
    tables = [new_table("master", players, options) for players in (3, 4, 4, 5) for options in MASTER_RULES]
    tables += [new_table("master", players, {"hand_size": 9}) for players in (3, 4)]
    for name, weights in master.train(tables, MASTER_ROUNDS, seed, click.echo).items():
        (GAMES / "master" / f"{name}.bin").write_bytes(weights)


def train_network(game: str, name: str, seed: int) -> None:
    sizes, rules, rounds, hyperparameters = COURSES[game][name]
    tables = [new_table(game, players, options) for players in sizes for options in rules]
    layouts, new_evaluator = NETWORKS[game]
    with threadpool_limits(1):
        weights = networks.train(
            networks.Course(name, layouts[name], new_evaluator, tables, rounds, hyperparameters), seed, click.echo
        )
    (GAMES / game / f"{name}.bin").write_bytes(weights)


def fit_tables(pool: Executor, game: str, name: str, seed: int) -> None:
    if name == USUAL:
        rules: list[Options] = [{}, {"rounds_to_win": 5}] if game == "basso" else [{}]
        tables = [new_table(game, players, options) for options in rules for players in io_for(game).players]
    else:
        tables = [new_table(game, players, HOUSE_RULES[game][name]) for players in (2, 4)]
    schedule = (SCHEDULES if name == USUAL else HOUSE_SCHEDULES)[game]
    (GAMES / game / f"{name}.json").write_text(fit.fit(pool, FAMILIES[game], tables, schedule, seed, click.echo))


@click.command()
@click.argument("game", type=click.Choice([*FAMILIES, *COURSES, "master"]))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--seed", default=1)
def main(game: str, names: tuple[str, ...], seed: int) -> None:
    """Trains GAME's weights: all of them, or the files with these names."""
    known = [USUAL, *HOUSE_RULES[game]] if game in HOUSE_RULES else list(COURSES.get(game, []))
    if not set(names) <= set(known):
        raise click.UsageError(f"name some of {', '.join(known)}" if known else "its networks are trained together")
    # The processes use every core already, and sums in one thread repeat exactly.
    with threadpool_limits(1), ProcessPoolExecutor() as pool:
        if game in COURSES:
            for trained in [pool.submit(train_network, game, name, seed) for name in names or known]:
                trained.result()
        elif game in HOUSE_RULES:
            for name in names or known:
                fit_tables(pool, game, name, seed)
        else:
            train_master(seed)


if __name__ == "__main__":
    main()
