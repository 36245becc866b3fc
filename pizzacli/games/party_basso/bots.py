"""The part of the `GameAI` that Pizza Party and Pizza Basso share."""

import math
from typing import TypeVar

from pizzacli.ai.game_ai import GameAI
from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.core.state import detail_of, kind_of
from pizzacli.games.party_basso.rules.state import MAKE, PartyBassoState

S = TypeVar("S", bound=PartyBassoState)


class PartyBassoAI(GameAI[S]):
    def effort(self, state: S, move: int) -> float:
        """Returns the cost of the move's simplest calculation, plus one for each fantasy card."""
        if kind_of(move) != MAKE:
            return math.inf
        way = state.recipe.simplest(detail_of(move), pizzas.VALUE[state.pizza], pizzas.SIZE[state.pizza])
        return math.inf if way is None else float(way.calculation.cost + cardset.size(way.named))
