"""The simple bots. Each `ai/games/GAME/greedy.py` has `greedy_move(view, rng)`, and may have its own
`easy_move` and `NORMAL_SLIPS`.
"""

from librt.random import Random

from pizzacli import registry
from pizzacli.games.state import State, random_move

EASY_SLIPS = 0.3  # how often `easy` plays at random
NORMAL_SLIPS = 0.4  # how often `normal` plays like `greedy`, since even a short search is close to a long one


def normal_slips(game: str) -> float:
    return float(getattr(registry.module(f"ai.games.{game}.greedy"), "NORMAL_SLIPS", NORMAL_SLIPS))


def greedy_move(view: State, rng: Random) -> int:
    """A fixed baseline, which uses no fitted weights."""
    move: int = registry.module(f"ai.games.{view.game}.greedy").greedy_move(view, rng)
    return move


def easy_move(view: State, rng: Random) -> int:
    its_own = getattr(registry.module(f"ai.games.{view.game}.greedy"), "easy_move", None)
    if its_own is not None:
        return int(its_own(view, rng))
    return random_move(view, rng) if rng.random() < EASY_SLIPS else greedy_move(view, rng)
