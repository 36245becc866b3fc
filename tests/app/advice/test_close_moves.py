"""Tests that a move is called close to the best only on evidence, and that hints, tutor and review agree."""

import itertools
import json
import re

import pytest
from helpers import ROOT, decisions, load

import pizzacli
from pizzacli.ai.analysis import MIN_VISITS
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.app.advice.decision import Decision
from pizzacli.app.session.ui import UI

CASES = ROOT / "tests" / "cases"
BASSO = ["play", "basso", "--option", "target=30", "--jobs", 1]


def basso_hand():
    return load({"game": "basso", "pizza": [1, 3, 5], "players": [{"hand": [1, 2, 3, 3, 4, 4, 5]}, {"hand": 7}]})


def test_a_wide_margin_does_not_make_a_bad_move_close():
    """Both sums with the fantasy card lose about 10 points, and get few playouts."""
    advice = advise(pizzacli.load(ROOT / "examples" / "party.json"), Budget(5000), 1)
    assert any("[" in advice.position.format(each.move) for each in advice.analysis.contenders)
    assert not any("[" in move for move in advice.to_json()["close"])
    for move in advice.to_json()["moves"][1:]:
        assert "[" not in move["move"] or not re.match("It is (about as good|too close)", move["versus"])


def test_equal_moves_are_still_named():
    answer = advise(pizzacli.load(CASES / "party-long-sum.json"), Budget(5000), 1).to_json()
    assert len(answer["close"]) >= 3


def test_a_search_of_a_few_playouts_calls_nothing_close():
    advice = advise(basso_hand(), Budget(40), 1)
    assert (bool(advice.analysis.contenders), advice.to_json()["close"]) == (True, [])


@pytest.mark.parametrize("is_child", [False, True])
@pytest.mark.parametrize("game", ["party", "basso", "bellows"])
def test_a_hint_leads_to_a_studied_move_that_the_tutor_accepts(game, is_child):
    for number, position in enumerate(decisions(game, 2, {}, seed=3, count=6)):
        helped = Decision(position.seen_by(position.seat), Budget(600), number, is_child)
        move, analysis = helped.line[0][1], helped.advice.analysis
        verdict = analysis.info_on(move)
        assert verdict is analysis.moves[0] or verdict.exact or verdict.visits >= MIN_VISITS
        assert helped.review_move(move).grade.mark not in (
            ["blunder"] if is_child else ["blunder", "mistake", "inaccuracy"]
        )
        assert all(helped.review_move(close.move).grade.mark is None for close in analysis.too_close)


def test_the_tutor_and_later_hints_keep_to_one_best_move():
    position = basso_hand().seen_by(1)
    helped = Decision(position, Budget(400), 1, is_child=False)
    grades = {move: helped.review_move(move).grade for move in itertools.islice(position.state.legal_moves(), 12)}
    faulted = [move for move, graded in grades.items() if graded.mark]
    assert {graded.best for graded in grades.values()} == {helped.advice.analysis.moves[0].move}
    assert faulted and helped.line[0][1] not in faulted


def test_the_hinted_sum_passes_the_tutor_and_the_review(cli, tmp_path):
    play = [*BASSO, "--seed", 8, "--sims", 5000, "--tutor"]
    hinted = re.search(r"make the pizza with (\S+)", cli(*play, stdin="hint\nhint\nhint\nquit\n").out)[1]
    played = cli(*play, "--save", tmp_path / "g.json", stdin=f"hint\nhint\nhint\n{hinted}\nquit\n").out
    assert "Tutor" not in played
    assert cli("review", tmp_path / "g.json", "--jobs", 1, "--json").json["decisions"][0]["mark"] is None


def test_the_review_repeats_the_tutors_figure(cli, tmp_path):
    play = [*BASSO, "--seed", 8, "--sims", 1000, "--tutor", "--save", tmp_path / "g.json"]
    points = re.search(r"loses about (\d+) points", cli(*play, stdin="pass\nn\nquit\n").out)[1]
    first = cli("review", tmp_path / "g.json", "--sims", 1000, "--jobs", 1, "--json").json["decisions"][0]
    assert f"{100 * first['loss']:.0f}" == points


def test_the_tutor_quotes_the_calculation_that_was_typed(cli, tmp_path, monkeypatch):
    """Using all four cards would win the game."""
    players = [{"hand": [2, 3, 3, 3], "score": 99}, {"hand": 1, "score": 99}]
    (tmp_path / "p.json").write_text(json.dumps({"game": "basso", "pizza": [1, 4], "players": players}))
    noted = []
    monkeypatch.setattr(UI, "set_side_panel", lambda self, *remarks: noted.extend(remark.text for remark in remarks))
    for typed in ("2+3", "3+2", "make 3 + 2 = 5"):
        cli("play", "--from", tmp_path / "p.json", "--tutor", "--sims", 300, "--seed", 1, stdin=f"{typed}\nquit\n")
        assert any(text.startswith(f'"{typed}" loses') for text in noted)
