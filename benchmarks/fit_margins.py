"""Fits the few numbers behind a game's chances, from seeded self-play, and writes them beside its weights.

    scripts/setup --dev
    .venv/bin/python benchmarks/fit_margins.py GAME

They are the sizes of the errors in `pizzacli/ai/estimates.py`, and for Pizza Love the odds of its determinizer's clues.
Run it after a change to the game's weights or to the search.
"""

import dataclasses
import functools
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from calibration import sampling_error
from common import self_play
from played_out import Results, Sample, samples, some_decision
from scipy import optimize

from pizzacli import registry
from pizzacli.ai.arena.bots import SearchPlayer
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Calibration, Estimate, WinEstimator
from pizzacli.ai.parallel import workers
from pizzacli.ai.weights import calibration_file, load_calibration
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import State
from pizzacli.framework.game import AnyGame
from pizzacli.games.love.ai.determinizer import CLUES, WAITING_CLUES, clue_of
from pizzacli.games.love.ai.distance import ShortfallEstimator
from pizzacli.games.love.rules.state import LoveState

USUAL_POSITIONS = 60
POSITIONS = {"love": 80, "bellows": 36}
# The positions come from these tables in turn, as players and options. Other games use their usual table.
TABLES: dict[str, list[tuple[int, dict[str, Any]]]] = {
    "party": [(2, {}), (2, {}), (3, {}), (5, {"scoring": "toppings"})],
    "basso": [(2, {}), (2, {}), (3, {}), (4, {"target": 50})],
    "love": [(2, {}), (2, {}), (2, {}), (3, {})],
    "bellows": [(2, {}), (2, {"monkey_cards": False}), (4, {}), (2, {"variant": "secret"})],
    "master": [(4, {}), (4, {}), (3, {}), (5, {})],
}
CLUE_GAMES, OTHER_HANDS = 200, 12
CLUE_BUDGET = Budget(sims=60)  # A search plans its turns, while the playout policy's exchanges are often aimless.


def table_for(game: AnyGame, number: int) -> State:
    tables = TABLES.get(game.name, [(game.usual_players, {})])
    return game.new_table(*tables[number % len(tables)])


def weights_folder(game: AnyGame) -> Path:
    if game.ai.weights_folder is None:
        raise click.ClickException(f"set weights_folder in the GameAI of {game.name}, so that the result has a place")
    return game.ai.weights_folder


def samples_at(game: AnyGame, fitted: dict[str, dict[str, float]], seed: int, number: int) -> list[Sample]:
    load_calibration(weights_folder(game)).update(
        fitted
    )  # The determinizer must use the odds that are not yet written.
    return samples(game, some_decision(game, table_for(game, number), seed, number), derive(seed, number))


def misses(sample: Sample, calibration: Calibration) -> Iterator[tuple[Estimate, Results]]:
    """Yields the first estimated move's chance and each other move's gap to it, with the results of real games."""
    rows = [(sample.root.moves.index(info.move), games) for info, games in sample.rows if not info.exact]
    if rows:
        chances = WinEstimator(sample.root, sample.evidence, calibration)
        estimates, (first, first_games) = chances.estimates([place for place, _ in rows]), rows[0]
        yield estimates[first], first_games
        for place, games in rows[1:]:
            both = min(len(games), len(first_games))
            gap = Estimate(estimates[place].mean - estimates[first].mean, chances.gap(place, first).error)
            yield gap, games[:both] - first_games[:both]


def fit_errors(found: Sequence[Sample]) -> dict[str, float]:
    """Fits the sizes of the errors by maximum likelihood. A weak gamma prior keeps poorly measured ones above zero."""
    start = np.log(dataclasses.astuple(Calibration())) - 1

    def loss(logarithms: Results) -> float:
        total, calibration = float((np.exp(logarithms - start) - logarithms).sum()), Calibration(*np.exp(logarithms))
        for sample in found:
            for estimate, games in misses(sample, calibration):
                variance = estimate.error**2 + sampling_error(games) ** 2
                total += ((estimate.mean - games.mean()) ** 2 / variance + math.log(variance)) / 2
        return total

    best = optimize.minimize(loss, start, bounds=[(-9, 0)] * len(start), options={"eps": 1e-3, "ftol": 1e-6})
    return dataclasses.asdict(Calibration(*(round(math.exp(each), 4) for each in best.x)))


def clues_in(seed: int, number: int) -> list[list[int]]:
    """Returns, for each rival at decisions of one game, the clue of its true hand and then those of sampled hands."""
    rng, found = stream(seed, "clues", number), []
    game = registry.game_named("love")
    for state in self_play(game, table_for(game, number), ("clues", number), seed, SearchPlayer(game.ai, CLUE_BUDGET))[
        ::2
    ]:
        assert isinstance(state, LoveState)
        view, supply = state.view(state.current_player()), ShortfallEstimator(state)
        supply.update(view)
        deals = [state, *(view.copy() for _ in range(OTHER_HANDS))]
        for deal in deals[1:]:
            deal.determinize(rng)
        rivals = [seat for seat in range(state.players) if view.hands[seat].unknown]
        found += [[clue_of(view, supply, seat, deal.hands[seat].cards) for deal in deals] for seat in rivals]
    return found


def fit_clues(seed: int, games: int = CLUE_GAMES) -> dict[str, float]:
    """Fits the odds of each clue by a conditional logit that predicts which hand a rival really holds."""
    played = workers.run_in_order(functools.partial(clues_in, seed), range(games), all_cores())
    found = [clues for of_one_game in played for clues in of_one_game]
    true = np.bincount([clues[0] for clues in found], minlength=len(CLUES))
    counts, odds = np.array([np.bincount(clues, minlength=len(CLUES)) for clues in found]), np.ones(len(CLUES))
    for _ in range(200):  # iterative scaling
        odds *= true / (counts * odds / (counts @ odds)[:, None]).sum(axis=0)
    for kind in np.split(odds, [len(WAITING_CLUES)]):  # a seat's hands all have clues of one kind
        kind /= kind.max()
    return {clue: round(float(each), 3) for clue, each in zip(CLUES, odds, strict=True)}


@click.command()
@click.argument("name", metavar="GAME", type=click.Choice(list(registry.GAMES)))
@click.option("--seed", default=1)
def main(name: str, seed: int) -> None:
    game, positions = registry.game_named(name), POSITIONS.get(name, USUAL_POSITIONS)
    path = calibration_file(weights_folder(game))
    fitted = {"hands": fit_clues(seed)} if name == "love" else {}
    found = workers.run_in_order(functools.partial(samples_at, game, fitted, seed), range(positions), all_cores())
    fitted["errors"] = fit_errors([sample for of_one_position in found for sample in of_one_position])
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
