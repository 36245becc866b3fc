"""Tests the sequential probability ratio test, which stops a match once the stronger bot is known."""

import random

import pytest

import pizzacli
from pizzacli.ai.arena.sprt import BETTER, NOT_BETTER, UNDECIDED, Sprt


def verdict(players, chance, rng, repeats=False):
    """Of a test on coin flips. With `repeats`, all the games of a deal have one result."""
    test = Sprt.of(["new", *["old"] * (players - 1)], gain=8)
    while test.verdict == UNDECIDED:
        wins = [rng.random() < chance for _ in range(players)]
        for won in [wins[0]] * players if repeats else wins:
            test.add([float(won), *[(1 - won) / (players - 1)] * (players - 1)])
    return test.verdict


@pytest.mark.parametrize(("players", "repeats"), [(2, False), (4, False), (2, True)])
def test_each_wrong_verdict_has_about_the_stated_risk(players, repeats):
    rng = random.Random(1)
    for edge, wrong in ((0, BETTER), (0.08, NOT_BETTER)):
        errors = sum(verdict(players, 1 / players + edge, rng, repeats) == wrong for _ in range(400))
        assert 4 <= errors <= 30


def test_a_short_streak_decides_nothing():
    test = Sprt.of(["a", "b"])
    for _ in range(10):
        test.add([1.0, 0.0])
    assert test.verdict == UNDECIDED


def test_a_side_may_hold_several_seats():
    assert (Sprt.of(["a", "b", " A", "b"]).side, Sprt.of(["a", "a", "a"]).side) == ([0, 2], [0])


@pytest.mark.parametrize(
    ("bots", "expected"),
    [("greedy random random", BETTER), ("random greedy greedy", NOT_BETTER), ("greedy greedy greedy", NOT_BETTER)],
)
def test_a_match_stops_at_the_verdict_whatever_the_jobs(cli, bots, expected):
    answers = [cli("match", "master", *bots.split(), "--sprt", "--seed", 1, "--json", "--jobs", n).json for n in (1, 2)]
    assert answers[0] == answers[1] == pizzacli.match("master", bots.split(), sprt=True, seed=1)
    assert answers[0]["sprt"]["verdict"] == expected
    assert answers[0]["games"] < 400
    assert answers[0]["games"] % 3 == 0


def test_too_few_games_leave_it_undecided(cli):
    assert "Undecided" in cli("match", "basso", "greedy", "easy", "--sprt", "--games", 4).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("master easy greedy random --sprt", "two bots, not 3"),
        ("bellows easy greedy --sprt --option variant=hungry", "together"),
        ("basso easy greedy --gain 2", "add --sprt"),
        ("basso easy greedy --sprt --gain nan", "not a number"),
        ("basso easy easy easy easy greedy --sprt --gain 25", "cannot win"),
    ],
)
def test_a_test_that_makes_no_sense_is_refused(cli, arguments, cause):
    result = cli("match", *arguments.split())
    assert result.status == 2
    assert cause in result.err
