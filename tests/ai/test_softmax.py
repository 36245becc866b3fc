"""Tests that a level's temperature decides how often and how badly it slips."""

import math
from collections import Counter

import pytest
from helpers import decisions

from pizzacli.ai.arena.softmax import SoftmaxPlayer
from pizzacli.core.seeds import stream

TRIES = 1500


def test_a_move_is_played_in_proportion_to_its_softmax_weight():
    position = max(decisions("master", 3, {}, 1, 20), key=lambda each: len(list(each.state.legal_moves())))
    ai, view = position.game.ai, position.state.view(position.seat - 1)
    moves, temperature = list(view.legal_moves()), 0.02
    weights = [math.exp(mean / temperature) for mean in ai.search_model(view).root_policy.prior(view, moves).means]
    shares = [weight / sum(weights) for weight in weights]
    bot, rng = SoftmaxPlayer(ai, 0, temperature), stream(1)
    played = Counter(bot.choose(view, rng) for _ in range(TRIES))
    assert max(shares) > 2 / len(moves)
    assert [played[move] / TRIES for move in moves] == pytest.approx(shares, abs=0.04)


@pytest.mark.parametrize("sims", [0, 30])
def test_a_higher_temperature_spreads_the_choice_over_more_moves(sims):
    def different_moves(temperature):
        total = 0
        for position in decisions("bellows", 2, {}, 2, 10):
            bot, view = SoftmaxPlayer(position.game.ai, sims, temperature), position.state.view(position.seat - 1)
            total += len({bot.choose(view, stream(seed)) for seed in range(10)})
        return total

    assert different_moves(0.001) < different_moves(0.03) < different_moves(1.0)
