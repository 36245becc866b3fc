"""Tests moves typed in everyday words, and the messages for operators that the options forbid."""

import itertools
import re
from dataclasses import replace

import pytest
from helpers import example, load, random_game, refusal

from pizzacli import AmbiguousMoveError, IllegalMoveError


def table(*storages, hand=(1, 3, 6), **keys):
    names, pizzas = ("Ann", "Bo", "Olive"), ([3, 6], [1], [2])
    players = [
        {"name": name, "pizza": pizza, "storage": storage}
        for name, pizza, storage in zip(names, pizzas, storages, strict=False)
    ]
    players[0]["hand"] = list(hand)
    return load({"game": "love", "exchange_pizza": [9], "players": players, **keys})


THREE = table([[7], [4], [6], ["x"]], [[3], [4], [10], [2]], [[1], [5], [8]])


def heard(position, text):
    return position.format(position.parse(text))


@pytest.mark.parametrize(
    ("standard", "texts"),
    [
        (
            "exchange 1 with 2:1,2",
            "7 = 3+4|7=4+3|3+4 = 7|give 7 for 3 and 4|Give 7 for 3+4.|7 for 3,4|give 7 for 3 4|7 equals 3 plus 4|"
            "trade my 7 for Bo's 3 and 4|take 3 and 4 for 7|take 3+4 from Bo for 7|give Bo 7 for 3 & 4|"
            "give 7 to bo for 3+4|swap 7 for 3+4|exchange 7 for 3+4 with player 2|exchange 7 with 3 and 4|"
            "give rocket for pineapple and blue cheese|7 = 3+4 from 2|I give the 7 for a 3 and a 4|"
            "give 7 (slot 1) for 3 in slot 1 and 4|exchange 1 with Bo:1,2|ex 1 for 2:1,2",
        ),
        ("exchange 2,3 with 2:3", "give 4 and 6 for 10 from Bo|4+6=10|10 = 6+4|give 4, 6 for fish"),
        ("exchange 2,3 with 2:4", "6\u22124 = 2|6-4 = 2 with Bo"),
        ("exchange 3 with 2:1,4", "6 = 2 x 3|6 = 2\u00d73|give 6 for 2*3"),
        ("exchange 4 with 3:2", "x = 5|[5] = 5|give x for 5|give the fantasy card for Olive's 5"),
        (
            "exchange 4 with 3:1",
            "give x for olive|exchange x for olive|give Olive my x for olive|x for olive from Olive",
        ),
        ("exchange 2,4 with 3:3", "[2]*4 = 8|give 4 and x for 8|4+x = 8"),
        ("store 6 on 2", "put 6 on 2|store 6 2|put the 6 on slot 2|put 6 on the 4|store aubergine on blue cheese"),
        ("make h3 s3", "make 3 + 6 (slot 3)|make 3 and 6 from slot 3|make h3 s3"),
        ("make h3 h6", "make 3+6 (hand)|make the 3 and 6 from my hand"),
        ("make h3 s4", "make 3+x|make x, pineapple"),
        ("swap", "swap|swap pizzas|swap my pizza"),
    ],
)
def test_a_move_can_be_said_in_many_ways(standard, texts):
    assert {text: heard(THREE, text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), standard)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7 = 3*4", r"3\*4 makes 12, not 7"),
        ("4+6 = 3*4", r"4\+6 makes 10, but 3\*4 makes 12"),
        ("give 9 for 10", "seat 1 does not have 9 on top of a slot"),
        ("give 7 for 9", "no rival has 9 on top"),
        ("7 = 3+4 from Olive", "seat 3 does not have 3 and 4 on top"),
        ("give 7 (slot 2) for 3+4", "of the slot that is named"),
        ("give 7 for 10", "7 does not match seat 2's 10; a legal"),
        ("give 7 for 4 from Ann", "needs a rival"),
        ("give 7 for 3+4 from Cy", 'nobody here is called "cy"'),
        ("give 7 for 3 and 4: 7 = 5+2", "not a calculation with these cards"),
        ("give 7", "write an exchange like"),
        ("7 =", "both sides"),
        ("put 6 on 7", 'not a slot.*"on the 7"'),
        ("put 6 on the 9", "has no 9 on top"),
        ("put 6 on an empty slot", "no slot is empty"),
        ("put 9 on 1", "does not hold the 9"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    assert re.search(words, refusal(THREE.parse, text).message)


def test_it_asks_only_where_the_choice_makes_a_difference_and_takes_each_answer_that_it_offers():
    assert heard(table([[4], [4]], [[1], [3]]), "4 = 1+3") == "exchange 1 with 2:1,2"
    assert heard(table([[4], [2, 4]], [[8]]), "4+4 = 8") == "exchange 1,2 with 2:1"
    assert heard(table([], []), "store 3") == "store 3 on 1"
    assert heard(table([[6], [6]], [], hand=[3]), "make") == "make h3 s1"
    for position, text, question, meant in [
        (table([[4], [2, 4]], [[4]]), "4 = 4", "which slot", ["exchange 1 with 2:1", "exchange 2 with 2:1"]),
        (table([[4]], [[4]], [[4]]), "4 = 4", "with whom", ["exchange 1 with 2:1", "exchange 1 with 3:1"]),
        (table([[4]], []), "store 3", "which slot", ["store 3 on 1"]),
        (table([[6]], []), "make 3+6", "which cards", ["make h3 h6", "make h3 s1"]),
    ]:
        error = refusal(position.parse, text)
        assert isinstance(error, AmbiguousMoveError)
        assert question in error.message
        assert [heard(position, offered) for offered in re.findall('"(.+?)"', error.message)] == meant


def test_a_whole_turn_by_its_cards_is_kept_in_the_standard_form():
    start = table([[7]], [[3], [4]], history=[])
    end = start.apply("7 = 3+4", "put 3 on 1", "put it on the 3", "put 7", "put 1 on empty", chance=False)
    assert end.history == ("exchange 1 with 2:1,2", "place 3 on 1", "place 4 on 1", "place 7 on 1", "store 1 on 2")


def test_a_move_is_shown_by_its_cards_with_the_slot_of_one_that_has_a_twin():
    position = table([[4], [2, 4], [3]], [[7], [8]])
    shown = {position.format(move): position.spoken(move) for move in position.state.legal_moves()}
    assert shown["exchange 2,3 with 2:1"] == "give 3 and 4 (slot 2) for 7"
    assert shown["exchange 1,2 with 2:2"] == "give 4 and 4 for 8"
    assert shown["make h6 s3"] == "make 3 (slot 3) + 6"
    assert THREE.spoken(THREE.parse("4+6=10")) == "give 4 and 6 for 10 from Bo"


def test_the_commands_take_and_list_moves_by_their_cards_and_json_keeps_the_standard_form(cli):
    data = THREE.to_json()
    assert "give 7 for 3 and 4 from Bo" in cli("moves", "-", "--limit", 999, stdin=data).out
    assert "exchange 1 with 2:1,2" in cli("moves", "-", "--json", stdin=data).json["moves"]
    assert cli("apply", "-", "7 = 3+4", "put 3 on 1", stdin=data).json["to_place"] == [4]
    advice = cli("best", "-", "--move", "4+6=10", "--sims", 4, "--jobs", 1, "--json", stdin=data).json
    assert next(move["visits"] for move in advice["moves"] if move["move"] == "exchange 2,3 with 2:3") > 0


AWKWARD = [(None,) * 4, ("you", "Bo Ek", "Olive", "x"), ("7", "Al", "al", "for"), ("seat 2", "a:b", "The Hand", "I")]


@pytest.mark.parametrize("game", ["party", "basso", "love", "bellows", "master"])
@pytest.mark.parametrize("seed", range(4))
def test_no_two_moves_are_told_in_the_same_words_and_what_is_shown_can_be_typed(game, seed):
    """Or else the tutor could turn a move down and advise another that reads the same."""
    players = 3 + seed % 2 if game == "master" else 2 + (seed + 1) * (seed > 0) % 3
    games = itertools.islice(random_game(game, players, {}, seed), 0, 420, 7 if game == "love" else 3)
    checked = 0
    for unnamed in (position for position, _ in games if position.seat):
        position = replace(unnamed, names=AWKWARD[seed][:players])
        moves = list(itertools.islice(position.state.legal_moves(), 70))
        advised = [unnamed.game.explainer.instruction(position.state, move, unnamed.labels) for move in moves]
        assert len(set(advised)) == len(moves), advised
        assert [position.parse(position.spoken(move)) for move in moves] == moves
        if game == "love":
            assert [unnamed.parse(words) for words in advised] == moves
        checked += len(moves)
    assert checked > 15


ALLOWS = "operators=all allows it"


def test_what_only_the_operators_rule_out_says_so():
    party = {"game": "party", "pizza": [5], "players": [{"hand": [1, 3]}, {}]}
    assert ALLOWS in refusal(load(party).parse, "3!-1").message
    assert load({**party, "options": {"operators": "all"}}).parse("3!-1")
    assert [text for text in ("3!+1", "3!-2+1") if "=all" in refusal(load(party).parse, text).message] == []
    storages = [[2], [3]], [[8], [10]]
    for text in ("2^3 = 8", "give 2 and 3 for 8", "exchange 1,2 with 2:1"):
        error = refusal(table(*storages).parse, text)
        assert (type(error), ALLOWS in error.message) == (IllegalMoveError, True)
        assert heard(table(*storages, options={"operators": "all"}), text) == "exchange 1,2 with 2:1"
    for text in ("3^2 = 8", "give 2 for 10", "exchange 1 with 2:2", "give 2^2 for 4"):
        assert "=all" not in refusal(table(*storages).parse, text).message
    assert "=all" not in refusal(table(*storages, exchanges=6).parse, "2^3 = 8").message


def test_check_make_and_the_rules_point_to_all_operators(cli):
    assert ALLOWS in cli("check", "3!-1", "--hand", "1,3", "--pizza", 5, "--json").json["reason"]
    assert ALLOWS not in cli("check", "3!-1", "--hand", "1,2", "--pizza", 5, "--json").json["reason"]
    assert "2^3" in cli("make", "--hand", "2,3", "--pizza", 8).out
    assert "operators=all" not in cli("make", "--hand", "2", "--pizza", 7).out
    for game in ("party", "basso", "love"):
        assert "Ruling: the published rules allow any calculation" in cli("rules", game).out


def test_a_whole_turn_typed_as_one_move_is_told_so():
    assert refusal(table([[7]], [[3], [4]]).parse, "give 7 for 3 and 4; make").message.startswith(
        "give one move at a time"
    )


def test_hints_and_examples_are_the_same_on_a_slow_machine(cli, monkeypatch):
    def answers():
        hint = cli("make", "--hand", "7,7,9,9,10,10", "--target", 997, "--option", "operators=+", "--time", 86400).out
        return hint, load(example("basso")).example("pass it")

    usual, ticks = answers(), itertools.count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks))
    assert answers() == usual
    assert "With --option operators=all there is one" in usual[0]
