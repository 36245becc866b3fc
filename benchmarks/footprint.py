"""Measures start-up time and memory."""

import contextlib
import subprocess
import time
from typing import IO

import psutil
from common import BARE_CLICK, EXAMPLES, PYTHON, median_seconds, pizzacli, scaled

POSITION = EXAMPLES / "master-first-trick.json"
LIBRARIES = "import click, pydantic, tabulate; pydantic.create_model('Empty')"  # pydantic loads on first use


def peak_megabytes(command: list[str], stdin: IO[bytes] | None = None, stdout: IO[bytes] | None = None) -> float:
    """Runs the command, and returns the most resident memory that it and its workers held together."""
    peak = 0
    with psutil.Popen(command, stdin=stdin, stdout=stdout or subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            time.sleep(0.05)
    return peak / 1e6


def start_up(scale: float) -> list[str]:
    commands = [BARE_CLICK, [*PYTHON, "-c", LIBRARIES], pizzacli("best", POSITION, "--sims", 1000)]
    bare, libraries, taken = median_seconds(commands, scaled(15, scale))
    return [
        f"{taken:.2f} s, {taken / bare:.1f} times `import click`; "
        f"loading click, pydantic and tabulate alone takes {libraries / bare:.1f} times"
    ]


def memory(scale: float) -> list[str]:
    return [f"{peak_megabytes(pizzacli('best', POSITION, '--time', 60 * scale)):.0f} MB"]
