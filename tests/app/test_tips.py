"""Tests the tips: their stated values are the measured ones, and the `tips` bot and the review follow them."""

from pathlib import Path

import pytest
from helpers import decisions, load
from tables import KNOWN_GAMES, TABLES

import pizzacli
from pizzacli import registry
from pizzacli.core.seeds import stream
from pizzacli.registry import game_named

GAMES_WITH_TIPS = [game for game in registry.GAMES if game in KNOWN_GAMES or game_named(game).tips.candidates]


@pytest.mark.parametrize("game", GAMES_WITH_TIPS)
def test_each_tip_is_worth_more_than_its_margin_and_its_position_shows_it(cli, game):
    tips, book = cli("tips", game, "--json").json["tips"], game_named(game).tips
    assert 5 <= len(tips) <= 8
    for shown, tip in zip(tips, book.tips, strict=True):
        position = load(shown["position"])
        assert shown["points"] > shown["margin"]
        assert book.against(position.state, position.parse(shown["worse"]), position.parse(shown["move"])) is tip
    lines = cli("tips", game).out.splitlines()
    assert max(map(len, lines)) <= 80
    assert all(tip.title in " ".join(lines) for tip in book.tips)


@pytest.mark.parametrize("table", TABLES)
def test_following_the_tips_is_legal_at_any_table_and_breaks_none(table):
    book = game_named(table[0]).tips
    for position in decisions(*table, seed=4, count=12):
        view = position.state.view(position.seat - 1)
        move = book.move(view, stream(1))
        assert not position.state.why_illegal(move)
        assert book.against(view, move, next(iter(view.legal_moves()))) is None


@pytest.mark.parametrize("game", GAMES_WITH_TIPS)
def test_the_tips_beat_random_play(game):
    bots = ["tips", *["random"] * (2 if game == "master" else 1)]
    assert pizzacli.match(game, bots, games=30, seed=1)["bots"][0]["low"] > 1 / len(bots)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_tips_bot_plays_love_where_pizzas_are_given_away(players):
    assert pizzacli.match("love", ["tips"] * players, games=3, seed=1)["games"] == 3


def test_a_review_shows_a_gift(cli):
    path = Path(__file__).parents[1] / "cases" / "record-love-gift.json"
    answer = cli("review", path, "--sims", 300, "--seed", 1, "--jobs", 1, "--json").json
    assert any(each["move"].startswith("gift") and each["tip"] is None for each in answer["decisions"])


def test_a_review_names_the_tip_that_a_mistake_went_against(cli):
    shown = cli("tips", "basso", "--json").json["tips"][0]
    for move, tip in ((shown["worse"], shown["tip"]), (shown["move"], None)):
        record = {"start": load(shown["position"]).sample(seed=1).to_json(), "moves": [move]}
        review = ["review", "-", "--sims", 5000, "--seed", 1, "--jobs", 1]
        assert cli(*review, "--json", stdin=record).json["decisions"][0]["tip"] == tip
        assert (shown["tip"] in " ".join(cli(*review, stdin=record).out.split())) == bool(tip)
