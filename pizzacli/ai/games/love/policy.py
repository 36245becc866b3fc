"""Pizza Love for the search: playouts last a few turns, and start with the planner's line where it has one."""

from __future__ import annotations

import math
from typing import Final, cast, final

from mypy_extensions import i64

from pizzacli.ai.games.fitted import Weights, fitted
from pizzacli.ai.games.linear import LinearPolicy
from pizzacli.ai.games.love.pantry import Need, rival_top_values, top_values, values_of
from pizzacli.ai.games.love.playout import Chooser, difficulty, rank_gifts
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.games import bits, pizzas
from pizzacli.games.bits import real
from pizzacli.games.love.moves import ACTING, EXCHANGE, PLACING
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import NO_MOVE, Line, State, kind_of

_STANDING: Final = 3
_OUTLOOK: Final = 9
_PLANNED: Final = 1000.0
_ROOT_MOVES: Final = 24
_PRIME: Final = 2_147_483_647


def turn_key(state: LoveState) -> i64:
    """Tells apart the moments of one turn, whatever the others do with their storages."""
    key = state.exchanges * 4 + (2 if state.swapped else 0) + (1 if state.made else 0)
    key = (key * 1_000_003 + state.to_place % _PRIME) % _PRIME
    key = (key * 1_000_003 + state.pile[state.turn] * 8 + state.step) % _PRIME
    for stack in range(state.turn * SLOTS, (state.turn + 1) * SLOTS):
        key = (key * 1_000_003 + state.storage.heights[stack] * 16 + state.storage.tops[stack]) % _PRIME
    return key


@final
class LovePolicy(LinearPolicy):
    def __init__(self, state: State, playout: list[float], evaluation: list[float]) -> None:
        super().__init__(playout, evaluation)
        self.settings.horizon = 2 * state.players + 1
        self.opening = 4 * state.players
        self.settings.merit_worth = 0.012
        self.settings.widest_gap = 0.07
        self.settings.fallibility = 0.03
        self.settings.score_sign = -1
        self.chooser = Chooser(playout)
        self.need = Need()
        self.book: dict[int, int] = {}
        self.first_turn = state.clock()

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(LoveState, state)
        if table.step == ACTING:
            self.chooser.rank_actions(table, ranking)
        elif table.step == PLACING:
            self.chooser.rank_placings(table, ranking)
        else:
            rank_gifts(table, ranking)
        if table.turns == self.first_turn and table.to_move == table.turn and self.book:
            planned = self.book.get(turn_key(table), NO_MOVE)
            if planned != NO_MOVE and not table.refusal(planned):
                ranking.promote(planned, _PLANNED)

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """The best few exchanges go before the lesser ways to store."""
        ranked = super().root_moves(deal, deadline)
        ideas = [move for move in ranked if kind_of(move) == EXCHANGE][:4]
        return list(dict.fromkeys([*ranked[:6], *ideas, *ranked]))[:_ROOT_MOVES]

    def expect(self, line: Line) -> None:
        self.book = {turn_key(state): move for state, move in line if state.to_move == state.turn}

    def describe(self, state: State, seat: i64) -> None:
        table = cast(LoveState, state)
        left = real(table.score(seat))
        self.evaluation.add(0, left)
        self.evaluation.add(1, math.sqrt(left))
        self.evaluation.add(2, 1.0 / left)
        if table.pizza[seat] == NO_PIZZA:
            return
        held = values_of(table.hands[seat].cards)
        on_offer = rival_top_values(table, seat)
        self.need.look(table, seat, table.pizza[seat], held)
        own = difficulty(self.need, on_offer)
        self.need.look(table, seat, table.exchange_pizza, held)
        other = difficulty(self.need, on_offer)
        wait = (seat - table.turn + table.players) % table.players
        self._outlook(0, own, left)
        self._outlook(1, min(own, other), left)
        self._outlook(2, real(cardset.count(table.hands[seat].cards, FANTASY)), left)
        self._outlook(3, real(bits.size(table.storage.filled(seat))) / SLOTS, left)
        self._outlook(4, real(bits.size(held | top_values(table, seat))) / SLOTS, left)
        self._outlook(5, real(table.hands[seat].size()) / SLOTS, left)
        self._outlook(6, real(wait) / real(table.players), left)
        self._outlook(7, real(pizzas.VALUE[table.pizza[seat]] // 10), left)
        self._outlook(8, 0.0 if wait else min(own, other), left)

    def _outlook(self, feature: i64, amount: float, left: float) -> None:
        """Each counts once as it is, and once more as the end nears."""
        self.evaluation.add(_STANDING + 2 * feature, amount)
        self.evaluation.add(_STANDING + 2 * feature + 1, amount / left)


def table_name(state: State) -> str:
    """Each table size, and each option that makes it a different game, has weights of its own."""
    return str(state.players)


def new_policy(state: State, weights: Weights | None = None) -> LovePolicy:
    weights = weights or fitted("love", table_name(state))
    return LovePolicy(state, weights["playout"], weights["evaluation"])
