"""Damaged input gets an InputError or is harmless. Whatever is accepted can be drawn, played on and analysed."""

import contextlib
import copy
import io
import itertools
import json
import random

import pytest
from helpers import example, load, random_game
from hypothesis import given
from hypothesis import strategies as st
from tables import TABLES

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import best
from pizzacli.app.engine.server import answer_line
from pizzacli.app.loading import read_record
from pizzacli.core.seeds import stream
from pizzacli.errors import InputError
from pizzacli.io.files.disk import as_text

ODD = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    5,
    11,
    40,
    10**30,
    1.5,
    "",
    "?",
    "x",
    "\ud800",
    [],
    [[]],
    ["?"],
    [1],
    [[1]],
    {},
    {"a": 1},
]


def places(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(value[key], (*path, key))


def holder(data, path):
    for key in path[:-1]:
        data = data[key]
    return data


def damaged(data, others, rng):
    """With a value dropped, made odd, or taken from another moment of the game."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2])):
        other = rng.choice(others)
        path = rng.choice([path for path in places(other) if len(path) <= rng.choice([1, 3, 5])])
        with contextlib.suppress(KeyError, IndexError, TypeError):
            if rng.random() < 0.2:
                del holder(data, path)[path[-1]]
            else:
                value = rng.choice(ODD) if rng.random() < 0.4 else holder(other, path)[path[-1]]
                holder(data, path)[path[-1]] = copy.deepcopy(value)
    return data


def use(position, rng):
    position.draw()
    with contextlib.suppress(InputError):
        best(position, Budget(sims=10), 1).to_text()
    for _ in range(6):
        assert load(position.to_json()).to_json() == position.to_json()
        if position.state.over:
            break
        position = position.after(rng.choice(list(itertools.islice(position.state.legal_moves(), 20))))
    position.after_chance(stream(1))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_damaged_positions(table):
    rng = random.Random(1)
    game = [position for seed in (1, 2) for position, _ in random_game(*table, seed)]
    files = [rng.choice([p, p.seen_by(1)]).to_json() for p in [*rng.sample(game, min(len(game), 200)), game[-1]]]
    refused = 0
    for _ in range(300):
        data = damaged(rng.choice(files), files, rng)
        try:
            position = load(data)
        except InputError as error:
            refused += bool(error.field)
            continue
        try:
            use(position, rng)
        except Exception as error:
            raise AssertionError(json.dumps(data)) from error
    assert 30 < refused < 270


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_damaged_moves(table):
    rng = random.Random(1)
    game = [(position, position.format(move)) for position, move in random_game(*table, 1) if move is not None]
    accepted = 0
    for position, text in rng.choices(game, k=1000):
        letters = list(rng.choice([text, text, rng.choice(game)[1]]))
        at = rng.randrange(len(letters))
        letters[at : at + rng.randrange(3)] = rng.choice(["", *"0123456789 +-,:?xhs()[]^²\0", "9" * 50])
        with contextlib.suppress(InputError):
            position.after(position.parse("".join(letters))).to_json()
            accepted += 1
    assert 0 < accepted < 700


def test_damaged_records():
    rng, data = random.Random(1), example("records/basso")
    refused = 0
    for _ in range(200):
        try:
            read_record(damaged(data, [data], rng)).to_text()
        except InputError:
            refused += 1
    assert refused > 50


@given(st.data())
def test_damaged_bytes(data):
    line = bytearray(json.dumps({"id": 1, "command": "moves", "position": example("love")}).encode())
    at = data.draw(st.integers(0, len(line)))
    line[at : at + data.draw(st.integers(0, 9))] = data.draw(st.binary(max_size=5))
    assert "internal error" not in (answer_line(as_text(io.BytesIO(line)).read()) or "")
