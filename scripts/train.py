"""Trains a game's weights from nothing, by seeded self-play, and writes them into this checkout.

scripts/setup --dev
.venv/bin/python scripts/train.py love

A training goes on from its checkpoint if it is stopped. A weight file holds a hash of its features, so a change to the
features needs a new training.

- In Party a quarter of the seats play like `greedy`, since a policy from self-play alone does poorly against others.
- Pizza Love's pruning network learns to imitate the value networks, so it is trained last.
- End a training of Pizza Love with rounds that do not plan. After `--planning` alone, the playout policy starts
  exchanges that it cannot finish, and the search is weaker.
- Some house rules call for other tactics, and have weights of their own: `printed`, `toppings`, `adding` (for operators
  that lack + or -) and `turning` (`adding` trained on with `turn_when_all_pass`).

These gained nothing at equal time: averaging the board game's network over the die in place of rolling it; a wider beam
in Pizza Love, or opponents who plan their turns in playouts; more rounds of the same training in Master of Pizza and in
two-player Love.
"""

import functools
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
from threadpoolctl import threadpool_limits

from pizzacli import registry
from pizzacli.ai.training import network_training
from pizzacli.ai.training.network_training import NetworkTrainingRun
from pizzacli.ai.training.policy_iteration import LinearGameSpec, LinearTrainingRun, PolicyIteration, Schedule
from pizzacli.ai.training.td_learning import Hyperparameters
from pizzacli.ai.training.trainer import TrainingRun, train
from pizzacli.ai.weights import MOVE_NETWORK, STANDARD_RULES, VALUE_NETWORK
from pizzacli.core.seeds import derive
from pizzacli.games.basso.ai import evaluator as basso
from pizzacli.games.bellows.ai import evaluator as bellows
from pizzacli.games.love.ai import beam as love
from pizzacli.games.love.ai.evaluator import PRUNING
from pizzacli.games.love.ai.features import FEATURES
from pizzacli.games.love.ai.pruning import PRUNING_FEATURES
from pizzacli.games.love.training import pruning_examples
from pizzacli.games.master.ai import evaluator as master
from pizzacli.games.master.training import self_play_examples
from pizzacli.games.party.ai import evaluator as party

GAMES = Path(__file__).parent.parent / "pizzacli" / "games"
Options = dict[str, Any]
LOVE_RULES: list[Options] = [*[{}] * 9, {"dig": False}, {"max_exchanges": 1, "operators": "+-"}, {"max_exchanges": 0}]
BELLOWS_RULES: list[Options] = [*[{}] * 8, *[{"monkey_cards": False}] * 3, {"slice_trade": True}]
# A turn has many moves that are rarely played, and they differ by less than the luck of a few draws.
LOVE = Hyperparameters(epsilon=0.15, decision_lambda=0.7, chance_lambda=0.2)
# For each network: the numbers of players, the options, the rounds of training, and the hyperparameters.
NETWORK_RUNS: dict[str, dict[str, tuple[list[int], list[Options], int, Hyperparameters]]] = {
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
    "basso": {
        "printed": {"way": "printed"},
        "adding": {"operators": "+"},
        "turning": {"operators": "+", "turn_when_all_pass": True},
    },
}
FAMILIES = {
    "party": LinearGameSpec(party.new_evaluator, party.LAYOUTS, party.table_name),
    "basso": LinearGameSpec(basso.new_evaluator, basso.LAYOUTS, basso.table_name),
}
SCHEDULES = {
    "party": Schedule(PolicyIteration(decisions=200_000, playouts=2), 10, 4, 80_000),
    "basso": Schedule(PolicyIteration(decisions=80_000, playouts=2), 5, 2, 80_000),
}
# Basso's rounds are very long under its house rules.
HOUSE_SCHEDULES = SCHEDULES | {"basso": Schedule(PolicyIteration(decisions=100_000, playouts=1), 6, 3, 24_000, 400)}
MASTER_RULES: list[Options] = [*[{}] * 16, {"hand_size": 8}, {"rounds": 2}, {"rounds": 3}, {"rounds": 8}]
NAMES = {game: [STANDARD_RULES, *HOUSE_RULES[game]] for game in FAMILIES} | {
    game: [*NETWORK_RUNS[game]] for game in NETWORK_RUNS
}
NAMES["master"] = [STANDARD_RULES]
NAMES["love"].append(PRUNING)


