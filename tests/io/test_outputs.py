"""No output path loses a file, or fails only when the work is done."""

import shutil

import click
import pytest
from helpers import EXAMPLES, unix_only

from pizzacli.app.history import saved
from pizzacli.app.loading import load_record
from pizzacli.cli import main, options
from pizzacli.io.files.outputs import Saver, data_folder

RECORD = EXAMPLES / "records" / "basso.json"
QUICK = ["--sims", 10, "--jobs", 1]
WRITERS = {
    "review": ["review", RECORD, *QUICK, "--html"],
    "puzzle": ["puzzle", "calculation", "--count", 1, "--html"],
    "tree": ["best", EXAMPLES / "master.json", *QUICK, "--tree"],
    "table": ["best", "basso", "--hand", "1,4", "--pizza", "2,3", *QUICK, "--save"],
}
each_writer = pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)


@pytest.fixture
def no_work(monkeypatch):
    """Any command that starts fails the test."""
    for name in ("review", "puzzle", "best", "match", "examples"):
        monkeypatch.setattr(main.cli.get_command(None, name), "callback", lambda **_: pytest.fail("the work began"))


@unix_only
@each_writer
@pytest.mark.parametrize("name", ["b.json", "b.html", "b.graphml", "notes.txt"])
def test_other_files_are_never_replaced(cli, tmp_path, no_work, writer, name):
    text = "my notes" if name == "notes.txt" else RECORD.read_text()
    (tmp_path / name).write_text(text)
    (tmp_path / "link.html").symlink_to(name)
    for path in (tmp_path / name, tmp_path / "link.html"):
        result = cli(*writer, path)
        assert (result.status, f"{path} exists already" in result.err) == (2, True)
    assert (tmp_path / name).read_text() == text


@each_writer
def test_an_output_replaces_its_own_kind_and_an_empty_file(cli, tmp_path, writer):
    (path := tmp_path / "out").touch()
    assert [cli(*writer, path).status for _ in range(2)] == [0, 0]
    assert (path.stat().st_size > 50, list(tmp_path.glob(".*"))) == (True, [])


@each_writer
@pytest.mark.parametrize(
    ("name", "cause"),
    [("none/a", "its folder does not exist"), (".", "is a folder"), ("new/", "is a folder"), ("a" * 250, "too long")],
    ids=["no folder", "folder", "slash", "long"],
)
def test_a_place_that_cannot_be_written_is_refused_first(cli, tmp_path, no_work, writer, name, cause):
    result = cli(*writer, f"{tmp_path}/{name}")
    assert (result.status, cause in result.err) == (2, True), result.err


@pytest.mark.parametrize("writer", [["match", "party", "easy", "easy", "--records"], ["examples", "--copy"]])
def test_a_file_is_no_folder(cli, tmp_path, no_work, writer):
    (tmp_path / "file").touch()
    for name in ("file", "file/below"):
        result = cli(*writer, tmp_path / name)
        assert (result.status, "not a directory" in result.err) == (2, True)


def test_every_path_that_is_not_read_is_guarded():
    """A game's `--save` is guarded by its Saver, which takes a new name rather than replace anything."""
    read = {"--from", "--resume", "--folder", "--options"}
    unguarded = {
        (name, each.opts[0])
        for name in main.COMMANDS
        for each in main.cli.get_command(None, name).params
        if isinstance(each, click.Option) and isinstance(each.type, click.Path | click.File)
        if not isinstance(each.type, options.Output) and each.opts[0] not in read
    }
    assert unguarded == {("play", "--save"), ("assist", "--save")}


def test_a_game_that_is_reviewed_while_it_is_played_stays_one_file(cli):
    whole, saver = load_record(RECORD), Saver(data_folder() / "game.json")
    for moves in (10, 15, 20):
        saver.save(whole.until(moves).to_text())
        cli("review", "last", *QUICK)
        assert load_record(saver.path).review is not None
    saver.save(whole.to_text())
    assert [load_record(path).texts for path in saved.paths()] == [whole.texts]


def test_another_game_in_its_place_is_left_alone(tmp_path):
    saver = Saver(tmp_path / "game.json")
    saver.save(load_record(RECORD).until(3).to_text())
    other = shutil.copy(EXAMPLES / "records" / "bellows.json", saver.path).read_text()
    saver.save(RECORD.read_text())
    assert ((tmp_path / "game.json").read_text(), saver.path.name) == (other, "game-2.json")
