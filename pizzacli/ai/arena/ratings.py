"""Elo ratings from the results of pairings, by SciPy's fit of the Bradley-Terry model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from pizzacli.ai.search.verdicts import Z95

ELO = 400 / math.log(10)  # for one unit in the log of the odds
_DRAWS = 0.5  # games added to each pairing as drawn, so that a bot that wins all still has a finite rating


class Result(NamedTuple):
    bot: int
    rival: int
    share: float  # the bot's, of the wins
    games: float  # as many independent ones as they are worth


def ratings(bots: int, results: Sequence[Result]) -> list[tuple[float, float]]:
    """Each bot's rating, with a mean of 0, and its 95 % margin."""
    sides = np.zeros((len(results), bots))
    for row, result in enumerate(results):
        sides[row, result.bot], sides[row, result.rival] = 1, -1
    games = np.array([result.games for result in results]) + _DRAWS
    wins = np.array([result.share * result.games for result in results]) + _DRAWS / 2

    def misfit(strengths: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        gaps = sides @ strengths
        return float(games @ np.logaddexp(0, gaps) - wins @ gaps), sides.T @ (games * special.expit(gaps) - wins)

    strengths = optimize.minimize(misfit, np.zeros(bots), jac=True).x
    chances = special.expit(sides @ strengths)
    variances = np.diag(np.linalg.pinv(sides.T @ (sides * (games * chances * (1 - chances))[:, None]), 1e-10))
    return [
        (ELO * float(each), Z95 * ELO * math.sqrt(variance))
        for each, variance in zip(strengths - strengths.mean(), variances, strict=True)
    ]
