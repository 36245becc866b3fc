"""Tests that the cached summaries spare the replays, and stay right whatever happens to the files."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import EXAMPLES, THROWN

from pizzacli.app.history import index, saved
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 20, "--jobs", 1, "--seed", 1]


@pytest.fixture(autouse=True)
def games():
    shutil.copytree(EXAMPLES / "records", data_folder())
    (data_folder() / "lost.json").write_text(json.dumps({**THROWN, "bots": [None, "level1"]}))


def cache_file():
    [path] = (disk.cache_folder() / "games").iterdir()
    return path


def answers(cli):
    results = [cli(command, "--json") for command in ("games", "stats")]
    assert [result.status for result in results] == [0, 0]
    return [(result.json, result.err) for result in results]


def test_a_second_call_replays_nothing_and_writes_nothing(cli, monkeypatch):
    cli("play", "basso", "--seed", 1, "--names", "Zoë", stdin="1+1\npass\n")
    first, written = answers(cli), cache_file().stat().st_ino
    assert any(player["sums"] for player in first[1][0]["players"])
    monkeypatch.setattr(index, "read_record", lambda data: pytest.fail("a game was replayed"))
    assert (answers(cli), cache_file().stat().st_ino) == (first, written)


def edit_keeping_size_and_date(cli, path):
    before = path.stat()
    path.write_text(path.read_text().replace("level1", "level5"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def review_read_only(cli, path):
    path.chmod(0o444)
    cli("review", path, *QUICK)


@pytest.mark.parametrize(
    "change",
    [
        edit_keeping_size_and_date,
        review_read_only,
        lambda cli, path: path.rename(path.with_stem("moved")),
        lambda cli, path: path.unlink(),
        lambda cli, path: path.write_text("{"),
    ],
)
def test_a_change_shows_as_it_would_without_a_cache(cli, change):
    before = answers(cli)
    change(cli, data_folder() / "lost.json")
    cached = answers(cli)
    cache_file().unlink()
    assert before != cached == answers(cli)


def test_a_deleted_review_no_longer_counts(cli):
    before = answers(cli)
    review_read_only(cli, data_folder() / "lost.json")
    assert answers(cli) != before
    shutil.rmtree(saved.reviews_folder())
    assert answers(cli) == before


@pytest.mark.parametrize("text", ["", "[1", "null", '["1.3.0", {"a": {"game": 5}}]', "\udcff"])
def test_a_damaged_cache_is_made_again(cli, text):
    before, good = answers(cli), cache_file().read_bytes()
    cache_file().write_bytes(text.encode(errors="surrogateescape"))
    assert (answers(cli), cache_file().read_bytes()) == (before, good)


def test_the_summaries_of_another_version_are_not_used(cli):
    before = answers(cli)
    _, summaries = json.loads(cache_file().read_text())
    cache_file().write_text(json.dumps(["0.9", {key: each | {"moves": 0} for key, each in summaries.items()}]))
    assert answers(cli) == before


def test_a_cache_that_cannot_be_written_is_done_without(cli):
    before = answers(cli)
    shutil.rmtree(disk.cache_folder())
    disk.cache_folder().write_text("in the way")
    assert answers(cli) == before


def test_two_processes_may_fill_the_cache_at_once(cli):
    command = [sys.executable, "-m", "pizzacli", "games", "--json"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(process.communicate()[0]) for process in running)
    assert len(json.loads(cache_file().read_text())[1]) == len(first["games"])
    assert first == second == cli("games", "--json").json


def test_mistake_puzzles_replay_only_the_games_that_they_are_from(cli, monkeypatch, tmp_path):
    for name, points in [("elsewhere", 11), ("moved", 10)]:
        players = [{**player, "points": points + seat} for seat, player in enumerate(THROWN["start"]["players"])]
        game = {**THROWN, "start": {**THROWN["start"], "players": players}, "bots": [None, "level1"]}
        (tmp_path / name).write_text(json.dumps(game))
    for path in (data_folder() / "lost.json", tmp_path / "elsewhere", tmp_path / "moved"):
        cli("review", path, *QUICK)
    (tmp_path / "moved").unlink()
    asked = ["puzzle", "mistakes", "--name", THROWN["start"]["players"][0]["name"], "--json"]
    assert len(cli(*asked).json["puzzles"]) == 3
    replayed, from_json = [], Record.from_json
    monkeypatch.setattr(Record, "from_json", lambda *arguments: replayed.append(1) or from_json(*arguments))
    assert (len(cli(*asked, "--count", 1).json["puzzles"]), len(replayed)) == (1, 1)
