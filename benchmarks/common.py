"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from pizzacli.io.game import io_for

SEED = 910_003  # kept for measuring: never tune on it
EXAMPLES = Path(__file__).parent.parent / "examples"
PYTHON = [sys.executable, "-P"]
BARE_CLICK = [*PYTHON, "-c", "import click"]


def pizzacli(*arguments: object, method: str = "fork") -> list[str]:
    """The command line, with multiprocessing's start method set."""
    program = f"import multiprocessing as m; m.set_start_method({method!r}); from pizzacli.cli.main import main; main()"
    return [*PYTHON, "-c", program, *map(str, arguments)]


def median_seconds(commands: Sequence[list[str]], runs: int = 15) -> list[float]:
    """The median time of each command, start to finish. They take turns, so that noise hits all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(runs):
        for command, taken in zip(commands, times, strict=True):
            started = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            taken.append(time.perf_counter() - started)
    return [statistics.median(taken) for taken in times]


def markdown(rows: Sequence[Sequence[object]], headers: Sequence[str]) -> str:
    return tabulate(rows, headers, tablefmt="github", disable_numparse=True)


def table_sizes(game: str) -> tuple[int, int]:
    """The smallest table with rivals, and the largest."""
    players = io_for(game).players
    return max(2, players[0]), players[-1]
