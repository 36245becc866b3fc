"""Tests which games count for a rating, how the rating follows them, and how it is shown."""

import itertools
import math
from dataclasses import replace

import pytest
from helpers import THROWN

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.arena.levels import levels_of
from pizzacli.app.history import index, rating
from pizzacli.app.history.error_model import error_model, skill
from pizzacli.app.history.evidence import Errors, Evidence, Result, evidence_of
from pizzacli.app.loading import read_record
from pizzacli.app.positions import position_to_play
from pizzacli.core.seeds import stream
from pizzacli.framework.record import HELP, Record
from pizzacli.io.files.outputs import data_folder

BASSO = registry.game_named("basso")
ERRORS = Errors(0.02, 40, 5000, 2)


def resigned(game="basso", bots=(None, "level3"), seat=0, seed=1, options=None, name=None, moves=0):
    """Returns a new game that a seat has resigned, after so many random moves."""
    start = position_to_play(registry.game_named(game), len(bots), options or {}, seed)
    record, rng = Record([replace(start, names=(name, *start.names[1:]))], list(bots)), stream(seed, "moves")
    for _ in range(moves):
        legal = list(record.now.state.legal_moves())
        record.add(legal[rng.randrange(len(legal))])
    record.resign(seat)
    return record


def save(record, name="game"):
    data_folder().mkdir(parents=True, exist_ok=True)
    (path := data_folder() / f"{name}.json").write_text(record.to_text(), encoding="utf-8")
    return path


def results(level, wins, losses, weight=1.0):
    return [Evidence(Result((level,), share, weight)) for share in [1.0] * wins + [0.0] * losses]


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_new_game_counts_in_full_at_every_table_size(game):
    for players in set(registry.game_named(game).players) - {1}:
        record = read_record(resigned(game, (None, *["Easy"] * (players - 1))).to_json())
        assert evidence_of(record, 0, ERRORS) == Evidence(Result((1,) * (players - 1), 0.0, 1.0), ERRORS)


@pytest.mark.parametrize("kind", HELP)
def test_help_keeps_a_game_out_only_for_the_person_who_used_it(kind):
    record = resigned(bots=(None, None))
    record.note_help(0, kind)
    aided, unaided = (evidence_of(record, seat, ERRORS) for seat in (0, 1))
    assert (aided.result, aided.errors, bool(aided.why_not), unaided) == (None, None, True, Evidence(None, ERRORS))


def test_other_rules_count_half_and_without_the_review():
    usual = resigned("party")
    others = [resigned("party", options={"operators": "+-"}), replace(usual, real_time=True)]
    for record in [*others, replace(usual, for_children=True)]:
        assert evidence_of(record, 0, ERRORS) == Evidence(Result((3,), 0.0, 0.5))


def test_only_the_review_counts_against_a_rival_without_a_rating():
    weakened = replace(resigned(bots=(None, "expert")), budgets={1: Budget(sims=5)})
    for record in (weakened, resigned(bots=(None, "random")), resigned(bots=(None, "level2", None))):
        assert evidence_of(record, 0, ERRORS) == Evidence(None, ERRORS)
        assert "not reviewed" in evidence_of(record, 0, None).why_not


def test_some_games_say_nothing():
    records = {
        "not finished": resigned().until(0),
        "advice": replace(resigned(), assisted=0),
        "no rivals": resigned("bellows", (None,), options={"variant": "hungry"}),
        "middle": read_record({**THROWN, "bots": [None, "level1"]}),
        "no rating": replace(resigned("party", (None, "paced")), real_time=True),
    }
    for words, record in records.items():
        found = evidence_of(record, 0, ERRORS)
        assert (found.result, found.errors, words in found.why_not) == (None, None, True)


def test_results_alone_give_the_elo_rating_and_its_usual_margin():
    found = rating.estimate(BASSO, results(4, 25, 25))
    assert found.rating == pytest.approx(levels_of(BASSO)[3].rating, abs=20)
    assert found.margin == pytest.approx(1.96 * 400 / math.log(10) / math.sqrt(50 / 4), rel=0.15)
    assert rating.estimate(BASSO, results(4, 20, 10, 0.5))[:2] == rating.estimate(BASSO, results(4, 10, 5))[:2]


def test_a_third_of_the_wins_is_even_at_a_table_of_three():
    games = [Evidence(Result((4, 4), share, 1.0)) for share in [1.0, 0.0, 0.0] * 16]
    assert rating.estimate(BASSO, games).rating == pytest.approx(levels_of(BASSO)[3].rating, abs=20)


def test_old_games_drop_out():
    latest = results(3, rating.LATEST_GAMES, 0)
    assert rating.estimate(BASSO, latest + results(1, 0, 30)) == rating.estimate(BASSO, latest)


