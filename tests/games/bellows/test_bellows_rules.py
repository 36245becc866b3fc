"""Tests the rules of the Pizza Love board game, and its planner."""

import itertools
import json
import random

import pytest
from helpers import ROOT, example, game_of, load, new_position, play, random_game, real_play, refusal
from reference import bellows as reference
from tables import check_bellows

from pizzacli.app.advice.plan import plan_turn
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, detail_of, encode, kind_of, random_move
from pizzacli.framework.position import Position
from pizzacli.games.bellows.rules import codes, towers

PIZZAS = [[1, 3], [4, 5], [9], [2, 8]]
NINE = [1, 2, 3, 4, 5, 6, 7, 8, 10]


def table(*players, **keys):
    seats = [player if isinstance(player, dict) else {"box": player} for player in players or ([], [])]
    return {"game": "bellows", "pizzas": PIZZAS, "players": seats, **keys}


def after(data, *moves):
    return play(data, *moves).to_json()


def boxes(data):
    return [player["box"] for player in data["players"]]


def test_tower_moves_agree_with_brute_force_everywhere():
    for line in range(0, 2048, 2):
        for die in range(12):
            expected = sorted(
                line ^ bits.mask_of([*a, *b]) for a, b in reference.tower_moves(set(bits.members(line)), die)
            )
            assert sorted(towers.lines_after(line, die)) == expected
            assert bool(expected) == (die > 0)


@pytest.mark.parametrize(
    "puzzle", json.loads((ROOT / "tests" / "cases" / "puzzles.json").read_text())["board"], ids=str
)
def test_the_publishers_puzzles(puzzle):
    position = load(table(line=puzzle["line"], die=puzzle["die"], pizzas=puzzle["pizzas"]))
    wanted = {topping for pizza in puzzle["pizzas"] for topping in pizza}
    assert sum(wanted <= set(after(position, move)["line"]) for move in position.moves()) == puzzle["moves"]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("move +1 +3 +4 -5", "alone"),
        ("move +4", "grow by 3"),
        ("move +10 -2 -5", "at most one"),
        ("move +5 -2", "already"),
        ("move +4 -1", "not on the line"),
        ("stop", "must move"),
        ("move +1 +1", "only one 1"),
        ("move", "names no towers"),
    ],
)
def test_illegal_moves_say_why(move, words):
    assert words in refusal(play, table(line=[2, 5], die=3), move).message


@pytest.mark.parametrize("text", ["move +2 +7 -6", "2+7-6", "MOVE -6 tomato, rocket", "move 7 2 − 6"])
def test_loose_moves(text):
    position = load(table(line=[6], die=3))
    assert position.format(position.parse(text)) == "move +2 +7 -6"


def test_waste_loses_slices_but_allows_pizzas():
    data = after(table([4, 6], [], line=[1, 3, 4, 5, 6, 7, 8, 9, 10], die=4), "move +2 -6", "make 4+5")
    assert boxes(data)[0] == [4, 5]


def test_a_full_line_is_a_party():
    assert after(table(line=NINE, die=9), "move +9", "stop")["turn"] == 1


def test_a_heart_gives_a_slice_and_the_new_pizza_can_be_made():
    data = after(table(line=[2, 7, 8], step="make"), "make 2+8", "slice 10", "turn 7", "make 7")
    assert (boxes(data)[0], data["line"]) == ([2, 7, 8, 10], [])


def test_a_full_box_wins_at_once():
    assert play(table(NINE, [], line=[9], step="make"), "make 9").winners == [1]


def test_a_monkey_card_follows_only_a_pizza():
    start = table(line=[9], step="make")
    assert play(start, "make 9", "turn 1", "stop").chance_word() == "monkey"
    assert play(start, "stop").chance_word() == "roll"
    assert play({**start, "options": {"monkey_cards": False}}, "make 9", "turn 1", "stop").chance_word() == "roll"


def test_empty_decks_are_refilled():
    start = table(line=[9], step="make", pizza_pile=0, used_pizzas=[[7]], used_monkey_cards=list(range(1, 34)))
    assert list(play(start, "make 9").moves()) == ["turn 7", "turn 9"]
    assert len(list(play(start, "make 9", "turn 7", "stop").moves())) == 33


