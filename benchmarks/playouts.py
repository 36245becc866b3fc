"""A bot's playouts a second at the first choice of a game. It runs in this version and in version 1.1.

python playouts.py GAME SEED SECONDS
"""

import itertools
import sys

from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import Budget
from pizzacli.app.positions import new_position, read_options


def rate(game: str, seed: int, seconds: float, *rules: str) -> float:
    """Version 1.1 reports more simulations than it runs, but it lists every move with its playouts."""
    position, rolls = new_position(game, None, read_options(rules), seed).apply(seed=seed), itertools.count(seed + 1)
    while len(moves := position.legal_moves) == 1:
        position = position.apply(*moves, seed=next(rolls))
    analysis = analyse(position.state, Budget(seconds=seconds), seed, only_best=True)
    playouts = analysis.sims if len(analysis.verdicts) == 1 else sum(each.visits for each in analysis.verdicts)
    return playouts / analysis.seconds


if __name__ == "__main__":
    print(rate(sys.argv[1], int(sys.argv[2]), float(sys.argv[3])))
