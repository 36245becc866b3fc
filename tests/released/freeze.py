"""Stores a release's sample files, flags, JSON keys and documented Python names in a folder named for its version.

Run it once, from the checkout's root, with the Python that has the release installed:
`python -P tests/released/freeze.py`. The files are never edited afterwards.
"""

import inspect
import itertools
import json
import os
import pkgutil
import pty
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pizzacli
from pizzacli.app.history import saved
from pizzacli.cli import main
from pizzacli.io.files import jsontext
from pizzacli.io.files.outputs import data_folder

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from release_snapshot import BEFORE_A_ROLL, found_in_data_folder, key_paths, parameters_of
from tables import TABLES

GAMES = list(dict.fromkeys(game for game, _, _ in TABLES))
COMMANDS = [
    *(f"{command} examples/{game}.json --sims 60 --seed 1" for command in ("best", "odds") for game in GAMES),
    *(f"plan examples/{game}.json" for game in GAMES if game != "master"),
    *(f"{command} {game}" for command in ("rules", "new") for game in GAMES),
    *(f"puzzle {kind} --count 1 --level 1 --seed 1" for kind in ("calculation", "towers", "exchange")),
    "best - --sims 60 --seed 1",
    "best basso --hand 1,4,4,6,x --pizza 1,3 --rivals 1,5 --scores 40,85,12 --sims 60 --seed 1",
    "moves -",
    "moves examples/love.json --limit 1",
    "apply examples/basso.json pass --no-chance",
    "show examples/master.json",
    "review examples/records/basso.json --sims 20 --seed 1 --jobs 1",
    "games --folder examples/records",
    "stats --folder examples/records",
    "match party easy easy --games 2 --sprt --jobs 1",
    "tournament party easy random --games 2 --jobs 1",
    "make --hand 1,2 --pizza 3",
    "make --hand 1,2 --pizza 1 --pizza 2",
    "check 1 --hand 1 --pizza 1",
    "show nowhere",
]
# The Python names that docs/scripting.md shows. Everything else is internal and may change.
DOCUMENTED_NAMES = [
    *("load", "new", "load_record", "analyse", "plan", "odds", "review", "match", "tournament", "bot"),
    *("Analysis", "RankedMove", "Plan", "MatchResult"),
    *("InputError", "InvalidMoveError", "IllegalMoveError", "AmbiguousMoveError"),
    *("Bot", "Bot.choose", "Learner", "Learner.learn"),
    *("Record", "Record.positions", "Record.to_json"),
    *("Position", "Position.seat", "Position.is_over", "Position.winners", "Position.history"),
    *("Position.legal_moves", "Position.moves", "Position.chances", "Position.apply", "Position.seen_by"),
    *("Position.sample", "Position.draw", "Position.to_json"),
]
POSITIONS_A_TABLE = 3


def run(*arguments, typed=""):
    command = [sys.executable, "-P", "-m", "pizzacli", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True).stdout


def run_at_a_terminal(*arguments, typed):
    keyboard, terminal = pty.openpty()
    command = [sys.executable, "-P", "-m", "pizzacli", *map(str, arguments), "--plain"]
    os.write(keyboard, f"{typed}\x04".encode())
    subprocess.run(command, stdin=terminal, stdout=terminal, check=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)


def interface():
    from pizzacli.app.engine import queries

    names = {f"pizzacli:{name}": pkgutil.resolve_name(f"pizzacli:{name}") for name in DOCUMENTED_NAMES}
    return {
        "flags": {
            name: [flag for each in main.cli.get_command(None, name).params for flag in each.opts if flag[0] == "-"]
            for name in main.COMMANDS
        },
        "keys": {
            command: sorted(key_paths(json.loads(run(*command.split(), "--json", typed=json.dumps(BEFORE_A_ROLL)))))
            for command in COMMANDS
        },
        "queries": {name: list(kind.model_fields) for name, kind in queries._QUERIES.items()},
        "names": {name: list(parameters_of(each)) if inspect.isroutine(each) else None for name, each in names.items()},
    }


