"""Finds a way to make a pizza, for `greedy`."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from pizzacli.ai.games.love.shelf import WILD
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.games import bits, pizzas
from pizzacli.games.love import moves
from pizzacli.games.love.moves import DEPTH_BITS
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.state import NO_MOVE


@final
class Maker:
    """Finds the best way to make a pizza: the fewest fantasy cards, then the most cards from the hand."""

    def __init__(self) -> None:
        self._best: i64 = NO_MOVE
        self._cost: i64 = 0

    def best(self, state: LoveState, pizza: i64, hand_values: i64) -> i64:
        self._best = NO_MOVE
        self._cost = 1 << 20
        self._try(state, 0, pizzas.MASK[pizza], pizzas.SIZE[pizza], 0, 0, hand_values)
        return self._best

    def _try(self, state: LoveState, slot: i64, toppings: i64, left: i64, depths: i64, cost: i64, held: i64) -> None:
        """`left` cards are still to be found, among `toppings` or fantasy cards."""
        if slot == SLOTS:
            own = toppings & held
            while bits.size(own) > left:
                own ^= bits.bit(bits.highest(own))
            fantasy = left - bits.size(own)
            if fantasy <= cardset.count(state.hands[state.to_move].cards, FANTASY) and cost + 10 * fantasy < self._cost:
                self._cost = cost + 10 * fantasy
                self._best = moves.making(own, fantasy, depths)
            return
        self._try(state, slot + 1, toppings, left, depths, cost, held)
        for depth in range(left if state.options.dig else min(left, i64(1))):
            card = state.storage.card(state.to_move * SLOTS + slot, depth)
            if not bits.has(toppings | WILD, card):
                return
            toppings &= ~bits.bit(card)
            cost += 9 if card == FANTASY else 1  # a stored fantasy card could be taken, so it goes before a held one
            self._try(
                state, slot + 1, toppings, left - depth - 1, depths | (depth + 1) << slot * DEPTH_BITS, cost, held
            )
