"""Tests the rules of Pizza Love."""

import pytest
from helpers import load, play, random_game, real_play, refusal
from reference import love as reference
from tables import love_table as table

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.core.seeds import stream
from pizzacli.games.love.rules.moves import ACTING


@pytest.mark.parametrize("options", [{}, {"dig": False, "max_exchanges": 1}], ids=str)
def test_moves_agree_with_the_plain_version(options):
    acting = [p for p, _ in random_game("love", 3, options, 1) if p.seat and p.state.step == ACTING]
    few_fantasy = [p for p in acting if list(p.state.storage.tops).count(0) < 2]
    for position in few_fantasy[:200:5]:
        assert set(position.moves()) == reference.moves(position.to_json())


def test_each_side_places_its_own_cards():
    position = play(table([2, 7], [1], [[3], [1, 4]], [[5, 7]]), "exchange 1,2 with 2:1")
    assert (position.seat, len(list(position.moves()))) == (1, 4)
    position = play(position, "place 7 on 2")
    assert (position.seat, len(list(position.moves()))) == (2, 8)
    data = play(position, "place 4 on 3", "place 3 on 3").to_json()
    assert [player["storage"] for player in data["players"]] == [[[], [1, 7], [], []], [[5], [], [4, 3], []]]
    assert data["to_move"] == 1


@pytest.mark.parametrize(
    ("own", "theirs", "equation"),
    [
        ([3, 3], [5, 5], "3/3 = 5/5"),
        ([6, 7], [5, 8], "6+7 = 5+8"),
        (["x"], [9], "[9] = 9"),
        ([3, 9], [1, 3], "9/3 = 3*1"),
    ],
)
def test_any_common_number_will_do(own, theirs, equation):
    position = load(table([2], [1], [[card] for card in own], [[card] for card in theirs]))
    slots = ",".join(map(str, range(1, len(own) + 1)))
    move = position.parse(f"exchange {slots} with 2:{slots}")
    left, right = (
        position.game.explainer.instruction(position.state, move, position.labels).partition(": ")[2].split(" = ")
    )
    assert (
        reference.arithmetic.value_of(left)
        == reference.arithmetic.value_of(right)
        == reference.arithmetic.value_of(equation.split(" = ")[0])
    )


def test_digging_is_an_option():
    assert play(table([2, 7], [1], [[2, 7]]), "make s1 s1").to_json()["used"] == [2, 7]
    assert (
        "only the top card" in refusal(play, table([2, 7], [1], [[2, 7]], options={"dig": False}), "make s1 s1").message
    )


def test_a_heart_gives_the_next_pizza_away():
    giving = play(table([3, 7], [1, 3, 7]), "make h3 h7")
    assert list(giving.moves()) == ["gift 2"]
    assert [player["pile"] for player in play(giving, "gift 2", "turn 5").to_json()["players"]] == [1, 4]


def test_the_last_pizza_wins_also_as_a_gift():
    assert play(table([3, 7], [3, 7], pile=1), "make", "gift 2").winners == [1]
    assert play(table([3, 7], [3, 7], pile=0), "make").winners == [1]


def test_an_emptied_hand_is_refilled_at_once():
    after = load(table([2], [2])).after_texts(["make h2", "draw x"], stream(1)).to_json()
    assert (len(after["players"][0]["hand"]), after["players"][0]["hand"][-1], after["to_move"]) == (5, "x", 1)


def test_a_stalled_game_goes_to_the_fewest_pizzas():
    data = table([2], [], pile=2, draw_pile=0)
    data["players"][1]["hand"] = []
    assert not play(data, "end").state.over
    assert play(data, "end", "end").winners == [1]


def test_an_unknown_card_is_shown_when_it_is_uncovered():
    showing = play(table([2], [1], [[4, "?", 2]]), "make s1")
    assert showing.chance_word() == "show"
    assert play(showing, "show 6").to_json()["players"][0]["storage"][0] == [4, 6]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("make h2", "still needs the 7"),
        ("make h7 s2", "slot 2 has too few"),
        ("store 9 on 1", "does not hold the 9"),
        ("exchange 1 with 2:1", "seat 1's 3 does not match seat 2's 7"),
        ("exchange 1 with 1:1", "another player"),
        ("exchange 1,1 with 2:1", "at most one"),
        ("end", "store a card"),
        ("store 2 on 5", "not a slot"),
        ("gift 2", "must make"),
    ],
)
def test_illegal_moves_say_why(move, words):
    assert words in refusal(play, table([2, 7], [2, 5], [[3]], [[7]]), move).message


def test_the_swap_is_once_a_turn():
    swapped = play(table([2, 7], [2, 5]), "swap")
    assert swapped.to_json()["exchange_pizza"] == [2, 7]
    assert "once a turn" in refusal(play, swapped, "swap").message


@pytest.mark.parametrize("bot", ["greedy", "mcts:sims=25", "mcts:sims=150"])
def test_bots_never_return_to_a_state_within_a_turn(bot):
    seen = []
    for seed in range(6):
        for position, _ in real_play("love", 2 + seed % 4, {}, seed, bot):
            data = position.to_json()
            if data["step"] == "act":
                seen.append(str([seed, position.state.turns, data["players"], data["exchange_pizza"]]))
    assert len(set(seen)) == len(seen)


def test_best_shows_the_whole_turn():
    advice = advise(load(table([2, 7], [1, 1, 2, 5, 6], [[3], [1, 4]], [[7]], pile=0)), Budget(sims=1000), 1)
    line = advice.to_json()["moves"][0]["line"]
    assert (line[0], line[-1][:7], len(line)) == ("exchange 1,2 with 2:1", "make h2", 5)
    assert "3+4 = 7" in advice.to_text()


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (table([9], [1]), "exchange_pizza"),
        (table([2], [1] * 6), "players[0].hand"),
        (table([2], [1], [[]] * 5), "players[0].storage"),
        (table([2], [10], [[10]]), "players[0].storage[0][0]"),
        (table(None, [1]), "players[0].pizza"),
        (table([2], [1], pile=40), "players"),
        (table([2], [1], step="place"), "to_place"),
        (table([2], [1], turn=2), "turn"),
    ],
)
def test_impossible_positions(data, field):
    assert refusal(load, data).field == field
