"""A refusal says what is missing, and no message for a player names a key of the JSON."""

import re

import pytest
from helpers import load

from pizzacli import registry
from pizzacli.app.positions import position_to_play
from pizzacli.errors import InputError

KEY = re.compile(r"[a-z]_[a-z]|[a-z]=[a-z]")


def refused(position, text):
    with pytest.raises(InputError) as error:
        position.parse_typed(text)
    return error.value.message


def board(**keys):
    players = [{"name": "you", "box": [1, 3], "kept": [3]}, {"name": "Bo", "box": [1]}]
    return load(
        {"game": "bellows", "pizzas": [[6], [1, 9], [2, 7], [3, 4]], "line": [1, 4, 8], "players": players, **keys}
    )


@pytest.mark.parametrize(
    ("keys", "text", "words"),
    [
        ({"die": 6}, "+2", "the line must grow by 6, but this makes it grow by 2"),
        ({"die": 6}, "+2 -4", "the line must grow by 6, but this makes it shrink by 2"),
        ({"die": 6}, "+5 -1 -4", "the line must grow by 6, but this leaves its sum as it is"),
        ({"step": "make"}, "make 2+7", "the pizza 2+7 still needs towers 2 and 7 on the line"),
        ({"step": "make"}, "make 3+4", "the pizza 3+4 still needs tower 3 on the line"),
        ({"step": "make"}, "make 2+3", "the pizza 2+3 is not on the table"),
        ({"step": "monkey", "monkey": 7}, "give 5 to 2", "you do not have slice 5"),
        ({"step": "monkey", "monkey": 7}, "give 1 to 2", "Bo has slice 1 already"),
        ({"step": "monkey", "monkey": 28}, "slice 3", "you have slice 3 already. Pick one that is missing"),
        ({"step": "react", "die": 6}, "play 4", "you do not have monkey card 4"),
        (
            {"options": {"slice_trade": True}, "step": "start"},
            "trade 1+3 for 5",
            "both sides of a trade must have the same sum, not 4 and 5",
        ),
    ],
)
def test_the_board_game_says_what_is_missing(keys, text, words):
    assert refused(board(**keys), text) == words


@pytest.mark.parametrize(("operators", "signs"), [("+-*/", "+, -, × or ÷"), ("+-", "+ or -")])
def test_a_missing_sign_is_one_of_those_in_play(operators, signs):
    players = [{"hand": [1, 2, 3, 4, 5]}, {}]
    position = load({"game": "party", "options": {"operators": operators}, "pizza": [5], "players": players})
    assert refused(position, "2 3") == f"put {signs} before the 3"


def test_check_says_when_pizza_basso_would_refuse_a_good_calculation(cli):
    table = ("--hand", "2,3,5", "--pizza", "2,3")
    assert "would not count in Pizza Basso" in " ".join(cli("check", "5", *table).out.split())
    assert cli("check", "2+3", *table).out == "Good: it makes the pizza 2+3.\n"


@pytest.mark.parametrize("game", registry.GAMES)
def test_questions_and_assumptions_name_no_key(game):
    fields = registry.game_named(game).table_fields
    assert [text for each in fields for text in (each.question, each.assumed) if KEY.search(text)] == []


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("basso", {"operators": "+*"}),
        ("basso", {"operators": "+*", "turn_when_all_pass": False}),
        ("basso", {"way": "printed"}),
        ("basso", {"way": "any"}),
        ("bellows", {"monkey_cards": [1, 33]}),
    ],
)
def test_warnings_name_no_key(game, options):
    position = position_to_play(registry.game_named(game), None, options, 1)
    [warning] = position.game.files.warnings(position.state)
    assert not KEY.search(warning)
