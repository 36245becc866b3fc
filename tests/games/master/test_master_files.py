"""Tests how position files of Master of Pizza are read and validated."""

import pytest
from helpers import example, load, refusal


def changed(path, value):
    data = place = example("master")
    *steps, last = path
    for step in steps:
        place = place[step]
    place[last] = value
    return data


@pytest.mark.parametrize(
    ("path", "value", "field", "words"),
    [
        (["players", 2, "hand", 0], "mushroom4", "players[2].hand[0]", "seat 3: mushroom4 appears twice"),
        (["players", 2, "hand", 0], "olvie7", "players[2].hand[0]", 'did you mean "olive"'),
        (["players", 2, "hand", 0], "olive9", "players[2].hand[0]", "0 to 7"),
        (["players", 2, "hand", 0], 7, "players[2].hand[0]", "not a card"),
        (["players", 1, "hand"], 5, "players[1].hand", "should hold 3"),
        (["players", 1, "hand"], -1, "players[1].hand", "count from 0"),
        (["players", 1, "hand"], True, "players[1].hand", "not true"),
        (["players", 1, "hnad"], 3, "players[1].hnad", 'did you mean "hand"'),
        (["trik"], [], "trik", 'did you mean "trick"'),
        (["trick"], ["olive0", "olive3", "olive5", "olive6"], "trick", "is over"),
        (["to_move"], 5, "to_move", "1 to 4"),
        (["to_move"], "yuo", "to_move", 'did you mean "you"'),
        (["round"], 6, "round", "only 5"),
        (["round"], 1, "players[0].orders", "until round 2"),
        (["format"], 2, "format", "newer"),
        (["game"], "mastre", "game", 'did you mean "master"'),
        (["winners"], [1], "winners", "not over"),
        (["options"], {"hand_size": 11}, "options.hand_size", "8 to 10"),
        (["options"], {"kinds": ["a", "b"]}, "options.kinds", "5 different"),
        (["options"], {"order_deck": []}, "options.order_deck", "4 small"),
        (["players"], [{}, {}], "players", "3 to 5"),
        (["players", 0, "orders"], [], "players[0].orders", "would be over"),
        (["players", 0, "orders"], ["small", "small"], "players[0].orders[1]", "second small"),
        (["players", 0, "orders"], [["olive", "pepper"]], "players[0].orders[0]", "3 to 5 kinds"),
        (["players", 0, "stacks", "olive"], [4, "?"], "players[0].stacks.olive", "face up"),
        (["players", 0, "stacks", "Olives"], 3, "players[0].stacks.Olives", "twice"),
        (["players", 0, "stacks", "olive"], ["?"] * 6 + [4], "players", "more than the 8"),
        (["used_orders"], [["olive", "pepper", "salami"]], "used_orders", "more orders"),
        (["history"], ["play olive7"], "players[2].hand[0]", "in the history"),
        (["step"], "score", "step", '"play"'),
    ],
)
def test_an_impossible_position_names_its_field(path, value, field, words):
    error = refusal(load, changed(path, value))
    assert error.field == field
    assert words in error.message


def test_hand_counts_may_be_left_out():
    data = example("master")
    for seat in (0, 1, 3):
        del data["players"][seat]["hand"]
    assert load(data).to_json() == load(example("master")).to_json()


def test_stacks_cannot_hold_more_than_was_played():
    data = {"game": "master", "players": [{"hand": 10}, {"stacks": {"olive": 3}}, {}]}
    assert refusal(load, data).field == "players[1].stacks"


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["to_move"], "YOU"),
        (["to_move"], "3"),
        (["round"], 2.0),
        (["game"], " Master"),
        (["trick"], ["Mushroom 4", "salami-1"]),
        (["players", 1, "stacks"], {"SALAMI": ["5"], "olives": "olive1", "pepper": []}),
        (["players", 3, "orders"], ["Small", "medium", "large"]),
        (["players", 3, "hand"], ["?"] * 4),
        (["players", 3, "Name"], None),
    ],
)
def test_loose_forms_mean_the_same(path, value):
    assert load(changed(path, value)).to_json() == load(example("master")).to_json()


def test_a_name_that_is_another_seats_number_is_ambiguous():
    data = changed(["players", 0, "name"], "3")
    assert "could be seat 1 or 3" in refusal(load, {**data, "to_move": "3"}).message
