"""Tests which move a person is advised to play."""

import json

import pytest
from helpers import ROOT, load

from pizzacli.ai.analysis import EQUAL_LOSS
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision
from pizzacli.app.advice.think import think


def case(name):
    return load(json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text()))


def analysis_of(position, sims, seed=1):
    return think(position.game, position.state, Budget(sims), seed)


def test_of_equal_sums_the_simplest_is_advised():
    position = case("party-long-sum")
    analysis = analysis_of(position, 20_000)
    assert position.format(analysis.moves[0].move) == "make 5+3"
    assert analysis.simplest is analysis.moves[0]
    assert analysis.moves[0].win == max(info.win for info in analysis.moves)


def test_a_wide_margin_does_not_make_two_moves_equal():
    analysis = analysis_of(case("party-long-sum"), 100)
    assert analysis.easier_moves(EQUAL_LOSS)
    assert analysis.simplest is analysis.moves[0]


def test_a_ready_pizza_is_named_beside_a_long_turn():
    position = case("love-long-turn")
    assert position.format(analysis_of(position, 8000).simplest.move) == "make h2"


@pytest.mark.parametrize("is_child", [False, True])
def test_hints_lead_to_the_ready_pizza(is_child):
    position = case("love-long-turn")
    decision = Decision(position.seen_by(position.seat), Budget(8000), 1, is_child)
    assert [position.format(move) for _, move in decision.line] == ["make h2"]