def played(folder):
    """A record from each table, and one of each way in which a person's game is saved."""
    for number, (game, players, options) in enumerate(TABLES):
        rules = [f"--option={key}={str(value).lower()}" for key, value in options.items()]
        limits = ["--games", 1, "--jobs", 1, "--max-moves", 150, "--seed", number]
        run("match", game, *["easy"] * players, *rules, *limits, "--records", folder / "matches")
    quick = ["--sims", 20, "--jobs", 1, "--seed", 1]
    run("play", "basso", "--names", "Zoë", "--bots", "easy", "--option", "target=20", *quick, typed="hint\n#1\n" * 200)
    run("review", "last", *quick)
    run("play", "love", "--names", "Al,Bo", *quick, typed="hint\n#1\n" * 6)
    run("assist", "bellows", "--from", "examples/bellows.json", *quick, typed="#1\n")
    return [json.loads(path.read_text()) for path in [*sorted(folder.glob("matches/*")), *saved.paths()]]


def fill_data_folder():
    """Plays and reviews each game, practises sums, and solves one mistake puzzle and misses another."""
    quick = ["--sims", 200, "--jobs", 1, "--seed", 1]
    for game in GAMES:
        run("play", game, "--names", "Zoë", "--bots", "easy", "--turns", *quick, typed="1+2\npass\n#2\n#1\n" * 3)
        run("review", "last", *quick)
    run("play", "basso", "--names", "Zoë", "--bots", "easy", "--option", "target=20", *quick, typed="#1\n" * 200)
    run("review", "last", *quick)
    run("assist", "bellows", "--from", "examples/bellows.json", *quick, typed="#1\n")
    run("play", "--practice", "--names", "Zoë", *quick, typed="\n1+2\n7-3\n")
    run_at_a_terminal("puzzle", "calculation", "--name", "Zoë", "--count", 1, "--seed", 1, typed="1+2\n")
    mistakes = ["puzzle", "mistakes", "--name", "Zoë", "--game", "basso", "--count", 1, "--seed", 1]
    (first,) = json.loads(run(*mistakes, "--json"))["puzzles"]
    run_at_a_terminal(*mistakes, typed=f"{first['solution'][0]}\n")
    run_at_a_terminal(*mistakes, typed="\n")
    for path in (data_folder() / "reviews").iterdir():  # the paths of the records would name this machine
        path.write_text(path.read_text().replace(f"{data_folder().resolve()}{os.sep}", ""))


def positions(records):
    """Whole, and as one seat sees them."""
    rng = random.Random(1)
    for record in records:
        steps = pizzacli.load_record(record).positions()
        for position in [*rng.sample(steps, min(len(steps), POSITIONS_A_TABLE)), steps[-1]]:
            for shown in (position, position.seen_by(position.seat or 1)):
                data = shown.to_json()
                yield {"position": data, "moves": list(itertools.islice(pizzacli.load(data).moves(), 6))}


def freeze(target):
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_DATA_HOME"] = os.environ["HOME"] = home
        records = played(Path(home))
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_DATA_HOME"] = os.environ["HOME"] = home
        fill_data_folder()
        shutil.copytree(data_folder(), target / "data")
        found = found_in_data_folder(lambda *arguments: json.loads(run(*arguments)))
    (target / "found.json").write_text(jsontext.dump(found) + "\n")
    ends = [{"record": each, "end": pizzacli.load_record(each).positions()[-1].to_json()} for each in records]
    (target / "interface.json").write_text(jsontext.dump(interface()) + "\n")
    for name, lines in (("records", ends), ("positions", positions(records))):
        texts = dict.fromkeys(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        (target / f"{name}.jsonl").write_text("".join(texts))


if __name__ == "__main__":
    freeze(Path(__file__).parent / pizzacli.__version__.rpartition(".")[0])
