"""Reads and writes the weight files that `scripts/train.py` makes.

A file starts with a line of JSON: the commands that made it, and for each named array its type, the hash of its layout
and its length in bytes. The arrays follow in that order, each as zlib-compressed little-endian 64-bit numbers.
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
from pizzacli.ai.evaluators.network import ALL_WORDS, FIRST_WORD

STANDARD_RULES = "usual"  # the name of the weight file for the standard rules
VALUE_NETWORK = "positions"  # the name of the array that holds a value network
MOVE_NETWORK = "moves"  # the name of the array that holds a network that scores moves
_MAPPED_WORDS = 1 << 22  # glibc gives a block of this size pages of its own, and unused ones cost no memory

Weights = dict[str, list[float]]  # "playout" and "evaluation", each in the order of its layout


def weights_file(folder: Path, name: str) -> Path:
    """Returns the path of a weight file. A game has one for each variant that calls for different tactics."""
    return folder / f"{name}.bin"


def write(path: Path, made_by: Sequence[str], arrays: Mapping[str, tuple[Layout, "array[Any]"]]) -> None:
    packed = {name: zlib.compress(_little_endian(numbers[:]).tobytes(), 9) for name, (_, numbers) in arrays.items()}
    listed = {
        name: {"type": numbers.typecode, "layout": layout.hash(), "bytes": len(packed[name])}
        for name, (layout, numbers) in arrays.items()
    }
    path.write_bytes(json.dumps({"made_by": made_by, "arrays": listed}).encode() + b"\n" + b"".join(packed.values()))


def read_header(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        found: dict[str, Any] = json.loads(file.readline())
    return found


def read_array(path: Path, name: str, layout: Layout) -> "array[Any]":
    """Returns one array of a weight file. Raises LookupError if it is missing or was trained for another layout."""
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


def load_linear(folder: Path, rules: str, table: str, layouts: Mapping[str, Layout]) -> Weights:
    """Loads a `LinearEvaluator`'s weights. `rules` names the file, and `table` the kind of table within it."""
    return {part: _table(folder, rules, f"{table}.{part}", layout) for part, layout in layouts.items()}


@functools.cache
def _table(folder: Path, rules: str, name: str, layout: Layout) -> list[float]:
    return read_array(weights_file(folder, rules), name, layout).tolist()


@functools.cache
def load_network(folder: Path, file: str, layout: Layout, name: str = VALUE_NETWORK) -> vec[i64]:
    """Loads a network's packed weights."""
    return pad_network(read_array(weights_file(folder, file), name, layout))


def pad_network(words: "array[int]") -> vec[i64]:
    """Pads a network's packed weights with zeros, to the length that every network must have.

    The spare capacity fixes where in a page the vector starts, so that FIRST_WORD is at the start of a cache line.
    """
    zero = array("q", [0])
    return vec[i64](zero * FIRST_WORD + words + zero * (ALL_WORDS - FIRST_WORD - len(words)), capacity=_MAPPED_WORDS)


def calibration_file(folder: Path) -> Path:
    return folder / "calibration.json"


@functools.cache
def load_calibration(folder: Path) -> dict[str, dict[str, float]]:
    """Returns the sections of the game's calibration.json, from `benchmarks/fit_margins.py`, or {} if it has none."""
    path = calibration_file(folder)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
