"""Tests a player's statistics: their calculations, their results, and puzzles made from their mistakes."""

import datetime
import itertools
import json
from dataclasses import replace

import pytest
from helpers import ROOT

from pizzacli.app.loading import read_record
from pizzacli.app.puzzles import schedule
from pizzacli.app.session import session
from pizzacli.cli import console
from pizzacli.cli.console import PlainUI
from pizzacli.framework.record import Sum
from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 30, "--jobs", 1]
TABLE = {
    "game": "party",
    "pizza": [3, 7],
    "draw_pile": 0,
    "pizza_pile": 0,
    "passes": 1,
    "players": [
        {"hand": [7, 3, 2, 5, "x"], "points": 12, "rounds_won": 2},
        {"hand": [1], "points": 13, "rounds_won": 2},
    ],
}


def save(name, data):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / f"{name}.json").write_text(json.dumps(data))
    return data_folder() / f"{name}.json"


def thrown(name, hand=(7, 3)):
    """A game that a pass has lost, where the pizza would have won it."""
    own, other = TABLE["players"]
    start = {**TABLE, "players": [{**own, "name": name, "hand": list(hand)}, other]}
    return {"bots": [None, "easy"], "start": start, "moves": ["pass"]}


@pytest.fixture
def play(cli, tmp_path):
    def play(*lines, flags=(), table=TABLE):
        (tmp_path / "table.json").write_text(json.dumps(table))
        result = cli("play", "--from", tmp_path / "table.json", "--turns", *QUICK, *flags, stdin="\n".join(lines))
        assert result.status == 0, result.err

    return play


def test_play_notes_each_sum_as_it_was_typed_and_only_the_time_spent_on_it(cli, play, monkeypatch):
    clock = type("Clock", (), {"monotonic": itertools.count(0, 2).__next__})  # each question is open for 2 s
    monkeypatch.setattr(session, "time", clock)
    play("7-3", "hlep", "7", "rules", "7:2", "Make 5 × (7 − 3 − 2)", flags=["--names", "Ada"])
    (ada,) = cli("stats", "--json").json["players"]
    (sums,) = ada["sums"]
    assert (ada["name"], sums["tried"], sums["right"], sums["seconds"]) == ("Ada", 3, 1, 12)
    assert [list(each.values()) for each in sums["operators"]] == [["-", 2, 1], ["*", 1, 1], ["/", 1, 0]]
    assert "3 33% 12.0 1/2 1/1 0/1" in " ".join(cli("stats").out.split())


def test_a_listed_move_is_no_sum_and_one_taken_back_goes_with_its_move(cli, play):
    longer = {**TABLE, "draw_pile": 20, "pizza_pile": 20}
    for lines in (["#2"], ["7+3", "undo"], ["7+3", "undo", "redo"]):
        play(*lines, table=longer)
    assert [each["tried"] for each in cli("stats", "--json").json["players"][0]["sums"]] == [1]


def test_a_practice_counts_too(cli, play):
    play("", "7+2", "7+3", flags=["--practice", "--names", "Bo"])
    (bo,) = cli("stats", "--json").json["players"]
    assert (bo["name"], [(each["kind"], each["tried"], each["right"]) for each in bo["sums"]]) == (
        "Bo",
        [("practice", 2, 1)],
    )
    assert cli("games", "--json").json["games"] == []


def test_stats_go_by_name_also_where_several_play(cli):
    both = thrown("ada ")
    both["start"]["players"][1] = {**both["start"]["players"][1], "name": "Bo"}
    for name, data in {"a": thrown("Ada"), "b": {**both, "bots": [None, None]}, "c": thrown(None)}.items():
        cli("review", save(name, data), *QUICK)
    answer = cli("stats", "--json").json
    assert {
        each["name"].lower(): ([(row["level"], row["wins"]) for row in each["results"]], len(each["reviewed"]))
        for each in answer["players"]
    } == {"ada": ([("easy", 0), ("people", 0)], 2), "bo": ([("people", 1)], 0), "you": ([("easy", 0)], 1)}
    assert answer["results"] == [{"game": "party", "level": "easy", "games": 2, "wins": 0}]
    assert [each["name"] for each in cli("stats", "--name", "BO", "--json").json["players"]] == ["Bo"]
    refused = cli("stats", "--name", "Cy")
    assert (refused.status, '"Bo"' in refused.err) == (2, True)


def test_a_review_counts_even_if_the_game_is_saved_over_it(cli):
    cli("review", save("game", thrown(None)), *QUICK)
    save("game", thrown(None))
    assert [each["error_rate"] for each in cli("stats", "--json").json["reviewed"]] == [1]


