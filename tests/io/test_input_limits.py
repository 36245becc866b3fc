"""Tests that oversized input is refused before it is parsed."""

import json

import pytest

import pizzacli
from pizzacli import limits
from pizzacli.io.files import jsontext


@pytest.mark.parametrize("item", ["1", '"1"', "[]", "{}"])
def test_millions_of_values_are_refused_before_they_are_parsed(monkeypatch, item):
    monkeypatch.setattr(json, "loads", None)
    with pytest.raises(pizzacli.InputError, match=r"at line 2, .* limit of 1,000,000 values"):
        jsontext.parse('{"game": "basso",\n"pizzas": [' + f"{item}," * (limits.VALUES + 1) + "1]}")


def test_each_position_of_a_batch_is_counted_alone(monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 10)
    batch = [{"used": [1, 2, 3], "name": "," * 20}] * 20
    assert jsontext.parse(json.dumps(batch)) == batch


@pytest.mark.parametrize(
    ("key", "most"), [("players", limits.LIST_ITEMS), ("used", limits.LIST_ITEMS), ("history", limits.RECORD_MOVES)]
)
def test_a_long_list_is_refused_before_its_items_are_read(key, most):
    with pytest.raises(pizzacli.InputError, match=f"at most {most:,}") as refusal:
        pizzacli.load({"game": "basso", "players": [{}, {}], key: [{"bad": 1}] * (most + 1)})
    assert refusal.value.field == key