def test_after_max_turns_most_slices_win():
    assert play(table([1], [1, 2], [3, 4], step="make", options={"max_turns": 1}), "stop").winners == [2, 3]


def test_slices_are_traded_once_before_the_roll():
    start = load(table([9], [], options={"slice_trade": True}))
    assert "trade 9 for 4+5" in start.moves()
    assert play(start, "trade 9 for 4+5").chance_word() == play(start, "decline").chance_word() == "roll"


def secret(variant="secret", **keys):
    return table({"box": [6], "secret": [[7], [1, 2]]}, {}, options={"variant": variant}, **keys)


def test_secret_pizzas_are_made_before_the_roll_and_replaced():
    making = play(secret(line=[7]), "make 7", "draw 10")
    assert making.to_json()["players"][0]["secret"] == [[10], [1, 2]]
    assert play(making, "stop", "monkey 14", "roll 9", "move +9").to_json()["turn"] == 2
    assert play(making, "stop", "monkey 8").to_json()["turn"] == 2


def test_a_secret_pizza_is_changed_for_a_slice_once_a_turn():
    changed = play(secret(), "change 7 paying 6", "draw 5", "draw 10", "keep 5")
    data = changed.to_json()
    assert (boxes(data)[0], data["players"][0]["secret"], data["under_deck"]) == ([], [[5], [1, 2]], [[7], [10]])
    assert list(changed.moves()) == ["stop"]


def test_pizzas_under_the_deck_come_last():
    changed = play(secret(pizza_pile=3, line=[9, 1, 3]), "change 7 paying 6", "draw 5", "draw 10", "keep 5", "make 9")
    assert "turn 7" not in changed.moves()
    assert {"turn 7", "turn 10"} <= set(play(changed, "turn 8", "make 1+3").moves())


def test_the_race_is_won_by_hidden_pizzas_alone():
    data = table({"box": NINE, "secret": [[7]]}, {}, line=[7, 9], options={"variant": "secret-race"})
    assert not play(data, "make 9").state.over
    assert play(data, "make 9", "turn 1", "make 7").winners == [1]


def test_hungry_monkeys():
    start = {**table({}, {}, options={"variant": "hungry"}), "pizzas": [[1], [2], [9], [10]]}
    assert not play(start, "roll 4", "move +4", "stop").state.over
    assert list(play(start, "roll 10", "move +10").moves()) == ["make 10"]
    fed = play(start, "roll 10", "move +10", "make 10", "slice 9", "turn 3", "stop")
    assert (fed.to_json()["box"], fed.to_json()["turn"]) == ([9, 10], 2)
    starved = play(fed, "roll 4", "move +4", "stop")
    assert (starved.state.over, starved.winners, starved.state.score(1)) == (True, [], 2)
    assert play({**start, "box": NINE, "line": [9], "step": "make"}, "make 9").winners == [1, 2]


@pytest.mark.parametrize("variant", codes.VARIANT_NAMES)
def test_10000_random_games_end_legally_and_use_every_card(variant):
    """Every game is checked at its end, and every 500th after each move, through its file."""
    rng, effects = stream(1), set()
    for game in range(10_000):
        players = game % 4 + 1 if variant == "hungry" else game % 3 + 2
        options = {"variant": variant, "slice_trade": game % 10 == 9, "max_turns": 1000 if game % 50 == 0 else 60}
        state = new_position("bellows", players, options, game).state
        while not state.over:
            move = state.sample_chance(rng) if state.current_player() == CHANCE else random_move(state, rng)
            card = detail_of(move) if kind_of(move) == codes.MONKEY else state.monkey
            state.apply(move)
            if move != encode(codes.PLAY, 27) and state.step != codes.REACTING:
                effects.add(card)
            if game % 500 == 0:
                check_bellows(load(Position.of(game_of(state), state).to_json()).to_json())
        check_bellows(Position.of(game_of(state), state).to_json())
    assert effects - {0} == (set() if variant == "hungry" else set(range(1, 34)))


