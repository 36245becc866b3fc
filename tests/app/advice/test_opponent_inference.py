"""Tests what the advice tells the user about opponents' cards, as inferred from their moves."""

import math
import statistics

import pytest
from helpers import load
from reasons import checked_reads

import pizzacli

PASSED = {
    "game": "party",
    "draw_pile": 0,
    "pizza_pile": 20,
    "passes": 1,
    "pizza": [7],
    "history": ["turn 7", "pass"],
    "starter": 2,
    "players": [{"hand": [3, 4, 5, 9]}, {"hand": 2}],
}


@pytest.mark.parametrize(("game", "positions"), [("party", 200), ("basso", 250), ("love", 100), ("master", 150)])
def test_reads_come_true_about_as_often_as_they_say(game, positions):
    found = [each for number in range(positions) for each in checked_reads(game, 1, number)]
    assert len(found) >= 10
    told, true = statistics.mean(read.chance for read, _ in found), statistics.mean(float(held) for _, held in found)
    assert true == pytest.approx(told, abs=0.05 + 2 * math.sqrt(told * (1 - told) / len(found)))


def test_a_pass_is_read_and_a_table_without_history_is_not(cli):
    assert (
        "Player 2 passed on 7, and probably cannot make this pizza" in cli("best", "-", "--sims", 200, stdin=PASSED).out
    )
    plain = {key: value for key, value in PASSED.items() if key not in ("history", "passes")}
    assert pizzacli.analyse(load(plain), sims=50)["reads"] == []
