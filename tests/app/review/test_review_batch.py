"""Tests `review` with many records, and with rows as its answer."""

import csv
import json
import shutil

import pytest
from helpers import EXAMPLES, THROWN

from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 20, "--seed", 1]
RECORDS = EXAMPLES / "records"


def rows(result):
    return list(csv.DictReader(result.out.splitlines()))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_gives_a_row_for_each_decision_of_each_games_own_review(cli, jobs):
    found = rows(cli("review", RECORDS, *QUICK, "--jobs", jobs, "--format", "csv"))
    shutil.rmtree(data_folder())
    expected = [
        {"source": path, **decision}
        for path in sorted(RECORDS.iterdir())
        for decision in cli("review", path, *QUICK, "--jobs", 1, "--json").json["decisions"]
    ]
    assert list(found[0])[: len(expected[0])] == list(expected[0])
    assert [{key: row[key] for key in expected[0]} for row in found] == [
        {key: "" if value is None else str(value) for key, value in decision.items()} for decision in expected
    ]


def test_a_match_is_piped_into_a_review_and_each_row_names_its_bot(cli):
    match = ["match", "love", "easy", "greedy", "--games", 2, "--seed", 1, "--jobs", 1, "--records", "-"]
    records = cli(*match).out
    bots = [json.loads(line)["bots"] for line in records.splitlines()]
    found = rows(cli("review", "-", *QUICK, "--jobs", 1, "--format", "csv", stdin=records))
    assert {(row["source"][-1], row["seat"], row["bot"]) for row in found} == {
        (str(line), str(seat), bot) for line, seats in enumerate(bots, 1) for seat, bot in enumerate(seats, 1)
    }
    assert not (data_folder() / "reviews").exists()


def test_a_bad_record_is_reported_in_its_row_and_the_rest_go_on(cli):
    result = cli("review", "-", *QUICK, "--jobs", 1, "--format", "csv", stdin=[{"moves": 3}, THROWN])
    bad, good = rows(result)
    assert (result.status, bool(bad["error"]), good["error"], good["mark"]) == (2, True, "", "blunder")


def test_the_table_has_a_row_for_each_player_or_with_all_for_each_decision(cli):
    arguments = ["review", RECORDS, *QUICK, "--jobs", 1, "--seat", 2]
    answers = [json.loads(line) for line in cli(*arguments, "--json").out.splitlines()]
    lines = cli(*arguments).out.splitlines()[2:]
    assert [line.split()[-3] for line in lines] == [f"{100 * each['players'][0]['error_rate']:.1f}" for each in answers]
    assert len(cli(*arguments, "--all").out.splitlines()[2:]) == sum(len(each["decisions"]) for each in answers)


def test_rows_for_people_keep_the_bots_cards_of_an_unfinished_game_hidden(cli):
    record = json.loads((RECORDS / "basso.json").read_text())
    unfinished = {"start": record["start"], "moves": record["moves"][:22], "bots": [None, "easy"]}
    arguments = ["review", "-", *QUICK, "--jobs", 1, "--format", "markdown"]
    hidden, opened = (cli(*arguments, *flags, stdin=unfinished).out for flags in ([], ["--open"]))
    assert ("| easy |" in hidden, "--open adds them" in hidden, "| easy |" in opened) == (False, True, True)


@pytest.mark.parametrize("flags", [["--retry"], ["--explore"], ["--position", 1]])
def test_a_flag_for_one_game_is_refused_with_many(cli, flags):
    result = cli("review", RECORDS, *flags)
    assert (result.status, f"{flags[0]} is for one game" in result.err) == (2, True)
