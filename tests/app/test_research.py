"""Odds, matches by seat, tournaments, records in Python, and an engine that can be interrupted."""

import csv
import itertools
import json
import math
import random
import statistics
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from helpers import EXAMPLES, PIZZACLI, example, load, random_game, real_play, refusal
from reference import master as plain_master
from tables import TABLES

import pizzacli
from pizzacli.ai.arena.elo import ELO, Result, ratings
from pizzacli.app.positions import moves_json
from pizzacli.core.seeds import stream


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
    assert wins(pizzacli.odds(load(last_roll))) == [pytest.approx(0.2)]  # the 9 itself, or a 10 as 9 and 1


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_an_onlookers_odds_agree_with_playing_the_position_out(cli, tmp_path, game):
    position = real_play(game, 3, {}, 1)[-14][0].view(-1)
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
    assert (
        "margin"
        in cli("odds", "-", "--sims", 50, stdin=load(example("basso")).apply("pass", chance=False).to_json()).out
    )
    assert wins(pizzacli.odds(load(example("master-last-round")).apply("score small", "wait"))) == [0, 1, 0]


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_chances_of_outcomes_agree_with_many_draws(table):
    followed, events = None, {}
    for position, _ in random_game(*table, 2):
        for each in (position, position.view(0)):
            if each.seat is None and not each.is_over:
                events[each.chance_word(), len(each.legal_moves) > 1] = each
            elif each.seat and each.state.game in ("master", "basso") and not each.state.knows(each.seat - 1):
                followed = each.after(next(iter(each.state.moves())))
                if followed.seat is None and not followed.is_over:
                    events[followed.chance_word(), "followed"] = followed
    for position in events.values():
        answer, rng = moves_json(position, None), stream(1)
        drawn = Counter(position.format(position.state.sample(rng)) for _ in range(4000))
        assert sum(answer["chances"]) == pytest.approx(1)
        assert [drawn[move] / 4000 for move in answer["moves"]] == pytest.approx(answer["chances"], abs=0.03)
    assert events


def test_replayed_games_count_once_and_each_has_its_row(cli):
    arguments = ["match", "party", "greedy", "greedy", "--games", 40, "--seed", 1]
    answer = cli(*arguments, "--json").json
    assert (answer["different_games"], answer["bots"][0]["low"]) == (20, pytest.approx(0.2993, abs=1e-4))
    rows = list(csv.DictReader(cli(*arguments, "--format", "csv").out.splitlines()))
    assert statistics.mean(float(row["win_1"]) for row in rows) == pytest.approx(answer["seats"][0]["win"])
    assert statistics.mean(int(row["decisions"]) for row in rows) == pytest.approx(answer["length"]["mean"], abs=0.01)


def test_ratings_cover_the_truth_in_simulated_results():
    rng, truth, covered = np.random.default_rng(1), [-180, -40, 20, 200], 0
    for _ in range(150):
        results = [
            Result(a, b, rng.binomial(60, 1 / (1 + math.exp((truth[b] - truth[a]) / ELO))) / 60, 60)
            for a, b in itertools.combinations(range(4), 2)
        ]
        covered += sum(low <= true <= high for (_, low, high), true in zip(ratings(4, results), truth, strict=True))
    assert 0.93 < covered / 600 < 0.975


@pytest.mark.parametrize("game", ["bellows", "master"])
def test_a_tournament_recovers_the_order_of_the_levels(cli, game):
    arguments = ["tournament", game, "easy", "mcts:sims=40", "random", "--games", 60, "--seed", 1]
    easy, search, rand = (bot["elo"] for bot in cli(*arguments, "--json").json["bots"])
    assert search > easy > rand
    assert "1. mcts:sims=40" in cli(*arguments, "--games", 12).out


def test_the_traps_are_gone():
    position = pizzacli.new("basso", seed=1)
    assert random.Random(1).choice(position.moves()) in position.legal_moves
    moves = position.moves()
    assert [next(moves), *moves] == position.legal_moves
    assert pizzacli.load(position.to_json()) == position != position.apply("pass")
    assert len({position, pizzacli.load(position.to_json())}) == 1
    assert position.seen_by(1) == position.view(0)
    assert "text" in refusal(position.apply, 3).message
    assert (position.apply("pass", chance=False).is_over, load(example("basso")).apply("pass").history) == (
        False,
        ("pass",),
    )


class Historian(pizzacli.Bot):
    def choose(self, position, rng):
        seen.append(position)
        return rng.choice(position.moves())


seen = []


@pytest.mark.parametrize("game", ["party", "love", "master"])
def test_an_own_bot_gets_the_history_that_the_record_has(cli, tmp_path, game):
    seen.clear()
    cli("match", game, f"{__name__}:Historian", "easy", "easy", "--games", 1, "--seed", 1, "--records", tmp_path)
    record = pizzacli.load_record(next(tmp_path.glob("*.json")))
    positions = record.positions()
    assert (len(positions), positions[-1].is_over) == (len(record.moves) + 1, True)
    assert [position.seen_by(1) for position in positions if position.seat == 1] == seen
    assert max(len(position.history) for position in seen) > 5


def test_python_and_the_engine_review_as_the_command_does(cli):
    path = EXAMPLES / "records" / "basso.json"
    expected = cli("review", path, "--sims", 40, "--seed", 1, "--json").json
    assert pizzacli.review(pizzacli.load_record(path), sims=40, seed=1) == expected
    query = {"id": 1, "command": "review", "record": example("records/basso"), "sims": 40, "seed": 1}
    assert cli("engine", "--jobs", 1, stdin=query).json == {"id": 1, **expected}


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_query_tells_its_progress_and_is_cancelled_without_harming_the_next(jobs):
    with subprocess.Popen(
        [*PIZZACLI, "engine", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def send(**query):
            print(json.dumps(query), file=engine.stdin, flush=True)

        send(id="long", command="best", position=example("master"), time=9000, interim=0.05)
        early = json.loads(engine.stdout.readline())
        send(id="stop", command="cancel", target="long")
        send(id="next", command="best", position=example("master"), sims=500, seed=1)
        send(id="late", command="cancel", target="nobody")
        engine.stdin.close()
        long, stop, following, late = (answer for answer in map(json.loads, engine.stdout) if "interim" not in answer)
    assert (early["interim"], long["cancelled"], long["sims"] >= early["sims"] > 0) == (True, True, True)
    assert (stop, late) == ({"id": "stop", "found": True}, {"id": "late", "found": False})
    assert following["moves"] == pizzacli.analyse(load(example("master")), sims=500, seed=1)["moves"]
    assert "cancelled" not in following


@pytest.mark.parametrize(
    ("script", "words"), [("first_seat", "edge"), ("monkey_card", "card 27"), ("rate_my_bot", "HighOrLow")]
)
def test_the_research_examples_run(script, words):
    path = EXAMPLES / f"{script}.py"
    assert len(path.read_text().splitlines()) < 40
    assert words in subprocess.check_output([sys.executable, path], text=True)
