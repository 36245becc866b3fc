"""The files of weights that `scripts/train.py` writes.

A file starts with a line of JSON: the commands that made it, and for each named array its type, the hash of its layout
and its length in bytes. The arrays follow in that order, each as zlib over little-endian numbers of 64 bits.
"""

import functools
import json
import sys
import zlib
from array import array
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import ALL_WORDS

USUAL = "usual"
POSITIONS = "positions"  # the network that judges them

Weights = dict[str, list[float]]  # "playout" and "evaluation", each in the order of its layout


def weights_file(game: str, name: str) -> Path:
    """There is one for each kind of table or house rule that calls for other tactics."""
    return Path(__file__).parent / game / f"{name}.bin"


def write(path: Path, made_by: Sequence[str], arrays: Mapping[str, tuple[Layout, "array[Any]"]]) -> None:
    packed = {name: zlib.compress(_little_endian(numbers[:]).tobytes(), 9) for name, (_, numbers) in arrays.items()}
    listed = {
        name: {"type": numbers.typecode, "layout": layout.hash(), "bytes": len(packed[name])}
        for name, (layout, numbers) in arrays.items()
    }
    path.write_bytes(json.dumps({"made_by": made_by, "arrays": listed}).encode() + b"\n" + b"".join(packed.values()))


def header(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        found: dict[str, Any] = json.loads(file.readline())
    return found


def read(path: Path, name: str, layout: Layout) -> "array[Any]":
    with path.open("rb") as file:
        for listed, entry in json.loads(file.readline())["arrays"].items():
            packed = file.read(entry["bytes"])
            if listed == name and entry["layout"] == layout.hash():
                return _little_endian(array(entry["type"], zlib.decompress(packed)))
    raise LookupError(f"{path} has no array {name!r} for today's features; train it again with scripts/train.py")


def _little_endian(numbers: "array[Any]") -> "array[Any]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def fitted(game: str, rules: str, table: str, layouts: Mapping[str, Layout]) -> Weights:
    """A card game's tables."""
    return {part: _table(game, rules, f"{table}.{part}", layout) for part, layout in layouts.items()}


@functools.cache
def _table(game: str, rules: str, name: str, layout: Layout) -> list[float]:
    return read(weights_file(game, rules), name, layout).tolist()


@functools.cache
def trained(game: str, file: str, layout: Layout, name: str = POSITIONS) -> vec[i64]:
    """A network's weights."""
    return with_room(read(weights_file(game, file), name, layout))


def with_room(words: "array[int]") -> vec[i64]:
    return vec[i64](words + array("q", [0]) * (ALL_WORDS - len(words)))


def calibration_file(game: str) -> Path:
    return Path(__file__).parent / game / "calibration.json"


@functools.cache
def calibrated(game: str) -> dict[str, dict[str, float]]:
    """What `benchmarks/fit_margins.py` fitted, by its use; nothing for a game that it has not seen."""
    path = calibration_file(game)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
