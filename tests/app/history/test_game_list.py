"""Tests that saved games are listed, found and counted in the statistics."""

import json
import os
import re
from pathlib import Path

from helpers import EXAMPLES, THROWN

QUICK = ["--sims", 30, "--jobs", 1, "--seed", 1]
RECORD = EXAMPLES / "records" / "bellows.json"


def test_saved_games_are_listed_found_and_summed_up(cli, data_folder):
    assert cli("review", "last").status == 2
    folder = data_folder / "pizzacli"
    folder.mkdir(parents=True)
    for age, (name, text) in enumerate(
        [("broken", "{"), ("new", json.dumps({**THROWN, "bots": [None, "easy"]})), ("old", RECORD.read_text())]
    ):
        (folder / f"{name}.json").write_text(text)
        os.utime(folder / f"{name}.json", (1e9 - age, 1e9 - age))
    listed = cli("games", "--json")
    assert ([Path(game["path"]).stem for game in listed.json["games"]], "broken.json" in listed.err) == (
        ["new", "old"],
        True,
    )
    assert cli("stats", "--json").json["reviewed"] == []
    assert cli("review", "last", *QUICK, "--json").json["winners"] == [2]
    answer = cli("stats", "--json").json
    assert {"game": "party", "level": "easy", "games": 1, "wins": 0} in answer["results"]
    assert [game["error_rate"] for game in answer["reviewed"]] == [1]
    assert "error rate" in cli("stats").out
    assert "The game is over" in cli("play", "--resume", "last").out
    assert "The game is over" in cli("play", "--resume", "new.json").out
    assert len(list(folder.glob("*.json"))) == 3


def test_levels_are_listed_as_their_characters(cli, data_folder):
    (folder := data_folder / "pizzacli").mkdir(parents=True)
    for number, bot in enumerate(["easy", "level1", "level2", "greedy"]):
        (folder / f"{number}.json").write_text(json.dumps({**THROWN, "bots": [None, bot]}))
    rows = sorted(line.split() for line in cli("games").out.splitlines() if ".json" in line)
    assert [row[3] for row in rows] == ["Pip", "Pip", "Momo", "greedy"]
    assert re.findall(r"Party +(\w+) +(\d) +0 +0%", cli("stats").out) == [("Momo", "1"), ("Pip", "2"), ("greedy", "1")]
    assert {game["level"] for game in cli("games", "--json").json["games"]} == {"easy", "level1", "level2", "greedy"}


def test_a_trend_needs_two_reviews(cli, data_folder):
    (folder := data_folder / "pizzacli").mkdir(parents=True)
    shown = []
    for bot in ("level1", "level2"):
        (folder / f"{bot}.json").write_text(json.dumps({**THROWN, "bots": [None, bot]}))
        cli("review", folder / f"{bot}.json", *QUICK)
        out = cli("stats").out
        shown.append(("The error rate was 100.0 in the one reviewed game of Pizza Party." in out, "earlier" in out))
    assert shown == [(True, False), (False, True)]
