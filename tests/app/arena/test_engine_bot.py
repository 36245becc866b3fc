"""Tests the bot `engine:PATH`, which asks another program for its moves."""

import json
import os
import select
import shlex
import signal
import subprocess

import pytest
from helpers import PIZZACLI, load, real_play, unix_only

from pizzacli.framework.position import Position


def program(tmp_path, script):
    path = tmp_path / "program"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return f"engine:{path}"


@unix_only
@pytest.mark.parametrize("game", ["party", "love", "master"])
def test_another_pizzacli_plays_and_sees_only_its_own_cards(cli, tmp_path, game):
    bot = program(tmp_path, f'tee {tmp_path}/asked | {shlex.join(PIZZACLI)} "$@" --jobs 1')
    answer = cli(
        "match", game, bot, "random", "random", "--games", 3, "--sims", 60, "--seed", 1, "--jobs", 1, "--json"
    ).json
    assert answer["bots"][0]["win"] > 0.5
    for query in map(json.loads, (tmp_path / "asked").read_text().splitlines()):
        position = query["position"]
        assert query["sims"] == 60
        assert [isinstance(seat["hand"], list) for seat in position["players"]] == [
            seat == position["to_move"] for seat in (1, 2, 3)
        ]


@pytest.mark.parametrize("game", ["party", "basso", "master"])
def test_its_history_tells_all_that_the_built_in_bots_remember(game):
    for position, _ in real_play(game, 3, {}, 2, "easy")[:150]:
        state = position.state.view(position.state.current_player())
        told = load(Position(position.game, state, position.names, position.game.files.history(state)).to_json()).state
        remembered = [
            list(each.plays)[: each.remembered] if game == "master" else list(each.turns) for each in (state, told)
        ]
        assert remembered[0] == remembered[1]


@unix_only
@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo out of cheese >&2; exit 3", "ended with status 3: out of cheese"),
        ("exec sleep 600", "gave no answer"),
        ("""read query; echo '{"best": "make 10*10"}'""", 'chose "make 10*10"'),
        ("read query; echo hello", 'answered: "hello"'),
    ],
)
def test_a_failing_program_is_named(cli, tmp_path, script, words):
    bot = program(tmp_path, script)
    seconds = 1 if words == "gave no answer" else 120
    result = cli("match", "party", bot, "easy", "--sims", 5, "--bot-time", seconds, "--jobs", 1)
    assert (result.status, bot in result.err, words in result.err) == (2, True, True), result.err
    assert "no such program" in cli("match", "party", f"{bot}-not", "easy").err


@unix_only
def test_a_program_that_answers_without_reading_is_timed_out(cli, tmp_path):
    """The queries fill the pipe, until one cannot be written."""
    bot = program(tmp_path, """exec yes '{"best": "pass"}'""")
    result = cli("match", "basso", bot, "greedy", "--games", 500, "--sims", 5, "--bot-time", 1, "--jobs", 1)
    assert (result.status, "gave no answer" in result.err) == (2, True)


@pytest.fixture
def lifeline(tmp_path):
    """A pipe that a program and its child write to. It ends only when both have."""
    os.mkfifo(tmp_path / "lifeline")
    reader = os.open(tmp_path / "lifeline", os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([reader], [], [], 30)[0], "a process lives on"
        return os.read(reader, 100)

    yield f"exec 3>{tmp_path}/lifeline; trap '' INT TERM HUP; sleep 100 & echo >&3", read
    os.close(reader)


@unix_only
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_no_program_and_no_child_outlives_a_match(tmp_path, lifeline, stop, jobs):
    start, read = lifeline
    arguments = ["match", "party", program(tmp_path, f"{start}; sleep 100"), "easy", "--jobs", str(jobs)]
    with subprocess.Popen([*PIZZACLI, *arguments]) as match:
        assert read()
        match.send_signal(signal.Signals[stop])
    while read():
        pass
