"""Helpers that the benchmarks share. A benchmark takes a `scale`, and returns the cells of one row of a table."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from pizzacli.ai.arena.bots import Player
from pizzacli.core.seeds import stream
from pizzacli.core.state import State, deal_game, only_move, resolve_chance
from pizzacli.framework.game import AnyGame

SEED = 920_017  # Published figures use this seed, so never tune on it.
EXAMPLES = Path(__file__).parent.parent / "examples"
PYTHON = [sys.executable, "-P"]
BARE_CLICK = [*PYTHON, "-c", "import click"]


def release_python() -> str:
    """Returns the Python interpreter beside the last release's command, which PIZZACLI_RELEASE names."""
    python = shutil.which("python", path=Path(os.environ["PIZZACLI_RELEASE"]).parent)
    if python is None:
        raise FileNotFoundError("there is no python beside the command that PIZZACLI_RELEASE names")
    return python


def median_seconds(commands: Sequence[list[str]], runs: int = 15) -> list[float]:
    """Returns each command's median running time. The commands take turns, so that noise affects all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(runs):
        for command, taken in zip(commands, times, strict=True):
            started = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def pizzacli(*arguments: object) -> list[str]:
    return [*PYTHON, "-m", "pizzacli", *map(str, arguments)]


def scaled(count: int, scale: float) -> int:
    """Returns the count times the scale, but at least 2. Tests use a tiny scale, and published figures use 1."""
    return max(2, round(count * scale))


def self_play(game: AnyGame, table: State, label: object, seed: int = SEED, bot: Player | None = None) -> list[State]:
    """Plays one game with the bot, or else the playout policy, in every seat. Returns the states that had a choice."""
    rng = stream(seed, label)
    state, evaluator, decisions = deal_game(table, rng), game.ai.search_model(table).evaluator, []
    resolve_chance(state, rng)
    while not state.over:
        if only_move(state) is None:
            decisions.append(state.copy())
        state.apply(bot.choose(state.view(state.current_player()), rng) if bot else evaluator.playout_move(state))
        resolve_chance(state, rng)
    return decisions