def training_run(
    game: str, name: str, pool: Executor, rounds: int | None, planning: int, random_starts: float
) -> TrainingRun:
    """Returns the training run that makes the game's weight file of this name."""
    new_table = registry.game_named(game).new_table
    if game == "master":
        tables = [new_table(players, options) for players in (3, 4, 4, 5) for options in MASTER_RULES]
        tables += [new_table(players, {"hand_size": 9}) for players in (3, 4)]
        tricks = functools.partial(self_play_examples, tables, 16_384)
        return NetworkTrainingRun(master.NETWORKS, tricks, rounds or 2000, batches=8, learning_rate=1.2e-3)
    if name == PRUNING:
        tables = [new_table(players, options) for players in (2, 2, 2, 2, 3, 4, 5) for options in LOVE_RULES]
        ranked = functools.partial(pruning_examples, tables, 8_192)
        return NetworkTrainingRun({MOVE_NETWORK: PRUNING_FEATURES}, ranked, rounds or 400, 16, learning_rate=3e-3)
    if game in NETWORK_RUNS:
        sizes, rules, usual_rounds, hyperparameters = NETWORK_RUNS[game][name]
        tables = [new_table(players, options) for players in sizes for options in rules]
        new_agent, layout, rate = (
            (love.new_search_model, FEATURES, 1.5e-4)
            if game == "love"
            else (bellows.new_search_model, bellows.NETWORKS[name], 5e-4)
        )
        turns = functools.partial(
            network_training.value_examples,
            new_agent,
            tables,
            hyperparameters._replace(planning_sims=planning),
            32_768,
            random_starts=random_starts,
        )
        return NetworkTrainingRun(
            {VALUE_NETWORK: layout}, turns, rounds or usual_rounds, batches=16, learning_rate=rate
        )
    if name != STANDARD_RULES:
        tables = [new_table(players, HOUSE_RULES[game][name]) for players in (2, 4)]
        return LinearTrainingRun(pool, FAMILIES[game], tables, HOUSE_SCHEDULES[game])
    rules = [{}, {"rounds_to_win": 5}] if game == "basso" else [{}]
    tables = [new_table(players, options) for options in rules for players in registry.game_named(game).players]
    return LinearTrainingRun(pool, FAMILIES[game], tables, SCHEDULES[game])


@click.command()
@click.argument("game", type=click.Choice([*NAMES]))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--seed", default=1)
@click.option("--go-on", is_flag=True, help="Start from the weights in the file, and not from nothing.")
@click.option("--rounds", type=click.IntRange(1), help="For a network: how long it trains.")
@click.option("--planning", default=0, help="For Love: plan turns as a search of so many simulations does.")
@click.option("--random-starts", default=0.0, help="For Love: the share of games that open with random moves.")
def main(
    game: str, names: tuple[str, ...], seed: int, go_on: bool, rounds: int | None, planning: int, random_starts: float
) -> None:
    """Trains GAME's weights: all of them, or the files with these names. If stopped, it goes on from where it was."""
    if not set(names) <= set(NAMES[game]):
        raise click.UsageError(f"name some of {', '.join(NAMES[game])}")
    flags = f"--seed {seed}"
    if go_on:
        flags += " --go-on"
    if rounds:
        flags += f" --rounds {rounds}"
    if planning:
        flags += f" --planning {planning}"
    if random_starts:
        flags += f" --random-starts {random_starts}"
    with threadpool_limits(1), ProcessPoolExecutor() as pool:  # sums in one thread repeat exactly
        for name in names or NAMES[game]:
            run = training_run(game, name, pool, rounds, planning, random_starts)
            command = f"scripts/train.py {game} {name} {flags}"
            run_seed = seed if game in FAMILIES else derive(seed, name)
            try:
                train(run, GAMES / game / "weights" / f"{name}.bin", command, run_seed, go_on, click.echo)
            except FileExistsError as error:
                raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
