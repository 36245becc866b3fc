"""Tests Ctrl-C, deadlines, closed pipes, and workers, bots and clusters that fail."""

import json
import os
import subprocess
import sys
import threading
import time
from multiprocessing import connection
from pathlib import Path

import pexpect
import pytest
from helpers import EXAMPLES, PIZZACLI, example, load, unix_only
from terminal import spawn

import pizzacli
from pizzacli.ai.parallel import cluster, pool_cache, workers
from pizzacli.app.arena.match import Scoreboard

THIRTY = ",".join(map(str, [*range(1, 11)] * 3))
ENDLESS = [
    "--hand",
    ",".join(map(str, [*range(2, 11)] * 6)),
    "--target",
    "101",
    "--limit",
    "1000000",
    "--json",
    "--operators",
    "+-",
]


@unix_only
def test_ctrl_c_at_any_moment_of_long_arithmetic_is_an_exception():
    program = """
import signal
from pizzacli.arithmetic import operators
signal.signal(signal.SIGALRM, signal.default_int_handler)
big = (3**400, 7**300)
for step in range(300):
    try:
        signal.setitimer(signal.ITIMER_REAL, 1e-4 + step * 1e-6)
        while True:
            operators.apply(1 << step % 4, big, big)
    except KeyboardInterrupt:
        pass
"""
    assert subprocess.run([sys.executable, "-P", "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "statuses"),
    [
        (["make", "--hand", THIRTY, "--target", "999983", "--time", "900"], {0, 1}),
        (["make", *ENDLESS, "--time", "900"], {0}),
        (["match", "basso", "greedy", "greedy", "--option", "operators=*/", "--jobs", "1"], {130}),
        (["match", "basso", "greedy", "greedy", "--option", "operators=*/", "--jobs", "2"], {130}),
        (["best", str(EXAMPLES / "positions.jsonl"), "--time", "900", "--jobs", "2"], {130}),
    ],
)
def test_ctrl_c_ends_a_long_command(arguments, statuses):
    """Ctrl-C comes after a second of CPU time, so the command has got as far on a busy machine as on an idle one."""
    program = """
import os, psutil, signal, threading, time
from pizzacli.cli import main
for command in main.COMMANDS:
    main.cli.get_command(None, command)
def used():
    return sum(sum(each.cpu_times()[:2]) for each in [psutil.Process(), *psutil.Process().children()])
def interrupt(due):
    while used() < due:
        time.sleep(0.1)
    os.killpg(0, signal.SIGINT)
threading.Thread(target=interrupt, args=[used() + 1], daemon=True).start()
main.main()
"""
    child = spawn([sys.executable, "-P", "-c", program, *arguments])
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus in statuses, b"Traceback" in child.before) == (True, False), child.before


def test_ctrl_c_during_the_imports_is_quiet():
    program = """
import signal, sys
sys.addaudithook(lambda event, given: event == "import" and given[0] == "click" and signal.raise_signal(signal.SIGINT))
from pizzacli.__main__ import start
start()
"""
    run = subprocess.run([sys.executable, "-P", "-c", program, "schema"], capture_output=True)
    assert (run.returncode, run.stderr) == (130, b"")


@unix_only
@pytest.mark.parametrize(
    "command",
    [
        ["schema"],
        ["rules", "love"],
        ["play", "basso"],
        ["best", EXAMPLES / "positions.jsonl", "--sims", "5", "--format", "csv"],
    ],
)
def test_a_closed_standard_output_is_quiet(command):
    run = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *PIZZACLI, *command], input=b"", capture_output=True)
    assert (run.returncode, b"Traceback" in run.stderr) == (0, False)


@pytest.mark.parametrize(("engine_jobs", "review_jobs"), [(1, 1), (2, 1), (1, 2), (2, 2)])
def test_the_engine_goes_on_after_a_review(cli, engine_jobs, review_jobs):
    record = json.loads((EXAMPLES / "records" / "basso.json").read_text())
    review = {"command": "review", "record": record, "sims": 2, "jobs": review_jobs}
    queries = [review, review, *[{"command": "make", "hand": [1, 2], "pizza": [3]}] * 3]
    result = cli("engine", "--jobs", engine_jobs, stdin="\n".join(map(json.dumps, queries)))
    assert [json.loads(line).get("error") for line in result.out.splitlines()] == [None] * 5


def test_a_sum_out_of_reach_is_ruled_out(cli):
    answer = cli("make", "--hand", THIRTY, "--target", 200, "--operators", "+-", "--json").json
    assert (answer["ways"], answer["complete"]) == ([], True)


