"""Tests the tree search, its budgets, and the exact solver for endgames."""

import itertools
import math
import os
import random
import statistics
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import (
    agent_for,
    evaluator_for,
    example,
    game_of,
    load,
    new_match,
    new_table,
    random_game,
    search,
)
from reference import master as reference

from pizzacli.ai.arena.match import win_interval
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel import jobs
from pizzacli.ai.search.evaluator import Ranking
from pizzacli.ai.search.ismcts import snapshot
from pizzacli.ai.search.root import Root, RootSelector
from pizzacli.ai.search.stats import Prior
from pizzacli.app.advice.best import advise


def view():
    return load(example("master")).state.view(2)


def root():
    return Root(view(), list(view().legal_moves()), Prior([0.0] * 4, 0.008, 0.4), 0, 4, 4, [], False)


def race(room):
    return RootSelector(root(), agent_for(view()), room, 1)


def branches(race, fewest_visits):
    return [snapshot(node, fewest_visits) for node in race.nodes]


def test_a_ranking_keeps_the_best_in_order():
    rng = random.Random(1)
    ranking = Ranking()
    for room in (1, 3, 64):
        values = [float(rng.randrange(20)) for _ in range(100)]
        ranking.clear(room)
        for move, value in enumerate(values):
            ranking.offer(move, value)
        assert ranking.to_list() == sorted(range(100), key=lambda move: -values[move])[:room]


@pytest.mark.parametrize(("sims", "cores"), [(1, 2), (7, 3), (1001, 2)])
def test_sims_is_the_total_over_all_jobs(sims, cores):
    analysis = search(view(), Budget(sims=sims, jobs=cores), 1)
    assert analysis.sims == sum(verdict.visits for verdict in analysis.moves) == sims


def test_processes_give_the_same_answer_as_one(monkeypatch):
    together = search(view(), Budget(sims=900, jobs=3), 5).moves
    monkeypatch.setattr(jobs, "SMALL_SECONDS", 0)
    assert search(view(), Budget(sims=900, jobs=3), 5).moves == together


def test_slicing_changes_nothing():
    whole, sliced = race(1000), race(1000)
    whole.run(500)
    for _ in range(100):
        sliced.run(5)
    assert branches(whole, 1) == branches(sliced, 1)


@pytest.mark.parametrize("seconds", [0.002, 0.01, 1.0])
@pytest.mark.parametrize("cost", [3e-6, 2e-5, 1e-4])
def test_a_search_stops_within_a_simulation_of_its_deadline(monkeypatch, seconds, cost):
    """On a clock that only simulations move."""
    races = []
    monkeypatch.setattr(jobs, "RootSelector", lambda *given: races.append(RootSelector(*given)) or races[0])
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: races[0].sims * cost))
    monkeypatch.setattr(jobs.interrupts, "is_due", lambda *deadline: False)
    job = jobs.Job(game_of(view()).ai, root(), [], 1, min(seconds, 2000 * cost), 1000, has_rollouts=False)
    found = jobs.run_jobs(job, Budget(seconds=seconds), None)
    assert job.deadline <= found.sims * cost <= job.deadline + 1.01 * cost


def test_a_full_tree_stops_growing_but_goes_on():
    def nodes(found):
        return sum(1 + nodes(branch.children) for branch in found)

    small = race(10)
    small.run(2000)
    assert nodes(branches(small, 0)) == 4 + 10
    assert sum(branch.visits for branch in branches(small, 0)) == 2000


def test_a_studied_move_gets_as_many_visits_as_the_best():
    worst = search(view(), Budget(sims=4000), 1).moves[-1]
    verdicts = search(view(), Budget(sims=4000), 1, study=[worst.move]).moves
    studied = next(verdict for verdict in verdicts if verdict.move == worst.move)
    assert studied.visits >= verdicts[0].visits - 2 > 2 * worst.visits


def test_margins_cover_the_spread_between_seeds_and_shrink_with_the_budget():
    move = search(view(), Budget(sims=2000), 0).moves[0].move
    verdicts = [search(view(), Budget(sims=400), seed, study=[move]).info_on(move) for seed in range(60)]
    margin = statistics.mean(verdict.margin for verdict in verdicts)
    assert 1.96 * statistics.stdev(verdict.win for verdict in verdicts) < margin
    assert search(view(), Budget(sims=8000), 1, study=[move]).info_on(move).margin < margin / 2


