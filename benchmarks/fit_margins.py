"""Fits the few numbers behind a game's chances, from seeded self-play, and writes them beside its weights.

    scripts/setup --dev
    .venv/bin/python benchmarks/fit_margins.py GAME

They are the sizes of the errors in `pizzacli/ai/estimates.py`, and for Pizza Love the odds of its dealer's clues.
Run it after a change to the game's weights or to the search.
"""

import dataclasses
import functools
import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np
from common import self_play
from played_out import Results, Sample, samples, some_decision
from scipy import optimize

from pizzacli import registry
from pizzacli.ai.arena.bots import SearchPlayer
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.estimates import Calibration, Chances, Estimate
from pizzacli.ai.parallel import workers
from pizzacli.ai.weights import calibrated
from pizzacli.app.positions import new_table
from pizzacli.core.seeds import derive, stream
from pizzacli.games.love.ai.determinizer import CLUES, WAITING_CLUES, clue_of
from pizzacli.games.love.ai.distance import Supply

GAMES = Path(__file__).parent.parent / "pizzacli" / "ai" / "games"
POSITIONS = {"party": 60, "basso": 60, "love": 80, "bellows": 36, "master": 60}
# The positions come from these tables in turn, as players and options.
TABLES = {
    "party": [(2, {}), (2, {}), (3, {}), (5, {"scoring": "toppings"})],
    "basso": [(2, {}), (2, {}), (3, {}), (4, {"target": 50})],
    "love": [(2, {}), (2, {}), (2, {}), (3, {})],
    "bellows": [(2, {}), (2, {"monkey_cards": False}), (4, {}), (2, {"variant": "secret"})],
    "master": [(4, {}), (4, {}), (3, {}), (5, {})],
}
CLUE_GAMES, OTHER_HANDS = 200, 12
CLUE_BOT = SearchPlayer(Budget(sims=60))  # it plans its turns; the exchanges of quick play are often aimless


def samples_at(game: str, fitted: dict[str, dict[str, float]], seed: int, number: int) -> list[Sample]:
    calibrated(game).update(fitted)  # so that the search deals by clues that are not installed yet
    table = new_table(game, *TABLES[game][number % len(TABLES[game])])
    return samples(some_decision(table, seed, number), derive(seed, number))


def misses(sample: Sample, calibration: Calibration) -> Iterator[tuple[Estimate, Results]]:
    """The first estimated row's chance, and each other's gap to it, beside what the games gave."""
    rows = [(sample.root.moves.index(verdict.move), games) for verdict, games in sample.rows if not verdict.exact]
    if rows:
        chances = Chances(sample.root, sample.evidence, calibration)
        estimates, (first, first_games) = chances.estimates([place for place, _ in rows]), rows[0]
        yield estimates[first], first_games
        for place, games in rows[1:]:
            both = min(len(games), len(first_games))
            gap = Estimate(estimates[place].mean - estimates[first].mean, chances.gap(place, first).error)
            yield gap, games[:both] - first_games[:both]


def fit_errors(found: Sequence[Sample]) -> dict[str, float]:
    """By maximum likelihood. A weak gamma prior keeps an error that the games are too few to show away from zero."""
    start = np.log(dataclasses.astuple(Calibration())) - 1

    def loss(logarithms: Results) -> float:
        total, calibration = float((np.exp(logarithms - start) - logarithms).sum()), Calibration(*np.exp(logarithms))
        for sample in found:
            for estimate, games in misses(sample, calibration):
                variance = estimate.error**2 + (games.var() + 1 / len(games)) / len(games)
                total += ((estimate.mean - games.mean()) ** 2 / variance + math.log(variance)) / 2
        return total

    best = optimize.minimize(loss, start, bounds=[(-9, 0)] * len(start), options={"eps": 1e-3, "ftol": 1e-6})
    return dataclasses.asdict(Calibration(*(round(math.exp(each), 4) for each in best.x)))


def clues_in(seed: int, number: int) -> list[list[int]]:
    """For rivals in one game: the clue of the true hand, and then those of other hands that fit the mover's view."""
    rng, found = stream(seed, "clues", number), []
    table = new_table("love", *TABLES["love"][number % 4])
    for state in self_play(table, ("clues", number), seed, CLUE_BOT)[::2]:
        view, supply = state.view(state.actor()), Supply(state)
        supply.look(view)
        deals = [state, *(view.copy() for _ in range(OTHER_HANDS))]
        for deal in deals[1:]:
            deal.redeal(rng)
        rivals = [seat for seat in range(state.players) if view.hands[seat].unknown]
        found += [[clue_of(view, supply, seat, deal.hands[seat].cards) for deal in deals] for seat in rivals]
    return found


def fit_clues(seed: int, games: int = CLUE_GAMES) -> dict[str, float]:
    """A conditional logit: which of the hands is the one that the rival really holds?"""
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
@click.argument("game", type=click.Choice(registry.GAMES))
@click.option("--seed", default=1)
def main(game: str, seed: int) -> None:
    fitted = {"hands": fit_clues(seed)} if game == "love" else {}
    found = workers.run_in_order(functools.partial(samples_at, game, fitted, seed), range(POSITIONS[game]), all_cores())
    fitted["errors"] = fit_errors([sample for of_one_position in found for sample in of_one_position])
    (GAMES / game / "calibration.json").write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
