"""How long Pizza Love's planner takes on the hardest tables, and whether `best` keeps to its time."""

import json
import statistics
import subprocess
import time

from common import EXAMPLES, PYTHON, markdown, median_seconds, pizzacli

from pizzacli.ai.bots import make_bot
from pizzacli.ai.budget import Budget
from pizzacli.ai.match import Match
from pizzacli.games.love.moves import ACTING
from pizzacli.io.advice import plan_turn
from pizzacli.io.plans import PLAN_SECONDS
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.tables import new_table

POSITIONS = 200
SEED = 900_002


def full_tables() -> list[Position]:
    """The starts of turns in five-player games at which all twenty slots hold a card."""
    match = Match(new_table("love", 5, {}), [make_bot("greedy", Budget())] * 5, SEED)
    found: list[Position] = []
    for game in match.play(10_000, jobs=1):
        for position in Record.of_game(game, ["greedy"] * 5).positions:
            state = position.state
            if position.seat and state.step == ACTING and not state.exchanges and all(state.storage.heights):
                found.append(position)
        if len(found) >= 3 * POSITIONS:
            break
    return found[::3][:POSITIONS]


def best_seconds(limit: float) -> str:
    command = pizzacli("best", EXAMPLES / "love.json", "--time", limit, "--json")
    return f"{json.loads(subprocess.run(command, capture_output=True, check=True).stdout)['seconds']:.2f} s"


def section() -> str:
    bare, importing = median_seconds(
        [[*PYTHON, "-c", program] for program in ("", "import ortools.sat.python.cp_model")], 7
    )
    importing -= bare
    positions = full_tables()
    plan_turn(positions[0], None, PLAN_SECONDS)  # for the imports
    times, proved = [], 0
    for position in positions:
        started = time.perf_counter()
        proved += plan_turn(position, None, PLAN_SECONDS).proved
        times.append(time.perf_counter() - started)
    figures = {"median": statistics.median(times), "worst": max(times)}
    rows = [[name, f"{taken:.3f} s", f"{taken / importing:.2f}"] for name, taken in figures.items()]
    return f"""
## Planning Pizza Love

`plan` on {len(positions)} positions from five-player games with every slot filled, in a running process, against the
time to import CP-SAT ({importing:.2f} s). {proved} of the plans were proved optimal.

{markdown(rows, ["", "time", "ratio"])}

`best examples/love.json`, planning and its imports included, searches for {best_seconds(0.3)} with `--time 0.3`,
{best_seconds(1)} with `--time 1` and {best_seconds(3)} with `--time 3`.
"""
