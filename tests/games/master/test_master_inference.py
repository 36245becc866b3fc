"""In Master of Pizza, the cards that a seat played tell which ones it probably still holds."""

import itertools
import math
from dataclasses import replace

import pytest
from helpers import agent_for, evaluator_for, load, new_position, random_game

from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.games.master.ai.determinizer import rewind
from pizzacli.games.master.rules.cards import CARDS
from pizzacli.games.master.rules.state import TRICKS


def first_round(players, seed):
    """The positions in which a card is to be played, by quick play."""
    position = new_position("master", players, {}, seed)
    evaluator = evaluator_for(position.state)
    while position.state.step == TRICKS:
        yield position
        position = position.after(evaluator.playout_move(position.state))


def plays(state):
    return list(state.plays)[: state.remembered]


def deals(view, count):
    dealer, rng = agent_for(view).determinizer, stream(1)
    dealer.observe(view)
    for _ in range(count):
        deal = view.copy()
        dealer.determinize(deal, rng)
        yield deal


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_saved_position_remembers_the_same_plays_as_the_game(players):
    for position, _ in random_game("master", players, {}, 2):
        assert plays(load(position.to_json()).state) == plays(position.state)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_rewinding_gives_the_table_at_the_first_lead_remembered(players):
    past = list(first_round(players, 3))
    for now, position in enumerate(past):
        for kept in range(now % players, now + 1, 3):
            board = load(replace(position, history=position.history[now - kept :]).to_json()).state
            lead = now - kept + rewind(board)
            then = past[lead].state
            assert lead == math.ceil((now - kept) / players) * players
            assert (board.to_move, board.played, list(board.stacks)) == (then.to_move, then.played, list(then.stacks))
            assert [(seat.hand, seat.tops) for seat in board.seats] == [(seat.hand, seat.tops) for seat in then.seats]


def test_without_a_history_that_reaches_the_present_every_deal_is_as_likely():
    position = list(first_round(4, 3))[22]
    for history in (None, position.history[:-1], position.history[-1:]):
        view = load(replace(position, history=history).to_json()).state.view(position.state.to_move)
        fair = view.copy()
        fair.determinize(stream(1))
        assert [seat.hand for seat in next(deals(view, 1)).seats] == [seat.hand for seat in fair.seats]


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("tops_only", [False, True])
def test_every_deal_agrees_with_the_view(players, tops_only):
    for position in first_round(players, 4):
        data = position.seen_by(position.state.to_move + 1).to_json()
        if tops_only:
            data["history"] = data["history"][-9:]
            for player in data["players"]:
                player["stacks"] = {kind: stack[-1] for kind, stack in player["stacks"].items()}
        view = load(data).state
        for deal in deals(view, 5):
            parts = [deal.unseen, *(seat.hand for seat in deal.seats)]
            assert not any(a & b for a, b in itertools.combinations([*parts, view.played], 2))
            assert [bits.size(seat.hand) for seat in deal.seats] == [seat.hand_size() for seat in view.seats]
            assert deal.seats[view.to_move].hand == view.seats[view.to_move].hand


def test_deals_come_about_as_often_as_they_explain_the_plays():
    """Against all 90 deals of the last two tricks, each weighed in full."""
    position = list(first_round(4, 5))[32]
    view = position.state.view(position.state.to_move)
    dealer = agent_for(view).determinizer
    dealer.observe(view)
    reading, rivals = dealer.inference, [seat for seat in range(4) if seat != view.to_move]

    def likelihood(seat, cards):
        rows = range(10 * seat, 10 * seat + 8)
        return math.prod(1 / (reading.known[r] + sum(reading.odds[r * CARDS + c] for c in cards)) for r in rows)

    weights = {
        tuple(bits.mask_of(list(order[at : at + 2])) for at in (0, 2, 4)): math.prod(
            likelihood(seat, order[2 * place : 2 * place + 2]) for place, seat in enumerate(rivals)
        )
        for order in itertools.permutations(bits.members(view.unseen))
    }
    dealt = [tuple(deal.seats[seat].hand for seat in rivals) for deal in deals(view, 6000)]
    exact = {hands: weight / sum(weights.values()) for hands, weight in weights.items()}
    miss = sum(abs(dealt.count(hands) / len(dealt) - chance) for hands, chance in exact.items())
    assert miss < 0.5 * sum(abs(1 / len(exact) - chance) for chance in exact.values())


def test_reading_puts_more_cards_in_the_right_hands():
    def right(truth, view):
        hands = [
            (seat.hand, true.hand)
            for deal in deals(view, 200)
            for seat, true in zip(deal.seats, truth.seats, strict=True)
        ]
        return sum(bits.size(hand & true & view.unseen) for hand, true in hands)

    read = blind = 0
    for seed in range(20):
        for position in list(first_round(4, seed))[16:33:4]:
            view = position.state.view(position.state.to_move)
            read += right(position.state, view)
            view.remembered = 0
            blind += right(position.state, view)
    assert read > 1.01 * blind
