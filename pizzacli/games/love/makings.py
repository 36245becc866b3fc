"""The ways in which the seat to move can make a pizza, for the rules, the playouts and `greedy` alike."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.games import bits, pizzas
from pizzacli.games.love import moves
from pizzacli.games.love.moves import DEPTH_BITS
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.love.table import LoveTable

_WILD: Final = 1 << FANTASY


def makings(state: LoveTable, pizza: i64, hand: i64) -> vec[i64]:
    """Each choice of fitting cards from the slots, with each way to complete it from the cards in `hand`."""
    # Three numbers for each choice: how deep it digs into each slot, the toppings still open, and the cards it lacks.
    choices = vec[i64]([0, pizzas.MASK[pizza], pizzas.SIZE[pizza]])
    for slot in range(i64(SLOTS)):
        for earlier in range(i64(0), len(choices), 3):
            toppings, lacking = choices[earlier + 1], choices[earlier + 2]
            for depth in range(lacking if state.options.dig else min(lacking, i64(1))):
                card = state.storage.card(state.to_move * SLOTS + slot, depth)
                if not bits.has(toppings | _WILD, card):
                    break
                toppings &= ~bits.bit(card)
                choices = append(choices, choices[earlier] | (depth + 1) << slot * DEPTH_BITS)
                choices = append(append(choices, toppings), lacking - depth - 1)
    found = vec[i64]()
    for choice in range(i64(0), len(choices), 3):
        lacking = choices[choice + 2]
        for fantasy in range(min(lacking, cardset.count(hand, FANTASY)) + 1):
            found = _completed(found, hand, choices[choice + 1], lacking - fantasy, 0, fantasy, choices[choice])
    return found


def _completed(found: vec[i64], hand: i64, toppings: i64, count: i64, used: i64, fantasy: i64, depths: i64) -> vec[i64]:
    """Adds a move for each way to take `count` more of the toppings from the hand."""
    if count == 0:
        return append(found, moves.making(used, fantasy, depths))
    while toppings:
        topping = bits.lowest(toppings)
        toppings &= toppings - 1
        if cardset.count(hand, topping):
            found = _completed(found, hand, toppings, count - 1, used | bits.bit(topping), fantasy, depths)
    return found
