"""Tests how a typed calculation is parsed and checked, and the `check` command."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pizzacli.app import make

HAND = [1, 1, 2, 2, 3, 4, 6, 8, 9, 9, 9, 10, "x"]


def check(text, pizza, hand=HAND, **options):
    return make.check(text, make.Question.read(hand, [pizza], None, {"operators": "all"} | options)).data


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("10:2", 5),
        ("10 ÷ 2", 5),
        ("2x3", 6),
        ("2 X 3", 6),
        ("2×3", 6),
        ("2·3", 6),
        ("6 – 1", 5),
        ("6−1", 5),
        ("2²+1", 5),
        ("5 = 4+1", 5),
        ("4+1=5", 5),
        ("4+1=", 5),
        ("[5]+2", 7),
        ("[2+3]*2", 10),
        ("2(3+1)", 8),
        ("2**3", 8),
        ("2^3^1", 8),
        ("√9", 3),
        ("sqrt(4)!", 2),
        ("3!", 6),
        ("log_2(8)", 3),
        ("log2 8", 3),
        ("log₂8", 3),
        ("log(2, 8)", 3),
        ("log(8,2)", 3),
        ("log_(1+1)(8)", 3),
        ("9-4-2", 3),
        ("8/4/2", 1),
        ("２＋３", 5),
        ("(1-3)*(1-4)", 6),
        ("4", 4),
    ],
)
def test_calculations_as_people_write_them(text, value):
    assert (check(text, [value])["ok"], check(text, [value])["value"]) == (True, str(value))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4+3", "makes 7, not 5"),
        ("1/3", "makes 1/3"),
        ("6 = 4+1", "not the 6"),
        ("7-2", "no 7. To use a fantasy card as 7"),
        ("3+3-1", "uses the 3 twice, but the hand has only one"),
        ("[2]+[3]", "uses the fantasy card twice"),
        ("x+7", "no number from 1 to 10 in place of x"),
        ("12-7", "never join"),
        ("-1+6", "minus"),
        ("2.5*2", "no card"),
        ("9^9^9", "1,000,000"),
        ("1^(9*9)", "exponent"),
        ("9^9", "1,000,000"),
        ("10!", "1,000,000"),
        ("4/(1-1)", "divides by zero"),
        ("(1-1)^(2-2)", "0^0"),
        ("sqrt 2", "square root"),
        ("log_2(3)", "whole"),
        ("log(8)", "base"),
        ("(1-2)!", "from 0 up"),
        ("(4+1", "not closed"),
        ("4+1)", "no opening bracket"),
        ("4 1", "put +, -, × or ÷ before the 1"),
        ("6/2(1+2)", "two ways"),
        ("4+1=3+2", "one calculation"),
        ("", "no calculation"),
        ("4+", "missing"),
        ("__import__('os')", "a number must stand"),
        ("(" * 400 + "4" + ")" * 400, "nested"),
        ("(" * 1000 + "4" + ")" * 1000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_says_exactly_what_is_wrong(text, words):
    answer = check(text, [5])
    assert not answer["ok"]
    assert words in answer["reason"]


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("10/2", {"way": "basso"}, None),
        ("2+2+1", {"way": "basso"}, None),
        ("[5]", {"way": "basso"}, "has 2 toppings, so it takes 2 different numbers, and this uses 1"),
        ("[7]+6-8", {"way": "basso"}, "2 different numbers, and this uses 3"),
        ("[2]+2+1", {"way": "basso"}, None),
        ("2+2+1", {"way": "printed"}, "2 cards, and this uses 3"),
        ("4+1", {"must_multiply": True}, "must multiply"),
        ("10/2", {"operators": "+-"}, "/ is not allowed here, only + and -"),
    ],
)
def test_the_options_apply(text, options, reason):
    answer = check(text, [2, 3], **options)
    assert answer["ok"] if reason is None else reason in answer["reason"]


@given(st.lists(st.sampled_from([*"1234+-*/^!()[]x=,_ ²√", "10", "log", "sqrt"]), max_size=30).map("".join) | st.text())
def test_any_text_gets_an_answer(text):
    answer = check(text, [5])
    assert answer["value"] == "5" if answer["ok"] else answer["reason"]


def test_exit_statuses(cli):
    assert cli("check", "4+1", "--hand", "1,4", "--pizza", "2,3").status == 0
    assert cli("check", "-1+6", "--hand", "1,6", "--pizza", "2,3").status == 1
    assert cli("make", "--hand", "olive olive", "--pizza", "ham", "--json").status == 1
    assert cli("make", "--hand", "1,2", "--pizza", "3", "--operators", "+-", "--must-multiply").status == 2
    assert cli("make", "--hand", "1,2", "--pizza", "6,7").status == 2
    assert cli("make", "--hand", "1,2", "--target", "3", "--way", "basso").status == 2
    assert cli("make", "--hand", "blue cheese, eggplant", "--pizza", "2", "--json").json["ways"] == [
        {"cards": [4, 6], "calculation": "6-4"}
    ]
