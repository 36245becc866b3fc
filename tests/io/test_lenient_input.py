"""Tests that files and options are accepted in the loose forms in which people write them."""

import json
import os
import subprocess

import pytest
from helpers import PIZZACLI, ROOT, example, load

from pizzacli.cli import output

QUICK = ["--sims", 20, "--seed", 1, "--jobs", 1]


@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("Pizza Party", "party"),
        ("pizza-bruno", "basso"),
        ("Pizza Love®", "love"),
        ("The Pizza Love board game", "bellows"),
        ("Master of Pizza", "master"),
    ],
)
def test_a_game_may_go_by_its_title_beside_a_schema_key(title, game):
    assert load({"$schema": "schema.json", **example(game), "game": title}).to_json() == load(example(game)).to_json()


@pytest.mark.parametrize("fence", ["```JSON", "```Json5", "~~~json"])
def test_any_fence_is_passed_over(cli, fence):
    assert cli("show", "-", stdin=f"{fence}\n{json.dumps(example('love'))}\n{fence[:3]}\n").status == 0


def test_lists_may_be_text_and_an_empty_slot_null():
    def love(hand, storage, used):
        players = [{"pizza": [1], "hand": hand, "storage": storage}, {"pizza": [2]}]
        return load({"game": "love", "exchange_pizza": [3], "used": used, "players": players}).to_json()

    plain = love([1, 2, 4], [[], [5, 6], [], []], [7, 8])
    assert love("1,2,blue cheese", [None, "5, 6", None, None], "7,8") == love("1 2 4", [None, [5, 6]], [7, 8]) == plain
    assert love("3", [], [])["players"][0]["hand"] == 3


def test_a_list_of_positions_is_a_batch(cli):
    result = cli("best", "-", *QUICK, "--json", stdin=[example("love"), {"game": "love"}, example("party")])
    answers = [json.loads(line) for line in result.out.splitlines()]
    assert [(answer["source"], "error" in answer) for answer in answers] == [
        ("-[0]", False),
        ("-[1]", True),
        ("-[2]", False),
    ]


def test_a_pattern_that_the_shell_left_is_expanded(cli):
    assert len(cli("best", ROOT / "examples" / "master*.json", *QUICK, "--json").out.splitlines()) == 3


@pytest.mark.parametrize("calculation", ["2 log 8", "2log8", "(1+1) log 8"])
def test_a_logarithms_base_may_stand_in_front(cli, calculation):
    assert cli("check", calculation, "--hand", "1,1,2,8", "--pizza", 3, "--operators", "all").status == 0


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_one_bot_fills_a_table_without_people(cli, game):
    assert "The game is over" in cli("play", game, "--humans", 0, "--bots", "greedy", *QUICK).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_the_engine_and_the_prompt_read_any_unicode(cli, encoding):
    queries = '{"id": "ä", "command": "new", "game": "love"}\r\n' * 2
    assert [
        json.loads(line)["id"] for line in cli("engine", "--jobs", 1, stdin=queries.encode(encoding)).out.splitlines()
    ] == ["ä"] * 2
    assert "You pass" in cli("play", "basso", *QUICK, stdin="pass\r\n".encode(encoding)).out


def test_a_csv_is_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "Zoë世.json").write_text(json.dumps(example("party")))
    command = [*PIZZACLI, "best", tmp_path / "Zoë世.json", "--sims", "5", "--format", "csv"]
    assert "Zoë世" in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}).decode()


def test_a_path_is_quoted_for_the_systems_shell(monkeypatch):
    with monkeypatch.context() as system:
        system.setattr(os, "name", "posix")
        on_unix = output.as_argument("my game.json")
        system.setattr(os, "name", "nt")
        quoted = output.as_argument(r"C:\my games\a.json")
    assert (on_unix, quoted) == ("'my game.json'", r'"C:\my games\a.json"')


def test_partys_table_names_its_scoring():
    assert (
        "Each topping and each heart scores a point."
        in load({**example("party"), "options": {"scoring": "toppings"}}).draw()
    )
