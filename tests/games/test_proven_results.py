"""Tests that the search proves wins and losses in Party, Basso and Master before the game is over."""

import pytest
from helpers import load, real_play, search

import pizzacli
from pizzacli.ai.budget import Budget
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, random_move


def results(data, **keys):
    moves = pizzacli.analyse(load(data), sims=200, seed=1, **keys)["moves"]
    return {move["move"]: move["win"] if move["exact"] else None for move in moves}


def basso(score, rival=3):
    players = [{"hand": [3, 4], "score": score}, {"hand": rival, "score": 99}]
    return {"game": "basso", "pizza": [1, 6], "players": players}


def test_going_out_wins_for_sure_only_if_the_lowest_cards_would_do():
    assert results(basso(97)) == {"make 4+3": 1, "pass": None}
    assert results(basso(96)) == {"make 4+3": None, "pass": None}
    players = [{"hand": [3, 4], "rounds_won": 2}, {"hand": 3}]
    assert results({**basso(0), "players": players, "options": {"rounds_to_win": 3}})["make 4+3"] == 1


def test_a_pass_that_lets_a_known_hand_go_out_loses_whatever_is_drawn():
    assert results(basso(0, rival=[2, 5]), open=True)["pass"] == 0


def party(points, rivals_rounds):
    players = [
        {"hand": [7, 9], "points": points, "rounds_won": 2},
        {"hand": 2, "points": 8, "rounds_won": rivals_rounds},
    ]
    return {"game": "party", "pizza": [7], "draw_pile": 0, "pizza_pile": 20, "players": players}


def test_a_party_lead_is_safe_once_the_rival_has_too_few_cards_to_catch_up():
    """Its two cards could take two heart pizzas, for 12 points."""
    assert results(party(12, 2))["make 7"] == 1
    assert results(party(11, 2))["make 7"] is None
    assert results(party(11, 0))["make 7"] == 1


def test_a_master_lead_is_safe_once_no_order_could_close_it():
    def table(scores):
        players = [{"hand": 6, "score": score, "orders": ["small"]} for score in scores]
        players[0]["hand"] = ["olive1", "olive2", "olive3", "pepper1", "pepper2", "pepper3"]
        return {"game": "master", "round": 5, "players": players}

    assert set(results(table([42, 20, 20])).values()) == {1}
    assert set(results(table([41, 20, 20])).values()) == {None}
    assert set(results(table([20, 42, 20])).values()) == {0}


@pytest.mark.parametrize(("game", "players"), [("party", 2), ("party", 3), ("basso", 2), ("master", 3)])
def test_what_is_called_sure_holds_on_any_deal_against_random_play(game, players):
    proved = 0
    for seed in range(20):
        for position, _ in real_play(game, players, {}, seed)[-8:]:
            seat, view = position.state.current_player(), position.state.view(position.state.current_player())
            if search(view, Budget(sims=20), 1).moves[0].surely_wins:
                proved += 1
                state, rng = view.copy(), stream(seed, proved)
                state.determinize(rng)
                while not state.over:
                    if state.current_player() == seat:
                        state.apply(search(state, Budget(sims=20), 1).moves[0].move)
                    else:
                        state.apply(
                            state.sample_chance(rng) if state.current_player() == CHANCE else random_move(state, rng)
                        )
                assert state.returns(seat) == 1
    assert proved >= 5
