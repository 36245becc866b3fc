"""The simple bots."""

from librt.random import Random

from pizzacli import registry
from pizzacli.games.state import State


def normal_slips(game: str) -> float:
    return registry.spec(game).normal_slips


def greedy_move(view: State, rng: Random) -> int:
    return registry.spec(view.game).greedy_move(view, rng)


def easy_move(view: State, rng: Random) -> int:
    return registry.spec(view.game).easy_move(view, rng)
