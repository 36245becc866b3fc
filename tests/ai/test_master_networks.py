"""The two networks of Master of Pizza, and their training."""

import statistics

import numpy as np
import pytest
from helpers import decisions, evaluator_for, example, load
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.analysis import analyse
from pizzacli.ai.games.master.evaluator import NETWORKS, MasterEvaluator
from pizzacli.ai.games.network import MOVE_FEATURES, SCALE, UNITS, WORDS, ChoiceNetwork
from pizzacli.ai.search.budget import Budget
from pizzacli.ai.search.ranking import Ranking
from pizzacli.ai.training import adam
from pizzacli.ai.training.master import networks as master
from pizzacli.ai.training.master.lessons import NOT_TRIED, TRIED
from pizzacli.ai.training.selfplay import duel
from pizzacli.app.new import new_table
from pizzacli.arithmetic.packed import unpacked
from pizzacli.games.seeds import stream


def random_weights(rng):
    weights = np.rint(rng.normal(0, 0.1, (60, UNITS)) * SCALE) / SCALE
    weights[0] = 0
    return weights


def output(weights, features):
    return np.maximum(weights[features].sum(axis=0), 0) @ adam.SIGNS


def test_packed_sums_agree_with_plain_arithmetic():
    rng = np.random.default_rng(1)
    weights = random_weights(rng)
    network = ChoiceNetwork(vec[i64](adam.packed(weights)))
    for _ in range(200):
        features, move = rng.integers(0, 60, rng.integers(1, 40)), rng.integers(0, 60, MOVE_FEATURES)
        network.forget()
        for feature in features:
            network.see(int(feature))
        network.sum_up()
        for place, feature in enumerate(move):
            network.move[place] = int(feature)
        assert network.of_position() == pytest.approx(output(weights, features))
        assert network.of_move() == pytest.approx(output(weights, [*features, *move]))


def test_a_step_against_the_gradient_orders_the_moves_by_their_results():
    rng = np.random.default_rng(2)
    weights = random_weights(rng).astype(np.float32) / 10
    views, moves = rng.integers(1, 20, (1, 5), np.int32), rng.integers(20, 60, (1, TRIED, MOVE_FEATURES), np.int32)
    stakes, results = np.array([0.2], np.float32), np.array([[0.3, 0.5, 0.4, NOT_TRIED]], np.float32)
    for _ in range(500):
        weights -= 0.005 * master.moves_gradient(weights, views, moves, stakes, results)
    values = [0.2 * output(weights, [*views[0], *move]) for move in moves[0]]
    assert [values[1] - values[0], values[2] - values[0]] == pytest.approx([0.2, 0.1], abs=0.01)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_playout_cannot_peek_and_ranks_every_move(players):
    def ranked(state):
        ranking = Ranking()
        evaluator_for(state).rank(state, ranking)
        return dict(zip(ranking.listed(), ranking.values, strict=False))

    for position in decisions("master", players, {}, seed=4, count=80):
        other = position.state.view(position.state.actor())
        other.redeal(stream(1))
        assert ranked(position.state) == ranked(other)
        assert set(ranked(other)) == set(position.state.moves())


def test_the_points_shown_are_those_at_the_end_of_the_round():
    state = load(example("master-first-trick")).state.view(0)
    best = analyse(state, Budget(sims=20_000), 1).verdicts[0]
    evaluator, points = evaluator_for(state), []
    for seed in range(500):
        deal = state.copy()
        deal.redeal(stream(seed))
        deal.apply(best.move)
        while deal.round == 1:
            deal.apply(evaluator.choose(deal))
        points.append(deal.score(0))
    assert best.score == pytest.approx(statistics.mean(points), abs=2.5)
    assert best.score > 5


def test_training_repeats_for_a_seed_and_learns(monkeypatch):
    monkeypatch.setattr(master, "DECISIONS", 2048)
    table = new_table("master", 4, {})
    files = master.train([table], 8, 1, print)
    assert master.train([table], 8, 1, print) == files
    learned = MasterEvaluator(unpacked(files["moves"]), unpacked(files["positions"]))
    blank = MasterEvaluator(*(vec[i64]([0] * WORDS * layout.size) for layout in NETWORKS.values()))
    assert duel(table, learned, blank, 200, 1) > 0.4
    assert duel(table, evaluator_for(table), learned, 200, 1) > 0.4