@pytest.mark.parametrize("chunk", range(5))
def test_500_plans_from_real_play_equal_an_exhaustive_search(chunk):
    options = [{}, {"monkey_cards": False}, {"slice_trade": True}, {"variant": "secret"}, {"variant": "hungry"}][chunk]
    games = [real_play("bellows", 2 + seed % 3, options, seed) for seed in range(20)]
    steps = (codes.MAKING,) if chunk == 3 else (codes.MOVING, codes.MAKING)
    positions = [p for game in games for p, _ in game if p.state.step in steps and not p.state.second_roll]
    for number, position in enumerate(random.Random(chunk).sample(positions, 100)):
        data, found = position.to_json(), plan_turn(position, None, 60)
        me = data["players"][position.seat - 1]
        box = set(me.get("box", data.get("box")))
        pizzas = data["pizzas"] + me.get("secret", [])
        assert found.proved
        assert found.counts["slices"] == reference.most_new_slices(set(data["line"]), data.get("die"), pizzas, box)
        if found.moves != ["pass"]:
            replayed = position.after_texts(found.moves, stream(number)).state
            assert replayed.score(position.seat - 1) == len(box) + found.counts["slices"]


def test_the_best_trade():
    rng = random.Random(1)
    for _ in range(25):
        box = set(rng.sample(range(1, 11), rng.randint(2, 7)))
        position = load(table(sorted(box), [], options={"slice_trade": True}))
        if position.seat:
            found = plan_turn(position, None, 60)
            assert found.counts["slices"] == reference.best_trade(box)
            assert len(boxes(after(position, *found.moves))[0]) == len(box) + found.counts["slices"]


def test_a_plan_explains_its_move_as_a_sum():
    found = plan_turn(load(table([2, 6, 7, 8], [], line=[2, 5, 7], die=7)), None, 60)
    assert found.steps[0].endswith("1+3+4+6 - 7 = 7")
    assert found.counts == {"pizzas": 2, "slices": 4}


def test_best_before_the_roll(cli):
    data = {**example("bellows"), "die": None}
    answer = cli("best", "-", "--sims", 503, "--json", stdin=data).json
    assert (answer["best"], answer["sims"], [roll["die"] for roll in answer["rolls"]]) == (
        None,
        503,
        list(range(1, 11)),
    )
    assert all(roll["best"] in load({**data, "die": roll["die"]}).moves() for roll in answer["rolls"])
    line = set(data["line"])
    for entry in answer["pizzas"]:
        lines = [[(line | a) - b for a, b in reference.tower_moves(line, die)] for die in range(1, 11)]
        assert entry["chance"] == sum(any(set(entry["pizza"]) <= after for after in face) for face in lines) / 10
    assert "Chance of lining up" in cli("best", "-", "--sims", 100, stdin=data).out


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (table(line=[2, 2]), "line"),
        (table([11], []), "players[0].box[0]"),
        (table([]), "players"),
        (table(die=12), "die"),
        (table({"kept": [14]}, {}), "players[0].kept"),
        (table({"kept": [3]}, {"kept": [3]}), "players[1].kept"),
        (table({"secret": 2}, {}), "players[0].secret"),
        (table([*NINE, 9], []), "players[0].box"),
        (table(step="move"), "die"),
        (table(step="react", die=3), "step"),
        (table(pizzas=[*PIZZAS, [1]]), "pizzas"),
        (table(turn=2, die=3), "turn"),
        (table({}, options={"variant": "hungry"}), "pizzas[0]"),
        (table(box=[1]), "box"),
        (table(winners=[1]), "winners"),
    ],
)
def test_impossible_positions(data, field):
    assert refusal(load, data).field == field


def test_a_move_with_an_unknown_pizza_has_an_effect_in_words():
    kinds = set()
    for variant, seed in itertools.product(("secret", "secret-race"), range(3)):
        for position, _ in random_game("bellows", 2, {"variant": variant, "max_turns": 40}, seed):
            seen = position.seen_by(None)
            for move in seen.state.legal_moves() if seen.seat else ():
                assert seen.game.explainer.move_effect(seen.state, move, seen.labels)
                if "?" in seen.format(move):
                    kinds.add(kind_of(move))
    assert kinds == {codes.CHANGE, codes.KEEP}
