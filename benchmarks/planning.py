"""How long Pizza Love's planner takes on the hardest tables, and whether `best` keeps to its time."""

import json
import random
import statistics
import subprocess
import time

from common import EXAMPLES, PYTHON, markdown, median_seconds, pizzacli

from pizzacli.app.plan import plan_turn
from pizzacli.games.pizzas import TOPPINGS
from pizzacli.games.toppings import DECK, DECK_SIZE
from pizzacli.io.position import Position
from pizzacli.io.schema.toppings import write_cards
from pizzacli.limits import PLAN_SECONDS

POSITIONS = 300
SEED = 900_002


def full_table(rng: random.Random) -> Position:
    """Five players, with every card that is not in a hand shared out over all twenty slots."""
    cards = rng.sample(write_cards(DECK), DECK_SIZE)
    hands = [[cards.pop() for _ in range(size)] for size in (5, 4, 4, 4, 4)]
    stacks = [[cards.pop()] for _ in range(20)]
    for card in cards:
        rng.choice(stacks).append(card)
    middle, *pizzas = rng.sample(TOPPINGS, 6)
    players = [
        {"pizza": pizzas[seat], "pile": 4, "hand": hands[seat], "storage": stacks[4 * seat : 4 * seat + 4]}
        for seat in range(5)
    ]
    return Position.from_json({"game": "love", "exchange_pizza": middle, "players": players})


def best_seconds(limit: float) -> str:
    command = pizzacli("best", EXAMPLES / "love.json", "--time", limit, "--json")
    return f"{json.loads(subprocess.run(command, capture_output=True, check=True).stdout)['seconds']:.2f} s"


def section() -> str:
    bare, importing = median_seconds(
        [[*PYTHON, "-c", program] for program in ("", "import ortools.sat.python.cp_model")], 7
    )
    importing -= bare
    rng = random.Random(SEED)
    positions = [full_table(rng) for _ in range(POSITIONS)]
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

`plan` on {len(positions)} random five-player tables with every slot filled and the draw pile used up,
in a running process, against the time to import CP-SAT ({importing:.2f} s). {proved} of the plans were proved optimal.

{markdown(rows, ["", "time", "ratio"])}

`best examples/love.json`, planning and its imports included, searches for {best_seconds(0.3)} with `--time 0.3`,
{best_seconds(1)} with `--time 1` and {best_seconds(3)} with `--time 3`.
"""
