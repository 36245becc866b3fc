"""The part of the `GameAI` that Pizza Party and Pizza Basso share."""

import math
from abc import abstractmethod
from typing import TypeVar

from pizzacli.ai.game_ai import GameAI
from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.games.party_basso.rules.state import MAKE, PASS, PartyBassoState

S = TypeVar("S", bound=PartyBassoState)


class PartyBassoAI(GameAI[S]):
    @abstractmethod
    def easy_limits(self, view: S) -> tuple[int, int]:
        """Returns the most cards and the highest cost of a calculation that is short and easy."""

    def beginner_moves(self, view: S) -> list[int]:
        """Returns the short, easy calculations, and the pass."""
        max_cards, max_cost = self.easy_limits(view)
        ways = view.ways()
        short = ways.with_calculations([size for size in ways.sizes() if size <= max_cards])
        return [*(encode(MAKE, way.cards) for way in short if way.calculation.cost <= max_cost), PASS]

    def wild_cards_used(self, state: S, move: int) -> int:
        return int(cardset.count(detail_of(move), cardset.FANTASY)) if kind_of(move) == MAKE else 0

    def effort(self, state: S, move: int) -> float:
        """Returns the cost of the move's simplest calculation, plus one for each fantasy card."""
        if kind_of(move) != MAKE:
            return math.inf
        way = state.recipe.simplest(detail_of(move), pizzas.VALUE[state.pizza], pizzas.SIZE[state.pizza])
        return math.inf if way is None else float(way.calculation.cost + cardset.size(way.named))
