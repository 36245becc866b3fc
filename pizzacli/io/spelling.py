"""Remembers the moves' texts, since writing them would be most of the cost of stepping through a game."""

import functools
from collections.abc import Hashable, Iterable
from typing import Any

from pizzacli.games.state import State
from pizzacli.io.game import Notation

_MOST_TEXTS = 10_000  # in one context


@functools.lru_cache(maxsize=128)
def _known(game: str, context: Hashable) -> dict[int, str]:
    return {}


def spell(notation: Notation[Any], state: State, moves: Iterable[int]) -> list[str]:
    known = _known(state.game, notation.context(state))
    if len(known) > _MOST_TEXTS:
        known.clear()
    return [known.get(move) or known.setdefault(move, notation.format(state, move)) for move in moves]
