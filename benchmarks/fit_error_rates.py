"""Fits the error rate that a review finds in a player of each strength, from which people are rated.

    .venv/bin/python benchmarks/fit_error_rates.py [GAME...]

The levels play each other at tables of every size, and each game is reviewed on several budgets. The top level has the
budget with which it was rated. Run this again after fit_levels.py.
"""

import dataclasses
import itertools
import json
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click
import numpy as np
from fit_levels import top_sims

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import error_rate, grade
from pizzacli.app.advice.think import think
from pizzacli.app.arena.built_in import built_in_bot
from pizzacli.app.arena.levels import LEVEL_NAMES, levels_of
from pizzacli.app.history.error_model import (
    FEWEST_DECISIONS,
    FEWEST_SIMS,
    LOWEST_RATE,
    ErrorModel,
    model_file,
    regressors,
    skill,
)
from pizzacli.app.history.evidence import Errors
from pizzacli.app.positions import position_to_play
from pizzacli.app.review.review import decision_budget, gradable, screening
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE
from pizzacli.framework.game import AnyGame
from pizzacli.framework.record import Record

FIT_SEED = 41_903
USUAL_GAMES, GAMES = 48, {"bellows": 96, "love": 20, "master": 18}  # Each takes about a minute.
_ITERATIONS = 100
SMALL_BUDGETS = [Budget(FEWEST_SIMS), Budget(60)]


class Sample(NamedTuple):
    level: int
    errors: Errors


def play(game: AnyGame, bots: Sequence[str], seed: int) -> Record:
    """Returns the record of a game between built-in bots, under the usual rules."""
    record, rng = Record([position_to_play(game, len(bots), {}, seed)], list(bots)), stream(seed, "play")
    top = Budget(top_sims(list(levels_of(game))))
    players = [built_in_bot(game, bot, top) for bot in bots]
    while not record.now.is_over:
        state = record.now.state
        seat = state.current_player()
        record.add(state.sample_chance(rng) if seat == CHANCE else players[seat].choose(state.view(seat), rng))
    return record


def reviewed(record: Record, seat: int, budget: Budget, seed: int) -> Errors | None:
    """Grades a seat's decisions as `review` does, but without the reasons, which take longer than a small search."""
    each, grades = decision_budget(record, budget), []
    for index in gradable(record):
        position, move, own_seed = record.positions[index], record.moves[index], derive(seed, index)
        if position.state.current_player() == seat:
            analysis = screening(position, move, each, own_seed)
            grades.append(grade(analysis or think(position.game, position.state, each, own_seed, study=[move]), move))
    rate = error_rate(grades)
    return None if rate is None else Errors(rate, len(grades), each.sims or 0, len(record.bots))


def samples(game: AnyGame) -> Iterator[list[Sample]]:
    """Yields the reviews of one game after another. The levels take the seats in turn, in a random order.

    Every other game has the smallest table. Only those get the default budget too, since it takes much longer.
    """
    levels, rng = levels_of(game), random.Random(derive(FIT_SEED, game.name))
    waiting = (level.number for _ in itertools.count() for level in rng.sample(levels, len(levels)))
    smallest, *larger = (size for size in game.players if size > 1)
    sizes = itertools.cycle(size for other in larger or [smallest] for size in (smallest, other))
    for number, size in enumerate(sizes):
        table, seed = list(itertools.islice(waiting, size)), derive(FIT_SEED, game.name, number)
        record = play(game, [LEVEL_NAMES[level - 1] for level in table], seed)
        budgets = [*SMALL_BUDGETS, Budget()] if size == smallest else SMALL_BUDGETS
        yield [
            Sample(level, errors)
            for (seat, level), budget in itertools.product(enumerate(table), budgets)
            if (errors := reviewed(record, seat, budget, seed))
        ]


def fit(game: AnyGame, found: Sequence[Sample]) -> ErrorModel:
    """Fits a generalized linear model by reweighted least squares, and the spread to the absolute residuals."""
    found = [each for each in found if each.errors.decisions >= FEWEST_DECISIONS]
    levels, roots = np.array([each.level for each in found]), np.sqrt([each.errors.rate for each in found])
    terms = np.array([regressors(each.errors.sims, each.errors.players) for each in found])
    skills = np.array([skill(game, levels_of(game)[level - 1].rating) for level in levels])
    design = np.hstack([terms, terms * skills[:, None]])
    means, spreads, coefficients = np.full(len(found), roots.mean()), np.ones(len(found)), np.zeros(design.shape[1])
    for _ in range(_ITERATIONS):
        response, weights = means**2 + 2 * means * (roots - means), 1 / (2 * means * spreads)
        step = np.linalg.lstsq(design * weights[:, None], response * weights)[0] - coefficients
        coefficients = coefficients + step / 2  # Half steps keep the fit from swinging about the cut-off.
        means = np.sqrt(np.maximum(LOWEST_RATE, design @ coefficients))
        deviations = np.abs(roots - means) * math.sqrt(math.pi / 2)
        spread = np.polynomial.polynomial.polyfit(means, deviations, 1)
        if spread[0] <= 0 or spread[1] < 0:  # Such a line could give a spread of 0, so a constant is used.
            spread = np.array([deviations.mean(), 0.0])
        spreads = spread[0] + spread[1] * means
    # How far each level lies from the line, which has used up two degrees of freedom.
    misses = [np.mean(((roots - means) / spreads)[levels == level]) for level in np.unique(levels)]
    shared = math.sqrt(sum(miss**2 for miss in misses) / (len(misses) - 2))
    intercept, slope = (part.round(6).tolist() for part in np.split(coefficients, 2))
    return ErrorModel(intercept, slope, spread.round(5).tolist(), round(shared, 3))


def write(game: AnyGame, model: ErrorModel) -> None:
    model_file(game).write_text(json.dumps(dataclasses.asdict(model), indent=2) + "\n", encoding="utf-8")


@click.command()
@click.argument("names", metavar="[GAME]...", nargs=-1, type=click.Choice(list(registry.GAMES)))
def main(names: tuple[str, ...]) -> None:
    for game in map(registry.game_named, names or registry.GAMES):
        games = itertools.islice(samples(game), GAMES.get(game.name, USUAL_GAMES))
        write(game, fit(game, list(itertools.chain.from_iterable(games))))


if __name__ == "__main__":
    main()
