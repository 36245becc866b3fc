"""Tests the events that rollouts count, such as winning a trick, against simple counts and real matches."""

import itertools

import pytest
from helpers import decisions, evaluator_for, game_of, load
from tables import TABLES

import pizzacli
from pizzacli.ai.explain import name_and_threshold
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE, detail_of, encode, kind_of
from pizzacli.games.master.rules.cards import KINDS, ORDER_KINDS, ORDERS, SIZE_NAMES
from pizzacli.games.master.rules.state import PLAY, SCORE

MAKE = 0  # in Party, Basso and Love


def followed(position, seed):
    """An observer after one game played on by quick play, and each state of that game with its move and the next."""
    view, rng = position.state.view(position.state.current_player()), stream(seed)
    observer, evaluator = game_of(view).ai.event_tracker(view), evaluator_for(view)
    for _ in range(2):  # the first must leave no trace
        state, steps = view.copy(), []
        state.determinize(rng)
        observer.start()
        while not state.over and state.clock() < observer.end and len(steps) < 400:
            before = state.copy()
            move = state.sample_chance(rng) if state.current_player() == CHANCE else evaluator.playout_move(state)
            observer.play(state, move)
            steps.append((before, move, state.copy()))
    return observer, steps


def round_amounts(steps, seat):
    start, end = steps[0][0], steps[-1][2]
    turns = [step for step in steps if step[0].current_player() == seat]
    later = turns[seat == start.to_move :]
    made = [before for before, move, _ in turns if kind_of(move) == MAKE]
    is_out = bool(turns) and turns[-1] is steps[-1] and kind_of(steps[-1][1]) == MAKE
    return {
        "takes_pizza": any(start.pizza in [each.pizza, *bits.members(getattr(each, "under", 0))] for each in made),
        "makes_next_turn": any(kind_of(move) == MAKE for _, move, _ in later[:1]),
        "passes_next_turn": any(kind_of(move) != MAKE for _, move, _ in later[:1]),
        "makes_late": sum(each.deck.pile == 0 for each in made),
        "wins_round": end.rounds_won[seat] - start.rounds_won[seat],
        "goes_out_now": is_out and not later,
        "goes_out_next_turn": is_out and len(later) == 1,
        "goes_out_in_three_turns": is_out and len(later) <= 3,
        "wins_game_this_round": bits.has(end.winners, seat),
        "scores": end.score(seat) - start.score(seat),
    }


def turn_amounts(steps, seat):
    start, end = steps[0][0], steps[-1][2]
    is_love = game_of(start).name == "love"
    sign = -1 if is_love or start.options.secrets == 7 else 1
    turns = [list(turn) for _, turn in itertools.groupby(steps, lambda step: step[0].turns)]
    first, later = turns[0], [turn for turn in turns[1:] if turn[0][0].turn == seat]

    def made(some):
        return sum(kind_of(move) == MAKE for turn in some for _, move, _ in turn)

    def gain(turn):
        return sign * (turn[-1][2].score(seat) - turn[0][0].score(seat))

    def lead(state):
        scores = [sign * state.score(other) for other in range(state.players)]
        return scores.pop(seat) - max(scores, default=0)

    def wins_in(some):
        has_won = end.winners == bits.bit(seat) if is_love else bits.has(end.winners, seat)
        return has_won and any(turn is turns[-1] for turn in some)

    return {
        "wins_this_turn": wins_in([first]),
        "wins_next_turn": wins_in(later[:1]),
        "wins_in_two_turns": wins_in(later[:2]),
        "wins_soon": bits.has(end.winners, seat),
        "makes_this_turn": made([first]),
        "makes_next_turn": made(later[:1]),
        "makes_in_two_turns": made(later[:2]),
        "gains_this_turn": gain(first),
        "loses_this_turn": -gain(first),
        "gains_next_turn": sum(map(gain, later[:1])),
        "goes_again": len(turns) > 1 and turns[1][0][0].turn == seat,
        "starves": end.over and not end.winners and len(turns) <= 2,
        "gains_ground": lead(end) - lead(start),
        "loses_ground": lead(start) - lead(end),
    }


