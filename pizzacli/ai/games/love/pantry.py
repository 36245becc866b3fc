"""Quick looks at what a seat has for a pizza. Sets of values are bit masks, with bit 0 for a fantasy card."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.games import bits, pizzas
from pizzacli.games.love import moves
from pizzacli.games.love.moves import DEPTH_BITS
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.state import NO_MOVE

WILD: Final = 1 << FANTASY


def values_of(cards: i64) -> i64:
    values: i64 = 0
    for card in range(i64(HIGHEST + 1)):
        values |= min(i64(1), cardset.count(cards, card)) << card
    return values


def top_values(state: LoveState, seat: i64) -> i64:
    values: i64 = 0
    for slot in range(i64(SLOTS)):
        values |= bits.bit(state.storage.tops[seat * SLOTS + slot])
    return values & ((2 << HIGHEST) - 1)


def rival_top_values(state: LoveState, seat: i64) -> i64:
    values: i64 = 0
    for other in range(state.players):
        if other != seat:
            values |= top_values(state, other)
    return values


def rival_toppings(state: LoveState, seat: i64) -> i64:
    toppings: i64 = 0
    for other in range(state.players):
        if other != seat:
            toppings |= pizzas.MASK[state.pizza[other]]
    return toppings


@final
class Need:
    """What one seat still lacks for one pizza. It may be too hopeful where two stacks start with the same card."""

    def __init__(self) -> None:
        self.toppings: i64 = 0
        self.from_storage: i64 = 0  # the toppings that are not in the hand
        self.missing: i64 = 0  # nor within reach in the storage
        self.short: i64 = 0  # how many are missing, less the fantasy cards within reach

    def look(self, state: LoveState, seat: i64, pizza: i64, hand_values: i64) -> None:
        self.toppings = pizzas.MASK[pizza]
        self.from_storage = self.toppings & ~hand_values
        self.missing = self.from_storage
        fantasy = cardset.count(state.hands[seat].cards, FANTASY)
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            card = state.storage.tops[stack]
            usable = self.toppings | WILD
            depth: i64 = 0
            while bits.has(usable, card):
                if card == FANTASY:
                    fantasy += 1
                else:
                    usable ^= bits.bit(card)
                    self.missing &= ~bits.bit(card)
                depth += 1
                if not state.options.dig:
                    break
                card = state.storage.card(stack, depth)
        self.short = bits.size(self.missing) - fantasy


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
