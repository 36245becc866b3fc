"""Tests what differs on Windows, in an interpreted install, or without the solver. These run on every system."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from helpers import EXAMPLES, PIZZACLI, ROOT, example, program

import pizzacli
from pizzacli.ai import budget
from pizzacli.app.loading import load_record
from pizzacli.app.review import review
from pizzacli.cli import output

NEEDS_SOLVER = ROOT / "tests" / "cases" / "love-needs-solver.json"
WITH_A_CHILD = """
import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdin=subprocess.DEVNULL)
pathlib.Path(__file__).with_name("child").write_text(str(child.pid))
for query in sys.stdin:
    print('{"best": "pass"}', flush=True)
"""


def has_ended(process_file):
    try:
        psutil.Process(int(process_file.read_text())).wait(30)
    except psutil.NoSuchProcess:
        pass
    except psutil.TimeoutExpired as error:
        psutil.Process(error.pid).kill()
        return False
    return True


def test_an_engine_is_found_without_its_ending_and_its_child_ends_with_the_match(tmp_path):
    bot = f"engine:{program(tmp_path / 'bot', WITH_A_CHILD).with_suffix('')}"
    assert pizzacli.match("party", [bot, "greedy"], games=1, seed=1)["games"] == 1
    assert has_ended(tmp_path / "child")


def test_an_engines_child_ends_when_the_match_is_killed(tmp_path):
    bot = f"engine:{program(tmp_path / 'bot', WITH_A_CHILD)}"
    arguments = ["match", "party", bot, "greedy", "--games", "100000", "--jobs", "1", "--records", tmp_path / "games"]
    with subprocess.Popen([*PIZZACLI, *arguments]) as match:
        while not list(tmp_path.glob("games/*.json")):
            with pytest.raises(subprocess.TimeoutExpired):
                match.wait(0.1)
        match.kill()
    assert has_ended(tmp_path / "child")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_engine_loads_the_solver_while_it_waits_for_more(jobs):
    query = json.dumps({"command": "plan", "position": example("basso")}).encode()
    engine = subprocess.Popen([*PIZZACLI, "engine", "--jobs", jobs], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with ThreadPoolExecutor(1) as reader, engine:
        engine.stdin.write(query + b"\n")
        engine.stdin.flush()
        try:
            assert json.loads(reader.submit(engine.stdout.readline).result(120))["status"] == "optimal"
        finally:
            engine.stdin.close()
            engine.wait()


def without(library, *arguments):
    """Runs a command as if the library's DLL would not load."""
    code = f"""
import sys
def refuse(event, given):
    if event == "import" and given[0].partition(".")[0] == {library!r}:
        raise FileNotFoundError("Could not find module 'its.dll' (or one of its dependencies)")
sys.addaudithook(refuse)
from pizzacli.cli.main import main
main()
"""
    return subprocess.run([sys.executable, "-P", "-c", code, *map(str, arguments)], capture_output=True, text=True)


def test_advice_goes_on_without_the_solver():
    run = without("ortools", "best", NEEDS_SOLVER, "--time", 0.3, "--jobs", 1, "--json")
    answer = json.loads(run.stdout)
    assert (run.returncode, bool(answer["best"]), "OR-Tools" in " ".join(answer["notes"])) == (0, True, True)


@pytest.mark.parametrize("command", [["plan", NEEDS_SOLVER], ["puzzle", "towers"]], ids=["plan", "puzzle"])
def test_what_needs_the_solver_names_the_cure(command):
    run = without("ortools", *command)
    cure = "Visual C++ Redistributable" if os.name == "nt" else "install pizzacli again"
    assert (run.returncode, cure in run.stderr, "Traceback" in run.stderr) == (2, True, False)


def test_ratings_and_intervals_need_no_scipy():
    run = without("scipy", "tournament", "party", "greedy", "random", "--games", 4, "--seed", 1, "--jobs", 1, "--json")
    assert len(json.loads(run.stdout)["bots"]) == 2


def test_a_folder_is_not_a_position(cli, tmp_path):
    assert f"cannot read {tmp_path}: it is a folder" in cli("show", tmp_path).err


def test_a_tilde_is_the_home_folder(cli, data_folder):
    data_folder.mkdir()
    assert cli("puzzle", "calculation", "--count", 1, f"--html=~{os.sep}x.html").status == 0
    assert (data_folder / "x.html").exists()


@pytest.mark.skipif(os.name != "nt", reason="elsewhere the shell does it")
def test_on_windows_a_tilde_is_also_expanded_in_what_is_read(cli, data_folder):
    data_folder.mkdir()
    (data_folder / "p.json").write_text(json.dumps(example("party")))
    assert cli("show", r"~\p.json").status == 0


def test_windows_own_pager_is_not_used(monkeypatch, capsys):
    paged = []
    monkeypatch.setattr(output.click, "echo_via_pager", lambda text, color: paged.append(text))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("PAGER", raising=False)
    output.page("line\n" * 1000)
    assert (len(paged), "line" in capsys.readouterr().out) == ((0, True) if os.name == "nt" else (1, False))


@pytest.fixture
def interpreted(monkeypatch):
    monkeypatch.setattr(budget, "IS_COMPILED", False)


def test_interpreted_a_review_is_cut_and_says_so(cli, interpreted, monkeypatch, tmp_path):
    monkeypatch.setattr(review, "_INTERPRETED_REVIEW_SECONDS", 1e-6)
    record = load_record(EXAMPLES / "records" / "basso.json").until(12)
    (path := tmp_path / "g.json").write_text(record.to_text())
    result = cli("review", path, "--jobs", 1, "--json", "--html", tmp_path / "g.html")
    (note,) = result.json["notes"]
    assert (note in (tmp_path / "g.html").read_text(encoding="utf-8"), result.err.count("Note:")) == (True, 1)
    assert note in " ".join(cli("review", path, "--jobs", 1).out.split())
    assert pizzacli.review(pizzacli.load_record(path))["notes"] == [note]
    assert cli("review", path, "--jobs", 1, "--json", "--sims", 3).json["notes"] == []


def test_interpreted_a_move_puzzle_is_refused_with_the_cure_and_other_kinds_work(cli, interpreted):
    result = cli("puzzle", "move", "--game", "party", "--count", 1, "--json")
    assert (result.status, "install it again" in " ".join(result.err.split())) == (2, True)
    assert cli("puzzle", "calculation", "--count", 1, "--json").status == 0
