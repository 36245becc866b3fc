"""Measures whether the memory of `pizzacli engine` grows with the number of queries."""

import json
import tempfile
from typing import Any

from common import pizzacli, scaled
from footprint import peak_megabytes

from pizzacli import registry
from pizzacli.app.positions import new_position

COMMANDS = ("best", "moves", "apply", "new", "make", "check", "plan", "best", "moves", "bad")
GAMES_WITH_PLANS = ["party", "basso", "love", "bellows"]


def query(number: int) -> dict[str, Any]:
    command = COMMANDS[number % len(COMMANDS)]
    games = GAMES_WITH_PLANS if command == "plan" else list(registry.GAMES)
    game = games[number // len(COMMANDS) % len(games)]
    position = new_position(registry.game_named(game), None, {}, number).apply(seed=number)
    hand = [1 + number // power % 10 for power in (1, 7, 13, 29, 53)]
    keys: dict[str, Any] = {
        "best": {"position": position.to_json(), "sims": 100},
        "apply": {"position": position.to_json(), "moves": [next(position.moves())]},
        "new": {"game": game},
        "make": {"hand": hand, "pizza": [2, 5]},
        "check": {"hand": hand, "pizza": [2, 5], "calculation": f"{hand[0]}+{hand[1]}"},
    }
    return {"id": number, "command": command, "seed": number, **keys.get(command, {"position": position.to_json()})}


def run(queries: int) -> float:
    """Sends this many queries to one engine and checks its answers. Returns its peak memory in megabytes."""
    with tempfile.TemporaryFile() as lines, tempfile.TemporaryFile() as output:
        lines.writelines(json.dumps(query(number)).encode() + b"\n" for number in range(queries))
        lines.seek(0)
        memory = peak_megabytes(pizzacli("engine"), lines, output)
        output.seek(0)
        answers = [(answer["id"], "error" in answer) for answer in map(json.loads, output)]
    if answers != [(number, COMMANDS[number % len(COMMANDS)] == "bad") for number in range(queries)]:
        raise AssertionError("the answers are not one for each query, in order, with errors for the bad ones only")
    return memory


def growth(scale: float) -> list[str]:
    few, many = (run(scaled(count, scale)) for count in (1_000, 10_000))
    return [f"{few:.0f} MB and {many:.0f} MB"]
