"""Tests the two neural networks of Master of Pizza."""

import statistics

import pytest
from helpers import decisions, evaluator_for, example, load, search

from pizzacli.ai.budget import Budget
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.core.seeds import stream


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_playout_cannot_peek_and_ranks_every_move(players):
    def ranked(state):
        ranking = Ranking()
        evaluator_for(state).rank_moves(state, ranking)
        return dict(zip(ranking.to_list(), ranking.values, strict=False))

    for position in decisions("master", players, {}, seed=4, count=80):
        other = position.state.view(position.state.current_player())
        other.determinize(stream(1))
        assert ranked(position.state) == ranked(other)
        assert set(ranked(other)) == set(position.state.legal_moves())


def test_the_points_shown_are_those_at_the_end_of_the_round():
    state = load(example("master-first-trick")).state.view(0)
    best = search(state, Budget(sims=20_000), 1).moves[0]
    evaluator, points = evaluator_for(state), []
    for seed in range(500):
        deal = state.copy()
        deal.determinize(stream(seed))
        deal.apply(best.move)
        while deal.round == 1:
            deal.apply(evaluator.playout_move(deal))
        points.append(deal.score(0))
    assert best.score == pytest.approx(statistics.mean(points), abs=2.5)
    assert best.score > 5
