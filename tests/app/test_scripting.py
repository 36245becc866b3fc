"""The engine, batches, the Python API and clusters."""

import csv
import json
import os
import subprocess
import sys

import pytest
from helpers import EXAMPLES, PIZZACLI, example

import pizzacli

BASSO = example("basso")


def engine(cli, *queries, jobs=1):
    lines = [query if isinstance(query, bytes) else json.dumps(query).encode() for query in queries]
    result = cli("engine", "--jobs", jobs, stdin=b"\n".join(lines))
    assert result.status == 0
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        (
            {"position": BASSO, "sims": 99, "seed": 1, "top": 2, "move": "pass"},
            "best - --sims 99 --seed 1 --top 2 --move pass --jobs 1",
        ),
        ({"position": BASSO, "goal": "best-hand"}, "plan - --goal best-hand"),
        ({"position": BASSO, "limit": 3}, "moves - --limit 3"),
        ({"position": BASSO, "moves": ["pass"], "no-chance": True}, "apply - pass --no-chance"),
        (
            {"game": "love", "players": 3, "seed": 2, "option": {"dig": False}},
            "new love --players 3 --seed 2 --option dig=no",
        ),
        ({"hand": [1, 2, "x"], "pizza": [1, 2], "use_all": True}, "make --hand 1,2,x --pizza 1,2 --use-all"),
        ({"hand": "1,2,3", "pizza": [[1, 2], [3]]}, "make --hand 1,2,3 --pizza 1,2 --pizza 3"),
        ({"calculation": "1+1", "hand": [1], "pizza": 3, "way": "basso"}, "check 1+1 --hand 1 --pizza 3 --way basso"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_engine_answers_as_the_command_does(cli, query, arguments):
    command = arguments.split()[0]
    (answer,) = engine(cli, {"id": [7], "command": command, **query})
    expected = cli(*arguments.split(), "--json", stdin=BASSO).json
    expected = {"position": expected} if command == "apply" else expected
    assert {**answer, "seconds": 0} == {"id": [7], **expected, "seconds": 0}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_names_its_id_and_field_and_stops_nothing(cli, jobs):
    best = {"command": "best", "position": BASSO}
    bad = [
        ({**best, "sims": -1}, "sims"),
        ({**best, "sims": 10**30}, "sims"),
        ({**best, "time": float("nan")}, "time"),
        ({**best, "time": "nan"}, "time"),
        ({**best, "smis": 1}, "smis"),
        ({**best, "position": {**BASSO, "players": [{}, {"hand": [11]}]}}, "players[1].hand[0]"),
        ({**best, "position": "file.json"}, "position"),
        ({"command": "best"}, "position"),
        ({"command": "play"}, "command"),
        ({}, "command"),
        ({"command": "apply", "position": BASSO, "moves": ["pass", "dance"]}, "moves[1]"),
        ({"command": "make", "hand": [1], "pizza": [5, 6]}, "pizza"),
    ]
    queries = [{"id": number, **query} for number, (query, _) in enumerate(bad)]
    answers = engine(
        cli, *queries, b"[1", b"\xff\xff", b"", b"[]", {"id": "ok", "command": "moves", "position": BASSO}, jobs=jobs
    )
    assert [(answer["id"], answer["field"]) for answer in answers[:-1]] == [
        *enumerate(field for _, field in bad),
        *[(None, None)] * 3,
    ]
    assert (answers[-1]["id"], answers[-1]["seat"]) == ("ok", 1)
    assert not any("internal" in answer.get("error", "") for answer in answers)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_engine_answers_each_line_as_it_comes(jobs):
    with subprocess.Popen(
        [*PIZZACLI, "engine", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        for number in range(3):
            query = {"id": number, "command": "best", "position": BASSO, "time": 0.01, "jobs": number + 1}
            print(json.dumps(query), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["seat"] == 1
        process.stdin.close()
        assert process.wait() == 0


def test_the_engine_ends_quietly_when_its_reader_does():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PIZZACLI, "engine", "--jobs", "2"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"{}\n")
        process.stdin.flush()
        assert (process.wait(), b"Traceback" in process.stderr.read()) == (0, False)


def test_a_batch_goes_on_past_a_bad_position(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.json").write_text(json.dumps(BASSO))
    (tmp_path / "many.jsonl").write_text(f'{json.dumps(example("party"))}\n\n{{"game": \n{json.dumps(BASSO)}\n')
    arguments = ["best", "=1+1.json", "many.jsonl", "--sims", 40, "--seed", 1]
    result = cli(*arguments, "--format", "csv")
    rows = list(csv.DictReader(result.out.splitlines()))
    assert (result.status, [row["source"] for row in rows]) == (
        2,
        ["'=1+1.json", *(f"many.jsonl:{n}" for n in (1, 3, 4))],
    )
    assert [bool(row["error"]) for row in rows] == [False, False, True, False]
    answers = [json.loads(line) for line in cli(*arguments, "--json").out.splitlines()]
    assert (
        answers[0]["moves"] == cli("best", "=1+1.json", "--sims", 40, "--seed", 1, "--jobs", 1, "--json").json["moves"]
    )
    assert len(cli(*arguments, "--format", "markdown").out.splitlines()) == 2 + 4


def test_json_lines_are_known_by_their_shape(cli):
    assert len(cli("plan", "-", "--json", stdin=(EXAMPLES / "positions.jsonl").read_text()).out.splitlines()) == 4
    spread = '{"game": "basso", "pizza": [1], "players": [\n{"hand": [1]},\n{"hand": 2}\n]}'
    assert cli("plan", "-", "--json", stdin=spread).json["pizzas"] == 1


def test_the_api():
    position = pizzacli.load(EXAMPLES / "basso.json")
    assert pizzacli.load(json.dumps(BASSO)).to_json() == pizzacli.load(BASSO).to_json() == position.to_json()
    assert pizzacli.analyse(position, sims=50)["best"] in position.moves()
    assert position.apply(*pizzacli.plan(position)["moves"]).seat == 2
    assert position.apply("pass", chance=False).seat is None
    with pytest.raises(pizzacli.IllegalMoveError):
        position.apply("make 10-4")
    with pytest.raises(pizzacli.InputError, match="sims"):
        pizzacli.analyse(position, sims=0)
    assert all(getattr(pizzacli, name) for name in pizzacli.__all__)


class Recorder(pizzacli.Bot):
    turns = 0

    def choose(self, position, rng):
        self.turns += 1
        assert isinstance(position.to_json()["players"][2 - position.seat]["hand"], int)
        return "pass" if self.turns % 3 == 0 else rng.choice(list(position.moves())[:20])


class Cheat(pizzacli.Bot):
    def choose(self, position, rng):
        print("thinking")
        return "make 10*10"


def test_a_users_bot_sees_only_its_own_cards_and_repeats_on_any_cores():
    one, two = (pizzacli.match("party", [Recorder(), "easy"], games=6, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one == two


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("test_scripting:Cheat", "chose"),
        ("test_scripting.py:Cheat", "chose"),
        ("nowhere:Bot", "cannot load"),
        ("json:loads", "subclass"),
    ],
)
def test_a_faulty_bot_gets_a_message(cli, bot, words):
    result = cli("match", "party", bot, "easy", "--json", "--jobs", 1)
    assert (result.status, words in result.json["error"]) == (2, True)


@pytest.mark.parametrize("script", ["play_a_turn.py", "own_bot.py"])
def test_the_example_scripts_run(script):
    assert (
        "wins" in subprocess.run([sys.executable, EXAMPLES / script], capture_output=True, text=True, check=True).stdout
    )


def test_examples_are_reachable_from_an_installed_copy(cli, tmp_path):
    cli("examples", "--copy", tmp_path / "copy")
    shipped = {path.relative_to(EXAMPLES) for path in EXAMPLES.rglob("*.*") if path.suffix != ".pyc"}
    assert {path.relative_to(tmp_path / "copy") for path in (tmp_path / "copy").rglob("*.*")} == shipped
    assert cli("examples", "basso").json == BASSO


def test_a_cluster_gives_the_same_results_as_local_cores(cli):
    from distributed import LocalCluster

    with LocalCluster(
        host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None, worker_dashboard_address=None
    ) as cluster:
        for arguments in (
            ["match", "basso", "mcts:sims=50", "easy", "--games", 6],
            ["best", EXAMPLES / "positions.jsonl", "--sims", 60, "--format", "csv"],
        ):
            assert (
                cli(*arguments, "--seed", 1, "--cluster", cluster.scheduler_address).out
                == cli(*arguments, "--seed", 1).out
                != ""
            )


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
