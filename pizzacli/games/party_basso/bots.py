"""What `easy` notices in Pizza Party and Pizza Basso."""

from __future__ import annotations

from typing import Final, cast

from librt.random import Random

from pizzacli.core.state import State
from pizzacli.games.party_basso.rules.state import PartyBassoState

EASY_OVERSIGHTS: Final = 0.05  # how often `easy` misses a way that it could have found


def easy_sets(view: State, most_cards: int, most_cost: int, rng: Random) -> list[int]:
    """The sets that `easy` notices, shortest first."""
    ways = cast(PartyBassoState, view).ways()
    short = ways.with_calculations([size for size in ways.sizes() if size <= most_cards])
    easy = [way.cards for way in short if way.calculation.cost <= most_cost]
    return [] if easy and rng.random() < EASY_OVERSIGHTS else easy
