"""What a model should have thought of each position of a game, by TD(lambda) (Sutton, 1988).

Who won is mostly luck, so a position's target blends the model's own later estimates with the result. That takes far
fewer games.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

CUT: Final = -1.0  # as a lambda: what follows says nothing about this position, as at a game's end


def td_targets(estimates: vec[float], lambdas: vec[float]) -> vec[float]:
    """There is an estimate for each position and seat; a game's result counts as its last position.

    A position's lambda says how much of its target comes from beyond the next one.
    """
    targets = estimates[:]
    seats: i64 = len(estimates) // len(lambdas)
    for position in range(len(lambdas) - 1, -1, -1):
        lambda_ = lambdas[position]
        for place in range(position * seats, (position + 1) * seats if lambda_ != CUT else i64(0)):
            targets[place] = lambda_ * targets[place + seats] + (1.0 - lambda_) * estimates[place + seats]
    return targets