def test_open_endings_are_solved_like_the_plain_solver():
    solved = 0
    for seed in range(20):
        for position, _ in random_game("master", 3, {}, seed):
            state = position.state
            if position.seat and state.is_last_round() and sum(seat.hand_size() for seat in state.seats) in (0, 5):
                answer = advise(position, Budget(sims=2000), 1, is_open=True).to_json()
                for move in answer["moves"]:
                    ending = reference.solve(reference.after(position.to_json(), move["move"]))
                    assert move["exact"]
                    assert (move["win"], move["score"]) == pytest.approx(ending[position.seat - 1], abs=1e-5)
                solved += 1
    assert solved > 20


def test_an_exact_answer_averages_over_hidden_orders():
    # We end on 46. The last seat has 36, and one of the four other small orders: worth 14, 11, 9 or 11.
    moves = {
        move["move"]: move
        for move in advise(load(example("master-last-round")), Budget(sims=200), 1).to_json()["moves"]
    }
    assert (moves["score small"]["exact"], moves["score small"]["win"], moves["score small"]["margin"]) == (
        True,
        0.25,
        0,
    )
    assert not moves["wait"]["exact"]


def test_hidden_cards_with_choices_left_are_not_exact():
    data = {**example("master"), "round": 5}
    assert not any(verdict.exact for verdict in search(load(data).state, Budget(sims=200), 1).moves)


def test_the_standings_favour_points_and_orders():
    def chance(score, orders):
        rival = {"hand": 0, "score": 20, "orders": ["small", "medium"]}
        players = [{"hand": 0, "score": score, "orders": orders}, rival, rival]
        state = load({"game": "master", "round": 3, "step": "deal", "players": players}).state
        evaluator = evaluator_for(state)
        return evaluator.evaluate(state)[0]

    assert chance(20, ["small", "medium"]) == pytest.approx(1 / 3, abs=0.02)  # who leads counts a little
    assert chance(30, ["small", "medium"]) > 0.5
    assert chance(20, ["small", "medium", "large"]) > 1 / 3


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("next_round", [2, 3, 4, 5])
def test_points_count_in_every_situation_however_rare(players, next_round):
    sizes = ["small", "medium", "large"]
    for held in range(max(1, 4 - next_round), 3):
        for orders in itertools.combinations(sizes, held):
            seats = [{"hand": 0, "score": score, "orders": list(orders)} for score in [20, *[10] * (players - 1)]]
            state = load({"game": "master", "round": next_round, "step": "deal", "players": seats}).state
            evaluator = evaluator_for(state)
            wins = evaluator.evaluate(state)
            assert wins[0] > 2 * wins[1]


def test_matches_rotate_the_seats_on_one_deal_whatever_the_jobs():
    match = new_match(new_table("master", 3, {}), ["greedy", "random", "easy"], 4)
    games = list(match.play(6, jobs=1))
    assert [game.seating for game in games[:3]] == [[0, 1, 2], [2, 0, 1], [1, 2, 0]]
    hands = [game.start.seats[0].hand for game in games]
    assert len(set(hands[:3])) == 1
    assert hands[0] != hands[3]
    assert [game.moves for game in match.play(6, jobs=2)] == [game.moves for game in games]


def test_the_interval_is_wilsons_and_widens_for_games_that_agree():
    assert win_interval([1, 0] * 50, 2) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert win_interval([1] * 10, 2) == pytest.approx((1, 0.7225, 1), abs=1e-4)
    _, low, high = win_interval([1, 1, 0, 0] * 25, 2)
    assert high - low == pytest.approx(0.1924 * math.sqrt(2), abs=0.01)


def test_freeing_a_long_chain_of_nodes_leaves_the_heap_intact():
    program = (
        "from pizzacli.ai.search.ismcts import Node\nroot = Node(0, 0)\nfor n in range(5000): root.add(n, 0)\ndel root"
    )
    run = subprocess.run([sys.executable, "-P", "-c", program], env={**os.environ, "PYTHONMALLOC": "debug"})
    assert run.returncode == 0
