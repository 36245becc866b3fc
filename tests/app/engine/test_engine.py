"""Tests the `engine` command, which answers JSON queries line by line."""

import json
import subprocess

import pytest
from helpers import EXAMPLES, PIZZACLI, example, load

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


def test_python_and_the_engine_review_as_the_command_does(cli):
    path = EXAMPLES / "records" / "basso.json"
    expected = cli("review", path, "--sims", 40, "--seed", 1, "--json").json
    assert pizzacli.review(pizzacli.load_record(path), sims=40, seed=1) == expected
    query = {"id": 1, "command": "review", "record": example("records/basso"), "sims": 40, "seed": 1}
    assert cli("engine", "--jobs", 1, stdin=query).json == {"id": 1, **expected}


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_query_tells_its_progress_and_is_cancelled_without_harming_the_next(jobs):
    with subprocess.Popen(
        [*PIZZACLI, "engine", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def send(**query):
            print(json.dumps(query), file=engine.stdin, flush=True)

        send(id="long", command="best", position=example("master"), time=9000, interim=0.05)
        early = json.loads(engine.stdout.readline())
        send(id="stop", command="cancel", target="long")
        send(id="next", command="best", position=example("master"), sims=500, seed=1)
        send(id="late", command="cancel", target="nobody")
        engine.stdin.close()
        long, stop, following, late = (answer for answer in map(json.loads, engine.stdout) if "interim" not in answer)
    assert (early["interim"], long["cancelled"], long["sims"] >= early["sims"] > 0) == (True, True, True)
    assert (stop, late) == ({"id": "stop", "found": True}, {"id": "late", "found": False})
    assert following["moves"] == pizzacli.analyse(load(example("master")), sims=500, seed=1)["moves"]
    assert "cancelled" not in following
