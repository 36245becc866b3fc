"""In Party and Basso, the turns that a seat took tell which cards it probably holds."""

import pytest
from helpers import agent_for, bot_named, evaluator_for, game_of, load, real_play

from pizzacli.arithmetic import cardset
from pizzacli.core.seeds import stream
from pizzacli.core.state import detail_of
from pizzacli.framework.position import Position


def facing_a_five(game, **keys):
    return load({"game": game, "pizza": [5], "players": [{"hand": [1, 8, 9]}, {"hand": 2}], **keys})


def fives(position):
    """In how many of 1,000 deals the rival holds a 5."""
    dealer, rng, count = agent_for(position.state).determinizer, stream(1), 0
    for _ in range(1000):
        deal = position.state.copy()
        dealer.determinize(deal, rng)
        assert deal.view(0).hands[1].unknown == 2
        count += cardset.count(deal.hands[1].cards, 5) > 0
    return count


@pytest.mark.parametrize("keys", [{"history": ["turn 5", "pass"]}, {"history": ["Turn 5", " P "]}, {"passes": 1}])
def test_a_party_pass_makes_the_card_that_would_have_done_unlikely(keys):
    assert 170 < fives(facing_a_five("party")) < 250
    assert 10 < fives(facing_a_five("party", **{"passes": 1, **keys})) < 70


def test_a_basso_pass_leaves_the_card_likely_only_as_the_one_drawn():
    assert 80 < fives(facing_a_five("basso", history=["turn 5", "pass"])) < 0.75 * fives(facing_a_five("basso"))


@pytest.mark.parametrize("game", ["party", "basso"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_saved_position_remembers_the_same_turns_as_the_game(game, players):
    steps = real_play(game, players, {}, 3, "easy")
    position = Position.of(game_of(steps[0][0].state), steps[0][0].state)
    assert position.history == (f"turn {'+'.join(map(str, position.to_json()['pizza']))}",)
    rng = stream(4)
    for _ in range(80):
        if position.state.over:
            break
        assert list(load(position.to_json()).state.turns) == list(position.state.turns)
        position = position.after(bot_named(game, "easy").choose(position.state, rng)).after_chance(rng)


@pytest.mark.parametrize("entry", ["what a game", "make 10+10", "turn 99", ""])
def test_a_history_that_makes_no_sense_is_noted_and_the_rest_is_used(entry):
    position = facing_a_five("basso", history=["turn 1+2", entry, "turn 5", "pass"])
    assert any("history[1]" in note for note in position.notes)
    assert list(position.state.turns) == list(facing_a_five("basso", history=["turn 5", "pass"]).state.turns)


def test_a_plain_party_seat_uses_as_few_cards_as_greedy():
    steps = real_play("party", 2, {}, 5)
    evaluator = evaluator_for(steps[0][0].state)

    def agreements():
        return sum(
            cardset.size(detail_of(evaluator.playout_move(p.state))) == cardset.size(detail_of(m)) for p, m in steps
        )

    assert agreements() < 0.8 * len(steps)
    evaluator.greedy_seats = 0b11
    assert agreements() == len(steps)