@pytest.mark.parametrize(
    ("games", "days_apart", "rows", "first"),
    [(8, 0, 8, "2025-01-01 09:00"), (9, 0, 1, "2025-01-01"), (20, 1, 4, "week 2024-12-30"), (20, 7, 5, "2025-01")],
)
def test_sums_are_shown_by_the_shortest_period_that_fits(cli, games, days_apart, rows, first):
    record, begun = read_record(thrown(None)), datetime.datetime(2025, 1, 1, 9)
    for number in range(games):
        typed = Sum(
            0, 0, True, 100.0 + number, ("+", "-", "*", "/", "^"), begun + datetime.timedelta(number * days_apart)
        )
        save(number, replace(record, sums=[typed] * 30).to_json())
    lines = cli("stats").out.splitlines()
    shown = [line.split("  ")[0] for line in lines if "100%" in line]
    assert (len(shown), shown[0], max(map(len, lines)) <= 80) == (rows, first, True)
    assert f"{30 * games}/{30 * games} with ^" in " ".join(lines)


@pytest.mark.parametrize(
    "fault", [{"seat": 3}, {"seconds": -1}, {"seconds": "soon"}, {"operators": ["%"]}, {"date": 5}, {"date": "May"}]
)
def test_a_bad_sum_is_refused_with_its_place(cli, fault):
    typed = Sum(0, 0, True, 1.5, ("+",), datetime.datetime(2025, 1, 1)).to_json()
    result = cli("review", "-", "--json", stdin={**thrown(None), "sums": [typed, typed | fault]})
    assert (result.status, result.json["field"].startswith(f"sums[1].{next(iter(fault))}")) == (2, True)


@pytest.fixture
def practise(cli, monkeypatch):
    def at_a_terminal(plain):
        front = PlainUI()
        front.is_terminal = True
        return front

    monkeypatch.setattr(console, "open_ui", at_a_terminal)
    return lambda *lines: " ".join(cli("puzzle", "mistakes", stdin="\n".join(lines) + "\n").out.split())


@pytest.mark.parametrize("miss", [[""], ["pass", "7+3"], ["hint", "7+3"]])
def test_a_mistake_comes_back_at_once_until_it_is_solved_unaided(cli, practise, miss, monkeypatch):
    assert "None of your games is reviewed" in practise()
    cli("review", save("game", thrown(None)), *QUICK)
    assert '"pass" lowered your chance to win from 100% to 0%' in practise(*miss)
    cli("puzzle", "mistakes", "--json")  # a list changes nothing
    again = practise("3+7")
    assert ("You missed this one last time" in again, "You solved 1 of 1" in again) == (True, True)
    assert "Every mistake from your games is solved for now (1 in all). The next comes back tomorrow" in practise()
    monkeypatch.setattr(schedule, "today", lambda: datetime.date.today() + datetime.timedelta(1))
    assert "Do you still know it?" in practise("3+7")
    assert "The next comes back in 3 days" in practise()


def test_mistakes_go_by_name_and_hide_the_rivals_cards(cli, tmp_path):
    (elsewhere := tmp_path / "bo.json").write_text(json.dumps(thrown("Bo", hand=(5, 2))))
    for path in (save("ada", thrown("Ada")), elsewhere):
        cli("review", path, *QUICK)
    assert '"Ada" or "Bo"' in cli("puzzle", "mistakes").err
    (puzzle,) = cli("puzzle", "mistakes", "--name", "bo", "--json").json["puzzles"]
    assert [player["hand"] for player in puzzle["position"]["players"]] == [[2, 5], 1]
    assert cli("puzzle", "mistakes", "--name", "Bo", "--game", "love", "--json").json["puzzles"] == []


def test_a_game_that_the_last_release_reviewed_counts_and_gives_its_mistakes(cli):
    lines = (ROOT / "tests" / "released" / "1.1" / "records.jsonl").read_text(encoding="utf-8").splitlines()
    save("old", next(record for line in lines if "review" in (record := json.loads(line)["record"])))
    assert len(cli("stats", "--json").json["reviewed"]) == 1
    blunders = ["puzzle", "mistakes", "--level", 1, "--seed", 1, "--json"]
    assert cli(*blunders).json["puzzles"] == []
    save("lost", {**thrown("Zoë"), "review": {"moves": 1, "error_rates": [1.0, None]}})
    assert len(cli(*blunders).json["puzzles"]) == 1
