"""The files of weights that `scripts/train.py` writes: named tables for the card games, and networks."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.games.weights import Layout
from pizzacli.arithmetic.packed import unpacked

USUAL = "usual"

Weights = dict[str, list[float]]  # "playout" and "evaluation", each in the order of its layout


def weights_file(game: str, rules: str) -> Path:
    """There is one for the usual rules, and one for each kind of house rule that calls for other tactics."""
    return Path(__file__).parent / game / f"{rules}.json"


@functools.cache
def fitted(game: str, rules: str, table: str) -> Weights:
    named = json.loads(weights_file(game, rules).read_text(encoding="utf-8"))[table]
    return {part: _flat(list(tables.values())) for part, tables in named.items()}


def _flat(nested: Any) -> list[float]:
    return [weight for item in nested for weight in _flat(item)] if isinstance(nested, list) else [nested]


def as_json(tables: dict[str, Weights], layouts: dict[str, Layout]) -> str:
    """With a line for each named table."""

    def shaped(weights: Iterator[float], shape: list[int]) -> Any:
        return [shaped(weights, shape[1:]) for _ in range(shape[0])] if shape else next(weights)

    def part(name: str, weights: Iterator[float]) -> str:
        lines = [
            f'      "{key}": {json.dumps(shaped(weights, table.shape))}' for key, table in layouts[name].tables.items()
        ]
        return f'    "{name}": {{\n' + ",\n".join(lines) + "\n    }"

    sizes = [
        f'  "{size}": {{\n' + ",\n".join(part(name, iter(row)) for name, row in weights.items()) + "\n  }"
        for size, weights in tables.items()
    ]
    return "{\n" + ",\n".join(sizes) + "\n}\n"


def network_file(game: str, name: str) -> Path:
    return Path(__file__).parent / game / f"{name}.bin"


@functools.cache
def trained(game: str, name: str) -> vec[i64]:
    """A network's weights."""
    return unpacked(network_file(game, name).read_bytes())


def calibration_file(game: str) -> Path:
    return Path(__file__).parent / game / "calibration.json"


@functools.cache
def calibrated(game: str) -> dict[str, dict[str, float]]:
    """What `benchmarks/fit_margins.py` fitted, by its use; nothing for a game that it has not seen."""
    path = calibration_file(game)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
