"""A sixth game needs no edit to the package: once registered, it passes the battery, and the commands know it."""

import inspect

import pytest
import tables
import test_battery
import toy

from pizzacli import registry

BATTERY = [
    test for test in vars(test_battery).values() if inspect.isfunction(test) and test.__name__.startswith("test")
]
LAST_TWO = {"game": "toy", "players": [{"hand": [2], "slices": 4}, {"slices": 3}]}


def check_toy(data):
    assert sum(player["slices"] for player in data["players"]) <= toy.SLICES


def shown_in_toy(position, move, followed):
    hands = zip(position.state.bonus, followed.state.bonus, strict=True)
    return [] if followed.state.left() else [f"show {card}" for card, seen in hands if not seen]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(tables.CONSERVED, "toy", check_toy)
    monkeypatch.setitem(tables.SHOWN, "toy", shown_in_toy)
    registry.register("toy", "toy")
    yield
    registry.GAMES.remove("toy")


@pytest.mark.parametrize("test", [test for test in BATTERY if "table" in inspect.signature(test).parameters])
def test_it_passes_the_battery(test):
    test(("toy", 3, {}))


def test_best_and_odds_find_the_chances_that_counting_gives(cli):
    def plainly(own, rival, left, is_mine):
        """Both always gamble. A roll of 0 passes the turn, so it is solved for."""
        if not left:
            return sum((own > rival + bonus) + (own == rival + bonus) / 2 for bonus in (1, 2, 3)) / 3
        mine = sum(plainly(own + min(n, left), rival, left - min(n, left), False) for n in (1, 2, 3)) / 4
        theirs = sum(plainly(own, rival + min(n, left), left - min(n, left), True) for n in (1, 2, 3)) / 4
        return (mine + theirs / 4 if is_mine else theirs + mine / 4) * 16 / 15

    answer = cli("best", "-", "--sims", 6000, "--jobs", 1, "--seed", 1, "--json", stdin=LAST_TWO).json
    truths = {"gamble": plainly(6, 3, 2, True), "take": plainly(7, 3, 1, False)}
    for move in answer["moves"]:
        assert abs(move["win"] - truths[move["move"]]) <= move["margin"] < 0.08
    mover = cli("odds", "-", "--sims", 6000, "--seed", 1, "--json", stdin=LAST_TWO).json["seats"][0]
    assert abs(mover["win"] - max(truths.values())) <= mover["margin"] < 0.08


def test_the_search_wins_a_match(cli):
    answer = cli("match", "toy", "mcts:sims=40", "greedy", "--games", 200, "--seed", 1, "--jobs", 1, "--json").json
    assert answer["bots"][0]["low"] > 0.5
