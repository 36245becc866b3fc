"""Tests the value networks of Pizza Love and its board game, and what the search proves with them."""

import functools
import json
import random

import pytest
from helpers import agent_for, decisions, evaluator_for, game_of, load, new_table, real_play, search
from tables import TABLES

import pizzacli
from pizzacli.ai.budget import Budget
from pizzacli.ai.search.evaluator import Ranking, play_out
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, kind_of
from pizzacli.games.bellows.ai.evaluator import position_key
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE, own_slots, partner_of, their_slots
from pizzacli.games.love.rules.storage import SLOTS

LEARNED = [table for table in TABLES if table[0] in ("love", "bellows")]
ONLY_DEFENCE = {
    "game": "love",
    "made": True,
    "exchange_pizza": [1, 2, 6],
    "players": [
        {"pizza": [2, 7], "pile": 0, "hand": [4, 4], "storage": [[4], [6], [], []]},
        {"pizza": [10], "pile": 0, "hand": 4, "storage": [[10], [], [], []]},
    ],
    "draw_pile": 46,
    "used": [1, 2, 3],
    "used_pizzas": [[1, 2, 3]],
}
FORCED_WIN = {
    "game": "love",
    "exchange_pizza": [3, 7],
    "players": [
        {"pizza": [1, 2], "pile": 1, "hand": [1, 2, 3, 4, 4], "storage": [[5], [2], [], []]},
        {"pizza": [4], "pile": 0, "hand": 4, "storage": [[4], [7], [], []]},
    ],
}
DRIFTING = {
    "game": "bellows",
    "step": "react",
    "die": 6,
    "turn": 2,
    "to_move": 1,
    "line": [],
    "pizzas": [[2, 7], [1, 8], [3, 4], [6]],
    "players": [{"box": [1, 2, 3, 4, 5, 6, 7], "kept": [4]}, {"box": [1, 2, 3, 4, 5, 7, 8, 9, 10]}],
}


@pytest.mark.parametrize("table", LEARNED, ids=str)
def test_every_legal_move_is_judged_in_a_playout_and_listed_by_best(table):
    for position in decisions(*table, seed=3, count=40):
        state, ranking = position.state.copy(), Ranking()
        evaluator = evaluator_for(new_table(*table))
        if game_of(state).name == "love":
            state.turns += 5  # beyond the turn whose rankings are remembered in part
        evaluator.rank_moves(state, ranking)
        legal = {evaluator.canonical_move(state, move) for move in state.legal_moves()}
        assert len(ranking.to_list()) == min(64, len(legal))
        assert set(ranking.to_list()) <= legal
    answer = pizzacli.analyse(position, sims=50)
    assert sorted(move["move"] for move in answer["moves"]) == sorted(position.seen_by(position.seat).legal_moves)


@pytest.mark.parametrize("table", LEARNED, ids=str)
def test_a_network_cannot_peek(table):
    for position in decisions(*table, seed=4, count=60):
        seat, evaluator = position.state.current_player(), evaluator_for(position.state)
        other = position.state.view(seat)
        other.determinize(stream(1))
        assert evaluator.win_probability(position.state, seat) == evaluator.win_probability(other, seat)


def test_the_only_defence_is_found_and_the_rest_is_proved_lost():
    answer = pizzacli.analyse(load(ONLY_DEFENCE), sims=5000, seed=1)
    moves = {move["move"]: move for move in answer["moves"]}
    assert "exchange 1,2 with 2:1" in moves[answer["best"]]["line"][:2]  # the swap may come first
    assert 0.3 < moves[answer["best"]]["win"] < 0.45
    assert {(move["win"], move["exact"]) for text, move in moves.items() if text.startswith("store")} == {(0, True)}


def test_an_exchange_that_changes_nothing_is_played_out_but_never_advised():
    players = [{"pizza": [3, 4], "hand": [1, 1, 2, 9, 9], "storage": [[8]]}, {"pizza": [2, 7], "storage": [[8]]}]
    position, idle = load({"game": "love", "exchange_pizza": [4, 6], "players": players}), "exchange 1 with 2:1"
    for seed in range(12):
        best, *others = pizzacli.analyse(position, sims=600, seed=seed)["moves"]
        (listed,) = [move for move in others if move["move"] == idle]
        assert listed["visits"] > 0
        assert listed["win"] < best["win"]


