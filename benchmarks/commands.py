"""Times every command through the command line, `engine` and Python, on a usual input and one ten times as large.

Run this file to print the figures, without writing the pages. It takes the names of commands, or else times all.

The figures are seconds on one core. The time on the command line includes starting Python, and is the median of three
runs. `engine` and Python have already answered a smaller question. A dash means that the command cannot be used that
way.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import pexpect
from common import EXAMPLES, SEED, pizzacli, scaled

from pizzacli import api
from pizzacli.arithmetic import cardset
from pizzacli.core.toppings import DECK

SIMS = 2_000
SEARCH = {"sims": SIMS, "seed": SEED}
REVIEW = {"sims": 100, "seed": SEED}
WARM_UP, USUAL, LARGE = 0.6, 1, 10  # The sizes of the inputs.
PIZZA = [2, 3, 5]


class Ways(NamedTuple):
    """One question, in each way that it can be asked."""

    arguments: list[object]
    queries: list[dict[str, Any]] | None = None
    call: Callable[[], object] | None = None
    typed: str = ""  # What the command reads from standard input.


class Case(NamedTuple):
    inputs: str  # The usual and the large input, in words.
    ways: Callable[[float, Path], Ways]  # It takes the input's size, and a folder for files.
    has_size: bool = True


def flags(values: dict[str, Any]) -> list[object]:
    return [word for key, value in values.items() for word in (f"--{key}", value)]


def hand(size: float) -> list[int | str]:
    return [card or "x" for card in random.Random(SEED).sample(cardset.unpack(DECK), round(5 * size))]


def written(folder: Path, value: Any) -> Path:
    path = folder / "input.json"
    path.write_text(json.dumps(value), encoding="utf-8")
    return path


def record(size: float, folder: Path) -> Path:
    """Returns the file of a game of Pizza Party that lasts until somebody has won 2 * size rounds."""
    api.match("party", ["greedy"] * 2, games=1, seed=SEED, options={"rounds_to_win": round(2 * size)}, records=folder)
    return next(folder.glob("party-*.json"))


def on_hand(command: str, call: Callable[..., object], keys: dict[str, Any], has_query: bool = True) -> Case:
    """Returns the case of a command that takes a position of Pizza Basso."""

    def ways(size: float, folder: Path) -> Ways:
        position = {"game": "basso", "pizza": PIZZA, "players": [{"hand": hand(size)}, {"hand": 5}]}
        cores = ["--jobs", 1] if command == "best" else []
        return Ways(
            [command, written(folder, position), *flags(keys), *cores],
            [{"position": position, **keys}] if has_query else None,
            lambda: call(api.load(position), **keys),
        )

    return Case("Basso, with 5 and 50 cards", ways)


def make(size: float, folder: Path) -> Ways:
    cards = ",".join(map(str, hand(size)))
    return Ways(["make", "--hand", cards, "--target", 24], [{"hand": cards, "target": 24, "limit": 20}])


def check(size: float, folder: Path) -> Ways:
    cards = [card for card in hand(size) if isinstance(card, int)]
    calculation, keys = "+".join(map(str, cards)), {"hand": ",".join(map(str, cards)), "target": sum(cards)}
    return Ways(["check", calculation, *flags(keys)], [{"calculation": calculation, **keys}])


def review(size: float, folder: Path) -> Ways:
    data = json.loads(record(size, folder).read_text(encoding="utf-8"))
    return Ways(
        ["review", "-", *flags(REVIEW), "--jobs", 1],
        [{"record": data, **REVIEW}],
        lambda: api.review(api.load_record(data), **REVIEW),
        json.dumps(data),
    )


def apply(size: float, folder: Path) -> Ways:
    data = json.loads(record(size, folder).read_text(encoding="utf-8"))
    start, moves = data["start"], data["moves"]
    return Ways(
        ["apply", written(folder, start), *moves],
        [{"position": start, "moves": moves}],
        lambda: api.load(start).apply(*moves),
    )


def new(size: float, folder: Path) -> Ways:
    seeds = range(round(100 * size))
    return Ways(
        ["new", "master", "--count", len(seeds)],
        [{"game": "master", "seed": seed} for seed in seeds],
        lambda: [api.new("master", seed=seed).to_json() for seed in seeds],
    )


def arena(command: str, call: Callable[..., object], bots: list[str]) -> Case:
    def ways(size: float, folder: Path) -> Ways:
        keys = {"games": round(20 * size), "seed": SEED, "jobs": 1}
        return Ways([command, "party", *bots, *flags(keys)], call=lambda: call("party", bots, **keys))

    return Case(f"20 and 200 games of Party for each pair of {len(bots)} simple bots", ways)


def history(command: str) -> Case:
    def ways(size: float, folder: Path) -> Ways:
        data = json.loads((EXAMPLES / "records" / "basso.json").read_text(encoding="utf-8"))
        for number in range(round(50 * size)):
            (folder / f"{number}.json").write_text(json.dumps({**data, "seed": number}), encoding="utf-8")
        return Ways([command, "--folder", folder])

    return Case("50 and 500 saved games", ways)


def resume(command: str, keys: dict[str, Any]) -> Case:
    def ways(size: float, folder: Path) -> Ways:
        data = json.loads(record(size, folder).read_text(encoding="utf-8"))
        data |= {"moves": data["moves"][:-8], **keys}
        return Ways([command, "--resume", written(folder, data), *flags(SEARCH), "--jobs", 1], typed="quit\n")

    return Case("resuming and leaving a game of Party to 2 and 20 rounds", ways)


def engine(size: float, folder: Path) -> Ways:
    query = {"command": "moves", "position": api.new("master", seed=SEED).to_json()}
    return Ways(["engine", "--jobs", 1], typed=(json.dumps(query) + "\n") * round(100 * size))


def puzzle(size: float, folder: Path) -> Ways:
    return Ways(["puzzle", "calculation", "--count", round(10 * size), "--seed", SEED, "--json"])


def without_input(*arguments: object) -> Case:
    return Case("none", lambda size, folder: Ways(list(arguments)), has_size=False)


GAME = "a game of Party to 2 and 20 rounds"
CASES = {
    "play": resume("play", {"bots": [None, None]}),
    "assist": resume("assist", {"bots": [None, None], "assisted": 1}),
    "explore": Case(f"the first screen of {GAME}", lambda size, folder: Ways(["explore", record(size, folder)])),
    "puzzle": Case("10 and 100 calculations", puzzle),
    "games": history("games"),
    "stats": history("stats"),
    "tips": without_input("tips", "bellows"),
    "rules": without_input("rules", "bellows"),
    "schema": without_input("schema"),
    "examples": without_input("examples"),
    "engine": Case("100 and 1,000 `moves` queries", engine),
    "match": arena("match", api.match, ["greedy", "easy"]),
    "tournament": arena("tournament", api.tournament, ["greedy", "easy", "random"]),
    "new": Case("100 and 1,000 deals of Master of Pizza", new),
    "apply": Case(f"all moves of {GAME}", apply),
    "review": Case(GAME, review),
    "make": Case("24 from 5 and 50 cards", make),
    "check": Case("the sum of 5 and 50 cards", check),
    "show": on_hand("show", lambda position: position.draw(), {}, has_query=False),
    "moves": on_hand("moves", lambda position: list(zip(range(10_000), position.moves(), strict=False)), {}),
    "plan": on_hand("plan", api.plan, {}),
    "odds": on_hand("odds", api.odds, SEARCH),
    "best": on_hand("best", api.analyse, SEARCH),
}


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def run_command(ways: Ways) -> None:
    """Runs the command with an empty data folder, so that it finds nothing kept from an earlier run."""
    with tempfile.TemporaryDirectory() as home:
        command = pizzacli(*ways.arguments)
        environment = {**os.environ, "XDG_DATA_HOME": home, "XDG_CACHE_HOME": home, "TERM": "xterm-256color"}
        if ways.arguments[0] == "explore":
            with pexpect.spawn(command[0], command[1:], env=environment, timeout=120) as screen:
                screen.expect_exact("type a move")
                screen.delayafterclose = screen.ptyproc.delayafterclose = 0
                screen.kill(9)
                screen.wait()
            return
        done = subprocess.run(command, input=ways.typed, env=environment, capture_output=True, text=True)
    if done.returncode > 1:  # `make` exits with 1 if it finds nothing.
        raise AssertionError(done.stderr)


def engine_seconds(name: str, questions: list[Ways]) -> list[float]:
    """Returns how long one engine takes for each question's queries."""
    with subprocess.Popen(
        pizzacli("engine", "--jobs", 1), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def ask(ways: Ways) -> None:
            assert server.stdin and server.stdout
            for query in ways.queries or []:
                print(json.dumps({"command": name, **query}), file=server.stdin, flush=True)
                if "error" in (answer := json.loads(server.stdout.readline())):
                    raise AssertionError(answer)

        return [seconds(lambda ways=ways: ask(ways)) for ways in questions]


def times(name: str, scale: float) -> list[str]:
    """Returns the seconds for the usual and the large input: on the command line, in `engine` and in Python."""
    case = CASES[name]
    sizes = [WARM_UP, USUAL, max(USUAL, LARGE * scale)] if case.has_size else [WARM_UP, USUAL]
    with tempfile.TemporaryDirectory() as folder:
        questions = [case.ways(size, Path(tempfile.mkdtemp(dir=folder))) for size in sizes]
        columns = [
            [
                statistics.median(seconds(lambda ways=ways: run_command(ways)) for _ in range(scaled(3, scale)))
                for ways in questions[1:]
            ],
            engine_seconds(name, questions)[1:] if questions[0].queries else [],
            [seconds(ways.call) for ways in questions if ways.call][1:],
        ]
    return [f"{taken[index]:.3f}" if index < len(taken) else "-" for taken in columns for index in (0, 1)]


if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        print(name, *times(name, 1), sep="\t", flush=True)
