"""Tests that the intervals of Elo ratings cover the true ratings."""

import itertools
import math

import numpy as np

from pizzacli.ai.arena.elo import ELO, Result, ratings


def test_ratings_cover_the_truth_in_simulated_results():
    rng, truth, covered = np.random.default_rng(1), [-180, -40, 20, 200], 0
    for _ in range(150):
        results = [
            Result(a, b, rng.binomial(60, 1 / (1 + math.exp((truth[b] - truth[a]) / ELO))) / 60, 60)
            for a, b in itertools.combinations(range(4), 2)
        ]
        covered += sum(low <= true <= high for (_, low, high), true in zip(ratings(4, results), truth, strict=True))
    assert 0.93 < covered / 600 < 0.975