def test_a_line_expects_a_partner_to_put_like_for_like_back():
    exchanges = 0
    for position in decisions("love", 3, {}, seed=5, count=400):
        view = position.state.view(position.state.current_player())
        line = agent_for(view).planner.plan_turn(view, 1000)
        for (before, move), *rest in (line[place:] for place in range(len(line))):
            if kind_of(move) != EXCHANGE:
                continue
            given = before.storage.group(before.to_move, own_slots(move))
            if given == before.storage.group(partner_of(move), their_slots(move)):
                exchanges += 1
                after = next(state for state, _ in rest if state.step == ACTING)
                for stack in range(after.partner * SLOTS, (after.partner + 1) * SLOTS):
                    assert after.storage.cards(stack) == before.storage.cards(stack)
    assert exchanges


def test_a_win_within_the_turn_is_proved_and_carried_out():
    moves = {move["move"]: move for move in pizzacli.analyse(load(FORCED_WIN), sims=50_000, seed=1)["moves"]}
    assert (moves["make h1 h2"]["win"], moves["make h1 h2"]["exact"]) == (1, True)
    for seed in range(10):
        position, rng = load(FORCED_WIN), random.Random(seed)
        while not position.winners:
            if position.seat == 1:
                best = pizzacli.analyse(position, sims=500, seed=seed)["moves"][0]
                assert (best["win"], best["exact"]) == (1, True)
            position = position.apply(
                best["move"] if position.seat == 1 else rng.choice(list(position.moves())), seed=seed
            )
        assert position.winners == [1]


@pytest.mark.parametrize("game", ["love", "bellows"])
def test_proved_wins_from_real_play_hold_against_random_rivals_and_luck(game):
    proved = 0
    for seed in range(12):
        for position, _ in real_play(game, 2, {}, seed)[-6:]:
            seat, rng = position.seat, random.Random(seed)
            if search(position.state, Budget(sims=200), 1).moves[0].surely_wins:
                proved += 1
                while not position.winners:
                    move = (
                        pizzacli.analyse(position, sims=200)["best"]
                        if position.seat == seat
                        else rng.choice(list(position.moves()))
                    )
                    position = position.apply(move, seed=rng.randrange(99))
                assert position.winners == [seat]
    assert proved > 10


def test_a_margin_holds_what_a_longer_search_says_and_is_never_zero():
    longest = pizzacli.analyse(load(DRIFTING), sims=50_000, seed=1)["moves"][0]
    assert longest["win"] == pytest.approx(0.30, abs=0.02)
    for sims in (10, 2000, 10_000):
        move = pizzacli.analyse(load(DRIFTING), sims=sims, seed=1)["moves"][0]
        assert abs(move["win"] - longest["win"]) <= move["margin"]
    assert longest["margin"] >= 0.001


def test_hungry_monkeys_are_solved_like_plain_expectimax():
    @functools.cache
    def plainly(text):
        position = load(json.loads(text))
        if position.state.over:
            return position.state.returns(0)
        values = [
            plainly(json.dumps({**position.after(move).to_json(), "turns": 0})) for move in position.state.legal_moves()
        ]
        return sum(values) / len(values) if position.state.current_player() == CHANCE else max(values)

    for box, pizzas in [
        ([1, 2, 3, 4, 5, 6, 8], [[7], [9], [10]]),
        ([2, 3, 4, 5, 6, 7, 9, 10], [[1], [8]]),
        ([2, 3, 4, 5, 6, 7, 8], [[9], [10]]),
    ]:
        data = {
            "game": "bellows",
            "options": {"variant": "hungry"},
            "box": box,
            "pizzas": pizzas,
            "line": [2, 3, 4, 5, 6],
            "die": 5,
            "players": [{}],
        }
        for move in pizzacli.analyse(load(data), sims=2000)["moves"]:
            assert move["exact"]
            assert move["win"] == pytest.approx(
                plainly(json.dumps(load(data).apply(move["move"], chance=False).to_json())), abs=1e-6
            )


