"""Tests that reviews are cached and redone only where needed, and hide the cards of an unfinished game."""

import json
import multiprocessing
import shutil
from dataclasses import replace

import pytest
from helpers import EXAMPLES

from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.loading import load_record
from pizzacli.app.review import review, review_cache
from pizzacli.app.review.background_analysis import BackgroundAnalysis
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.core.seeds import stream
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, data_folder

WHOLE = replace(load_record(EXAMPLES / "records" / "basso.json"), bots=[None, "easy"])
EARLY, LATER = 22, 36  # moves; the game has 39


@pytest.fixture
def searched(monkeypatch):
    """The seat of each decision that is searched."""
    seats, judge = [], review.judge_move
    monkeypatch.setattr(
        review, "judge_move", lambda *task: seats.append(task[0].state.current_player()) or judge(*task)
    )
    return seats


@pytest.fixture
def run(cli, searched):
    def run(*flags, sims=20, name="last", status=0):
        searched.clear()
        result = cli("review", name, "--sims", sims, "--jobs", 1, *flags)
        assert result.status == status, result.err
        return result

    return run


def save(record, name="game.json"):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / name).write_text(record.to_text())
    return data_folder() / name


def choices(record, seat=None):
    return sum(seat in (None, record.positions[place].state.current_player()) for place in review.gradable(record))


def test_a_review_opens_again_without_a_search_wherever_its_game_is(run, searched, tmp_path):
    path = save(WHOLE)
    first = run("--all").out
    assert len(searched) == choices(WHOLE)
    assert (run("--all").out, searched) == (first, [])
    copy = shutil.move(path, tmp_path / "moved.json")
    text = copy.read_text()
    assert (run("--all", name=copy).out, searched, copy.read_text()) == (first, [], text)


def test_only_what_no_longer_fits_is_searched(run, searched, monkeypatch):
    early, later = WHOLE.until(EARLY), WHOLE.until(LATER)
    save(early)
    run()
    assert searched == [0] * choices(early, 0) != []
    save(later)
    run()
    assert searched == [0] * (choices(later, 0) - choices(early, 0)) != []
    run("--open", "--seat", 2)
    assert searched == [1] * choices(later, 1)
    careful = run("--json", sims=60).json
    assert len(searched) == choices(later)
    assert (run("--json", sims=10).json, searched) == (careful, [])
    monkeypatch.setattr(review_cache, "__version__", "9.0")
    run("--json", sims=10)
    assert len(searched) == choices(later)


def test_another_move_is_not_given_the_grade_of_the_one_taken_back(run):
    place = next(place for place in review.gradable(WHOLE) if WHOLE.texts[place] != "pass")
    save(WHOLE.until(place + 1))
    run("--open")
    other = WHOLE.until(place)
    other.replay(["pass"])
    assert set(ReviewCache(WHOLE).move_reviews()) - set(ReviewCache(other).move_reviews()) == {place}


def test_a_seed_gives_its_own_answer_and_does_not_spoil_a_more_careful_review(run, searched):
    save(WHOLE.until(EARLY))
    seeded = run("--json", "--seed", 1).json
    assert (run("--json", "--seed", 1).json, searched) == (seeded, [])
    careful = run("--json", "--seed", 2, sims=80).json
    assert run("--json", "--seed", 1).json == seeded != careful
    assert (run("--json").json, searched) == (careful, [])


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: text.replace('"best":"', '"best":"9/')])
def test_a_damaged_review_is_made_anew(run, searched, damage):
    save(WHOLE.until(EARLY))
    first = run("--seed", 1).out
    (path,) = (data_folder() / "reviews").iterdir()
    path.write_text(damage(path.read_text()))
    assert (run("--seed", 1).out, bool(searched)) == (first, True)
    assert (run().out, searched) == (first, [])


def test_a_review_that_cannot_be_kept_is_still_shown(run):
    save(WHOLE.until(EARLY))
    (data_folder() / "reviews").touch()
    result = run()
    assert ("The chance to win during the game" in result.out, "The review is not kept" in result.err) == (True, True)


def test_what_ctrl_c_leaves_is_kept(run, searched, monkeypatch):
    save(WHOLE.until(LATER))
    judge = review.judge_move

    def impatient(*task):
        if len(searched) == 2:
            raise KeyboardInterrupt
        return judge(*task)

    monkeypatch.setattr(review, "judge_move", impatient)
    run("--open", status=130)
    monkeypatch.setattr(review, "judge_move", judge)
    run("--open")
    assert len(searched) == choices(WHOLE.until(LATER)) - 2


