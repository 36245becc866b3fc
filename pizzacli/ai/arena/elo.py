"""Elo ratings from the results of pairings, by the Bradley-Terry model.

A rating's interval holds every value that the score test or the likelihood-ratio test accepts, with the other ratings
refitted for each value. The score test gives Wilson's interval for two bots, and stays valid after a clean sweep. The
likelihood-ratio test stays valid after a single loss. A symmetric (Wald) interval fails in both cases.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pizzacli.ai.arena.sprt import find_root
from pizzacli.ai.estimates import Z95

Array = NDArray[np.float64]

ELO = 400 / math.log(10)  # Elo points per unit of log-odds
_DRAWS = 0.5  # drawn games added for each bot, over all its pairings, so that one that wins all has a finite rating
_TRACE_OF_DRAWS = 1e-4  # added for the intervals: it keeps each fit finite, and is too little to move a limit
_MAX_STEPS = 200  # of Newton's method


class Result(NamedTuple):
    """The total result of one bot against another."""

    bot: int
    rival: int
    share: float  # the fraction of the wins that went to `bot`
    games: float  # the effective number of independent games


class Rating(NamedTuple):
    elo: float
    low: float  # of the 95 % interval; infinite where the games set no limit
    high: float


def ratings(bots: int, results: Sequence[Result]) -> list[Rating]:
    """Returns each bot's rating, with a mean of 0. The results must connect all the bots."""
    wins = np.zeros((bots, bots))  # of the row's bot over the column's
    for bot, rival, share, games in results:
        wins[bot, rival] += share * games
        wins[rival, bot] += (1 - share) * games
    have_met = wins + wins.T > 0
    estimates = _BradleyTerry(wins + have_met * _DRAWS / (bots - 1) / 2).best
    model = _BradleyTerry(wins + have_met * _TRACE_OF_DRAWS)
    # A rating has an upper limit only if every other bot has a chain of wins over it, and likewise a lower one.
    is_chained = np.linalg.matrix_power((wins > 1e-9) | np.eye(bots, dtype=bool), bots)
    return [
        Rating(
            ELO * estimate,
            ELO * min(estimate, model.limit(bot, -1)) if is_chained[bot, :].all() else -math.inf,
            ELO * max(estimate, model.limit(bot, 1)) if is_chained[:, bot].all() else math.inf,
        )
        for bot, estimate in enumerate(map(float, estimates))
    ]


def _null_space(rows: Array) -> Array:
    """Returns an orthonormal basis, as columns, of the null space of these linearly independent rows."""
    return np.linalg.svd(rows).Vh[len(rows) :].T


def _log_probabilities(strengths: Array) -> Array:
    """Returns the matrix of log-probabilities that the row's bot beats the column's."""
    return -np.logaddexp(0, strengths - strengths[:, None])


class _BradleyTerry:
    """A Bradley-Terry model fitted to a matrix of wins. Strengths are in log-odds, with a mean of 0."""

    def __init__(self, wins: Array) -> None:
        self.wins = wins
        self.size = len(wins)
        self.free = _null_space(np.ones((1, self.size)))  # the directions that keep the mean
        self.best = self._fit(np.zeros(self.size), self.free)

    def limit(self, bot: int, sign: int) -> float:
        """Returns the upper confidence limit of the bot's strength, or the lower one if `sign` is -1."""
        own = np.eye(self.size)[bot]
        outwards = sign * (own * self.size - 1) / (self.size - 1)
        others = _null_space(np.array([np.ones(self.size), own]))

        def excess(distance: float) -> float:
            strengths = self._fit(self.best + distance * outwards, others)
            score = self._newton(strengths, self.free)[1]
            return min(score, 2 * (self._log_likelihood(self.best) - self._log_likelihood(strengths))) - Z95**2

        return float(self.best[bot] + sign * find_root(excess, 1e-4))

    def _log_likelihood(self, strengths: Array) -> float:
        return float(np.sum(self.wins * _log_probabilities(strengths)))

    def _newton(self, strengths: Array, directions: Array) -> tuple[Array, float]:
        """Returns the Newton step within the span of `directions`, and the score statistic for that span."""
        probabilities, games = np.exp(_log_probabilities(strengths)), self.wins + self.wins.T
        gradient = directions.T @ (self.wins - games * probabilities).sum(axis=1)
        weights = games * probabilities * probabilities.T
        information = directions.T @ (np.diag(weights.sum(axis=1) + 1e-9) - weights) @ directions
        step = np.linalg.solve(information, gradient)
        return directions @ step, float(gradient @ step)

    def _fit(self, strengths: Array, directions: Array) -> Array:
        """Maximizes the likelihood along `directions`. Steps are damped logarithmically, so that each one gains."""
        for _ in range(_MAX_STEPS):
            step, score = self._newton(strengths, directions)
            if score < 1e-10:
                break
            strengths = strengths + step * math.log1p(np.ptp(step)) / np.ptp(step)
        return strengths
