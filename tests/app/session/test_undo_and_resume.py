"""Tests that chance events repeat after an undo or a resumed game, and that the right game is resumed."""

import collections
import json
import os
import shutil

import pytest
from helpers import ROOT, example, load, play
from scipy.stats import chisquare

from pizzacli.app.loading import load_record
from pizzacli.app.session.chance import next_outcome
from pizzacli.core.state import chance_probabilities
from pizzacli.framework.record import Record

PARTY = ROOT / "tests" / "cases" / "party-undo.json"
TURNS = ["--turns", "--bots", "easy"]


def first(path, word):
    return next(text for text in load_record(path).texts if text.startswith(word))


@pytest.mark.parametrize("seed", range(4))
def test_another_move_meets_the_same_pizza_and_card(cli, tmp_path, seed):
    met = set()
    for number, typed in enumerate(["5", "5\nundo\n2+3", "5\nundo\n2+3\nundo\n4+3-2"]):
        path = tmp_path / f"{number}.json"
        cli("play", "--from", PARTY, *TURNS, "--seed", seed, "--save", path, stdin=typed)
        met.add((first(path, "turn"), first(path, "draw")))
    assert len(met) == 1


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
def test_a_resumed_game_goes_on_like_the_unbroken_one(cli, tmp_path, game):
    whole, broken, other = (tmp_path / f"{name}.json" for name in ("whole", "broken", "other"))
    cli("play", game, *TURNS, "--seed", 5, "--save", whole, stdin="#1\n" * 14)
    cli("play", game, *TURNS, "--seed", 5, "--save", broken, stdin="#1\n" * 2)
    shutil.copy(broken, other)
    cli("play", "--resume", broken, stdin="#1\n" * 12)
    cli("play", "--resume", other, "--seed", 6, stdin="#1\n" * 12)
    assert load_record(whole).texts == load_record(broken).texts != load_record(other).texts


def test_outcomes_come_by_their_true_odds():
    position = play({"game": "basso", "pizza": [5], "players": [{"hand": [1, 1, 1, 2, 10]}, {"hand": [3]}]}, "pass")
    record, tries = Record([position], [None, None]), 3000
    counts = collections.Counter(next_outcome(record, seed) for seed in range(tries))
    expected = [tries * chance for chance in chance_probabilities(position.state)]
    assert chisquare([counts[move] for move in position.state.legal_moves()], expected).pvalue > 0.001


def test_last_resumes_the_newest_unfinished_game(cli, data_folder):
    folder = data_folder / "pizzacli"
    folder.mkdir(parents=True)
    finished = example("records/basso")
    games = {
        "finished": finished,
        "assisted": {"start": load(example("basso")).to_json(), "moves": [], "assisted": 1},
        "basso": {**finished, "moves": [], "bots": [None, "easy"]},
        "bellows": {**example("records/bellows"), "moves": [], "bots": [None, "easy"]},
    }
    for arguments, name in [(["play"], "basso"), (["play", "bellows"], "bellows"), (["assist"], "assisted")]:
        for age, (each, record) in enumerate(games.items()):
            (folder / f"{each}.json").write_text(json.dumps(record))
            os.utime(folder / f"{each}.json", (1e9 - age, 1e9 - age))
        assert cli(*arguments, "--resume", "last", "--sims", 10).out.strip().endswith(f"{name}.json")


@pytest.mark.parametrize(
    ("game", "humans", "bots"), [("basso", 2, [None, None]), ("basso", 1, [None, "easy"]), ("love", 3, [None] * 3)]
)
def test_the_childrens_preset_adds_no_seat(cli, tmp_path, game, humans, bots):
    cli("play", game, "--humans", humans, "--preset", "children", "--save", tmp_path / "g.json")
    assert load_record(tmp_path / "g.json").bots == bots
