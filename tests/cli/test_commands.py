"""Tests the output, exit statuses and error messages of the commands."""

import json
import os
import subprocess
import sys

import networkx as nx
import pexpect
import pytest
from helpers import EXAMPLES, PIZZACLI, example
from terminal import spawn

from pizzacli import registry
from pizzacli.app.loading import read_record
from pizzacli.cli.main import COMMANDS

BASSO = example("basso")
MASTER = EXAMPLES / "master.json"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_every_example_gets_advice(cli, path):
    result = cli("best", path, "--sims", 200)
    assert result.status == 0
    assert "Best" in result.out


def test_best_as_json(cli):
    answer = cli("best", MASTER, "--sims", 500, "--seed", 1, "--json").json
    assert (answer["seat"], answer["sims"], answer["best"]) == (3, 500, answer["moves"][0]["move"])
    assert sorted(move["move"] for move in answer["moves"]) == sorted(cli("moves", MASTER, "--json").json["moves"])
    assert set(answer["moves"][0]) == {"move", "win", "margin", "score", "visits", "exact", "line", "why", "outcomes"}
    again = cli("best", MASTER, "--sims", 500, "--seed", 1, "--json").json
    assert {**again, "seconds": 0} == {**answer, "seconds": 0}


def test_best_in_words(cli):
    words = cli("best", MASTER, "--sims", 8, "--seed", 1, "--top", 2).out
    assert "longer search" in words
    assert "For more moves, add --top" in words
    reasons = {move["move"]: move["why"] for move in cli("best", MASTER, "--sims", 8, "--json").json["moves"]}
    assert reasons["play mushroom6"].startswith("Your mushroom 6 ")


def test_top_keeps_a_studied_move(cli):
    worst = cli("best", MASTER, "--sims", 2000, "--seed", 1, "--json").json["moves"][-1]["move"]
    answer = cli("best", MASTER, "--sims", 2000, "--seed", 1, "--top", 1, "--move", worst, "--json").json
    assert [move["move"] for move in answer["moves"]] == [answer["best"], worst]


def test_the_tree_is_graphml(cli, tmp_path):
    cli("best", MASTER, "--sims", 3000, "--tree", tmp_path / "tree.graphml")
    tree = nx.read_graphml(tmp_path / "tree.graphml")
    assert nx.is_arborescence(tree)
    assert sum(tree.nodes[child]["visits"] for child in tree["0"]) == 3000
    assert nx.dag_longest_path_length(tree) > 2


def test_new_feeds_apply_and_show(cli):
    position = cli("new", "master", "--players", 3, "--option", "hand_size=9", "--seed", 1).json
    card = position["players"][0]["hand"][0]
    after = cli("apply", "-", f"play {card}", stdin=position).json
    assert (after["trick"], after["history"], len(after["players"][0]["hand"])) == ([card], [f"play {card}"], 8)
    assert f"{card} (player 1, winning)" in cli("show", "-", stdin=after).out


def test_apply_draws_chance_or_stops_at_it(cli):
    last = EXAMPLES / "master-last-round.json"
    dealt = cli("apply", last, "wait", "wait", "--seed", 1).json
    assert (dealt["round"], dealt["players"][0]["hand"], len(dealt["players"][1]["hand"])) == (5, 10, 10)
    assert "olive3" in cli("apply", last, "wait", "wait", "draw olive3").json["players"][1]["hand"]
    stopped = cli("apply", last, "wait", "wait", "--no-chance").json
    listed = cli("moves", "-", "--json", "--limit", 3, stdin=stopped).json
    assert listed == {
        "seat": None,
        "moves": ["draw olive0", "draw olive1", "draw olive2"],
        "more": True,
        "chances": [1 / 40] * 3,
    }
    assert cli("best", "-", stdin=stopped).status == 2
    assert cli("apply", last, "score small", "wait").json["winners"] == [2]


def test_match_saves_records_without_overwriting(cli, tmp_path):
    arguments = ["match", "master", "greedy", "random", "mcts:sims=5", "--games", 3, "--seed", 1, "--records", tmp_path]
    answer = cli(*arguments, "--json").json
    assert [bot["bot"] for bot in answer["bots"]] == ["greedy", "random", "mcts:sims=5"]
    assert all(bot["low"] <= bot["win"] <= bot["high"] for bot in answer["bots"])
    cli(*arguments)
    records = [read_record(json.loads(path.read_text())) for path in tmp_path.iterdir()]
    assert [record.now.state.over for record in records] == [True] * 6


