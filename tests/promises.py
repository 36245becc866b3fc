"""How a promise is written down: the same for `released/freeze.py`, which makes it, and the tests that hold to it."""

import inspect
import json
from pathlib import Path

BEFORE_A_ROLL = {**json.loads((Path(__file__).parent.parent / "examples" / "bellows.json").read_text()), "die": None}


def key_paths(value, before=""):
    """Every key of a JSON value, like `moves.win`."""
    if isinstance(value, dict):
        return {path for key, item in value.items() for path in [before + key, *key_paths(item, f"{before}{key}.")]}
    return {path for item in value for path in key_paths(item, before)} if isinstance(value, list) else set()


def parameters_of(function):
    """Each parameter by its text, like `seed=None/kw`."""
    return {
        str(p.replace(annotation=p.empty)) + "/kw" * (p.kind == p.KEYWORD_ONLY): p
        for p in inspect.signature(function).parameters.values()
    }