def test_a_resigned_game_is_a_loss_in_every_command(cli):
    save(resigned(name="Ada", moves=6))
    [row] = cli("games", "--json").json["games"]
    assert (row["share"], row["result"]) == (0, "Ada resigned, so player 2 wins")
    [ada] = cli("stats", "--json").json["players"]
    assert ada["results"] == [{"game": "basso", "level": "level3", "games": 1, "wins": 0}]
    assert ada["ratings"][0]["rating"] < rating.estimate(BASSO, []).rating
    review = cli("review", "last", "--sims", 10, "--jobs", 1, "--json").json
    assert (review["finished"], review["winners"], review["players"][0]["end"]) == (True, [2], 0)
    for command in ("show last", "moves last", "play --resume last", "review last --sims 10 --jobs 1"):
        assert "Ada resigned" in cli(*command.split()).out
    assert "game is over" in cli("best", "last").err
    assert cli("apply", "last").json["resigned"] == 1


def test_stats_rate_each_finished_game_of_each_person(cli):
    hinted = resigned("party", name="Ada")
    hinted.note_help(0, "hint")
    won, unfinished = resigned(name="Ada", seat=1), resigned("love", name="Ada").until(0)
    for number, record in enumerate([won, won, hinted, unfinished, resigned(name="Bo")]):
        save(record, number)
    ada, bo = cli("stats", "--json").json["players"]
    assert [(each["game"], each["games"]) for each in ada["ratings"]] == [("basso", 1), ("party", 0)]
    assert ada["ratings"][0]["rating"] > bo["ratings"][0]["rating"]
    assert cli("stats", "--game", "basso", "--json").json["players"][0]["ratings"] == ada["ratings"][:1]
    text = cli("stats", "--name", "ada").out
    assert (str(rating.rating_of("ADA", "basso")) in text, "none yet" in text) == (True, True)
    assert max(map(len, text.splitlines())) <= 80
    assert (rating.rating_of("Ada", "party"), rating.nearest_level(["Ada", "Cy"], "party")) == (None, None)
    assert rating.nearest_level(["Bo", "Cy"], "basso") == bo["ratings"][0]["level"]


def test_the_change_of_one_game(tmp_path):
    lost, won, undone = resigned(), resigned(seat=1, seed=2), resigned(seed=3)
    undone.note_help(0, "undo")
    first = rating.rating_change(lost, save(lost, "lost"), 0)
    assert first == (None, rating.rating_of("you", "basso"), "")
    for path in (None, tmp_path / "elsewhere.json"):
        assert rating.rating_change(won, path, 0) == (
            first.after,
            first.after,
            "the game is not saved in the data folder",
        )
    assert rating.rating_change(undone, save(undone, "undone"), 0) == (
        first.after,
        first.after,
        "a move was taken back",
    )
    before, after, _ = rating.rating_change(won, save(won, "won"), 0)
    assert (before, after) == (first.after, rating.rating_of("you", "basso"))
    assert after.rating > before.rating


def reviews_like(game, level, sims, players, count=10):
    """Returns reviews whose error rate is the usual one of a level, under these circumstances."""
    [(mean, _)] = error_model(game).predict([skill(game, levels_of(game)[level - 1].rating)], sims, players)
    return [Evidence(None, Errors(mean**2, 100, sims, players))] * count


@pytest.mark.parametrize("game", registry.all_games(), ids=registry.GAMES)
def test_a_levels_usual_errors_give_its_rating_on_any_budget_and_at_any_table(game):
    for level, sims, players in itertools.product((1, 3, 5), (10, 5000), (3, 4)):
        reviews, even = reviews_like(game, level, sims, players), results(level, 5, 5)
        found = rating.estimate(game, reviews)
        assert abs(found.rating - levels_of(game)[level - 1].rating) < found.margin
        assert rating.estimate(game, even + reviews).margin < rating.estimate(game, even).margin


def test_the_review_of_a_game_that_was_resigned_at_once_does_not_count():
    [lost] = results(3, 0, 1)
    assert rating.estimate(BASSO, [replace(lost, errors=Errors(0.0, 1, 5000, 2))]) == rating.estimate(BASSO, [lost])


def test_a_review_shows_that_a_loser_played_at_random(cli):
    path = save(resigned(moves=150))
    unreviewed = rating.rating_of("you", "basso")
    cli("review", path, "--sims", 30, "--jobs", 1, "--seed", 1)
    assert rating.rating_of("you", "basso").rating < unreviewed.rating
    assert index.saved_games(None, pytest.fail)[0].summary.people[0].evidence.errors.sims == 30
