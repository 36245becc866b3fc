"""Measures how quickly the full screen opens and answers, in a real pseudo-terminal of 80 by 24.

Run this file to measure only that, without writing the pages.
"""

import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import pexpect
from common import EXAMPLES, SEED, median_seconds, pizzacli, scaled
from footprint import POSITION

from pizzacli import api, registry

LETTERS = "αβγδεζηθικλμνξοπρστυφχψω"  # the screen shows none of these by itself
KEY_SECONDS = 0.11  # The pause between keys, which is no multiple of any timer of the screen.
ENDLESS = ("--time", 600, "--seed", SEED)


def _terminal(*arguments: object) -> "pexpect.spawn[str]":
    program, *rest = pizzacli(*arguments)
    child = pexpect.spawn(
        program, rest, env={**os.environ, "TERM": "xterm-256color"}, encoding="utf-8", dimensions=(24, 80), timeout=120
    )
    child.delaybeforesend = child.delayafterread = None
    return child


def _leave(child: "pexpect.spawn[str]") -> None:
    child.send("\x11")
    child.expect(pexpect.EOF)
    child.close()


def _echoes(child: "pexpect.spawn[str]", count: int) -> list[float]:
    """Types letters, and returns the seconds until each appears on the screen."""
    times = []
    for letter in LETTERS[:count]:
        sent = time.perf_counter()
        child.send(letter)
        child.expect_exact(letter)
        times.append(time.perf_counter() - sent)
        child.expect(pexpect.TIMEOUT, timeout=KEY_SECONDS)
    _leave(child)
    return times


def _while_a_bot_thinks(game: str, count: int) -> list[float]:
    child = _terminal("play", game, "--humans", 0, "--turns", "--bots", "expert", "--save", os.devnull, *ENDLESS)
    child.expect_exact("is playing")
    return _echoes(child, count)


def _while_the_analysis_thinks(game: str, count: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        position = EXAMPLES / f"{game}.json"
        if not position.exists():
            position = Path(folder) / position.name
            position.write_text(json.dumps(api.new(game, seed=SEED).apply(seed=SEED).to_json()), encoding="utf-8")
        child = _terminal("explore", position, *ENDLESS)
        child.expect_exact("type a move")
        return _echoes(child, count)


def keys(scale: float) -> list[str]:
    """Times the answer to keys in every game while all cores search: once for a bot, and once for `explore`."""
    cells, games = [], list(registry.GAMES)[: scaled(len(registry.GAMES), scale)]
    for measure in (_while_a_bot_thinks, _while_the_analysis_thinks):
        times = [each for game in games for each in measure(game, scaled(len(LETTERS), scale))]
        cells.append(f"{statistics.median(times):.3f} s; the slowest of {len(times)}, {max(times):.3f} s")
    return cells


def first_screen(scale: float) -> list[str]:
    """Times how long a new game takes to draw its first screen, and compares that with a short `best`."""
    opening, short = [], []
    for _ in range(scaled(15, scale)):
        started = time.perf_counter()
        child = _terminal("play", "master", "--save", os.devnull)
        child.expect_exact("Guide me")
        opening.append(time.perf_counter() - started)
        _leave(child)
        short += median_seconds([pizzacli("best", POSITION, "--sims", 1000)], 1)
    taken = statistics.median(opening)
    return [f"{taken:.2f} s, {taken / statistics.median(short):.1f} times that `best`"]


def other_commands(scale: float) -> list[str]:
    """Returns the time of commands without a screen, as a share of the last release's time."""
    ratios = []
    for arguments in (["show", POSITION], ["best", POSITION, "--sims", 2], ["play", "love", "--help"]):
        ours = pizzacli(*arguments)
        now, before = median_seconds([ours, [os.environ["PIZZACLI_RELEASE"], *map(str, arguments)]], scaled(15, scale))
        ratios.append(f"`{arguments[0]}` {now / before:.2f}")
    return [", ".join(ratios)]


if __name__ == "__main__":
    for benchmark in (keys, first_screen, other_commands) if "PIZZACLI_RELEASE" in os.environ else (keys, first_screen):
        print(f"{benchmark.__name__}: {' | '.join(benchmark(1.0))}")
