"""Tests that saved games are written only when they change, and are found again or reported as missing."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT

import pizzacli
from pizzacli.app.loading import load_record
from pizzacli.io.files.outputs import data_folder

QUICK = ["--sims", 20, "--jobs", 1]
RELEASED = ROOT / "tests" / "released" / "1.2" / "data"
AT_A_REAL_TABLE = ["assist", "bellows", "--from", EXAMPLES / "bellows.json", *QUICK]


def on_disk():
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in data_folder().glob("*.json")}


def mistakes(cli):
    result = cli("puzzle", "mistakes", "--name", "Zoë", "--count", 100, "--json")
    return sorted(json.dumps([each["position"], each["solution"]]) for each in result.json["puzzles"]), result.err


def test_play_never_goes_on_with_the_game_of_a_real_table(cli):
    cli(*AT_A_REAL_TABLE, stdin="#1\n")
    before = on_disk()
    for name, cause in (("last", "no saved game from play"), (*before, "assist --resume")):
        result = cli("play", "--resume", name, *QUICK)
        assert (result.status, cause in result.err, on_disk()) == (2, True, before)


def test_last_is_a_finished_game_of_play_rather_than_a_newer_one_of_assist(cli):
    data_folder().mkdir(parents=True)
    shutil.copy2(EXAMPLES / "records" / "basso.json", data_folder())
    assert "no saved game from assist" in cli("assist", "--resume", "last").err
    cli(*AT_A_REAL_TABLE, stdin="#1\n")
    assert "Pizza Basso" in cli("play", "--resume", "last", "--bots", "easy", *QUICK).out
    assert "no saved game of Pizza Love" in cli("play", "love", "--resume", "last").err


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.glob("*.json")))
def test_opening_a_record_does_not_write_it(cli, name):
    shutil.copytree(RELEASED, data_folder())
    record = load_record(data_folder() / name)
    if record.assisted is not None:
        record = record.until(0)
    (data_folder() / name).write_text(json.dumps(record.to_json()))
    before, command = on_disk(), "play" if record.assisted is None else "assist"
    assert cli(command, "--resume", name, "--seed", 5, *QUICK, stdin="moves\nquit\n").status == 0
    assert on_disk() == before


def test_a_new_game_is_written_once_it_has_a_move_or_is_given_a_file(cli, tmp_path):
    game = ["play", "basso", "--seed", 1, *QUICK]
    for command in (game, ["assist", "basso", "--players", 2, "--seat", 2]):
        assert (cli(*command, stdin="quit\n").status, on_disk()) == (0, {})
    cli(*game, "--save", tmp_path / "named.json", stdin="quit\n")
    assert load_record(tmp_path / "named.json").moves == []
    cli(*game, stdin="pass\nundo\n")
    assert [json.loads(text)["moves"] for text, _ in on_disk().values()] == [[]]


def test_a_read_only_record_is_left_alone_and_the_game_goes_on_beside_it(cli):
    cli("play", "basso", "--seed", 1, *QUICK, stdin="pass\n")
    ((name, before),) = on_disk().items()
    (data_folder() / name).chmod(0o444)
    assert cli("review", name, *QUICK).status == 0
    result = cli("play", "--resume", name, *QUICK, stdin="pass\n")
    after = on_disk()
    assert after.pop(name) == before
    ((other, (text, _)),) = after.items()
    assert len(json.loads(text)["moves"]) > len(json.loads(before[0])["moves"])
    assert other in result.out


@pytest.mark.parametrize("command", ["review last", "stats", "games", "play --resume last", "puzzle mistakes"])
def test_an_unreadable_data_folder_is_named(cli, monkeypatch, command):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "iterdir", refuse)  # the tests may run as root, who can read every folder
    result = cli(*command.split())
    assert result.status == 2
    assert f"cannot read the folder {data_folder()}: permission denied" in " ".join(result.err.split())


def test_a_reviewed_game_keeps_its_mistakes_when_it_is_moved(cli, tmp_path):
    cli("play", "basso", "--names", "Zoë", "--option", "target=20", "--seed", 1, *QUICK, stdin="pass\n" * 8)
    cli("review", "last", "--sims", 200, "--jobs", 1, "--seed", 1)
    before = mistakes(cli)
    assert before[0]
    moved = shutil.move(*data_folder().glob("*.json"), tmp_path / "moved.json")
    assert mistakes(cli) == before
    cli("review", moved, *QUICK)
    assert mistakes(cli) == before


def test_a_moved_game_that_the_last_release_reviewed_is_missed_until_it_is_reviewed_there(cli, tmp_path):
    shutil.copytree(RELEASED, data_folder())
    before = mistakes(cli)
    path = next(data_folder().glob("master-*.json"))
    moved = shutil.move(path, tmp_path / "moved.json")
    fewer, warning = mistakes(cli)
    assert (len(fewer) < len(before[0]), f"{path.name} is no longer there" in warning) == (True, True)
    cli("review", moved, "--sims", 200, "--jobs", 1, "--seed", 1)
    found, warning = mistakes(cli)
    assert (any('"master"' in each for each in found), warning) == (True, "")


def test_the_board_game_starts_at_a_roll():
    start = pizzacli.new("bellows", seed=1)
    assert (start.seat, start.apply("roll 7").to_json()["die"], start.apply().seat) == (None, 7, 1)
