"""Tests the opening menu, practice, and the characters, in plain lines and on the full screen."""

import json
import re

import pytest
import tui_driver
from helpers import THROWN

from pizzacli.app.loading import load_record
from pizzacli.app.session import practice, seating
from pizzacli.app.session.characters import bot_names
from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]


def only_game():
    (path,) = data_folder().glob("*.json")
    return load_record(path)


def test_the_menu_remembers_who_is_playing(at_terminal):
    assert "What shall we play, Ada?" in at_terminal("set your name", "Ada, Bo", "Ada")
    assert "What shall we play, Bo?" in at_terminal("10", "somebody new", "Bo")
    assert "What shall we play, Ada?" in at_terminal("change player", "ada")
    at_terminal("basso", "level2", "pass")
    assert (only_game().now.names, only_game().bots) == (("Ada", "Momo"), [None, "level2"])
    assert at_terminal("player", "no name").endswith("What shall we play? >")


@pytest.mark.parametrize(
    ("flags", "names"),
    [([], ("Pip", "Pip A")), (["--names", "Bo"], ("Bo", "Pip")), (["--names", "you"], ("you", "Pip"))],
)
def test_a_game_on_the_command_line_counts_for_the_remembered_person(at_terminal, flags, names):
    at_terminal("set your name", "Pip")
    at_terminal("pass", flags=["basso", "--bots", "easy", *flags])
    assert only_game().now.names == names


def test_practice_and_puzzles_count_for_the_remembered_person(at_terminal, cli):
    at_terminal("set your name", "Ada")
    at_terminal("", "1+1", flags=["--practice"])
    cli("puzzle", "calculation", "--seed", 1, stdin="1+1\n")
    [player] = cli("stats", "--json").json["players"]
    assert (player["name"], {each["kind"] for each in player["sums"]}) == ("Ada", {"practice", "puzzles"})
    assert "None of Ada's games" in cli("puzzle", "mistakes").out


def test_a_newcomer_is_told_which_rival_to_begin_with(at_terminal):
    assert "A newcomer might begin with Momo." in at_terminal("basso")


def test_a_pipe_is_asked_only_for_the_game(cli):
    out = cli("play", *QUICK, stdin="\n99\nchess\n2\npass\n").out
    assert (out.count("Type a number from 1 to 10."), "You pass" in out, only_game().now.game.name) == (
        2,
        True,
        "basso",
    )


def test_mistakes_and_progress_are_the_players_own(at_terminal, cli, tmp_path):
    (tmp_path / "thrown.json").write_text(json.dumps(THROWN))
    cli("review", tmp_path / "thrown.json", *QUICK)
    out = at_terminal("player", "Ada", "my mistakes", "my progress")
    assert "None of Ada's games is reviewed yet" in out and "There is nothing to show yet" in out
    assert "You solved 1 of 1" in at_terminal("player", "2", "<script>&", "my mistakes", "3+7")


def test_a_damaged_list_of_players_does_not_stop_the_menu(cli):
    (data_folder() / "menu").mkdir(parents=True)
    (data_folder() / "menu" / "people.json").write_text('{"player": 5}')
    result = cli("play", *QUICK, stdin="2\npass\n")
    assert ("people.json cannot be read" in result.err, "You pass" in result.out) == (True, True)


def test_practice_tells_of_the_best_score_and_offers_another_go(at_terminal, monkeypatch):
    scores = iter([2, 1, 2, 3, 1, 1, 1])
    monkeypatch.setattr(practice, "_times", lambda *_: iter([4.0] * next(scores)))
    out = at_terminal("", "y", "y", "y", "n", flags=["--practice"])
    assert re.findall(r"pizzas?\. (.*?) One usually", out) == [
        "That is your first score to beat.",
        "Your best is 2 pizzas.",
        "That equals your best.",
        "That beats your best of 2!",
    ]
    assert "Your best is 3 pizzas. Press Enter" in at_terminal("practice", "", "quit")
    for other in (["--names", "Bo"], ["--clock", 30], ["--preset", "children"]):
        assert "first score" in at_terminal("", flags=["--practice", *other])


def test_the_screen_comes_back_to_the_menu_after_each_activity(cli, monkeypatch):
    async def script(person):
        await person.question()
        await person.press("down", "right", "enter")  # Puzzles is in the second column.
        await person.sees("Which")
        await person.press("escape")
        await person.click("Set your name")
        await person.type("[b]Ada")
        for words in ("Practice", "Only + and -", "Start the clock", "Another go"):
            await person.click(words)
        await person.click("Leave")
        await person.sees("What shall we play, [b]Ada?")
        for words in ("Puzzles", "Sums", "Very easy"):
            await person.click(words)
        await person.sees("Puzzle 1 of 5")
        await person.type("9+9")
        await person.type("quit")
        await person.click("My progress")
        await person.sees("puzzles sums right")
        await person.press("escape")
        for words in ("Pizza Party", "Just me, [b]Ada", "1 bot", "For children"):
            await person.click(words)
        await person.sees("▶ In turns")
        await person.press("enter")
        await person.click("Play")
        await person.sees("Pip (o.o)")
        assert (await person.question()).clock is None
        await person.type("quit")
        for words in ("Pizza Basso", "Just me", "1 bot", "For children", "Play"):
            await person.click(words)
        await person.type("resign")
        await person.click("Yes, resign")
        await person.sees("Play again")
        await person.press("q")
        await person.sees("What shall we play, [b]Ada?")

    tui_driver.run_on_screen(monkeypatch, script)
    assert cli("play", *QUICK, "--clock", 0.05).status == 0


@pytest.mark.parametrize(
    ("bots", "taken", "names"),
    [
        ([None, "easy", "level3"], [], [None, "Pip", "Rosa"]),
        (["easy", None, "LEVEL1"], [], ["Pip A", None, "Pip B"]),
        (["easy", None, "easy"], ["pip a"], ["Pip B", None, "Pip C"]),
        ([None, "level3", "greedy"], ["rosa"], [None, "Rosa A", "Greedy 3"]),
    ],
)
def test_no_two_seats_get_the_same_name(bots, taken, names):
    assert bot_names(bots, taken) == names


def test_characters_are_introduced_and_a_new_bot_gets_its_own_name(at_terminal):
    out = at_terminal("pass", flags=["basso", "--bots", "easy,level3,easy"])
    assert "(o.o) Pip A and Pip B, level 1: A beginner who" in out and "(^_~) Rosa, level 3:" in out
    seating.prepare_resume(record := only_game(), ["easy", "level2", "level3"], None)
    assert {position.names for position in record.positions} == {("you", "Pip", "Momo", "Rosa")}
