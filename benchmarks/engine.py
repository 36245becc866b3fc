"""Whether `engine` stays flat in memory and linear in time."""

import json
import tempfile
import time
from typing import Any

from common import markdown, pizzacli
from footprint import peak_megabytes

from pizzacli import registry
from pizzacli.app.new import new_position

COMMANDS = ("best", "moves", "apply", "new", "make", "check", "plan", "best", "moves", "bad")


def query(number: int) -> dict[str, Any]:
    command = COMMANDS[number % len(COMMANDS)]
    games = [game for game in registry.GAMES if (command, game) != ("plan", "master")]
    game = games[number // len(COMMANDS) % len(games)]
    position = new_position(game, None, {}, number).apply(seed=number)
    hand = [1 + number // power % 10 for power in (1, 7, 13, 29, 53)]
    keys: dict[str, Any] = {
        "best": {"position": position.to_json(), "sims": 100},
        "apply": {"position": position.to_json(), "moves": [next(position.moves())]},
        "new": {"game": game},
        "make": {"hand": hand, "pizza": [2, 5]},
        "check": {"hand": hand, "pizza": [2, 5], "calculation": f"{hand[0]}+{hand[1]}"},
    }
    return {"id": number, "command": command, "seed": number, **keys.get(command, {"position": position.to_json()})}


def run(queries: int) -> tuple[float, float]:
    with tempfile.TemporaryFile() as lines, tempfile.TemporaryFile() as output:
        lines.writelines(json.dumps(query(number)).encode() + b"\n" for number in range(queries))
        lines.seek(0)
        started = time.perf_counter()
        memory = peak_megabytes(pizzacli("engine"), lines, output)
        seconds = time.perf_counter() - started
        output.seek(0)
        answers = [(answer["id"], "error" in answer) for answer in map(json.loads, output)]
    if answers != [(number, COMMANDS[number % len(COMMANDS)] == "bad") for number in range(queries)]:
        raise AssertionError("the answers are not one for each query, in order, with errors for the bad ones only")
    return seconds, memory


def section() -> str:
    few, many = run(1_000), run(10_000)
    rows = [
        [count, f"{seconds:.1f} s", f"{memory:.0f} MB"]
        for count, (seconds, memory) in (("1,000", few), ("10,000", many))
    ]
    rows.append(["ratio", f"{many[0] / few[0]:.1f}", f"{many[1] / few[1]:.2f}"])
    return f"""
## The engine

Mixed queries over all commands and games, a tenth of them bad. Every answer came back, in order.

{markdown(rows, ["queries", "time", "peak memory, all processes"])}
"""
