"""What the policies of Pizza Party and Pizza Basso share. Playouts run to the end of the round."""

from __future__ import annotations

import itertools
import math
from abc import abstractmethod
from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.making.candidates import Candidates
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import MAX_MOVES
from pizzacli.arithmetic.calculation import step_cost
from pizzacli.arithmetic.operators import ADD, MULTIPLY
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.state import MAX_PLAYERS, State, encode

FEATURES: Final = 3 + 2 * MAX_PLAYERS
UNIT: Final = 1024.0  # merits are cached as whole numbers of these parts
EASY_CARDS: Final = 3
EASY_COST: Final = step_cost(ADD) + step_cost(MULTIPLY)
EASY_OVERSIGHTS: Final = 0.05  # how often `easy` misses a way that it could have found


class MakingPolicy(Policy):
    def __init__(self, state: State, weights: list[float]) -> None:
        super().__init__(weights)
        self.candidates = Candidates(cast(MakingState, state).recipe)

    @abstractmethod
    def distance(self, state: MakingState, seat: i64) -> float:
        """How far the seat is from winning the game, in about the worth of a round."""

    def describe(self, state: State, seat: i64) -> None:
        table = cast(MakingState, state)
        distance = self.distance(table, seat)
        self.model.add(0, math.sqrt(distance))
        self.model.add(1, math.log(distance + 0.5))
        self.model.add(2, 1.0 / (distance + 0.5))
        # Where the seat sits in the next round matters more as the end nears.
        nearest = distance
        for other in range(state.players):
            nearest = min(nearest, self.distance(table, other))
        order = (seat - state.starter + state.players) % state.players
        self.model.add(3 + order, 1.0 / (1.0 + nearest))
        self.model.add(3 + MAX_PLAYERS + order, 1.0 / (1.0 + distance))

    def root_moves(self, deal: State) -> list[int]:
        """Also the ways that playouts never look for, such as those that need `^` or `!`."""
        moves = [*super().root_moves(deal), *itertools.islice(deal.moves(), MAX_MOVES)]
        return list(dict.fromkeys([*moves[: MAX_MOVES - 1], PASS, *moves]))[:MAX_MOVES]

    def gentle(self, view: State, rng: Random) -> i64:
        """One of the ways with few cards and easy steps."""
        toppings = pizzas.SIZE[cast(MakingState, view).pizza]
        easy = easy_sets(view, max(i64(EASY_CARDS), toppings), EASY_COST + (step_cost(ADD) if toppings > 2 else 0), rng)
        return encode(MAKE, easy[rng.randrange(len(easy))]) if easy else i64(PASS)


def easy_sets(view: State, most_cards: int, most_cost: int, rng: Random) -> list[int]:
    """The sets that `easy` notices, shortest first."""
    ways = cast(MakingState, view).ways()
    short = ways.with_calculations([size for size in ways.sizes() if size <= most_cards])
    easy = [way.cards for way in short if way.calculation.cost <= most_cost]
    return [] if easy and rng.random() < EASY_OVERSIGHTS else easy


def rounds_needed(state: MakingState, seat: i64, rounds_to_win: i64) -> float:
    return real(rounds_to_win - state.rounds_won[seat])
