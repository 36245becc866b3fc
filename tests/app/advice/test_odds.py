"""Tests the `odds` command against exact results and against games that are played out."""

import json

import pytest
from helpers import example, load, random_game, real_play
from reference import master as plain_master

import pizzacli


def wins(answer):
    return [seat["win"] for seat in answer["seats"]]


def test_odds_equal_the_exact_answer_in_small_endings():
    solved = 0
    for seed in range(12):
        for position, _ in random_game("master", 3, {}, seed):
            if (
                position.seat
                and position.state.is_last_round()
                and sum(seat.hand_size() for seat in position.state.seats) in (0, 3)
            ):
                answer, ending = pizzacli.odds(position, sims=50), plain_master.solve(position.to_json())
                assert (answer["exact"], wins(answer)[position.seat - 1]) == (
                    True,
                    pytest.approx(ending[position.seat - 1][0], abs=1e-5),
                )
                solved += 1
    assert solved > 10
    last_roll = {
        "game": "bellows",
        "options": {"variant": "hungry"},
        "box": [1, 2, 3, 4, 5, 6, 7, 8, 10],
        "pizzas": [[9]],
        "players": [{}],
    }
    # It needs the 9 itself, or a 10 as 9 and 1.
    assert wins(pizzacli.odds(load(last_roll), sims=2000, seed=1)) == [pytest.approx(0.2)]


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_an_onlookers_odds_agree_with_playing_the_position_out(cli, tmp_path, game):
    position = real_play(game, 3, {}, 1)[-14][0].seen_by(None)
    (tmp_path / "p.json").write_text(json.dumps(position.to_json()))
    odds = cli("odds", tmp_path / "p.json", "--sims", 600, "--seed", 1, "--json").json
    played = cli(
        "match",
        game,
        *["mcts:sims=5" if game in ("love", "bellows") else "mcts:sims=60"] * 3,
        "--from",
        tmp_path / "p.json",
        "--games",
        150,
        "--seed",
        1,
        "--jobs",
        1,
        "--json",
    ).json
    assert sum(wins(odds)) == pytest.approx(1, abs=1e-4)
    for told, seen in zip(odds["seats"], played["seats"], strict=True):
        assert seen["low"] - told["margin"] <= told["win"] <= seen["high"] + told["margin"]


def test_odds_at_a_chance_event_and_at_the_end(cli):
    assert "±" in cli("odds", "-", "--sims", 50, stdin=load(example("basso")).apply("pass", chance=False).to_json()).out
    assert wins(pizzacli.odds(load(example("master-last-round")).apply("score small", "wait"))) == [0, 1, 0]
