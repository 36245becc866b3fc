"""Tests when mistake puzzles come back."""

import datetime
import json

import pytest

from pizzacli.app.puzzles import schedule
from pizzacli.app.puzzles.schedule import Schedule
from pizzacli.io.files.outputs import data_folder

HARD, OTHERS = list("abcde"), list("vwxyz")


@pytest.fixture
def wait(monkeypatch):
    """Returns a function that lets days pass."""
    now = [datetime.date(2025, 1, 1)]
    monkeypatch.setattr(schedule, "today", lambda: now[0])
    return lambda days: now.append(now.pop() + datetime.timedelta(days))


def opened():
    return Schedule(pytest.fail)


def store(text):
    (path := data_folder() / "puzzles" / "mistakes.json").parent.mkdir(parents=True)
    path.write_text(text)
    return path


def test_the_intervals_grow_and_a_miss_starts_them_again(wait):
    def days_until_due(is_solved):
        opened().record("a", is_solved)
        days = 0
        while not opened().due(["a"]):
            wait(1)
            days += 1
        return days

    answers = [True] * 6 + [False, True]
    assert [days_until_due(answer) for answer in answers] == [1, 3, 7, 21, 60, 60, 0, 1]


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("days_apart", [0, 1])
def test_hard_puzzles_never_block_the_others(wait, count, days_apart):
    for key in HARD:
        opened().record(key, False)
    asked = []
    for _ in range(10 // count):
        for key in opened().due(HARD + OTHERS)[:count]:
            opened().record(key, key in OTHERS)
            asked.append(key)
        wait(days_apart)
    assert set(OTHERS) <= set(asked) and set(HARD[:4]) <= set(asked)


def test_a_solved_puzzle_gets_its_turn_among_hard_ones(wait):
    for key in [*HARD, "z"]:
        opened().record(key, key == "z")
    wait(1)
    for key in opened().due([*HARD, "z"])[:5]:
        opened().record(key, False)
    assert opened().due([*HARD, "z"])[0] == "z"


def test_progress_of_earlier_versions_counts_as_an_attempt_on_the_day_it_is_first_read(wait):
    store(json.dumps({"solved": True, "missed": False}))
    assert opened().due(["new", "solved", "missed"]) == ["missed", "new"]
    wait(1)
    assert opened().due(["solved"]) == ["solved"]
    opened().record("solved", True)
    assert opened().days_until_next(["solved"]) == 3


@pytest.mark.parametrize("text", ["{", "[]", '{"a": 1}', '{"a": {"attempts": 1, "streak": -9, "date": "2025-01-01"}}'])
def test_a_damaged_file_is_told_of_and_kept(text):
    path, warnings = store(text), []
    Schedule(warnings.append).record("a", True)
    assert (len(warnings), str(path) in warnings[0], path.with_suffix(".damaged").read_text()) == (1, True, text)
    assert opened().due(["a"]) == []
