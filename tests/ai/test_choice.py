"""Tests which move a person is advised to play."""

import json

import pytest
from helpers import ROOT, load, search
from played_out import play_games
from tables import love_table

from pizzacli.ai.analysis import EQUAL_LOSS
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Calibration, Evidence, WinEstimator
from pizzacli.ai.parallel import jobs
from pizzacli.ai.search.root import Root, RootSelector
from pizzacli.ai.search.stats import PairedStats, Prior
from pizzacli.app.advice.decision import Decision
from pizzacli.app.advice.think import think
from pizzacli.app.arena.built_in import built_in_bot
from pizzacli.core.seeds import stream
from pizzacli.core.state import kind_of
from pizzacli.games.love.rules.moves import MAKE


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


def test_a_position_gets_the_same_answer_however_it_was_reached():
    played = case("love-take-back").apply("exchange 2 with 1:1,2", "place 5 on 2", "place 7 on 1", "place 2 on 1")
    reached, loaded = (analysis_of(position, 2000).moves for position in (played, load(played.to_json())))
    assert reached == loaded


def test_an_exchange_is_taken_back_where_that_is_best():
    table = load(love_table([7], [1, 1, 1, 2, 2], [[7]], [[3], [4]]))
    played = table.apply("exchange 1 with 2:1,2", "place 3 on 1", "place 4 on 2", "place 7 on 1")
    assert played.format(analysis_of(played, 2000).moves[0].move) == "exchange 1,2 with 2:1"


@pytest.mark.parametrize("seed", [1, 3, 7])
def test_the_playouts_overrule_a_network_that_has_written_the_position_off(seed):
    position = case("love-stuck-leader")
    analysis = analysis_of(position, 2000, seed)
    favourite, best = analysis.root.moves[0], analysis.moves[0]
    played = {
        move: play_games(position.game, analysis.view, [move], 1000, 1).mean()
        for move in (best.move, favourite, position.parse("store 1 on 4"))
    }
    assert best.win > max(analysis.root.prior.means) + 0.2
    assert played[best.move] > max(played.values()) - 0.05
    assert abs(best.win - played[best.move]) < best.margin + 0.03


@pytest.mark.parametrize(("ahead", "may_lead"), [(0.01, {0}), (0.2, {0, 1})])
def test_a_reversible_move_leads_if_the_rollouts_show_it_clearly_ahead(ahead, may_lead):
    tree, rollouts = PairedStats(2), PairedStats(2)
    for _ in range(100):
        tree.add(0, 0, 0.5)
        for a, b, result in ((0, 0, 0.5), (1, 1, 0.5 + ahead), (1, 0, ahead)):
            rollouts.add(a, b, result)
    root = Root(case("party-long-sum").state, [0, 1], Prior([0.0, 0.0], 0.02, 0.0), 0, 2, 2, [1], False)
    assert WinEstimator(root, Evidence(tree, rollouts, 1.0), Calibration()).may_lead == may_lead


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_a_lost_game_the_move_with_the_better_score_is_advised(seed):
    position = case("master-lost")
    analysis = analysis_of(position, 4000, seed)
    best, other = analysis.moves[0], analysis.info_on(position.parse("play salami2"))
    assert position.format(best.move) in ("play olive6", "play olive7")
    assert best.score > other.score + 5
    assert analysis.simplest is best


def regret_after(position, sims):
    analysis = think(position.game, position.state, Budget(10), 1, only_best=True)
    selector = RootSelector(analysis.root, analysis.model, 100_000, 1)
    selector.run(sims)
    return jobs.expected_regret(selector)


def test_an_obvious_move_is_settled_sooner_than_a_close_choice():
    obvious = load({"game": "basso", "pizza": [1, 3], "players": [{"hand": [1, 4, 4, 6, "x"]}, {"hand": 7}]})
    assert regret_after(obvious, 10_000) < jobs.SETTLED_REGRET < regret_after(case("party-long-sum"), 10_000)


@pytest.mark.parametrize(
    ("name", "budget", "stops"),
    [
        ("expert", Budget(), True),
        ("expert", Budget(seconds=0.01), False),
        ("expert", Budget(50), False),
        ("mcts:time=0.01", Budget(), False),
    ],
)
def test_the_expert_stops_early_only_if_the_user_set_no_limit(monkeypatch, name, budget, stops):
    position, asked = case("party-long-sum"), []
    monkeypatch.setattr("pizzacli.ai.budget.DEFAULT_SECONDS", 60.0)  # The deadline must not come first.
    monkeypatch.setattr(jobs, "MIN_TIME_SHARE", 0.0)
    monkeypatch.setattr(jobs, "expected_regret", lambda selector: asked.append(selector.sims) or 0.0)
    built_in_bot(position.game, name, budget).choose(position.state, stream(1))
    assert asked == ([1] if stops else [])


def test_the_advice_makes_a_pizza_that_only_cp_sat_finds():
    position = case("love-needs-solver")

    def makes_a_pizza(analysis):
        turn = analysis.principal_variation(analysis.moves[0], whole_turn=True)
        return any(kind_of(move) == MAKE for _, move in turn)

    assert makes_a_pizza(analysis_of(position, 1000))
    assert not makes_a_pizza(search(position.state, Budget(1000), 1))