def test_match_reports_capped_games(cli):
    arguments = ["match", "master", "random", "random", "random", "--games", 2, "--max-moves", 10]
    assert cli(*arguments, "--json").json["capped_games"] == [1, 2]
    assert "2 games hit the cap" in cli(*arguments).out


@pytest.mark.parametrize("game", registry.GAMES)
def test_rules_list_rulings(cli, game):
    assert "Rulings" in cli("rules", game).out


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"pizzacli {command}" in cli(command, "--help").out.partition("Example")[2]


@pytest.mark.parametrize(
    ("arguments", "field", "words"),
    [
        (["best", "nowhere.json"], None, "cannot read nowhere.json"),
        (["apply", EXAMPLES], None, "it is a folder"),
        (["best", MASTER, "--time", "nan"], "time", "seconds"),
        (["best", MASTER, "--sims", "0"], "sims", "range"),
        (["best", MASTER, "--move", "wait"], "move", "must play a card"),
        (["apply", MASTER, "o7", "o7"], "moves[1]", "seat 4 cannot hold olive7"),
        (["new", "master", "--players", "6"], "players", "3 to 5"),
        (["new", "master", "--players", "5", "--option", "hand_size=9"], "options.hand_size", "use 8"),
        (["new", "master", "--option", "handsize=9"], "options.handsize", '"hand_size"'),
        (["match", "master", "greedy", "gredy", "easy"], "bots", '"greedy"'),
        (["match", "master", "greedy", "mcts:sims=-1", "easy"], "bots", "budget"),
        (["bset"], None, "bset"),
    ],
)
def test_bad_input_gets_one_line_and_an_object(cli, arguments, field, words):
    result = cli(*arguments, "--json")
    assert (result.status, result.json["field"]) == (2, field)
    assert words in result.json["error"]
    assert result.err.count("\n") == 1


def test_best_needs_the_movers_cards(cli):
    data = example("master")
    data["players"][2]["hand"][0] = "?"
    assert cli("best", "-", "--json", stdin=data).json["field"] == "players[2].hand"


def test_control_characters_in_a_name_are_shown_as_text(cli):
    data = example("master")
    data["players"][2]["name"] = "a\x1b[2J\nb"
    assert "a\\x1b[2J\\nb" in cli("show", "-", stdin=data).out
    assert cli("show", "-", "--json", stdin=data).json["players"][2]["name"] == "a\x1b[2J\nb"


def test_an_ascii_terminal_gets_ascii():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*PIZZACLI, "best", MASTER, "--sims", "50"], env=environment, capture_output=True, check=True)
    assert b"+-" in run.stdout


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*PIZZACLI, "schema"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_ctrl_c_prints_the_best_so_far(method):
    """The program says when its search is under way, so the test does not depend on the clock."""
    program = (
        f"import multiprocessing; multiprocessing.set_start_method({method!r})\n"
        "from pizzacli.ai.parallel import jobs; from pizzacli.cli.main import main\n"
        "start = jobs.RootSelector\n"
        "jobs.RootSelector = lambda *a: print('searching', flush=True) or start(*a); main()"
    )
    child = spawn([sys.executable, "-P", "-c", program, "best", str(MASTER), "--time", "900", "--jobs", "2"])
    child.expect("searching")
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert b"Best for you" in child.before
    assert b"Traceback" not in child.before
    assert (child.exitstatus, child.signalstatus) == (0, None)


def test_examples_are_reachable_from_an_installed_copy(cli, tmp_path):
    cli("examples", "--copy", tmp_path / "copy")
    shipped = {path.relative_to(EXAMPLES) for path in EXAMPLES.rglob("*.*") if path.suffix != ".pyc"}
    assert {path.relative_to(tmp_path / "copy") for path in (tmp_path / "copy").rglob("*.*")} == shipped
    assert cli("examples", "basso").json == BASSO


def test_shell_completion():
    environment = {
        **os.environ,
        "_PIZZACLI_COMPLETE": "bash_complete",
        "COMP_WORDS": "pizzacli play b",
        "COMP_CWORD": "2",
    }
    assert subprocess.run(PIZZACLI, env=environment, capture_output=True, text=True).stdout.split() == [
        "plain,basso",
        "plain,bellows",
    ]
