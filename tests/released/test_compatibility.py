"""Tests that each release's stored files, flags, JSON keys and documented Python names still work.

Each folder beside this file was written by `freeze.py` under that release.
"""

import itertools
import json
import pkgutil
import shutil

import pytest
from helpers import ROOT
from release_snapshot import BEFORE_A_ROLL, found_in_data_folder, key_paths, parameters_of

import pizzacli
from pizzacli.app.engine.server import answer_line
from pizzacli.app.loading import load_record
from pizzacli.app.review import review_cache
from pizzacli.app.review.digest import digests
from pizzacli.cli import main
from pizzacli.framework.position import Position
from pizzacli.io.files.outputs import data_folder

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "released").glob("*/interface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def promised(part):
    return [
        pytest.param(name, value, id=f"{release.name} {name}")
        for release in RELEASES
        for name, value in json.loads((release / "interface.json").read_text()).get(part, {}).items()
    ]


def holds(now, then):
    """Returns whether a JSON value still has all that it had in a release. Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@each_release
@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_released_positions_open_whole(release, game):
    saved = [line for line in lines(release / "positions.jsonl") if line["position"]["game"] == game]
    assert len(saved) > 10
    for line in saved:
        position = pizzacli.load(line["position"])
        assert holds(position.to_json(), line["position"])
        assert list(itertools.islice(position.moves(), 6)) == line["moves"]


@each_release
def test_released_records_open_whole_and_replay_to_the_same_end(cli, release):
    for line in lines(release / "records.jsonl"):
        assert holds(pizzacli.load_record(line["record"]).to_json(), line["record"])
        end = cli("review", "-", "--position", len(line["record"]["moves"]) + 1, stdin=line["record"]).json
        assert holds(end, {key: value for key, value in line["end"].items() if key != "history"})


def test_a_released_review_still_counts(cli, tmp_path):
    records = [line["record"] for release in RELEASES for line in lines(release / "records.jsonl")]
    reviewed = [record for record in records if "review" in record]
    for number, record in enumerate(reviewed):
        (tmp_path / f"{number}.json").write_text(json.dumps(record))
    counted = cli("stats", "--folder", tmp_path, "--json").json["reviewed"]
    rates = [record["review"]["error_rates"][record["bots"].index(None)] for record in reviewed]
    assert sorted(each["error_rate"] for each in counted) == sorted(rates) != []


def add_to_every_position(monkeypatch, options):
    """Writes positions as a later version might, with more keys."""
    write = Position.to_json

    def to_json(position):
        data = write(position)
        players = [player | {"appetite": 0} for player in data["players"]]
        return data | {"oven": 1, "players": players, "options": data["options"] | options}

    monkeypatch.setattr(Position, "to_json", to_json)


@pytest.mark.parametrize("is_later", [False, True], ids=["today", "in a version with more keys"])
@pytest.mark.parametrize("release", [each for each in RELEASES if (each / "data").exists()], ids=lambda each: each.name)
def test_all_of_a_released_data_folder_is_found(cli, monkeypatch, release, is_later):
    shutil.copytree(release / "data", data_folder())
    if is_later:
        add_to_every_position(monkeypatch, {})
        monkeypatch.setattr(review_cache, "__version__", "9.0.0")

    def ask(*arguments):
        result = cli(*arguments)
        assert "Skipped" not in result.err
        return result.json

    reviews = {path: path.read_bytes() for path in (data_folder() / "reviews").iterdir()}
    stored = sum(len(json.loads(text)["decisions"]) for text in reviews.values())
    assert (
        sum(len(review_cache.ReviewCache(load_record(path)).move_reviews()) for path in data_folder().glob("*.json"))
        == stored
        > 0
    )
    assert holds(found_in_data_folder(ask), json.loads((release / "found.json").read_text()))
    assert {path: path.read_bytes() for path in (data_folder() / "reviews").iterdir()} == reviews


def test_a_later_option_changes_a_games_digest_only_if_it_is_set(monkeypatch):
    record = load_record(ROOT / "examples" / "records" / "basso.json")
    released, files = digests(record), record.now.game.files
    write_today = files.write

    def write(state):
        data = write_today(state)
        return data | {"options": data["options"] | {"crust": "thin"}}

    monkeypatch.setattr(files, "write", write)
    assert record.now.to_json()["options"]["crust"] == "thin"
    assert digests(record) == released
    add_to_every_position(monkeypatch, {"crust": "thick"})
    assert digests(record)[0] != released[0]


@pytest.mark.parametrize(("command", "flags"), promised("flags"))
def test_released_flags_are_known(command, flags):
    assert set(flags) <= {flag for parameter in main.cli.get_command(None, command).params for flag in parameter.opts}


@pytest.mark.parametrize(("command", "keys"), promised("keys"))
def test_released_keys_are_answered(cli, monkeypatch, command, keys):
    monkeypatch.chdir(ROOT)
    assert set(keys) <= key_paths(cli(*command.split(), "--json", stdin=BEFORE_A_ROLL).json)


@pytest.mark.parametrize(("command", "keys"), promised("queries"))
def test_released_queries_take_the_same_keys(command, keys):
    def is_known(key):
        return "unknown key" not in json.loads(answer_line(json.dumps({"command": command, key: {}}))).get("error", "")

    assert [key for key in [*keys, "nonsense"] if is_known(key)] == keys


@pytest.mark.parametrize(("name", "parameters"), promised("names"))
def test_released_names_take_the_same_arguments(name, parameters):
    found = pkgutil.resolve_name(name)
    if parameters is not None:
        now = parameters_of(found)
        assert [text for text in now if text in parameters] == parameters
        assert all(
            p.kind == p.KEYWORD_ONLY and p.default != p.empty for text, p in now.items() if text not in parameters
        )
