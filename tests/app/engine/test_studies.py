"""Tests what a scripted study needs: many deals, ids, rows for moves and seats, and the records of a match."""

import csv
import json

import pytest
from helpers import example

from pizzacli import registry
from pizzacli.app.loading import read_record
from pizzacli.app.review.digest import digests

QUICK = ["--sims", 60, "--seed", 1, "--jobs", 1]


def rows(result):
    assert result.status == 0, result.err
    return list(csv.DictReader(result.out.splitlines()))


@pytest.mark.parametrize("game", registry.GAMES)
def test_new_deals_many_positions_that_best_reads(cli, game):
    deals = cli("new", game, "--count", 3, "--seed", 5).out
    assert deals.startswith(cli("new", game, "--count", 2, "--seed", 5).out)
    assert json.loads(deals.splitlines()[0]) == cli("new", game, "--seed", 5).json
    assert len(set(deals.splitlines())) == 3
    assert len(rows(cli("best", "-", *QUICK, "--format", "csv", stdin=deals))) == 3


def test_best_reads_what_the_engine_has_dealt(cli):
    dealt = cli("engine", "--jobs", 1, stdin={"id": "a", "command": "new", "game": "love"}).out
    assert cli("best", "-", *QUICK, "--json", stdin=dealt).json["moves"]
    assert [row["id"] for row in rows(cli("best", "-", *QUICK, "--format", "csv", stdin=dealt))] == ["a"]


def test_an_id_lasts_through_moves(cli):
    labelled = example("master") | {"id": 0}
    query = {"command": "apply", "position": labelled, "moves": ["play olive7"]}
    assert cli("engine", "--jobs", 1, stdin=query).json["position"]["id"] == 0
    assert cli("show", "-", "--json", stdin=labelled).json["id"] == 0
    after = cli("apply", "-", "play olive7", stdin=labelled).json
    assert after == {"id": 0, **cli("apply", "-", "play olive7", stdin=example("master")).json}


def test_an_id_does_not_change_the_digest_of_a_game():
    plain, labelled = (read_record({"start": example("basso") | keys, "moves": []}) for keys in ({}, {"id": 3}))
    assert digests(plain) == digests(labelled)


def test_top_gives_a_row_for_each_move(cli):
    arguments, position = ["best", "-", *QUICK, "--top", 3], example("master")
    moves = cli(*arguments, "--json", stdin=position).json["moves"]
    found = rows(cli(*arguments, "--format", "csv", stdin=position))
    assert ",".join(found[0]) == "source,seat,best,win,margin,error,id,notes,rank,move,loss,score"
    assert [row["rank"] for row in found] == ["1", "2", "3"]
    for row, move in zip(found, moves, strict=True):
        assert (row["best"], row["move"]) == (moves[0]["move"], move["move"])
        assert (float(row["win"]), float(row["score"])) == (move["win"], move["score"])
        assert float(row["loss"]) == pytest.approx(max(0, moves[0]["win"] - move["win"]), abs=1e-6)


def test_odds_gives_a_row_for_each_seat(cli):
    positions = [example("basso"), example("master")]
    seats = [seat for each in positions for seat in cli("odds", "-", *QUICK, "--json", stdin=each).json["seats"]]
    found = rows(cli("odds", "-", *QUICK, "--format", "csv", stdin=positions))
    assert [(int(row["seat"]), float(row["win"])) for row in found] == [(seat["seat"], seat["win"]) for seat in seats]


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_result_names_its_options(cli, command):
    arguments = [command, "basso", "greedy", "easy", "--games", 2, "--jobs", 1, "--option", "target=20"]
    assert cli(*arguments, "--json").json["options"]["target"] == 20
    assert "target=20" in cli(*arguments).out


def test_a_match_prints_the_records_that_it_would_save(cli, tmp_path):
    arguments = ["match", "party", "greedy", "easy", "--games", 2, "--jobs", 1, "--seed", 1, "--records"]
    table, printed = cli(*arguments, tmp_path).out, cli(*arguments, "-")
    saved = [json.loads(path.read_text()) for path in sorted(tmp_path.iterdir())]
    assert ([*map(json.loads, printed.out.splitlines())], printed.err) == (saved, table)
    assert cli(*arguments, "-", "--json").status == 2


@pytest.mark.parametrize(
    ("game", "key", "hint"),
    [
        ("bellows", "roll", 'did you mean "die"?'),
        ("basso", "target", 'it belongs under "options"'),
        ("master", "hand", 'it belongs to one of the "players"'),
        ("basso", "piza", 'did you mean "pizza"?'),
    ],
)
def test_an_unknown_key_gets_the_right_hint(cli, game, key, hint):
    error = cli("show", "-", "--json", stdin={**example(game), key: 3}).json
    assert (error["field"], error["error"].endswith(hint)) == (key, True)


def test_a_file_takes_short_cards(cli):
    full = cli("new", "master", "--seed", 1).out
    short = full.replace('"mushroom', '"m').replace('"olive', '"o').replace('"pepper', '"pe')
    assert short != full
    assert cli("show", "-", "--json", stdin=short).out == full
