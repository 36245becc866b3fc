"""Tests the functions of the Python API, and the arguments that they refuse."""

import json

import pytest
from helpers import EXAMPLES, example

import pizzacli

BASSO = example("basso")


def test_the_api():
    position = pizzacli.load(EXAMPLES / "basso.json")
    assert pizzacli.load(json.dumps(BASSO)).to_json() == pizzacli.load(BASSO).to_json() == position.to_json()
    assert pizzacli.analyse(position, sims=50)["best"] in position.moves()
    assert position.apply(*pizzacli.plan(position)["moves"]).seat == 2
    assert position.apply("pass", chance=False).seat is None
    with pytest.raises(pizzacli.IllegalMoveError):
        position.apply("make 10-4")
    with pytest.raises(pizzacli.InputError, match="sims"):
        pizzacli.analyse(position, sims=0)
    assert all(getattr(pizzacli, name) for name in pizzacli.__all__)


@pytest.mark.parametrize("options", [["target=30"], "target=30", 5, {"pizzas": range(10**12)}])
def test_python_refuses_bad_options_by_name(options):
    for call, seats in ((pizzacli.new, 2), (pizzacli.match, ["easy"] * 2), (pizzacli.tournament, ["easy", "random"])):
        with pytest.raises(pizzacli.InputError) as refusal:
            call("basso", seats, options=options)
        assert refusal.value.field.startswith("options")


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "abc", True, [1]])
def test_python_refuses_the_same_seeds_everywhere(seed):
    position = pizzacli.new("bellows", seed=1)
    for call in (lambda seed: pizzacli.new("bellows", seed=seed), position.apply, position.sample):
        with pytest.raises(pizzacli.InputError) as refusal:
            call(seed=seed)
        assert refusal.value.field == "seed"
