"""Fits a game's numbers from seeded self-play, and writes them to pizzacli/ai/GAME/weights.json.

    .venv/bin/python scripts/fit.py master

Run it with the compiled package installed, and install again afterwards. For each table:

1. Tactics (how playouts choose moves) climb an estimated gradient: one seat plays with the numbers nudged
   either way, on the same deals, against a table that plays by the current numbers.
2. Standings (the chance of winning) are a conditional logit on who won, by maximum likelihood.

Each depends on the other, so they take turns.
"""

import json
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from pizzacli import registry
from pizzacli.ai.policies import Numbers, policy_for
from pizzacli.ai.search import selfplay
from pizzacli.ai.seeds import derive, stream
from pizzacli.games.state import State
from pizzacli.io.game import io_for

PACKAGE = Path(__file__).parent.parent / "pizzacli"
PASSES = 3
NUDGE = 0.15
DIRECTIONS = 16
RIDGE = 0.5
CHUNKS = 8
# Games for each fit of the standings, steps in each pass over the tactics, and games for each nudge.
EFFORT = {
    "party": (16_000, 15, 400),
    "basso": (16_000, 15, 400),
    "love": (4_000, 15, 1_200),
    "bellows": (4_000, 5, 600),
    "master": (40_000, 15, 1_200),
}

Vector = NDArray[np.float64]


def duel(table: State, numbers: Numbers, tactics: list[float], games: int, seed: int) -> float:
    policy = policy_for(table, {**numbers, "tactics": tactics})
    return selfplay.duel(table, policy, policy_for(table, numbers), games, seed)


def tune_tactics(pool: Executor, table: State, numbers: Numbers, steps: int, games: int, seed: int) -> list[float]:
    rng = np.random.default_rng(seed)
    tactics = np.array(numbers["tactics"])
    for step in range(steps if len(tactics) else 0):
        current = {**numbers, "tactics": tactics.tolist()}
        nudges = rng.normal(0, NUDGE, (DIRECTIONS, len(tactics)))
        duels = [
            [
                pool.submit(duel, table, current, (tactics + sign * nudge).tolist(), games, derive(seed, step, index))
                for sign in (1, -1)
            ]
            for index, nudge in enumerate(nudges)
        ]
        gains = np.array([up.result() - down.result() for up, down in duels])
        if gains.any():
            tactics += (1 - step / steps) * (gains @ nudges) / (np.sqrt(np.mean(gains**2)) * DIRECTIONS)
    return [round(float(value), 3) for value in tactics]


def collect(table: State, numbers: Numbers, games: int, seed: int) -> tuple[Any, Vector]:
    """A row of features for each seat of each sampled position, and the seat's share of the win."""
    policy = policy_for(table, numbers)
    rng = stream(seed)
    columns: list[int] = []
    amounts: list[float] = []
    starts = [0]
    shares: list[float] = []
    for _ in range(games):
        samples, result = selfplay.sample_game(table, policy, rng)
        for sample in samples:
            shares += result
            for features in sample:
                columns += [feature for feature, _ in features]
                amounts += [amount for _, amount in features]
                starts.append(len(columns))
    return sparse.csr_matrix((amounts, columns, starts), (len(shares), len(numbers["standings"]))), np.array(shares)


def fit_standings(pool: Executor, table: State, numbers: Numbers, games: int, seed: int) -> list[float]:
    chunks = [pool.submit(collect, table, numbers, games // CHUNKS, derive(seed, chunk)) for chunk in range(CHUNKS)]
    features = sparse.vstack([chunk.result()[0] for chunk in chunks], format="csr")
    shares = np.concatenate([chunk.result()[1] for chunk in chunks]).reshape(-1, table.players)

    def loss(weights: Vector) -> tuple[float, Vector]:
        logs = special.log_softmax((features @ weights).reshape(shares.shape), axis=1)
        slope = features.T @ (np.exp(logs) - shares).ravel()
        return -np.sum(shares * logs) + RIDGE * weights @ weights / 2, slope + RIDGE * weights

    best = optimize.minimize(loss, numbers["standings"], jac=True, method="L-BFGS-B", options={"maxiter": 300})
    click.echo(f"  {len(shares):,} positions, log loss {best.fun / len(shares):.4f}")
    return [round(float(weight), 4) for weight in best.x]


@click.command()
@click.argument("game", type=click.Choice(registry.GAMES))
@click.option("--seed", default=1)
def main(game: str, seed: int) -> None:
    """Fits GAME's numbers for every table."""
    games, steps, duel_games = EFFORT[game]
    policy = registry.policy_class(game)
    fitted: dict[str, Numbers] = {}
    with ProcessPoolExecutor() as pool:
        for table in io_for(game).tables():
            click.echo(f"table {table.table_name()}")
            numbers = {"tactics": list(policy.TACTICS), "standings": [0.0] * policy.FEATURES}
            for turn in range(PASSES + 1):
                turn_seed = derive(seed, table.table_name(), turn)
                if turn:
                    numbers["tactics"] = tune_tactics(pool, table, numbers, steps, duel_games, turn_seed)
                numbers["standings"] = fit_standings(pool, table, numbers, games, turn_seed)
            fitted[table.table_name()] = numbers
    lines = [
        f'  "{name}": {{\n'
        + ",\n".join(f'    "{key}": {json.dumps(values)}' for key, values in numbers.items())
        + "\n  }"
        for name, numbers in fitted.items()
    ]
    (PACKAGE / "ai" / game / "weights.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