def test_the_engines_time_ends_a_long_search(cli):
    query = {"command": "make", "hand": [*range(1, 11)] * 2, "target": 99991, "time": 0.05}
    answer = cli("engine", "--jobs", 1, stdin=query).json
    assert (answer["complete"], answer["more"]) == (False, True)


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=unix_only)])
def test_workers_are_ready_before_the_clock_starts(method):
    program = f"""
import multiprocessing, pizzacli
from pizzacli.ai import analysis
multiprocessing.set_start_method({method!r})
run = analysis.run_jobs
def run_jobs(job, budget, pool, report):
    print(len(pool.workers), pool.is_ready())
    return run(job, budget, pool)
analysis.run_jobs = run_jobs
print(pizzacli.analyse(pizzacli.load({str(EXAMPLES / "master.json")!r}), sims=30_000, jobs=3)["sims"])
print(pizzacli.match("party", ["easy", "easy"], games=4, jobs=2)["games"])
"""
    run = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True)
    assert run.stdout.split() == ["2", "True", "30000", "4"], run.stderr


def test_the_ten_faces_of_a_roll_share_their_workers(monkeypatch):
    started, start = [], workers.Pool.__init__
    monkeypatch.setattr(workers.Pool, "__init__", lambda pool, size: started.append(size) or start(pool, size))
    monkeypatch.setattr("pizzacli.ai.parallel.jobs.SMALL_SECONDS", 0)
    assert len(pizzacli.analyse(load({**example("bellows"), "die": None}), sims=400, seed=1, jobs=2)["rolls"]) == 10
    assert started == [1]


def test_a_crew_that_lost_a_worker_is_replaced():
    with pool_cache.reusing_pools():
        with workers.ready_pool(1, int) as first:
            assert first.is_ready()
            first.workers[0].kill()
            assert connection.wait([first.workers[0].sentinel], 60)
            assert not first.is_ready()
        with workers.ready_pool(1, int) as second:
            assert second.submit(abs, -1).result() == 1


class Faulty(pizzacli.Bot):
    """Passes, and fails from the third game that its process plays."""

    games = 0

    def __deepcopy__(self, memo):
        Faulty.games += 1
        return self

    def choose(self, position, rng):
        if Faulty.games > 2:
            self.fail()
        return "pass"


class Raises(Faulty):
    def fail(self):
        raise ZeroDivisionError("no luck")


class Exits(Faulty):
    def fail(self):
        sys.exit(0)


class Hangs(Faulty):
    def fail(self):
        time.sleep(600)


class Dies(Faulty):
    def fail(self):
        while not Path(os.environ["FIRST_GAME_COUNTED"]).exists():
            time.sleep(0.01)
        os._exit(1)


class Unpicklable(Faulty):
    def __init__(self):
        self.lock = threading.Lock()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("bot", "cause"), [("Raises", "no luck"), ("Exits", "SystemExit"), ("Hangs", "no answer in 1 s")]
)
def test_a_failing_bot_is_named_and_the_games_so_far_are_reported(cli, bot, cause, jobs):
    Faulty.games = 0
    seconds = 1 if bot == "Hangs" else 120
    result = cli("match", "party", f"{__name__}:{bot}", "greedy", "--jobs", jobs, "--bot-time", seconds, "--json")
    assert (result.status, bot in result.json["error"], cause in result.json["error"]) == (2, True, True)
    assert result.json["games"] >= 2
    assert "in fail" in result.err


def test_a_bot_that_kills_its_process_or_cannot_get_there_is_named(cli, monkeypatch, tmp_path):
    Faulty.games, add, counted = 0, Scoreboard.add, tmp_path / "counted"
    monkeypatch.setenv("FIRST_GAME_COUNTED", str(counted))
    monkeypatch.setattr(Scoreboard, "add", lambda scoreboard, game: (add(scoreboard, game), counted.touch()))
    result = cli("match", "party", f"{__name__}:Dies", "greedy", "--jobs", 2)
    assert (result.status, "Dies ended it" in result.err, "wins" in result.out) == (2, True, True)
    with pytest.raises(pizzacli.BotError, match="Unpicklable needs --jobs 1"):
        pizzacli.match("party", [Unpicklable(), "greedy"], jobs=2)


@pytest.mark.parametrize("fault", ["no workers", "another version", "lost workers", "gone"])
def test_a_cluster_that_fails_is_named(monkeypatch, fault):
    from distributed import LocalCluster

    monkeypatch.setattr(cluster, "NO_WORKERS_SECONDS", 0.5)
    monkeypatch.setattr(cluster, "CHECK_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3 if fault == "gone" else 120)
    with LocalCluster(
        host="127.0.0.1",
        n_workers=int(fault != "no workers"),
        threads_per_worker=1,
        dashboard_address=None,
        worker_dashboard_address=None,
    ) as local:
        if fault == "another version":
            monkeypatch.setattr(pizzacli, "__version__", "0.1")
        add = Scoreboard.add

        def add_and_fail(scoreboard, game):
            add(scoreboard, game)
            if game.number == 1:
                local.scale(0) if fault == "lost workers" else local.close()

        monkeypatch.setattr(Scoreboard, "add", add_and_fail)
        with pytest.raises(pizzacli.MatchError) as caught:
            pizzacli.match("party", ["easy", "easy"], games=100_000, cluster=local.scheduler_address)
    words = {
        "no workers": "has no workers",
        "another version": "install 0.1",
        "lost workers": "lost all",
        "gone": "gone away",
    }
    assert words[fault] in caught.value.message
    assert (caught.value.so_far is not None) == (fault in ("lost workers", "gone"))
