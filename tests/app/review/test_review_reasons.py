"""Tests that reviews and the puzzles made from them give a reason for all that they blame, and never an old one."""

import json
import re
import shutil

import pytest
from helpers import EXAMPLES, ROOT, load

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade
from pizzacli.app.loading import read_record
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.review.review import MoveReview, gradable, judge_move
from pizzacli.io.files.outputs import data_folder

RECORD = EXAMPLES / "records" / "bellows.json"


@pytest.mark.parametrize("game", registry.GAMES)
def test_the_reason_for_a_costly_move_compares_it_with_the_best_or_proves_the_best(cli, game):
    match = ["match", game, *["random"] * 3, "--games", 1, "--seed", 1, "--jobs", 1, "--max-moves", 60]
    record = read_record(json.loads(cli(*match, "--records", "-").out))
    costly = 0
    for index in gradable(record)[:12]:
        position, move = record.positions[index], record.moves[index]
        reviewed = judge_move(position, move, Budget(400), 1)
        if reviewed.is_costly:
            costly += 1
            assert re.search(f'"{re.escape(position.spoken(move))}"|wins? the game|sure to win', reviewed.why_best)
            assert reviewed.is_explained or "It may go on like this" in reviewed.why_best
    assert costly


def test_no_reason_from_an_older_version_is_shown(cli):
    shutil.copytree(ROOT / "tests" / "released" / "1.2" / "data", data_folder())
    for path in (data_folder() / "reviews").iterdir():
        path.write_text(re.sub(r'("why_best":"|"why_not":")', r"\1OUTDATED ", path.read_text()))
    puzzles = " ".join(cli("puzzle", "mistakes", "--name", "Zoë", "--count", 2, "--seed", 1).out.split())
    assert len(re.findall(r'after "[^"]+"\. Your chance to win is|goes on\. Your chance to win is', puzzles)) == 2
    reviewed = cli("review", data_folder() / "basso-20270101-055551.json", "--sims", 200, "--jobs", 1).out
    assert ("Why:" in reviewed, "outdated" in (puzzles + reviewed).lower()) == (True, False)


def test_a_try_is_told_its_cost_without_the_answer_and_a_good_one_is_told_the_best():
    seen = load({"game": "basso", "pizza": [1, 3], "players": [{"hand": [1, 4, 4, 6, "x"]}, {"hand": 7}]}).seen_by(1)
    reviewed = judge_move(seen, seen.parse("pass"), Budget(2000), 1)
    judge, best = AnswerJudge(seen, seen.parse("pass"), reviewed, Budget(2000), 1), seen.spoken(reviewed.grade.best)
    before, after = f"{reviewed.grade.best_win:.0%}", f"{reviewed.grade.win:.0%}"
    wrong = judge.comment(seen.parse("pass"), False)
    assert (wrong.startswith(f"That lowers your chance to win from {before} to {after}. "), best in wrong) == (
        True,
        False,
    )
    assert judge.comment(seen.parse("6-x"), True).endswith(f'The best move was "{best}".')
    assert judge.why_best() == f'{reviewed.why_best} Your chance to win is {before}, instead of {after} after "pass".'


def test_only_details_show_the_search_and_the_seed_is_that_of_the_kept_review(cli):
    arguments = ["review", RECORD, "--sims", 100, "--jobs", 1, "--all"]
    usual = cli(*arguments, "--seed", 77).out
    assert not re.search("simulation|seed|±", usual)
    detailed = cli(*arguments, "--details").out
    assert ("with seed 77." in " ".join(detailed.split()), "±" in detailed) == (True, True)
    assert max(map(len, (usual + detailed).splitlines())) <= 80
    assert cli(*arguments, "--json", "--details").out == cli(*arguments, "--json").out


def test_a_review_and_the_stats_show_the_same_error_rate(cli, tmp_path):
    data_folder().mkdir(parents=True)
    record = {**json.loads((EXAMPLES / "records" / "basso.json").read_text()), "bots": [None, "easy"]}
    (data_folder() / "game.json").write_text(json.dumps(record))
    text = cli("review", "last", "--sims", 50, "--seed", 1, "--jobs", 1, "--html", tmp_path / "page.html").out
    rate = re.search(r"error rate .*\n.*\n\D+(?:1 )? +\d+ +(\d+\.\d) ", text)[1]
    mean_loss = cli("review", "last", "--sims", 50, "--json").json["players"][0]["mean_loss"]
    assert rate != f"{100 * mean_loss:.1f}"
    assert (f" {rate} " in cli("stats").out, f">{rate}<" in (tmp_path / "page.html").read_text()) == (True, True)


def test_an_old_mistake_that_a_new_search_does_not_confirm_says_so():
    seen = load({"game": "basso", "pizza": [1, 3], "players": [{"hand": [1, 4, 4, 6, "x"]}, {"hand": 7}]}).seen_by(1)
    old = MoveReview(Grade(0, seen.parse("pass"), 0.6, 0.5, 0.01), "", "", False, 200)
    judge = AnswerJudge(seen, seen.parse("4*1"), old, Budget(2000), 1)
    assert judge.why_best() == 'A new search does not confirm that "make 4*1" is worse.'
