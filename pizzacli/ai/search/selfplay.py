"""Whole games between playout policies, from which their numbers are fitted."""

from __future__ import annotations

from typing import Final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.search.policy import Policy, random_move
from pizzacli.games.bits import real
from pizzacli.games.state import CHANCE, State

MAX_MOVES: Final = 20_000
STRAY: Final = 0.15  # how often an early move is random, so that odd standings are met too

Features = list[tuple[int, float]]


def _next_move(state: State, policy: Policy, luck: Random, rng: Random) -> i64:
    return state.sample(luck) if state.actor() == CHANCE else policy.choose(state, rng)


def duel(start: State, policy: Policy, rivals: Policy, games: i64, seed: i64) -> float:
    """The mean share of the win of one seat that plays by `policy` at a table of `rivals`."""
    state = start.copy()
    luck = Random(seed)
    rng = Random(seed + 1)
    total = 0.0
    for game in range(games):
        seat = game % state.players
        luck.seed(seed + game // state.players)
        state.copy_from(start)
        state.redeal(luck)
        for _step in range(i64(MAX_MOVES)):
            if state.over:
                total += state.share(seat)
                break
            state.apply(_next_move(state, policy if state.to_move == seat else rivals, luck, rng))
    return total / real(games)


def sample_game(start: State, policy: Policy, rng: Random) -> tuple[list[list[Features]], list[float]]:
    """Each seat's features at every tick of the clock after a loosely played opening, and who then won."""
    state = start.copy()
    state.redeal(rng)
    first = state.clock() + rng.randrange(policy.opening + 1)
    samples: list[list[Features]] = []
    for _step in range(i64(MAX_MOVES)):
        clock = state.clock()
        if clock < first and state.actor() != CHANCE and rng.random() < STRAY:
            state.apply(random_move(state, rng))
        else:
            state.apply(_next_move(state, policy, rng, rng))
        if state.over:
            return samples, [state.share(seat) for seat in range(state.players)]
        if state.clock() > clock and state.clock() >= first:
            samples.append([_features(state, policy, seat) for seat in range(state.players)])
    return [], []


def _features(state: State, policy: Policy, seat: i64) -> Features:
    features: Features = []
    policy.model.trace = features
    policy.describe(state, seat)
    policy.model.trace = None
    return features
