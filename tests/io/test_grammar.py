"""Advice is written to the mover, and reworded when somebody else reads it."""

import pytest

from pizzacli.io.text.grammar import said_to


@pytest.mark.parametrize(
    ("advice", "told"),
    [
        ("You score 2 points, keep 4 and 6, and draw 1 card.", "Bo scores 2 points, keeps 4 and 6, and draws 1 card."),
        ("You keep the 4, with which you can go out and win.", "Bo keeps the 4, with which Bo can go out and win."),
        ("You then have 3 slices, so you are ahead.", "Bo then has 3 slices, so Bo is ahead."),
        ("It leaves you 2 pizzas, and 1 slice for you.", "It leaves Bo 2 pizzas, and 1 slice for Bo."),
        ("Your 7 covers player 1's 3. Player 1 goes out.", "Bo's 7 covers your 3. You go out."),
        ("You leave the trick to player 1, whatever you do.", "Bo leaves the trick to you, whatever Bo does."),
        ("Your 4 covers player 1's 7 and costs them 3 points.", "Bo's 4 covers your 7 and costs you 3 points."),
        ("Player 1 keeps the 3 that their pizza needs.", "You keep the 3 that your pizza needs."),
        ("Player 1 has not made 1+4, and probably holds no 1.", "You have not made 1+4, and probably hold no 1."),
        ("Player 1 must pass, and Cy keeps their 3.", "You must pass, and Cy keeps their 3."),
    ],
)
def test_advice_for_a_rival_calls_the_players_by_their_names(advice, told):
    assert said_to(0, advice, 1, ["you", "Bo", "Cy"]) == told
    assert said_to(0, advice, 0, ["you", "Bo"]) == said_to(1, advice, 1, ["Ann", "Bo"]) == advice
