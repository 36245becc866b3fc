"""Start-up time and memory."""

import contextlib
import subprocess
import time
from typing import IO

import psutil
from common import BARE_CLICK, EXAMPLES, markdown, median_seconds, pizzacli

SEARCHES = (1, 60)  # seconds
POSITION = EXAMPLES / "master-first-trick.json"


def peak_megabytes(command: list[str], stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None) -> float:
    """The most resident memory that the command and its workers held together."""
    peak = 0
    with psutil.Popen(command, stdin=stdin, stdout=stdout or subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            time.sleep(0.05)
    return peak / 1e6


def section() -> str:
    methods = ("fork", "spawn")
    commands = [pizzacli("best", POSITION, "--sims", 1000, method=method) for method in methods]
    bare, *times = median_seconds([BARE_CLICK, *commands])
    starts = [[method, f"{taken:.3f} s", f"{taken / bare:.1f}"] for method, taken in zip(methods, times, strict=True)]
    memory = [
        [f"{seconds} s", f"{peak_megabytes(pizzacli('best', POSITION, '--time', seconds)):.0f} MB"]
        for seconds in SEARCHES
    ]
    return f"""
## Start-up and memory

`best examples/{POSITION.name} --sims 1000` from start to finish, against `python -c "import click"`
({bare:.3f} s). Medians of 15 runs.

{markdown(starts, ["start method", "time", "ratio"])}

Peak resident memory of `best` on all cores, summed over its processes. The tree stops growing at a million nodes.

{markdown(memory, ["search", "memory"])}
"""
