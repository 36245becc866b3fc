"""Says what error rate a review finds in a player of a given strength.

As in GNU Backgammon, the usual error rate falls linearly with the rating. Here the line also depends on the review's
budget and the number of players. The square root of one game's rate is taken to be normal around the root of the usual
rate. `benchmarks/fit_error_rates.py` fits all this to games between the levels.
"""

import functools
import json
import math
from dataclasses import dataclass
from pathlib import Path

from pizzacli.app.arena.levels import levels_file, levels_of
from pizzacli.framework.game import AnyGame

FEWEST_DECISIONS = 10  # The error rate of a shorter game is far from normal, so it is not used.
LOWEST_RATE = 1e-4  # The line is cut off here, since a rate cannot be negative.
FEWEST_SIMS = 10  # The smallest budget that is fitted. A smaller one is treated like it.


def skill(game: AnyGame, rating: float) -> float:
    """Returns a rating on the scale on which the lowest level is 0 and the highest is 1."""
    lowest, *_, highest = levels_of(game)
    return (rating - lowest.rating) / (highest.rating - lowest.rating)


def regressors(sims: int, players: int) -> tuple[float, ...]:
    """Returns the terms for a review's circumstances. The search's noise falls with the root of its budget."""
    return 1.0, 1 / math.sqrt(max(sims, FEWEST_SIMS)), float(players)


@dataclass(frozen=True)
class ErrorModel:
    intercept: list[float]  # The coefficients of the `regressors` for the usual rate at a skill of 0.
    slope: list[float]  # Those for the change of that rate with the skill.
    spread: list[float]  # The standard deviation from game to game, as an intercept and a slope in the mean.
    shared: float  # The standard deviation of the model's own error, which all games share, in units of the spread.

    def predict(self, skills: list[float], sims: int, players: int) -> list[tuple[float, float]]:
        """Returns for each skill the mean and the standard deviation of the root of a game's error rate."""
        terms = regressors(sims, players)
        intercept, slope = (
            sum(weight * term for weight, term in zip(weights, terms, strict=True))
            for weights in (self.intercept, self.slope)
        )
        means = (math.sqrt(max(LOWEST_RATE, intercept + slope * each)) for each in skills)
        return [(mean, self.spread[0] + self.spread[1] * mean) for mean in means]


def model_file(game: AnyGame) -> Path:
    return levels_file(game).with_name("error_rates.json")


@functools.cache
def error_model(game: AnyGame) -> ErrorModel | None:
    """Returns the game's model, or None if it has not been fitted."""
    path = model_file(game)
    return ErrorModel(**json.loads(path.read_text(encoding="utf-8"))) if path.exists() else None
