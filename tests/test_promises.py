"""What a release promised stays true. `released/` was written by commit 7a606c0 (format 1), and is never edited."""

import inspect
import itertools
import json
import pkgutil

import pytest
from helpers import ROOT, example

import pizzacli
from pizzacli.cli import main

RELEASED = ROOT / "tests" / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_text())


def lines(name):
    return [json.loads(line) for line in (RELEASED / name).read_text().splitlines()]


def holds(now, then):
    """Whether all that was written then is still there. Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_released_positions_open_whole(game):
    saved = [line for line in lines("positions.jsonl") if line["position"]["game"] == game]
    assert len(saved) > 10
    for line in saved:
        position = pizzacli.load(line["position"])
        assert holds(position.to_json(), line["position"])
        assert list(itertools.islice(position.moves(), 6)) == line["moves"]


def test_released_records_replay_to_the_same_end(cli):
    for line in lines("records.jsonl"):
        end = cli("review", "-", "--position", len(line["record"]["moves"]) + 1, stdin=line["record"]).json
        assert holds(end, {key: value for key, value in line["end"].items() if key != "history"})


@pytest.mark.parametrize(("command", "flags"), INTERFACE["flags"].items())
def test_released_flags_are_known(command, flags):
    assert set(flags) <= {flag for parameter in main.cli.get_command(None, command).params for flag in parameter.opts}


@pytest.mark.parametrize(("command", "keys"), INTERFACE["keys"].items())
def test_released_keys_are_answered(cli, monkeypatch, command, keys):
    def paths(value, before=""):
        if isinstance(value, dict):
            return {path for key, item in value.items() for path in [before + key, *paths(item, f"{before}{key}.")]}
        return {path for item in value for path in paths(item, before)} if isinstance(value, list) else set()

    monkeypatch.chdir(ROOT)
    assert set(keys) <= paths(cli(*command.split(), "--json", stdin={**example("bellows"), "die": None}).json)


@pytest.mark.parametrize(("name", "parameters"), INTERFACE["names"].items())
def test_released_names_take_the_same_arguments(name, parameters):
    found = pkgutil.resolve_name(name)
    if parameters is not None:
        now = {
            str(p.replace(annotation=p.empty)) + "/kw" * (p.kind == p.KEYWORD_ONLY): p
            for p in inspect.signature(found).parameters.values()
        }
        assert [text for text in now if text in parameters] == parameters
        assert all(
            p.kind == p.KEYWORD_ONLY and p.default != p.empty for text, p in now.items() if text not in parameters
        )
