"""The time from a fresh clone to the first answer, beside that of an earlier commit. Run it on a quiet machine.

    python benchmarks/first_answer.py 05cb5a4

It needs only Python and git. Both clones use the same download cache, so run it twice if that cache is empty.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
QUESTION = ["best", "basso", "--hand", "1,4,4,6,x", "--pizza", "1,3"]


def cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def first_answer(commit: str) -> tuple[float, float]:
    """Installs a fresh clone by asking it a question, and returns the seconds on the clock and those of CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
        run = Path(folder, "scripts", "run")
        started, cpu_before = time.perf_counter(), cpu_seconds()
        subprocess.run([run, *QUESTION], check=True, stdout=subprocess.DEVNULL)
        taken = time.perf_counter() - started, cpu_seconds() - cpu_before
        if b"(compiled)" not in subprocess.check_output([run, "--version"]):
            sys.exit(f"{commit} was not compiled, so its time says nothing.")
    return taken


def main(earlier: str) -> None:
    (old_clock, old_cpu), (clock, cpu) = first_answer(earlier), first_answer("HEAD")
    print(f"{earlier}: {old_clock:.0f} s, and {old_cpu:.0f} s of CPU time")
    print(f"HEAD: {clock:.0f} s ({clock / old_clock:.0%}), and {cpu:.0f} s of CPU time ({cpu / old_cpu:.0%})")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
