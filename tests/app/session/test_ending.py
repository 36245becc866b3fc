"""Tests what `play` records for the rating, and how a game ends: resigning, the rating's change and the review."""

import json
import re

import pytest
import tui_driver
from helpers import THROWN

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.history.rating import rating_of
from pizzacli.app.loading import load_record
from pizzacli.app.session import ending, seating, setup
from pizzacli.cli.console import PlainUI
from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]


def games():
    return [
        load_record(path) for path in sorted(data_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    ]


@pytest.mark.parametrize("game", registry.GAMES)
def test_resigning_is_confirmed_and_counts_as_a_loss(at_terminal, cli, game):
    out = at_terminal("resign", "", "resign", "y", flags=[game, "--bots", "level1", "--players", 3])
    (record,) = games()
    assert (out.count("Do you resign?"), record.resigned, record.now.winners) == (2, 0, [2, 3])
    assert f"Your first rating is {rating_of('you', game)}" in out
    assert [(row["games"], row["wins"]) for row in cli("stats", "--json").json["results"]] == [(1, 0)]
    assert "you resigned" in cli("play", "--resume", "last").out


def test_the_end_tells_the_change_of_the_rating_and_offers_another_game(at_terminal):
    out = at_terminal("resign", "y", "p", "resign", "y", "r", "", flags=["basso", "--bots", "easy", "--names", "Ada"])
    first = int(re.search(r"Ada's first rating is (\d+)", out)[1])
    now = rating_of("Ada", "basso")
    assert f"Ada's rating fell by {first - now.rating} to {now}" in out
    assert (len(games()), out.count("Play again (p)")) == (2, 3)
    assert out.count("only a first guess") == 1


def test_the_end_names_the_costliest_decision(at_terminal, tmp_path):
    (tmp_path / "start.json").write_text(json.dumps(THROWN["start"]))
    flags = ["--from", tmp_path / "start.json", "--names", "Ada"]
    out = at_terminal("pass", flags=flags)
    assert "Move 1, in round 5: Ada's chance to win fell from 100% to 0%. Played: Pass. Better: Make the pizza" in out
    assert "No decision of yours clearly lost anything" in at_terminal("7+3", flags=flags)


def test_the_review_at_the_end_has_a_time_limit(at_terminal, tmp_path, monkeypatch):
    monkeypatch.setattr(ending, "REVIEW_SECONDS", 0)
    (tmp_path / "start.json").write_text(json.dumps(THROWN["start"]))
    out = at_terminal("pass", flags=["--from", tmp_path / "start.json"])
    assert "A quick check covered 0 of 1 decision" in out and "costliest" not in out


@pytest.mark.parametrize(
    ("lines", "flags", "kinds"),
    [
        (["pass"], [], set()),
        (["pass", "hint"], [], {"hint"}),
        (["moves", "pass"], [], {"hint"}),
        (["pass", "undo", "redo"], [], {"undo"}),
        (["hint", "pass", "undo"], [], {"hint", "undo"}),
        (["pass", "n"], ["--tutor"], {"tutor"}),
    ],
)
def test_help_is_remembered_across_undo_and_resume(at_terminal, lines, flags, kinds):
    at_terminal(*lines, flags=["basso", "--bots", "easy", *flags])
    out = at_terminal("resign", "y", flags=["--resume", "last"])
    assert (games()[0].help.get(0, set()), "Not rated" in out) == (kinds, bool(kinds))


def test_help_and_resigning_belong_to_one_of_several_people(at_terminal):
    out = at_terminal("", "hint", "pass", "", "resign", "y", flags=["basso", "--names", "Ada,Bo"])
    assert "Bo, do you resign? You lose, and the game ends for everybody." in out
    assert (games()[0].help, games()[0].resigned) == ({0: {"hint"}}, 1)


def test_the_top_levels_budget_is_recorded_and_kept(at_terminal):
    at_terminal("pass", flags=["basso", "--bots", "easy,expert"])
    (path,) = data_folder().glob("*.json")
    session = setup.start_session(PlainUI(), setup.PlayConfig(resume=path))
    assert (session.record.budgets, session.bots[2].budget.sims) == ({2: Budget(30)}, 30)


@pytest.mark.parametrize(("bot", "is_rated"), [("level1", True), ("level5", False)])
def test_a_game_whose_bots_were_replaced_is_not_rated(at_terminal, bot, is_rated):
    at_terminal("pass", flags=["basso", "--bots", "easy"])
    at_terminal("resign", "y", flags=["--resume", "last", "--bots", bot])
    assert (rating_of("you", "basso") is not None) == is_rated


def test_auto_follows_the_rating_and_the_menu_offers_it_first(at_terminal):
    assert "your level" not in at_terminal("basso")
    at_terminal("resign", "y", "p", "resign", "y", "p", "pass", flags=["basso", "--bots", "auto"])
    level = rating_of("you", "basso").level
    assert [games()[index].bots[1] for index in (0, 2)] == ["level2", f"level{level}"]
    assert level == 1 and games()[2].now.names == ("you", "Pip")
    assert " 1. (o.o) Pip your level" in at_terminal("basso", "", "pass") and games()[3].bots == [None, "level1"]
    start = setup.first_position(setup.PlayConfig("basso"), 1)
    assert seating.assign_seats(start, 1, None, ["AUTO"], ["Bo"]).bots == [None, "level2"]


def test_five_players_end_fits_the_screen(cli, monkeypatch):
    async def script(person):
        await person.click("Guide me")
        await person.type("pass")
        await person.type("resign")
        await person.click("Yes, resign")
        for words in ("You resigned", "Pip D:", "(resigned)", "Not rated for you", "▶Play again"):
            await person.sees(words)
        assert not person.shows("★")

    tui_driver.run_on_screen(monkeypatch, script)
    assert cli("play", "basso", "--players", 5, "--bots", "easy", *QUICK).status == 0
    assert games()[0].help == {0: {"guide"}}
