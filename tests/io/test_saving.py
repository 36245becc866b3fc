"""Tests that saving a file harms no other file and leaves nothing behind."""

import json
import os
import stat
import subprocess
import sys

from helpers import example, unix_only

QUICK = ["--sims", 20, "--seed", 1, "--jobs", 1]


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
    for name in [f".a.json.pizzacli.{dead}.tmp", *others]:
        (tmp_path / name).touch()
    cli("play", "basso", *QUICK, "--save", tmp_path / "g.json")
    (tmp_path / "g.json").chmod(0o600)
    cli("play", "--resume", tmp_path / "g.json", *QUICK, stdin="pass\n")
    assert stat.S_IMODE((tmp_path / "g.json").stat().st_mode) == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == [*others, "g.json"]
