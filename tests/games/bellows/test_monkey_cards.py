"""One test for each monkey card, in the order of the rule sheet."""

import pytest
from helpers import load, play
from test_bellows_rules import NINE, after, boxes, table

from pizzacli.games.bellows.rules.monkeys import CARDS
from pizzacli.registry import game_named

LINE = [1, 2, 5, 6, 9]


def draw(card, *players, line=LINE, **keys):
    return play(table(*players, line=line, step="monkey", **keys), f"monkey {card}")


def line_after(card, *players, **keys):
    return draw(card, *players, **keys).to_json()["line"]


def test_1_another_turn():
    assert draw(1).to_json()["turn"] == 1
    assert draw(1, extra_turns=1).to_json()["extra_turns"] == 1


def test_2_bring_one_tower():
    assert len(list(draw(2).moves())) == 5 * 6
    assert after(draw(2, [1], []), "move +3 -1")["line"] == [2, 3, 5, 6, 9]
    assert draw(2, line=[*NINE, 9]).to_json()["turn"] == 2


def test_3_the_die_counts_one_more():
    assert draw(3).to_json()["players"][0]["kept"] == [3]
    data = after(table({}, {"kept": [3]}), "roll 10", "play 3")
    assert (data["die"], data["to_move"], data["used_monkey_cards"]) == (11, 1, [3])


def test_4_the_die_counts_one_less():
    stuck = play(table({}, {"kept": [4]}, line=[9]), "roll 1", "play 4")
    assert list(stuck.moves()) == ["pass"]
    assert after(stuck, "pass")["turn"] == 2


def test_5_a_second_roll():
    second = play(table({"kept": [4]}, {"kept": [5]}), "roll 4", "decline", "play 5", "move +4", "roll 1")
    assert list(second.moves()) == ["decline", "play 4"]
    assert list(play(second, "decline", "move +5 -4").moves()) == ["stop"]
    assert play(second, "play 4", "pass").to_json()["step"] == "make"
    assert play(table({}, {"kept": [5]}, second_roll="now", step="roll"), "roll 2").seat == 1


def test_holders_are_asked_once_each_from_the_roller():
    asked = play(table({"kept": [3]}, {"kept": [4, 5]}, {}, to_move=2), "roll 5")
    assert (asked.seat, play(asked, "play 4").seat, play(asked, "decline").seat) == (2, 2, 1)
    assert "play 4" not in play(asked, "decline", "play 3").moves()
    assert "play 3" in load(table({"kept": [3]}, {"kept": [4]}, die=5)).moves()


def test_6_levelling():
    picks = ["lose 1", "slice 9", "slice 8", "slice 7"]
    assert boxes(after(draw(6, [1, 2, 3], [1], [1, 2]), *picks)) == [[2, 3], [1, 8, 9], [1, 2, 7]]
    assert boxes(after(draw(6, [1], [2]), "slice 5", "slice 6")) == [[1, 5], [2, 6]]
    assert play(draw(6, NINE, NINE, to_move=2), "slice 9").winners == [2]


def test_7_give_a_slice():
    assert list(draw(7, [1, 2], [1], [1, 2]).moves()) == ["give 2 to 2"]
    assert draw(7, [1], [1]).to_json()["turn"] == 2
    assert play(draw(7, [9], NINE), "give 9 to 2").winners == [2]


def test_8_skip_a_roll():
    assert after(draw(8), "roll 3", "move +3", "stop")["turn"] == 2
    data = draw(8, extra_turns=1).to_json()
    assert (data["turn"], data["players"][0]["skips"]) == (2, 0)


def test_9_boxes_go_clockwise():
    data = draw(9, {"box": [1], "kept": [3]}, [2], [3], direction="anticlockwise").to_json()
    assert (boxes(data), data["players"][0]["kept"]) == ([[3], [1], [2]], [3])


def test_10_boxes_go_anticlockwise():
    assert boxes(draw(10, [1], [2], [3]).to_json()) == [[2], [3], [1]]


def test_11_play_reverses():
    assert (draw(11, [], [], []).to_json()["turn"], draw(11).to_json()["turn"]) == (3, 1)


