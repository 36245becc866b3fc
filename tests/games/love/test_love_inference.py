"""Tests what the search infers about an opponent's hidden hand in Pizza Love."""

import pytest
from helpers import agent_for, play

from pizzacli.arithmetic import cardset
from pizzacli.core.seeds import stream
from pizzacli.games.love.ai.determinizer import CLUES, clue_of
from pizzacli.games.love.ai.distance import ShortfallEstimator

TABLE = {
    "game": "love",
    "exchange_pizza": [10],
    "players": [
        {"pizza": [1, 2], "pile": 3, "hand": [6, 6, 6, 7, 7], "storage": [[3], [4], [], []]},
        {"pizza": [4, 6], "pile": 3, "hand": [5, 5, 8, 8], "storage": [[2, 9, 9, 7], [], [], []]},
    ],
}


def partners_view():
    """The first seat has exchanged, and the second must place what it got."""
    position = play(TABLE, "exchange 3+4=7", "place 7 in 1")
    assert position.seat == 2
    return position.state.view(1)


@pytest.mark.parametrize(
    ("hand", "clue"), [([1, 2], "trader_at_once"), ([1], "trader_by_digging"), ([6], "trader_lacks_a_card")]
)
def test_a_hand_is_told_by_how_near_it_brings_a_seat_that_exchanges_to_its_pizza(hand, clue):
    view = partners_view()
    supply = ShortfallEstimator(view)
    supply.update(view)
    assert CLUES[clue_of(view, supply, 0, sum(map(cardset.one, hand)))] == clue


def test_a_seat_that_exchanges_seldom_holds_its_pizza_already():
    view, rng = partners_view(), stream(1)

    def ready_hands(deal):
        deals = [view.copy() for _ in range(1_500)]
        for each in deals:
            deal(each, rng)
        return sum(all(cardset.count(each.hands[0].cards, value) for value in (1, 2)) for each in deals)

    assert 0 < ready_hands(agent_for(view).determinizer.determinize) < 0.85 * ready_hands(type(view).determinize)
