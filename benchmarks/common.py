"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from pizzacli import registry
from pizzacli.ai.arena.bots import Player
from pizzacli.core.seeds import stream
from pizzacli.core.state import State, deal_game, only_move, settle_chance

SEED = 920_017  # kept for measuring: never tune on it
EXAMPLES = Path(__file__).parent.parent / "examples"
PYTHON = [sys.executable, "-P"]
BARE_CLICK = [*PYTHON, "-c", "import click"]


def median_seconds(commands: Sequence[list[str]], runs: int = 15) -> list[float]:
    """The median time of each command, start to finish. They take turns, so that noise hits all alike."""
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
    """The tests run every benchmark at a tiny scale. The page is always measured at 1."""
    return max(2, round(count * scale))


def self_play(table: State, label: object, seed: int = SEED, bot: Player | None = None) -> list[State]:
    """The decisions of one game in which every seat plays as the bot does, or else by quick play."""
    rng = stream(seed, label)
    state, evaluator, decisions = deal_game(table, rng), registry.spec(table.game).agent(table).evaluator, []
    settle_chance(state, rng)
    while not state.over:
        if only_move(state) is None:
            decisions.append(state.copy())
        state.apply(bot.choose(state.view(state.actor()), rng) if bot else evaluator.choose(state))
        settle_chance(state, rng)
    return decisions