def master_amounts(steps, seat):
    start, end = steps[0][0], steps[-1][2]
    held = [start.seats[seat].order(size) for size in range(3)]
    wanted = {kind for order in held if order < ORDERS for kind in bits.members(ORDER_KINDS[order])}
    kinds = wanted if seat == start.to_move else range(KINDS)
    tricks = [(before, after) for before, move, after in steps if kind_of(move) == PLAY and after.trick_size == 0]
    changes = [sum(after.top(seat, kind) - before.top(seat, kind) for kind in kinds) for before, after in tricks] or [0]
    scored = {
        SIZE_NAMES[detail_of(move)]: after.score(seat) - before.score(seat)
        for before, move, after in steps
        if kind_of(move) == SCORE and before.to_move == seat
    }
    return {
        "takes_trick": any(after.taker == seat for _, after in tricks[:1]),
        "gains_by_trick": changes[0],
        "loses_by_trick": -changes[0],
        "gains_later": max(changes[1:], default=0),
        "loses_later": -min(changes[1:], default=0),
        "scores": end.score(seat) - start.score(seat),
        "scores_in_all": end.score(seat) - start.score(seat),
        "leads": end.score(seat) == max(map(end.score, range(end.players))),
        "wins_game_this_round": bits.has(end.winners, seat) and end.round == start.round,
        "leaves_order": end.seats[seat].orders_left,
        "scores_all_orders": end.seats[seat].orders_left == 0,
        **{f"{size}_brings": scored.get(size, 0) for size in SIZE_NAMES},
    }


AMOUNTS = {"party": round_amounts, "basso": round_amounts, "master": master_amounts}


@pytest.mark.parametrize(("game", "players", "options"), TABLES)
def test_an_observer_agrees_with_a_plain_reading_of_the_game(game, players, options):
    seen = set()
    for number, position in enumerate(decisions(game, players, options, 1, 40)):
        observer, steps = followed(position, number)
        if len(steps) < 400:
            amounts = [AMOUNTS.get(game, turn_amounts)(steps, seat) for seat in range(players)]
            for place, outcome in enumerate(observer.events):
                name, step = name_and_threshold(outcome)
                assert bits.has(observer.happened, place) == (amounts[outcome.seat][name] >= step), (outcome, number)
                seen.add(bits.has(observer.happened, place))
        assert len(set(observer.events)) == len(observer.events) <= 62
    assert seen == {True, False}


def chance_of(move, name, seat=1):
    return next(each["chance"] for each in move["outcomes"] if (each["name"], each["seat"]) == (name, seat))


def test_the_chance_of_taking_a_trick_agrees_with_trying_every_hand():
    orders = [["olive", "pepper", "pineapple"], ["olive", "pepper", "pineapple", "salami"]]
    data = {
        "game": "master",
        "round": 2,
        "trick": ["olive2"],
        "to_move": 1,
        "players": [{"hand": ["olive4", "olive1"], "orders": orders}, {"hand": 2}, {"hand": 1}],
    }
    position = load(data)
    view, evaluator = position.state, evaluator_for(position.state)
    taken = []
    for number, hand in enumerate(itertools.combinations(bits.members(view.unseen), 2)):
        deal = view.copy()
        deal.seats[1].hand, deal.seats[1].unknown = bits.mask_of(list(hand)), 0
        deal.unseen &= ~deal.seats[1].hand
        deal.determinize(stream(number))
        deal.apply(encode(PLAY, 4))
        deal.apply(evaluator.playout_move(deal))
        taken.append(deal.taker == 0)
    moves = {move["move"]: move for move in pizzacli.analyse(position, sims=6000, seed=1)["moves"]}
    assert 0.5 < sum(taken) / len(taken) < 0.97
    assert chance_of(moves["play olive4"], "takes_trick") == pytest.approx(sum(taken) / len(taken), abs=0.04)
    assert chance_of(moves["play olive1"], "takes_trick") == 0


def test_the_chance_of_winning_a_round_agrees_with_a_match_from_the_position():
    data = {"game": "basso", "options": {"rounds_to_win": 1}, "pizza": [1, 3]}
    position = load({**data, "players": [{"hand": [1, 4, 4, 6]}, {"hand": 3}]})
    best = pizzacli.analyse(position, sims=6000, seed=1)["moves"][0]
    start = position.apply(best["move"], chance=False)
    played = pizzacli.match("basso", ["mcts:sims=8"] * 2, games=300, seed=1, start=start)["seats"][0]
    assert played["low"] - 0.03 < chance_of(best, "wins_round") < played["high"] + 0.03
