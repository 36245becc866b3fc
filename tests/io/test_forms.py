"""Files and options as people write them, and saving that harms nothing."""

import json
import os
import stat
import subprocess
import sys

import pytest
from helpers import PIZZACLI, ROOT, example, load, refusal, unix_only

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


@unix_only
def test_the_tree_never_replaces_the_position(cli, tmp_path):
    (tmp_path / "p.json").write_text(text := json.dumps(example("master")))
    (tmp_path / "link").symlink_to("p.json")
    for name in ("p.json", "link"):
        assert cli("best", tmp_path / "p.json", *QUICK, "--tree", tmp_path / name).status == 2
    assert (tmp_path / "p.json").read_text() == text


@unix_only
def test_a_game_is_saved_inside_a_folder_and_never_beside_a_device(cli, tmp_path):
    (tmp_path / "old").mkdir()
    os.mkfifo(tmp_path / "pipe")
    for name in ("old", "new/"):
        cli("play", "basso", *QUICK, "--save", f"{tmp_path}/{name}")
        assert len(list((tmp_path / name).glob("basso-*.json"))) == 1
    assert cli("play", "basso", *QUICK, "--save", tmp_path / "pipe").status == 2
    assert "--resume" not in cli("play", "basso", *QUICK, "--save", os.devnull).out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new", "old", "pipe"]


@unix_only
def test_saving_keeps_the_mode_and_clears_up_after_a_kill(cli, tmp_path):
    dead = subprocess.check_output([sys.executable, "-c", "import os; print(os.getpid())"], text=True).strip()
    others = [f".b.json.pizzacli.{os.getppid()}.tmp", f".notes.{dead}.tmp"]
    for name in [f".a.json.pizzacli.{dead}.tmp", f".g.json.{dead}.tmp", *others]:
        (tmp_path / name).touch()
    cli("play", "basso", *QUICK, "--save", tmp_path / "g.json")
    (tmp_path / "g.json").chmod(0o600)
    cli("play", "--resume", tmp_path / "g.json", *QUICK, stdin="pass\n")
    assert stat.S_IMODE((tmp_path / "g.json").stat().st_mode) == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == [*others, "g.json"]


@pytest.mark.parametrize("operators", ["*", "log", "sqrt !", "* log"])
def test_basso_that_cannot_end_is_refused(cli, operators):
    for command in (["new", "basso"], ["play", "basso"], ["match", "basso", "easy", "easy"]):
        result = cli(*command, "--option", f"operators={operators}")
        assert (result.status, "no round ends" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ("way=any", True),
        ("operators=+", True),
        ("way=printed must_multiply=true", True),
        ("operators=+-", False),
        ("way=printed", False),
        ("must_multiply=true", False),
    ],
)
def test_basso_that_is_spoilt_gets_a_warning(cli, options, warned):
    for command in ("new", "play"):
        result = cli(command, "basso", *(f"--option={option}" for option in options.split()))
        assert (result.status, "Warning" in result.err) == (0, warned)


@pytest.mark.parametrize("rounds", [1, 3, 7])
def test_master_ends_after_its_rounds(cli, rounds):
    position = load(cli("new", "master", "--option", f"rounds={rounds}", "--seed", 1).json)
    assert f"round 1 of {rounds}" in position.draw()
    while not position.winners:
        position = position.apply(list(position.moves())[-1], seed=1)  # nobody ever scores
        if position.seat == 1 and not position.to_json()["players"][0]["hand"]:
            assert cli("best", "-", *QUICK, stdin=position.to_json()).status == 0
    assert position.to_json()["round"] == rounds
    assert refusal(load, {**example("master"), "round": 4, "options": {"rounds": 3}}).field == "round"


def test_partys_table_names_its_scoring():
    assert "scoring toppings" in load({**example("party"), "options": {"scoring": "toppings"}}).draw()
