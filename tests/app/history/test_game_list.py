"""Tests that saved games are listed, found and counted in the statistics."""

import json
import os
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
