"""The full screen in a real pseudo-terminal: however it ends, the terminal is restored and the game is saved."""

import os
import re
import signal
import subprocess

import pexpect
import psutil
import pytest
from helpers import PIZZACLI
from terminal import at_prompt, terminal

from pizzacli.app.loading import load_record

termios = pytest.importorskip("termios")

# The alternate screen, the mouse and bracketed paste are off at the end, and the cursor and wrapping are on.
MODES = {"1049": "l", "1000": "l", "1003": "l", "2004": "l", "25": "h", "7": "h"}
ENDINGS = {
    "ctrl-q": (lambda child: child.send("\x11"), 0),
    "quit": (lambda child: child.send("quit\r"), 0),
    "ctrl-c": (lambda child: child.send("\x03"), 130),
    "kill": (lambda child: child.kill(signal.SIGTERM), 128 + signal.SIGTERM),
}


def while_a_bot_thinks(path):
    """It would think for ten minutes, on two cores."""
    child = terminal(
        "play", "master", "--seed", 1, "--bots", "expert", "--time", 600, "--jobs", 2, "--save", path, rows=24
    )
    child.expect("Guide me")
    opening = child.before
    child.send("\r")
    child.expect("Lead any card")
    child.send("#1\r")
    child.expect("is playing")
    return child, opening


def is_saved_before_the_bots_move(path):
    return [text.split()[0] for text in load_record(path).texts] == ["play"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_terminal_is_restored_and_the_game_saved(ending, tmp_path):
    (child, opening), (end, status) = while_a_bot_thinks(tmp_path / "g.json"), ENDINGS[ending]
    assert not termios.tcgetattr(child.child_fd)[3] & termios.ICANON
    end(child)
    child.expect(pexpect.EOF)
    modes = dict(re.findall(r"\x1b\[\?(\d+)([hl])", opening + child.before))
    assert {mode: modes[mode] for mode in MODES} == MODES
    assert termios.tcgetattr(child.child_fd)[3] & termios.ICANON and child.getecho()
    last_words = child.before.rpartition("\x1b[?1049l")[2]
    assert ("pizzacli play --resume" in last_words, "Traceback" in last_words) == (True, False)
    assert (child.wait(), is_saved_before_the_bots_move(tmp_path / "g.json")) == (status, True)


def test_a_closed_terminal_ends_the_program_and_its_workers(tmp_path):
    child, _ = while_a_bot_thinks(tmp_path / "g.json")
    program = psutil.Process(child.pid)
    processes = [program, *program.children()]
    with open(os.devnull) as nothing:  # noqa: PTH123 - pexpect's own close would kill it
        os.dup2(nothing.fileno(), child.child_fd)
    assert psutil.wait_procs(processes, 60)[1] == []
    assert is_saved_before_the_bots_move(tmp_path / "g.json")
    child.ptyproc.terminated = child.terminated = True


@pytest.mark.parametrize(("flags", "name"), [(["--plain"], "xterm"), ([], "dumb")])
def test_lines_are_kept_for_those_who_need_them(flags, name):
    child = terminal("play", "party", "--seed", 1, "--humans", 2, *flags, TERM=name)
    at_prompt(child)
    assert ("played in turns" in child.before, "\x1b[?" in child.before) == (True, False)
    child.close(force=True)


def test_a_game_in_a_pipe_does_not_load_the_screen():
    run = subprocess.run(
        [*PIZZACLI, "play", "basso"],
        env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"},
        input="",
        capture_output=True,
        text=True,
    )
    assert ("pizzacli.app.session.play" in run.stderr, "textual" in run.stderr) == (True, False)


def test_ctrl_z_restores_the_terminal_and_suspends(tmp_path):
    child, _ = while_a_bot_thinks(tmp_path / "g.json")
    child.sendcontrol("z")
    child.expect(re.escape("\x1b[?1049l"))
    assert os.WIFSTOPPED(os.waitpid(child.pid, os.WUNTRACED)[1])
    assert termios.tcgetattr(child.child_fd)[3] & termios.ICANON
    os.killpg(child.pid, signal.SIGCONT)  # The shell's `fg` wakes the workers too.
    child.expect("is playing")
    child.send("quit\r")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