def test_the_analysis_board_has_the_kept_grades(run, monkeypatch):
    record = WHOLE.until(LATER)
    save(record)
    wins = {each["number"]: each["win"] for each in run("--json").json["decisions"] if each["seat"] == 1}
    hasty = AnalysisBoard.from_game(record, 0, 1)
    assert {number: round(node.grade.win, 6) for number, node in enumerate(hasty.line) if node.grade} == wins
    assert len(BackgroundAnalysis(hasty, Budget()).ungraded()) > 0
    monkeypatch.setattr(review, "default_sims", lambda state: 20)
    assert BackgroundAnalysis(AnalysisBoard.from_game(record, 0, 1), Budget()).ungraded() == []


@pytest.mark.parametrize("game", ["party", "basso", "love", "master"])
def test_the_review_of_an_unfinished_game_does_not_depend_on_the_bots_cards(run, cli, tmp_path, game):
    """Two deals that look the same from seat 1, in each of which the bot has had a choice."""
    cli("match", game, "greedy", "greedy", "greedy", "--games", 1, "--seed", 1, "--records", tmp_path, "--jobs", 1)
    played = load_record(*tmp_path.glob("*.json"))
    start = next(place for place in review.gradable(played) if played.positions[place].seat > 1)
    shown, whole = set(), set()
    for seed in range(200):
        deal = played.positions[start].state.view(0)
        deal.determinize(stream(seed))
        record = Record([replace(played.positions[start], state=deal)], [None, "easy", "easy"])
        if not deal.why_illegal(played.moves[start]) and len(whole) < 2:
            record.add(played.moves[start])
            save(record)
            whole.add(run("--all", "--open", "--seed", 1).out)
            shown.add((run("--all", "--seed", 1, "--html", tmp_path / "r.html").out, (tmp_path / "r.html").read_text()))
    assert (len(shown), len(whole)) == (1, 2)


def test_a_bots_side_of_an_unfinished_game_must_be_opened(run, cli):
    save(WHOLE.until(LATER))
    refused = cli("review", "last", "--seat", 2)
    assert (refused.status, "--open" in refused.err) == (2, True)
    assert {each["seat"] for each in run("--json").json["decisions"]} == {1, 2}
    assert "player 2 " not in run("--all").out.partition("The game is not finished")[0].rpartition("no.")[2]


def _review_again_and_again(seat):
    while True:
        record = load_record(data_folder() / "game.json")
        places = [place for place in review.gradable(record) if record.positions[place].state.current_player() == seat]
        for place in places:
            if place not in ReviewCache(record).move_reviews():
                judged = review.judge_move(record.positions[place], record.moves[place], Budget(2), 1)
                ReviewCache(record).add({place: judged}, Budget(2), 1, None)
                assert place in ReviewCache(record).move_reviews()
        saved.store_error_rates(data_folder() / "game.json", replace(record, review=[seat, seat]))
        if len(record.moves) == LATER:
            return


def test_a_game_in_play_and_two_reviews_of_it_lose_nothing():
    saver = Saver(data_folder() / "game.json")
    saver.save(WHOLE.until(1).to_text())
    others = [multiprocessing.Process(target=_review_again_and_again, args=[seat], daemon=True) for seat in (0, 1)]
    for other in others:
        other.start()
    for moves in range(2, LATER + 1):
        saver.save(WHOLE.until(moves).to_text())
    for other in others:
        other.join(60)
    assert [other.exitcode for other in others] == [0, 0]
    assert [json.loads(path.read_text())["moves"] for path in saved.paths()] == [WHOLE.texts[:LATER]]
    assert list(ReviewCache(WHOLE).move_reviews()) == review.gradable(WHOLE.until(LATER))


def test_two_programs_that_play_on_from_one_file_each_keep_their_game():
    """Also where one has taken back the very moves that the other then makes."""
    one = Saver(data_folder() / "game.json")
    for moves in (EARLY, LATER, EARLY):
        one.save(WHOLE.until(moves).to_text())
    Saver(one.path, resumed=True).save(WHOLE.until(LATER).to_text())
    one.save(WHOLE.until(EARLY).to_text())
    assert sorted(len(load_record(path).moves) for path in saved.paths()) == [EARLY, LATER]