@pytest.mark.parametrize("table", [table for table in TABLES if table[0] == "bellows"], ids=str)
def test_what_the_board_game_remembers_is_what_it_would_judge(table):
    remembering = evaluator_for(new_table(*table))
    remembering.adapt_params(new_table(*table), 5_000)
    keys = {}
    for position in decisions(*table, seed=6, count=150):
        state = position.state
        assert remembering.playout_move(state) == evaluator_for(state).playout_move(state)
        for move in list(state.legal_moves())[:6]:
            after = position.after(move)
            assert remembering.cached_value(after.state, 0) == pytest.approx(
                remembering.win_probability(after.state, 0), abs=1e-12
            )
            said = {**after.to_json(), "turns": 0, "used_monkey_cards": []}  # they are only roughly in the key
            assert after.state.over or keys.setdefault(position_key(after.state), said) == said


@pytest.mark.parametrize(("game", "players"), [("love", 2), ("bellows", 2), ("bellows", 4)])
def test_a_playout_finishes_its_first_turn_and_stops_before_a_later_one_turns_up_a_pizza(game, players):
    early = 0
    for seed, (position, _) in enumerate(real_play(game, players, {}, seed=3)[:60]):
        state, evaluator = position.state.copy(), evaluator_for(position.state)
        end = evaluator.cutoff_clock(state, evaluator.params.playout_horizon)
        play_out(evaluator, state, end, ChanceStreams(seed))
        assert state.over or position.state.clock() < state.clock() <= end
        if not state.over and state.clock() < end:
            early += 1
            assert state.current_player() == CHANCE
            assert state.made
    assert early


@pytest.mark.parametrize("players", [2, 4])
def test_with_max_turns_in_sight_a_playout_of_the_board_game_goes_to_the_end(players):
    for seed, position in enumerate(decisions("bellows", players, {"max_turns": 12}, seed=4, count=30)):
        state, evaluator = position.state.copy(), evaluator_for(position.state)
        play_out(evaluator, state, evaluator.cutoff_clock(state, evaluator.params.playout_horizon), ChanceStreams(seed))
        assert state.over


LAST_TURN = "bellows --pizzas 8,1+6,3+4,2+7 --option max_turns=30 --turns-played 29 --line 2,5 --die 4 --box 1,2,5,9"


@pytest.mark.parametrize(("monkey_cards", "least"), [("true", 0.7), ("false", 1.0)])
def test_in_the_last_turn_a_pizza_that_breaks_the_tie_is_made(cli, monkey_cards, least):
    table = [*LAST_TURN.split(), "--box", "3,6,8,10", "--option", f"monkey_cards={monkey_cards}"]
    best = cli("best", *table, "--sims", 500, "--seed", 1, "--json").json["moves"][0]
    assert best["line"][:2] == ["move +1 +8 -5", "make 8"]
    assert best["win"] >= least


def test_a_tie_is_not_told_as_a_win(cli):
    table = [*LAST_TURN.split(), "--box", "1,3,6,8,10", "--option", "monkey_cards=false"]
    best = cli("best", *table, "--sims", 500, "--seed", 1, "--json").json["moves"][0]
    assert best["win"] == 0.5
    assert [each["chance"] for each in best["outcomes"] if each["name"] == "wins_this_turn"] == [0]


def test_a_line_that_wins_by_a_gift_makes_no_needless_exchange(cli):
    table = "love --hand 1,1,3,3,7 --pizza 2,8 --pizza 4,5 --pizza 1,3 --pizza 7 --exchange-pizza 1,9 --left 2,1,3,2"
    table += " --storage 3/2/1 --storage 4/2/5 --storage 8/1/6 --storage 2,2/4"
    said = cli("best", *table.split(), "--sims", 2000, "--jobs", 1, "--seed", 1).out
    assert "100%" in said
    assert (
        " ".join(said.partition("Best for")[2].partition("This wins the game")[0].split()).count(" from player ") == 1
    )


@pytest.mark.parametrize("table", [table for table in TABLES if table[0] == "bellows"], ids=str)
def test_the_root_expects_of_a_move_what_a_playout_does(table):
    for position in decisions(*table, seed=8, count=20):
        evaluator, ranking = evaluator_for(position.state), Ranking()
        evaluator.rank_moves(position.state, ranking)
        expected = agent_for(position.state).root_policy.prior(position.state, ranking.to_list()).means
        assert list(expected) == pytest.approx(list(ranking.values)[: ranking.size])
