"""Tests that a resigned game is finished and lost wherever it is read, and the record's keys for help and budgets."""

import json

import pytest

import pizzacli
from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.loading import read_position, read_record
from pizzacli.app.positions import new_position
from pizzacli.app.review.digest import digests
from pizzacli.core.seeds import stream
from pizzacli.errors import InputError
from pizzacli.framework.record import Record


def played(game, moves, players=None, options=None):
    """Returns a game of so many random moves, or fewer if it ends, with a person in the first seat."""
    start, rng = new_position(registry.game_named(game), players, options or {}, 1), stream(1, "moves")
    record = Record([start], [None, *["level2"] * (start.state.players - 1)])
    while len(record.moves) < moves and not record.now.is_over:
        legal = list(record.now.state.legal_moves())
        record.add(legal[rng.randrange(len(legal))])
    return record


@pytest.mark.parametrize("game", registry.GAMES)
def test_a_game_can_be_resigned_at_any_move_and_its_last_position_reads_back(game):
    whole = played(game, 60)
    for moves in range(0, len(whole.moves), 3):
        record = whole.until(moves)
        record.resign(0)
        end = pizzacli.load_record(record.to_json()).positions()[-1]
        assert end.is_over
        assert (end.winners, end.legal_moves) == (list(range(2, len(record.bots) + 1)), [])
        assert read_position(end.to_json()).winners == end.winners
        assert "player 1 resigned, so player 2" in end.draw()
        assert "resigned" in end._repr_html_()


@pytest.mark.parametrize("players", [1, 3])
def test_nobody_wins_if_a_lone_player_or_one_of_a_team_resigns(players):
    record = played("bellows", 3, players, {"variant": "hungry"})
    record.resign(0)
    assert (record.now.winners, record.now.result()) == ([], "The game is over: player 1 resigned.")


def test_the_new_keys_are_kept_and_leave_the_digest_alone():
    record = played("basso", 9, 3)
    plain, before = record.to_json(), digests(record)
    assert not {"help", "budgets", "resigned"} & plain.keys()
    record.note_help(0, "undo")
    record.until(2).note_help(0, "hint")
    record.budgets[2] = Budget(sims=50)
    record.resign(0)
    data = json.loads(record.to_text())
    assert data == plain | {"help": [["hint", "undo"], [], []], "budgets": [None, None, {"sims": 50}], "resigned": 1}
    assert read_record(data).to_json() == data
    assert digests(read_record(data)) == before


@pytest.mark.parametrize(
    ("keys", "field", "words"),
    [
        ({"resigned": 3}, "resigned", "only 2 seats"),
        ({"help": [["hint"]]}, "help", "each of the 2 seats"),
        ({"help": [["hnit"], None]}, "help[0][0]", "hint"),
        ({"budgets": [None, {"sims": 0}]}, "budgets[1].sims", "whole number"),
        ({"budgets": [None, {"time": "long"}]}, "budgets[1].time", "seconds"),
    ],
)
def test_a_bad_key_is_named(keys, field, words):
    with pytest.raises(InputError, match=words) as caught:
        read_record(played("basso", 2).to_json() | keys)
    assert caught.value.field == field


def test_a_finished_game_cannot_be_resigned():
    with pytest.raises(InputError, match="already over") as caught:
        read_record(played("party", 10_000).to_json() | {"resigned": 1})
    assert caught.value.field == "resigned"
