"""Tests the advice in positions where it was once wrong."""

import pytest
from helpers import example, load

import pizzacli
from pizzacli.ai.grading import Grade, error_rate

WIN_IN_ONE = {
    "game": "bellows",
    "step": "make",
    "made": True,
    "line": [5, 6, 7, 8, 9, 10],
    "pizzas": [[3], [5], [7], [9]],
    "players": [{"box": [1, 2, 3, 4, 5, 6, 8, 9, 10]}, {"box": [1, 2]}, {"box": [2, 4, 6]}],
}
SURE_PASS = {
    "game": "party",
    "pizza": [7],
    "draw_pile": 0,
    "pizza_pile": 4,
    "passes": 2,
    "players": [
        {"hand": [1, "x", 6], "points": 13, "rounds_won": 2},
        {"hand": 3, "points": 12, "rounds_won": 2},
        {"hand": 2, "points": 12, "rounds_won": 2},
    ],
}
EQUAL_WINS = {
    "game": "party",
    "pizza": [3, 7],
    "pizza_pile": 0,
    "draw_pile": 3,
    "players": [{"hand": [3, 3, 8, 8, 7], "points": 9, "rounds_won": 2}, {"hand": 5, "points": 10, "rounds_won": 2}],
}
CANCEL_OR_LOSE = {
    "game": "bellows",
    "step": "react",
    "monkey": 32,
    "turn": 2,
    "to_move": 1,
    "line": [1, 4],
    "pizzas": [[2, 7], [1, 9], [3, 4], [6]],
    "players": [{"box": [1, 2, 3, 4, 5, 6], "kept": [27]}, {"box": [1, 2, 3, 4, 5, 6, 7, 8]}],
}
THROWN_WIN = {
    "start": {
        "game": "party",
        "pizza": [3, 7],
        "draw_pile": 0,
        "pizza_pile": 0,
        "passes": 1,
        "players": [{"hand": [7, 3], "points": 12, "rounds_won": 2}, {"hand": [1], "points": 13, "rounds_won": 2}],
    },
    "moves": ["pass"],
}


@pytest.mark.parametrize("sims", [1, 2, 10, 100, 2000])
@pytest.mark.parametrize(("data", "move"), [(WIN_IN_ONE, "make 7"), (SURE_PASS, "pass"), (EQUAL_WINS, "make 7+3")])
def test_the_quickest_and_easiest_proved_win_comes_first(data, move, sims):
    for seed in range(5):
        best = pizzacli.analyse(load(data), sims=sims, seed=seed)["moves"][0]
        assert (best["move"], best["exact"], best["win"]) == (move, True, 1)
        assert best["why"] == "This wins the game." or "you are sure to win" in best["why"]


def test_a_lucky_move_is_not_called_as_good_as_a_proved_win():
    assert "make [7]" not in pizzacli.analyse(load(SURE_PASS), sims=5, seed=1)["close"]


@pytest.mark.parametrize("sims", [1, 500])
def test_a_proved_loss_comes_last_and_says_so(sims):
    first, last = pizzacli.analyse(load(CANCEL_OR_LOSE), sims=sims, seed=1, moves=["decline"])["moves"]
    assert (first["move"], last["move"], last["exact"]) == ("play 27", "decline", True)
    assert last["versus"] == "It loses the game."


def test_studying_a_bad_move_leaves_the_others_their_chances():
    position, bad = load(example("bellows")), "move +2 +3 +5 -4"
    plain = pizzacli.analyse(position, sims=20_000, seed=1)["moves"]
    for seed in range(3):
        wins = {
            move["move"]: move["win"]
            for move in pizzacli.analyse(position, sims=20_000, seed=seed, moves=[bad])["moves"]
        }
        for move in plain[:2]:
            assert wins[move["move"]] == pytest.approx(move["win"], abs=0.03)
        assert wins[bad] < plain[0]["win"] - 0.05


def test_a_search_that_was_too_short_says_so(cli):
    assert "too short" in cli("best", "-", "--sims", 3, stdin=example("love")).out
    assert not any("too short" in note for note in pizzacli.analyse(load(example("love")), sims=900)["notes"])


@pytest.mark.parametrize(
    "keys", [{}, {"die": 3}, {"step": "make"}, {"pizza_pile": 0}, {"options": {"variant": "secret"}}]
)
def test_a_missing_face_up_pizza_is_refused(cli, keys):
    result = cli(
        "best",
        "-",
        "--json",
        stdin={"game": "bellows", "pizzas": [[2, 7], [1, 9], [3, 4]], "players": [{}, {}], **keys},
    )
    assert (result.status, result.json["field"], "missing pizza" in result.json["error"]) == (2, "pizzas", True)


def test_hungry_monkeys_can_run_out_of_pizzas():
    data = {
        "game": "bellows",
        "options": {"variant": "hungry"},
        "box": [1, 2, 3, 4, 5, 6, 7],
        "pizzas": [[8], [9], [10]],
        "players": [{}],
    }
    assert load(data).to_json()["pizza_pile"] == 0


def test_the_review_of_a_thrown_win_is_readable(cli):
    player = cli("review", "-", "--sims", 200, "--json", stdin=THROWN_WIN).json["players"][0]
    assert [player[key] for key in ("error_rate", "mean_loss", "start", "lost", "luck", "end")] == [1, 1, 1, 1, 0, 0]
    words = cli("review", "-", "--sims", 200, stdin=THROWN_WIN).out
    assert ("100% █" in words, "▁   0%" in words, "Luck is what" in words) == (True, True, True)
    assert error_rate([Grade(0, 0, 0.99, 0.2, 0)] * 3) == 1
