"""Tests the help in a first game: the introduction, examples, hints, the children's preset and practice."""

import json
import os
import re
from pathlib import Path

import pytest
from helpers import ROOT, new_table, random_game
from tables import TABLES
from terminal import at_prompt, plain, terminal

from pizzacli.app.loading import load_record
from pizzacli.app.session import setup
from pizzacli.app.session.realtime import Pace, RealTimeSession
from pizzacli.cli.console import PlainUI
from pizzacli.registry import GAMES, game_named

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]


@pytest.mark.parametrize("number", range(1, 6))
def test_the_examples_and_hints_finish_a_game_chosen_from_the_list(number, tmp_path):
    """An example from another table cannot be copied, so there the best move is asked for."""
    child, typed = (
        terminal("play", "--preset", "children", "--plain", *QUICK, "--save", tmp_path / "g.json", rows=24),
        [],
    )
    at_prompt(child)
    child.send(f"{number}\r")
    while at_prompt(child, "The game is over") == 0:
        shown = " ".join(plain(child.before).split())
        examples = re.findall(r"Example: (.+?)(?: you|$)", shown)
        if not examples or ", if " in examples[-1]:
            child.send("hint all\r")
            at_prompt(child)
            examples = ["#1"]
        typed.append(examples[-1])
        assert len(typed) < 300, shown
        child.send(typed[-1] + "\r")
    child.close(force=True)
    assert len(typed) > 1


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_game_opens_with_a_few_lines(table):
    lines = game_named(table[0]).tutorial.primer(new_table(*table))
    assert (len(lines), max(map(len, lines)) <= 80) == (5 + (table[0] == "love"), True)


@pytest.mark.parametrize("game", ["party", "basso"])
def test_the_opening_example_keeps_to_the_operators_in_play(cli, game):
    assert re.search(r"calculation, like \d[-+]\d\.", cli("play", game, "--preset", "children", *QUICK).out)


def test_masters_guide_speaks_of_waiting_only_when_it_suggests_that():
    state = next(each for each, _ in random_game("master", 3, {}, 1) if "wait" in each.moves()).state
    texts = [next(game_named("master").tutorial.lessons(state, move))[1] for move in state.legal_moves()]
    assert (sum("may wait" in text for text in texts), all("all three" in text for text in texts)) == (1, True)


def test_assist_names_the_games_own_table_sizes(cli):
    assert "from 2 to 5" in cli("assist", "basso", stdin="many\n").out


def test_the_example_goes_once_the_player_has_made_such_a_move(cli):
    hand = cli("new", "master", "--seed", 1).json["players"][0]["hand"]
    example = re.search(r"Example: play (\w+)", cli("play", "master", *QUICK).out)[1]
    out = cli("play", "master", *QUICK, stdin=next(card for card in hand if card != example)).out
    assert (out.count("Example:"), out.count("you>")) == (1, 2)


def test_hints_come_in_steps(cli):
    position = {"game": "basso", "pizza": [2, 5], "players": [{"hand": [10, 3]}, {}]}
    Path(os.environ["HOME"]).mkdir()
    (path := Path(os.environ["HOME"]) / "p.json").write_text(json.dumps(position))
    _, first, second, third, _ = cli("play", "--from", path, *QUICK, stdin="hint\nhint\nhint\n").out.split("you>")
    assert ("a way to make 7" in first, "3, 10" in first, "3, 10" in second, "10-3" in second, "10-3" in third) == (
        True,
        False,
        True,
        False,
        True,
    )


def test_the_childrens_preset_yields_to_own_options(cli, tmp_path):
    cli("play", "basso", "--preset", "children", "--option", "target=12", "--save", tmp_path / "g.json")
    record = json.loads((tmp_path / "g.json").read_text())
    assert (record["bots"], record["start"]["options"]["operators"], record["start"]["options"]["target"]) == (
        [None, "easy"],
        "+-",
        12,
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_childrens_preset_is_just_the_options_that_the_manual_lists(cli, tmp_path, game):
    options = [f"{key}={str(value).lower()}" for key, value in game_named(game).childrens_options.items()]
    assert ", ".join(f"`{option}`" for option in options) in (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    assert all(f"`{option.partition('=')[0]}`" in game_named(game).rules_page() for option in options)
    starts = []
    for flags in (["--preset=children"], [f"--option={option}" for option in options]):
        cli("play", game, *flags, *QUICK, "--save", path := tmp_path / f"{len(starts)}.json")
        starts.append(load_record(path).positions[0].state)
    assert game_named(game).files.write(starts[0]) == game_named(game).files.write(starts[1])


def test_childrens_games_of_party_and_love_are_short():
    party, love = (new_table(game, 2, dict(game_named(game).childrens_options)) for game in ("party", "love"))
    assert (party.pizzas.size, love.score(0), love.score(1)) == (12, 4, 4)


@pytest.mark.parametrize(
    ("children", "race", "is_race"),
    [(False, None, True), (False, False, False), (True, None, False), (True, True, True)],
)
def test_children_race_only_if_they_ask_to(children, race, is_race):
    (ui := PlainUI()).is_full_screen = True
    session = setup.start_session(ui, setup.PlayConfig("party", for_children=children, race=race))
    assert (isinstance(session, RealTimeSession), session.record.real_time) == (is_race, is_race)


def test_a_race_that_cannot_be_is_refused(cli):
    assert "always played in turns" in cli("play", "love", "--race").err
    assert "the tutor needs a game in turns" in cli("play", "party", "--race", "--tutor").err


def test_the_pace_follows_the_median_and_slows_for_one_who_is_beaten():
    pace = Pace([3, 4, 50])
    assert pace.seconds == 4
    for _ in range(9):
        pace.beaten_in(pace.seconds)
    assert pace.seconds > 6


def test_practice_counts_the_pizzas_made(cli):
    way = re.search(r"One way was: (.+)", cli("play", "--practice", "--seed", 1, stdin="\npass\n").out)[1]
    assert "You made 1 pizza." in cli("play", "--practice", "--seed", 1, stdin=f"\n99\n{way}\npass\n").out
    assert cli("play", "love", "--practice").status == 2
