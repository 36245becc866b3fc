"""Tests the CP-SAT planner for a turn of Pizza Love, against exhaustive search."""

import random

import pytest
from helpers import example, load, play, real_play
from reference import love as reference
from tables import love_table as table

from pizzacli.app.advice.plan import plan_turn
from pizzacli.core.seeds import stream
from pizzacli.games.love.planning import turn_problem
from pizzacli.games.love.rules.moves import ACTING
from pizzacli.solver.love.model import ExchangeGraph


def plan(data, seconds=600):
    position = load(data) if isinstance(data, dict) else data
    return plan_turn(position, None, seconds)


def replay(position, found, seed):
    """Checks that the plan is legal and does what it says, whatever cards are turned on the way."""
    after = position.seen_by(position.seat).after_texts(found.moves, stream(seed)).to_json()
    assert len(after["used_pizzas"]) - len(position.to_json()["used_pizzas"]) == found.counts["pizzas"]
    assert sum(move.startswith("exchange") for move in found.moves) == found.counts["exchanges"]


@pytest.mark.parametrize("chunk", range(10))
def test_500_plans_from_real_play_equal_an_exhaustive_search(chunk):
    players = 2 + chunk % 4
    options = {"max_exchanges": 3 if chunk == 0 else 2, "dig": chunk % 3 != 2}
    games = [real_play("love", players, options, 10 * chunk + seed) for seed in range(3)]
    acting = [position for game in games for position, _ in game if position.state.step == ACTING]
    results = set()
    for number, position in enumerate(random.Random(chunk).sample(acting, 50)):
        found = plan(position)
        counts = (found.counts["pizzas"], found.counts["exchanges"])
        assert found.proved
        assert counts == reference.best_plan(position.to_json()), position.to_json()
        replay(position, found, number)
        results.add(counts)
    assert {(0, 0), (1, 0), (1, 1)} <= results


def test_three_and_four_for_the_seven():
    found = plan(table([2, 7], [1, 1, 2, 5, 6], [[3], [1, 4]], [[7], [2], [5, 1]]))
    assert found.steps[0] == "give player 2 your 3 and 4 for their 7: 3+4 = 7"
    assert [move.split()[0] for move in found.moves] == ["exchange", "place", "place", "place", "make"]
    assert "assumes" in found.notes[0]


def test_a_chain_through_two_players():
    data = table([7], [1], [[2], [3]], [[1], [6]], options={"max_exchanges": 2})
    data["players"].append({"pizza": [4], "storage": [[7]]})
    found = plan(data)
    assert found.moves[0] == "exchange 1,2 with 2:1,2"
    assert found.counts == {"pizzas": 1, "exchanges": 2}


def test_both_pizzas_in_view():
    found = plan(table([3, 7], [3, 7, 9]))
    assert found.moves == ["make h3 h7", "gift 2", "swap", "make h9"]
    assert plan(table([3, 7], [3, 7, 9], pile=1)).moves == ["make h3 h7", "gift 2"]


def test_fewer_exchanges_come_before_sparing_fantasy_and_that_before_fewer_cards():
    assert plan(table([7], ["x"], [[3], [4]], [[7]], swapped=True)).moves == ["make hx"]
    assert plan(table([7], [1], [["x"], [3], [4]], [[7]], swapped=True, pile=0)).moves == ["make s1"]
    assert plan(table([2, 7], [1], [["x"], [4], [5]], [[7], [2]], swapped=True)).moves[0] == "exchange 3 with 2:1,2"


def test_planning_in_the_middle_of_an_exchange():
    position = play(table([2, 7], [1], [[2], [3], [4]], [[7]]), "exchange 2,3 with 2:1")
    found = plan(position)
    assert found.counts == {"pizzas": 1, "exchanges": 0}
    replay(position, found, 1)


def test_no_pizza_names_the_topping_out_of_reach():
    found = plan(table([2, 7], [2, 5], [[3]], [[7, 1]]))
    assert (found.moves, found.counts["pizzas"], found.proved) == ([], 0, True)
    assert "the rocket (7) is out of reach" in found.notes[0]


def test_out_of_time_is_not_optimal():
    assert plan(example("love"), seconds=0).to_json()["status"] == "feasible"


def test_the_graph_holds_exactly_the_legal_exchanges():
    position = load(example("love"))
    graph = ExchangeGraph(turn_problem(position.state))
    assert graph.graph.number_of_edges() == sum(move.startswith("exchange") for move in position.moves())
