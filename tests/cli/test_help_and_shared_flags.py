"""The help is short and grouped, and the same thing has the same flag in every command."""

import csv
import re

import click
import pytest
from helpers import ROOT

from pizzacli import registry
from pizzacli.cli import main

RECORDS = ROOT / "examples" / "records"


def flags_in(text):
    return set(re.findall(r"^  --([\w-]+)", text, re.M))


def test_the_commands_stand_under_headings_with_those_for_scripts_last(cli):
    sections = re.findall(r"^(\w[\w ]+):\n((?:  .*\n?)+)", cli("--help").out, re.M)
    listed = [line.split()[0] for heading, lines in sections[2:] for line in lines.splitlines()]
    assert (sorted(listed), len(listed)) == (sorted(main.COMMANDS), 23)
    assert (sections[-1][0], "engine" in sections[-1][1]) == ("For scripts", True)


@pytest.mark.parametrize("command", ["best", "odds", "plan", "show", "moves", "explore", "assist"])
@pytest.mark.parametrize("game", registry.GAMES)
def test_a_games_table_flags_are_listed_only_under_its_name(cli, command, game):
    common, own = cli(command, "--help").out, cli(command, game, "--help").out
    assert len(common.splitlines()) < 55
    assert f"pizzacli {command} basso --help" in common
    assert flags_in(own) - flags_in(common) == {each.flag for each in registry.game_named(game).table_fields}


def test_last_is_the_newest_game_as_its_person_sees_it(cli):
    cli("play", "basso", "--seed", 3, "--bots", "easy", stdin="(3-2)*9\nquit\n")
    players = cli("show", "last", "--json").json["players"]
    assert [player["hand"] for player in players] == [[2, 2, 10, "x"], players[1]["hand"]]
    assert isinstance(players[1]["hand"], int)
    assert cli("best", "last", "--sims", 20, "--jobs", 1, "--json").json["seat"] == 1
    assert cli("odds", "last", "--sims", 20).status == 0
    assert len(cli("apply", "last", "pass").json["players"][0]["hand"]) == 5


def test_last_hides_the_hands_of_the_people_who_are_not_to_move(cli):
    cli("play", "basso", "--seed", 3, "--humans", 2, "--players", 2, stdin="\npass\nquit\nquit\n")
    assert [type(player["hand"]) for player in cli("show", "last", "--json").json["players"]] == [int, list]


def test_last_without_a_saved_game_says_so(cli):
    assert "there is no saved game" in cli("best", "last").err


@pytest.mark.parametrize(
    "command",
    [
        ("make", "--hand", "2,3,6", "--pizza", 6),
        ("check", "2*3", "--hand", "2,3,6", "--pizza", 6),
        ("puzzle", "calculation", "--seed", 1),
    ],
)
def test_operators_are_an_option_everywhere(cli, command):
    by_option = cli(*command, "--json", "--option", "operators=+-").json
    assert by_option == cli(*command, "--json", "--operators", "+-").json != cli(*command, "--json").json
    assert "keep one" in cli(*command, "--option", "operators=+", "--operators", "-").err
    assert 'did you mean "operators"' in cli(*command, "--option", "operator=+").err


def test_games_and_stats_keep_to_one_game(cli):
    everything = cli("games", "--folder", RECORDS, "--json").json["games"]
    kept = cli("games", "--folder", RECORDS, "--game", "board game", "--json").json["games"]
    assert kept == [game for game in everything if game["game"] == "bellows"] != []
    rows = list(csv.DictReader(cli("games", "--folder", RECORDS, "--format", "csv").out.splitlines()))
    assert [row["path"] for row in rows] == [game["path"] for game in everything]
    cli("play", "basso", "--seed", 3, "--bots", "easy", stdin="(3-2)*9\nquit\n")
    assert [len(cli("stats", "--game", game, "--json").json["players"]) for game in ("basso", "love")] == [1, 0]
    assert [len(cli("games", "--name", name, "--json").json["games"]) for name in ("You", "Ann")] == [1, 0]


def test_a_game_may_be_named_by_flag_where_it_is_an_argument(cli):
    assert cli("rules", "--game", "love").out == cli("rules", "love").out != ""
    table = ("--hand", "1,4", "--pizza", "1,3")
    assert cli("show", *table, "--game=basso").out == cli("show", "basso", *table).out != ""


@pytest.mark.parametrize("name", ["make", "check", "puzzle", "show", "moves", "games", "stats", "rules", "tips", "new"])
def test_a_command_that_takes_json_takes_format(name):
    command = main.cli.get_command(click.Context(main.cli), name)
    assert {"--json", "--format"} <= {flag for parameter in command.params for flag in parameter.opts}


def test_format_json_is_json(cli):
    assert cli("rules", "love", "--format", "json").json == cli("rules", "love", "--json").json
    assert "disagree" in cli("rules", "love", "--format", "table", "--json").err
