"""Tests matches: fair seating, confidence intervals at extreme scores, and the mistakes of the `normal` bot."""

import csv
import itertools
import math
import statistics
from collections import Counter

import pytest
from helpers import (
    ROOT,
    bot_named,
    game_of,
    new_match,
)
from scipy import stats

import pizzacli
from pizzacli.ai.arena.elo import ELO, Result, ratings
from pizzacli.ai.arena.match import seating_for, win_interval
from pizzacli.core.seeds import stream


@pytest.mark.parametrize("players", range(1, 6))
def test_every_seating_comes_once_and_each_deal_has_every_bot_in_every_seat(players):
    seatings = [tuple(seating_for(game, players)) for game in range(math.factorial(players))]
    assert sorted(seatings) == list(itertools.permutations(range(players)))
    for first in range(0, len(seatings), players):
        assert all(len(set(seat)) == players for seat in zip(*seatings[first : first + players], strict=True))


@pytest.mark.parametrize(("players", "deals"), [(3, 2), (4, 6), (5, 4)])
def test_a_few_deals_put_each_bot_behind_each_other_equally_often(players, deals):
    behind = Counter(tuple(seating_for(game, players)[:2]) for game in range(deals * players))
    assert (len(behind), len(set(behind.values()))) == (players * (players - 1), 1)


def test_two_copies_of_a_bot_do_equally_well_beside_a_weak_one():
    """The one behind `random` wins about 10 points more. The gap has a standard error of 2 points."""
    first, second, _ = pizzacli.match("master", ["greedy", "greedy", "random"], games=1800, seed=1)["bots"]
    assert first["win"] == pytest.approx(second["win"], abs=0.05)


def test_a_position_is_dealt_as_its_history_makes_likely():
    """The rival passed on a 7 with two cards left, and so will hardly hold one."""

    def sevens(passes):
        players = [{"hand": [1, 1, 2, 2, 9]}, {"hand": 2}]
        table = pizzacli.load({"game": "party", "pizza": [7], "draw_pile": 0, "passes": passes, "players": players})
        games = new_match(table.state, ["greedy"] * 2, 1, max_moves=0).play(400, 1)
        return sum(
            7 in pizzacli.Position.of(game_of(game.start), game.start).to_json()["players"][1]["hand"] for game in games
        )

    assert sevens(passes=1) < sevens(passes=0) / 2


def win_limits(wins, games):
    return win_interval([1] * wins + [0] * (games - wins), 1)[1:]


def elo_limits(wins, games):
    """As chances of winning."""
    _, low, high = ratings(2, [Result(0, 1, wins / games, games)])[0]
    return [1 / (1 + math.exp(-2 * limit / ELO)) for limit in (low, high)]


@pytest.mark.parametrize("limits", [win_limits, elo_limits])
@pytest.mark.parametrize("games", [20, 200])
def test_intervals_hold_for_a_bot_that_hardly_ever_loses(limits, games):
    """The exact coverage. With whole numbers of wins it swings around 95 %; Wilson's alone falls to 84 %."""
    found = {wins: limits(wins, games) for wins in range(games - 20, games + 1)}
    for losses in [0.01, 0.05, 0.1, 0.17, 0.3, 0.5, 1, 2, 3, 5]:
        truth = 1 - losses / games
        held = [wins for wins, (low, high) in found.items() if low <= truth <= high]
        assert stats.binom.pmf(held, games, truth).sum() > 0.925


@pytest.mark.parametrize("games", [6, 200])
def test_a_clean_sweep_has_wilsons_lower_limit_and_no_upper_one(games):
    winner, loser = ratings(2, [Result(0, 1, 1.0, games)])
    assert (winner.high, loser.low, loser.high) == (math.inf, -math.inf, pytest.approx(-winner.low))
    assert 0 < winner.low < winner.elo
    assert elo_limits(games, games)[0] == pytest.approx(games / (games + 1.96**2), abs=1e-3)


def test_a_chain_of_wins_sets_limits_where_one_pairing_does_not():
    sweeps = [Result(0, 1, 1.0, 20), Result(1, 2, 1.0, 20)]
    open_ended = [(math.isinf(low), math.isinf(high)) for _, low, high in ratings(3, [*sweeps, Result(0, 2, 1.0, 20)])]
    assert open_ended == [(False, True), (True, True), (True, False)]
    assert all(math.isfinite(limit) for rating in ratings(3, [*sweeps, Result(0, 2, 0.95, 20)]) for limit in rating)


def test_normal_does_not_fill_a_rivals_box_and_greedy_still_may():
    position = pizzacli.load(ROOT / "tests" / "cases" / "bellows-gives-away.json")
    normal, greedy = (
        {position.format(bot.choose(position.state, stream(seed))) for seed in range(40)}
        for bot in (bot_named(position.game.name, "normal"), bot_named(position.game.name, "greedy"))
    )
    assert ("give 8 to 2" in normal, "give 8 to 2" in greedy) == (False, True)


def test_replayed_games_count_once_and_each_has_its_row(cli):
    arguments = ["match", "party", "greedy", "greedy", "--games", 40, "--seed", 1]
    answer = cli(*arguments, "--json").json
    assert (answer["different_games"], answer["bots"][0]["low"]) == (20, pytest.approx(0.2993, abs=1e-4))
    rows = list(csv.DictReader(cli(*arguments, "--format", "csv").out.splitlines()))
    assert statistics.mean(float(row["win_1"]) for row in rows) == pytest.approx(answer["seats"][0]["win"])
    assert statistics.mean(int(row["decisions"]) for row in rows) == pytest.approx(answer["length"]["mean"], abs=0.01)
