"""Measures what a batch of positions costs beyond its searches, how many cores it uses, and whether its memory grows.

Run this file to print the figures, without writing the pages.

`best` answers 1,000 first decisions from all five games as CSV, with 2,000 simulations each and `--jobs 2`. JSON would
cost more, because it also has the reasons. The memory is that of all three processes, for 1,000 and 10,000 positions.
"""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from common import SEED, pizzacli, scaled
from footprint import peak_megabytes

from pizzacli import api, registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.workers import run_in_order
from pizzacli.app.advice.think import think

POSITIONS = 1_000
SIMS = 2_000
JOBS = 2


@contextmanager
def deals(count: int) -> Iterator[Path]:
    """Yields a file of JSON Lines with the first decisions of new games, in which the games take turns."""
    games = list(registry.GAMES)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "deals.jsonl"
        dealt = (api.new(games[number % len(games)], seed=SEED + number).apply(seed=number) for number in range(count))
        path.write_text("".join(json.dumps(position.to_json()) + "\n" for position in dealt), encoding="utf-8")
        yield path


def best(path: Path, sims: int) -> list[str]:
    return pizzacli("best", path, "--sims", sims, "--seed", SEED, "--jobs", JOBS, "--format", "csv")


def search_seconds(line: str) -> float:
    """Returns the CPU time of a position's search, without reading the position or wording the answer."""
    position = api.load(line)
    started = time.process_time()
    think(position.game, position.state, Budget(SIMS), SEED)
    return time.process_time() - started


def cost(scale: float) -> list[str]:
    """Returns a batch's CPU time as a multiple of its searches', and the mean number of cores that it kept busy."""
    with deals(scaled(POSITIONS, scale)) as path:
        searches = sum(run_in_order(search_seconds, path.read_text(encoding="utf-8").splitlines(), JOBS))
        before = os.times()
        subprocess.run(best(path, SIMS), check=True, stdout=subprocess.DEVNULL)
        after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return [
        f"{used / searches:.2f} ({used:.1f} s and {searches:.1f} s)",
        f"{used / (after.elapsed - before.elapsed):.2f}",
    ]


def memory(scale: float) -> list[str]:
    """Returns the peak memory of a batch, and of one that is ten times as long."""
    peaks = []
    for count in (POSITIONS, 10 * POSITIONS):
        with deals(scaled(count, scale)) as path:
            peaks.append(f"{peak_megabytes(best(path, 10)):.0f} MB")
    return [" and ".join(peaks)]


if __name__ == "__main__":
    print(*cost(1), *memory(1), sep="\n")