def test_12_trade_boxes():
    assert list(draw(12, [1], [2], [3]).moves()) == ["swap 2", "swap 3"]
    assert boxes(after(table([1], [2], [3], step="monkey", monkey=12), "swap 3")) == [[3], [2], [1]]


def test_13_everyone_loses_half():
    assert boxes(after(draw(13, [1, 2, 3], [4], [5, 6]), "lose 2", "lose 6")) == [[1, 3], [4], [5]]


def test_14_all_to_the_storage():
    data = draw(14, [1], []).to_json()
    assert (data["line"], boxes(data)[0]) == ([], [1])


def test_15_all_to_the_line():
    assert after(draw(15), "stop")["turn"] == 2
    again = play(draw(15), "make 9", "turn 1", "stop")
    assert (again.chance_word(), again.to_json()["used_monkey_cards"]) == ("monkey", [15])


def test_16_the_smallest_go():
    assert (line_after(16, [], [], []), line_after(16, line=[4])) == ([6, 9], [])


def test_17_the_largest_go():
    assert (line_after(17), line_after(17, line=[4])) == ([1, 2, 5], [])


def test_18_grow_by_one():
    assert list(draw(18, line=[3]).moves()) == ["move +1", "move +4 -3"]
    assert draw(18, line=[*NINE, 9]).to_json()["turn"] == 2


def test_19_shrink_by_one():
    assert list(draw(19, line=[4]).moves()) == ["move +3 -4", "move +1 +2 -4"]
    assert draw(19, line=[]).to_json()["turn"] == 2


@pytest.mark.parametrize(
    ("card", "line"),
    [
        (20, [2, 3, 6, 7]),
        (21, [1, 4, 5, 8, 9, 10]),
        (22, [1, 2, 3, 5]),
        (23, [1, 2, 6, 9, 10]),
        (24, [3, 4, 6, 9]),
        (25, [1, 2, 5, 7, 8, 10]),
    ],
)
def test_20_to_25_flip(card, line):
    assert (line_after(card), draw(card).to_json()["turn"]) == (line, 2)


def test_26_flip_all():
    assert (line_after(26), draw(26).to_json()["turn"]) == ([3, 4, 7, 8, 10], 2)
    assert "make 9" in draw(26, line=[]).moves()


def test_27_cancels_a_card():
    asked = draw(33, [1], {"kept": [27]})
    assert (asked.seat, boxes(after(asked, "decline"))[0]) == (2, [])
    data = after(asked, "play 27")
    assert (boxes(data)[0], data["used_monkey_cards"], data["turn"]) == ([1], [27, 33], 2)
    assert after(draw(3, {"kept": [27]}, {}), "play 27")["players"][0]["kept"] == []


def test_28_gain_one():
    assert boxes(after(draw(28), "slice 10")) == [[10], []]


def test_29_flip_pairs():
    assert line_after(29) == [1, 4, 8, 9, 10]


def test_30_pizzas_before_and_after():
    rolling = play(table({"kept": [30]}, {}, line=[9]), "play 30", "make 9", "turn 7", "stop")
    assert rolling.chance_word() == "roll"
    assert play(rolling, "roll 7", "move +7", "stop").chance_word() == "monkey"
    assert after(rolling, "roll 7", "move +7", "make 7", "turn 1", "stop", "monkey 14")["turn"] == 2
    hidden = table({"kept": [30]}, {}, line=[9], options={"variant": "secret"})
    assert play(hidden, "play 30", "make 9", "turn 7", "stop", "roll 7", "move +7", "stop").chance_word() == "monkey"


def test_31_slices_move_together():
    picking = draw(31, [1], [2], [1, 3])
    assert list(picking.moves()) == ["take 3"]
    assert list(play(picking, "take 3").moves()) == ["take 1"]
    assert boxes(after(picking, "take 3", "take 1", "take 2")) == [[3], [1], [1, 2]]


def test_32_gain_two():
    assert boxes(after(draw(32), "slice 10", "slice 9")) == [[9, 10], []]


def test_33_lose_all():
    assert boxes(draw(33, [1, 2], [3]).to_json()) == [[], [3]]


def test_the_manual_lists_the_same_cards():
    page = game_named("bellows").rules_page()
    assert [number for number, card in CARDS.items() if f"\n{number}. {card.text}\n" in page] == list(range(1, 34))
