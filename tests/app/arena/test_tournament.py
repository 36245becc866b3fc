"""Tests the `tournament` command."""

import pytest

import pizzacli


@pytest.mark.parametrize("game", ["bellows", "master"])
def test_a_tournament_recovers_the_order_of_the_levels(cli, game):
    arguments = ["tournament", game, "easy", "mcts:sims=40", "random", "--games", 60, "--seed", 1]
    easy, search, rand = (bot["elo"] for bot in cli(*arguments, "--json").json["bots"])
    assert search > easy > rand
    assert "1. mcts:sims=40" in cli(*arguments, "--games", 12).out


class Passes(pizzacli.Bot):
    def choose(self, position, rng):
        return "pass"


def test_a_tournament_says_when_there_is_no_limit_and_its_json_keeps_numbers(cli):
    arguments = ["tournament", "party", "greedy", f"{__name__}:Passes", "--games", 6, "--seed", 1, "--jobs", 1]
    winner, loser = cli(*arguments, "--json").json["bots"]
    assert (winner["no_upper_limit"], winner["no_lower_limit"], loser["no_lower_limit"]) == (True, False, True)
    assert loser["low"] < loser["elo"] < loser["high"] < 0 < winner["low"] < winner["elo"] < winner["high"] == 99_999
    assert f"+{winner['low']} or more" in cli(*arguments).out
