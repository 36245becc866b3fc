"""Tests the messages that tell a player why a move is illegal."""

import pytest
from helpers import load, random_game, refusal

from pizzacli.games.bellows.rules import codes
from pizzacli.io.text.grammar import with_names


def party(*hand):
    return load({"game": "party", "pizza": [9], "options": {"operators": "+-"}, "players": [{"hand": list(hand)}, {}]})


def test_a_number_that_only_a_fantasy_card_can_be_gets_help():
    assert "To use a fantasy card as 9, write [9]" in refusal(party(1, 2, 7, "x", "x").parse, "9").message


@pytest.mark.parametrize("text", ["x-2", "what", "1+2"])
def test_a_refusal_neither_suggests_passing_nor_gives_the_way_away(text):
    able, unable = party(1, 2, 7, "x", "x"), party(1, 2)
    assert 'here is "make' in refusal(able.parse, text).message
    assert not any("here is" in refusal(each.parse_typed, text).message for each in (able, unable))


def test_a_slice_is_named_as_the_guide_names_it():
    position = next(
        each
        for seed in range(50)
        for each, _ in random_game("bellows", 2, {}, seed)
        if each.state.step == codes.FOLLOWING and {"slice 9", "slice 10"} <= set(each.moves())
    )
    texts = ("9", "ham", "slice ham", "take ham", "take the ham slice (9)")
    assert {position.format(position.parse(text)) for text in texts} == {"slice 9"}
    assert all("one slice at a time" in refusal(position.parse, text).message for text in ("9 10", "ham and fish"))
    assert ".;" not in refusal(position.parse, "what").message


def test_love_says_that_hand_cards_are_not_exchanged():
    players = [{"name": "you", "hand": [2, 3], "pizza": [1, 4], "storage": [[7]]}, {"pizza": [8], "storage": [[5]]}]
    position = load({"game": "love", "exchange_pizza": [9], "players": players})
    told = refusal(position.parse_typed, "2+3 = 5").message
    assert told.startswith("you do not have 2 and 3 on top of the slots. Cards in the hand cannot be exchanged")
    assert "in the hand" not in refusal(position.parse, "1+4 = 5").message


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("seat 1 has no move; seat 2 draws first", "you have no move; Bo draws first"),
        ("seat 1 rolls next", "you roll next"),
        ("seat 1's slot 2, or seat 2's", "your slot 2, or Bo's"),
        ('"seat 1" is not seat 3', '"seat 1" is not seat 3'),
    ],
)
def test_seats_are_called_by_their_names(message, named):
    assert with_names(message, ["you", "Bo"]) == named
