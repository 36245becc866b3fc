"""Pizza Party's `greedy` and `easy`."""

from __future__ import annotations

from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli.arithmetic.calculation import step_cost
from pizzacli.arithmetic.operators import ADD, MULTIPLY
from pizzacli.core import pizzas
from pizzacli.core.state import State, encode
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.bots import easy_sets
from pizzacli.games.party_basso.rules.state import MAKE, PASS, PartyBassoState

EASY_CARDS: Final = 3

EASY_COST: Final = step_cost(ADD) + step_cost(MULTIPLY)


def greedy_move(view: State, rng: Random) -> int:
    """The fewest cards, and of those the fewest fantasy cards."""
    for cards in cast(PartyState, view).ways().sets():
        return encode(MAKE, cards)
    return PASS


def easy_move(view: State, rng: Random) -> int:
    """One of the ways with few cards and easy steps."""
    toppings = pizzas.SIZE[cast(PartyBassoState, view).pizza]
    easy = easy_sets(view, max(i64(EASY_CARDS), toppings), EASY_COST + (step_cost(ADD) if toppings > 2 else 0), rng)
    return encode(MAKE, easy[rng.randrange(len(easy))]) if easy else i64(PASS)
