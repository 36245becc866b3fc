"""What the evaluators of Pizza Party and Pizza Basso share. Playouts run to the end of the round."""

from __future__ import annotations

import itertools
import math
from abc import abstractmethod
from typing import cast

from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.games.linear import LinearEvaluator
from pizzacli.ai.games.party_basso.features import DISTANCE, SEATING
from pizzacli.ai.search.ranking import MAX_MOVES
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.party_basso.state import PASS, PartyBassoState
from pizzacli.games.state import State, detail_of


class PartyBassoEvaluator(LinearEvaluator):
    @abstractmethod
    def distance(self, state: PartyBassoState, seat: i64) -> float:
        """How far the seat is from winning the game, in about the worth of a round."""

    def describe(self, state: State, seat: i64) -> None:
        table = cast(PartyBassoState, state)
        distance = self.distance(table, seat)
        self.evaluation.add(DISTANCE.at(0), math.sqrt(distance))
        self.evaluation.add(DISTANCE.at(1), math.log(distance + 0.5))
        self.evaluation.add(DISTANCE.at(2), 1.0 / (distance + 0.5))
        # Where the seat sits in the next round matters more as the end nears.
        nearest = distance
        for other in range(state.players):
            nearest = min(nearest, self.distance(table, other))
        order = (seat - state.starter + state.players) % state.players
        self.evaluation.add(SEATING.at(0, order), 1.0 / (1.0 + nearest))
        self.evaluation.add(SEATING.at(1, order), 1.0 / (1.0 + distance))

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """Also the ways that playouts never look for, such as those that need `^` or `!`."""
        moves = super().root_moves(deal, deadline)
        with interrupts.until(deadline):
            for move in itertools.islice(deal.moves(), MAX_MOVES):
                moves.append(move)
        return list(dict.fromkeys([*moves[: MAX_MOVES - 1], PASS, *moves]))[:MAX_MOVES]

    def stalls(self, state: State, move: i64) -> bool:
        return move == PASS

    def difficulty(self, state: State, move: i64) -> int:
        table = cast(PartyBassoState, state)
        if move == PASS:
            return 0
        way = table.recipe.simplest(detail_of(move), pizzas.VALUE[table.pizza], pizzas.SIZE[table.pizza])
        return NO_LIMIT if way is None else way.calculation.cost


def rounds_needed(state: PartyBassoState, seat: i64, rounds_to_win: i64) -> float:
    return real(rounds_to_win - state.rounds_won[seat])


def two_or_many(state: State) -> str:
    return "two" if state.players == 2 else "many"
