"""When to look for a proof in Pizza Love."""

from __future__ import annotations

from typing import cast, final

from mypy_extensions import i64

from pizzacli.ai.games.love.features import pizzas_left
from pizzacli.ai.games.love.shortfall import Supply
from pizzacli.ai.search.agent import Endgame
from pizzacli.games import pizzas
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import State


@final
class LoveEndgame(Endgame):
    def __init__(self, supply: Supply) -> None:
        self.supply = supply

    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """A seat can always put off the end, so the game is never solved in full."""
        return []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """If the pizzas in view are enough to finish, and their toppings are in the hand or in some storage."""
        table = cast(LoveState, state)
        own, left = table.pizza[seat], pizzas_left(table, seat)
        if left > 4 or own == NO_PIZZA:
            return left <= 2
        self.supply.look(table)
        may_swap = seat != table.turn or not table.swapped
        return left <= self._sheds(table, seat, own) + (
            self._sheds(table, seat, table.exchange_pizza) if may_swap else i64(0)
        )

    def _sheds(self, state: LoveState, seat: i64, pizza: i64) -> i64:
        if self.supply.measure(state, seat, pizza, state.hands[seat].cards).in_all:
            return 0
        return 2 if pizzas.is_heart(pizza) else 1
