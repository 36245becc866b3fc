"""Tunes a few numbers of any form, by climbing an estimated gradient.

One seat plays with the numbers nudged either way, on the same deals, against a table that plays by the current ones.
"""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from pizzacli.ai.policies import Numbers, policy_for
from pizzacli.ai.search import selfplay
from pizzacli.ai.seeds import derive
from pizzacli.games.state import State

NUDGE = 0.15
DIRECTIONS = 16


def duel(table: State, numbers: Numbers, tactics: list[float], games: int, seed: int) -> float:
    policy = policy_for(table, {**numbers, "tactics": tactics})
    return selfplay.duel(table, policy, policy_for(table, numbers), games, seed)


@dataclass(frozen=True)
class Nudging:
    steps: int
    games: int  # for each nudge

    def improve(self, pool: Executor, table: State, numbers: Numbers, seed: int) -> list[float]:
        rng = np.random.default_rng(seed)
        tactics = np.array(numbers["tactics"])
        for step in range(self.steps):
            current = {**numbers, "tactics": tactics.tolist()}
            nudges = rng.normal(0, NUDGE, (DIRECTIONS, len(tactics)))
            duels = [
                [
                    pool.submit(duel, table, current, tried.tolist(), self.games, derive(seed, step, index))
                    for tried in (tactics + nudge, tactics - nudge)
                ]
                for index, nudge in enumerate(nudges)
            ]
            gains = np.array([up.result() - down.result() for up, down in duels])
            if gains.any():
                tactics += (1 - step / self.steps) * (gains @ nudges) / (np.sqrt(np.mean(gains**2)) * DIRECTIONS)
        return [round(float(value), 3) for value in tactics]
