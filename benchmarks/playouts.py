"""Prints the simulations a second of an analysis at the first choice of a game: `playouts.py GAME SEED SECONDS`.

It uses only the documented Python API, so that the last release can run it too.
"""

import itertools
import sys
import time
from typing import Any

import pizzacli


def rate(game: str, seed: int, seconds: float, options: dict[str, Any] | None = None) -> float:
    """Returns the simulations for each second of processor time, after a short analysis has loaded everything."""
    position, rolls = pizzacli.new(game, options=options, seed=seed).apply(seed=seed), itertools.count(seed + 1)
    while len(moves := position.legal_moves) == 1:
        position = position.apply(*moves, seed=next(rolls))
    pizzacli.analyse(position, time=0.01, seed=seed)
    started = time.process_time()
    sims = pizzacli.analyse(position, time=seconds, seed=seed)["sims"]
    return sims / (time.process_time() - started)


if __name__ == "__main__":
    print(rate(sys.argv[1], int(sys.argv[2]), float(sys.argv[3])))
