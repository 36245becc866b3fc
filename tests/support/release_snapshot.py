"""Describes a release's interface and data folder, for both `released/freeze.py` and the tests of its files."""

import inspect
import json
import os
from pathlib import Path

from pizzacli.io.files.outputs import data_folder

BEFORE_A_ROLL = {**json.loads((Path(__file__).parents[2] / "examples" / "bellows.json").read_text()), "die": None}


def key_paths(value, before=""):
    """Returns the path of every key in a JSON value, like `moves.win`."""
    if isinstance(value, dict):
        return {path for key, item in value.items() for path in [before + key, *key_paths(item, f"{before}{key}.")]}
    return {path for item in value for path in key_paths(item, before)} if isinstance(value, list) else set()


def parameters_of(function):
    """Returns the parameters of a function, keyed by a text like `seed=None/kw`."""
    return {
        str(p.replace(annotation=p.empty)) + ("/kw" if p.kind == p.KEYWORD_ONLY else ""): p
        for p in inspect.signature(function).parameters.values()
    }


def found_in_data_folder(ask):
    """Returns the games, statistics and due mistakes that the commands find. `ask` runs one and returns its JSON."""
    for number, path in enumerate(sorted(data_folder().glob("*.json"))):  # git does not keep a file's date
        os.utime(path, (number, number))
    puzzles = ask("puzzle", "mistakes", "--name", "Zoë", "--count", 100, "--seed", 1, "--json")["puzzles"]
    return {
        "games": _without_places_and_dates(ask("games", "--json")),
        "stats": _without_places_and_dates(ask("stats", "--json")),
        "mistakes": [{"game": each["position"]["game"], "solution": each["solution"]} for each in puzzles],
    }


def _without_places_and_dates(value):
    if isinstance(value, dict):
        elsewhere = ("path", "folder", "date")
        return {key: _without_places_and_dates(item) for key, item in value.items() if key not in elsewhere}
    return list(map(_without_places_and_dates, value)) if isinstance(value, list) else value
