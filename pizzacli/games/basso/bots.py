"""Pizza Basso's `greedy` and `easy`."""

from __future__ import annotations

from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.core.state import State, encode
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.bots import easy_sets
from pizzacli.games.party_basso.rules.state import MAKE, PASS

_EASY_CARDS: Final = 4

_EASY_COST: Final = 44  # one multiplication and two subtractions


def greedy_move(view: State, rng: Random) -> int:
    """The most cards, and of those the most points."""
    ways = cast(BassoState, view).ways()
    for size in reversed(ways.sizes()):
        sets = list(ways.sets([size]))
        if sets:
            return encode(MAKE, max(sets, key=cardset.points))
    return PASS


def easy_move(view: State, rng: Random) -> int:
    """The longest of the short, easy ways."""
    easy = easy_sets(view, _EASY_CARDS, _EASY_COST, rng)
    return encode(MAKE, easy[-1]) if easy else i64(PASS)
