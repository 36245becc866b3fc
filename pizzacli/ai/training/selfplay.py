"""Whole games between playout policies, from which their numbers are fitted."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.games.fitted import Weights
from pizzacli.ai.games.linear import LinearEvaluator
from pizzacli.ai.games.weights import Features
from pizzacli.ai.search.evaluator import Evaluator
from pizzacli.games.bits import real
from pizzacli.games.luck import Luck
from pizzacli.games.state import CHANCE, MAX_DECISIONS, State, random_move

EPSILON: Final = 0.15  # how often a move in the opening is random, so that odd standings are met too
CHUNKS: Final = 8  # self-play is split the same way on any machine, so that a seed's weights repeat


Factory = Callable[[State, Weights], LinearEvaluator]  # a game's evaluator for a table, with these weights


def duel(start: State, evaluator: Evaluator, rivals: Evaluator, games: i64, seed: i64) -> float:
    """The mean share of the win of one seat that plays by `evaluator` at a table of `rivals`."""
    state = start.copy()
    luck = Luck(seed)
    total = 0.0
    for game in range(games):
        seat = game % state.players
        deal = seed + game // state.players
        state.copy_from(start)
        state.redeal(Random(deal))
        luck_round: i64 = 0
        for _step in range(i64(MAX_DECISIONS)):
            if state.over:
                total += state.share(seat)
                break
            if state.round != luck_round:
                luck_round = state.round
                luck.reset(deal + (luck_round << 32))
            mover = evaluator if state.to_move == seat else rivals
            state.apply(luck.sample(state) if state.actor() == CHANCE else mover.choose(state))
    return total / real(games)


def sample_game(start: State, evaluator: LinearEvaluator, rng: Random) -> tuple[list[list[list[float]]], list[float]]:
    """Each seat's features wherever a playout may stop after a loosely played opening, and who then won."""
    state = start.copy()
    state.redeal(rng)
    first = state.clock() + rng.randrange(evaluator.opening + 1)
    samples: list[list[list[float]]] = []
    for step in range(i64(1), MAX_DECISIONS + 1):
        clock = state.clock()
        if clock < first and state.actor() != CHANCE and rng.random() < EPSILON:
            state.apply(random_move(state, rng))
        else:
            state.apply(state.sample(rng) if state.actor() == CHANCE else evaluator.choose(state))
        if state.over:
            return samples, [state.share(seat) for seat in range(state.players)]
        if (state.clock() > clock or step % evaluator.settings.longest_playout == 0) and state.clock() >= first:
            samples.append([_features(state, evaluator, seat) for seat in range(state.players)])
    return [], []


def _features(state: State, evaluator: LinearEvaluator, seat: i64) -> list[float]:
    trace: Features = []
    evaluator.evaluation.trace = trace
    evaluator.describe(state, seat)
    evaluator.evaluation.trace = None
    amounts = [0.0] * len(evaluator.evaluation.weights)
    for feature, amount in trace:
        amounts[feature] += amount
    return amounts
