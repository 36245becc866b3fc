"""Tests the rules of Pizza Party and Pizza Basso."""

import pytest
from helpers import example, game_of, load, play, random_game, refusal
from reference import arithmetic
from reference import making as reference
from tables import TABLES

from pizzacli.app.advice.plan import plan_turn
from pizzacli.arithmetic import cardset
from pizzacli.core.seeds import stream
from pizzacli.core.state import detail_of
from pizzacli.core.toppings import DECK
from pizzacli.games.party_basso.ai.evaluator import Candidates
from pizzacli.io.schema.toppings import write_cards

MAKING = [table for table in TABLES if table[0] in ("party", "basso")]


def table(game, pizza, *hands, **keys):
    return {"game": game, "pizza": pizza, "players": [{"hand": hand} for hand in hands], **keys}


def cards_in(position, move):
    return None if position.format(move) == "pass" else write_cards(detail_of(move))


@pytest.mark.parametrize("setting", MAKING, ids=str)
def test_rules_agree_with_the_plain_version(setting):
    for seed in range(3):
        for position, move in random_game(*setting, seed):
            if position.seat:
                expected = reference.after(position.to_json(), cards_in(position, move))
                actual = position.after(move).to_json()
                for key in ("to_move", "starter", "step", "pizza", "passes", "players", "winners"):
                    assert actual.get(key) == expected.get(key), key
                assert sorted(actual.get("under", [])) == sorted(expected.get("under") or [])


@pytest.mark.parametrize("setting", MAKING[:2] + MAKING[3:5], ids=str)
def test_moves_and_playouts_know_the_same_ways_as_brute_force(setting):
    small = [p for p, _ in random_game(*setting, 1) if p.seat and p.state.hands[p.seat - 1].size() <= 5]
    for position in small[:12]:
        data, state = position.to_json(), position.state
        options = {key: data["options"][key] for key in ("way", "operators", "must_multiply")}
        hand = data["players"][position.seat - 1]["hand"]
        sets = [detail_of(move) for move in state.legal_moves()][1:]
        if hand.count("x") < 2:
            expected = arithmetic.ways(hand, sum(data["pizza"]), len(data["pizza"]), **options)
            assert {tuple(sorted(write_cards(cards), key=str)) for cards in sets} == expected
        candidates = Candidates(state.recipe)
        candidates.find(state.hands[state.to_move].cards, state.pizza)
        assert sorted(list(candidates.sets)[: candidates.size]) == sorted(sets)


def test_party_scores_the_pizzas_underneath():
    start = table("party", [1, 9], [10, 1], 5, under=[[2, 3], [1, 2, 3, 4]])
    assert play(start, "make 10").to_json()["players"][0]["points"] == 2 + 1 + 2
    assert play({**start, "options": {"scoring": "toppings"}}, "10").to_json()["players"][0]["points"] == 3 + 2 + 5


def test_party_ties_win_the_round_together():
    start = table("party", [9], [1], [1], draw_pile=0, options={"rounds_to_win": 1})
    assert play(start, "pass", "pass").winners == [1, 2]


def test_basso_shows_unknown_hands_before_it_scores():
    showing = play(table("basso", [5], [5], [7, "?", "?"]), "make 5")
    assert showing.seat is None
    assert "show x" in showing.moves()
    after = play(showing, "show x", "show 3").to_json()
    assert (after["players"][0]["score"], after["players"][1]["hand"], after["step"]) == (30, 0, "deal")


def test_basso_draws_from_the_discards_and_not_from_cards_out_of_play():
    drawing = play(table("basso", [9], [1], 2, draw_pile=0, used=[4, 4]), "pass")
    assert list(drawing.moves()) == ["draw 4"]
    assert list(load(drawing.to_json()).moves()) == ["draw 4"]


def test_basso_refills_its_pizzas():
    turning = play(table("basso", [5], [5, 1], 2, pizza_pile=0, used_pizzas=[[1, 2]]), "make 5")
    assert list(load(turning.to_json()).moves()) == ["turn 5", "turn 1+2"]


def test_basso_ends_after_42_stalled_pizzas():
    start = table("basso", [9], [1, 2], [4], [3], draw_pile=0, stalls=40)
    turning = play(start, "pass", "pass", "pass")
    assert (turning.to_json()["step"], turning.to_json()["stalls"]) == ("turn", 41)
    players = play(turning, "turn 8", "pass", "pass", "pass").to_json()["players"]
    assert [player["score"] for player in players] == [4, 0, 4]


def test_an_unknown_hand_plays_only_what_it_could_hold():
    start = load(table("party", [10], 2, [10]))
    assert "cannot hold" in refusal(start.parse, "make 10").message
    assert "cannot hold" in refusal(start.parse, "make 5+4+1").message
    assert start.parse("make 6+4") == start.parse("4 + 6")


def test_a_calculation_beyond_the_solver_is_still_a_move():
    start = table("basso", [1], [2, 3, 4, 5, 6, 7, 8, 9], 3, options={"operators": "^ -", "way": "any"}, history=[])
    after = play(start, "make (9-8)^7^(6-5)^(4-3)^2")
    assert after.to_json()["players"][0]["hand"] == []


@pytest.mark.parametrize(
    ("data", "field"),
    [
        (table("party", [5], [10], [10]), "players[1].hand[0]"),
        (table("party", [5], [1] * 6, 5), "players[0].hand"),
        (table("party", [5, 6], [1], 5), "pizza"),
        (table("party", [5], [1], 5, under=[[5]]), "pizza"),
        (table("party", None, [1], 5), "pizza"),
        (table("party", [5], [1], 5, draw_pile=53), "draw_pile"),
        (table("party", [5], [1], 5, passes=2), "passes"),
        (table("basso", [5], [1], []), "players[1].hand"),
        (table("basso", [5], [1], 58), "players"),
        (table("basso", [5], [1], 5, options={"target": 30, "rounds_to_win": 2}), "options.rounds_to_win"),
        (table("basso", [5], [1], 5, options={"operators": "+-", "must_multiply": True}), "options.must_multiply"),
        (table("basso", [5], [1], 5, options={"operators": "+%"}), "options.operators"),
    ],
)
def test_impossible_positions(data, field):
    assert refusal(load, data).field == field


def test_best_mentions_the_assumed_piles(cli):
    assert "Assumed: all unseen" in cli("best", "-", "--sims", 20, "--details", stdin=example("basso")).out
    counted = {**example("basso"), "draw_pile": 20, "pizza_pile": 20}
    assert cli("best", "-", "--sims", 900, "--json", stdin=counted).json["notes"] == []


def test_a_forty_card_hand_gets_advice(cli):
    answer = cli("best", "-", "--sims", 50, "--json", stdin=table("bruno", [1, 2, 3], write_cards(DECK)[-40:], 5)).json
    assert answer["best"].startswith("make")


@pytest.mark.parametrize("game", ["party", "basso"])
def test_greedy_takes_the_plans_default_goal(game):
    for position, _ in list(random_game(game, 2, {}, 2))[:90]:
        if position.seat:
            view = position.state.view(position.seat - 1)
            cards = cardset.size(detail_of(game_of(view).ai.greedy_move(view, stream(1))))
            assert plan_turn(position, None, 30).counts["cards"] == cards
