"""Hashes of the moments of one turn of Pizza Love."""

from mypy_extensions import i64

from pizzacli.games.bits import mix
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS


def turn_key(state: LoveState) -> i64:
    """Tells apart the moments of one turn, whatever the others do with their storages."""
    key = mix(
        state.exchanges * 32 + state.step * 4 + (2 if state.swapped else 0) + (1 if state.made else 0), state.to_place
    )
    key = mix(key, state.pile[state.turn])
    for stack in range(state.turn * SLOTS, (state.turn + 1) * SLOTS):
        key = mix(key, state.storage.heights[stack] * 16 + state.storage.tops[stack])
    return key


def view_key(state: LoveState) -> i64:
    """Tells apart all that the seat whose turn it is can see in that turn."""
    key = mix(mix(turn_key(state), state.hands[state.turn].cards), state.partner_gets)
    key = mix(mix(key, state.deck.used), state.exchange_pizza << 4 | state.partner)
    for seat in range(state.players):
        key = mix(key, state.pizza[seat] << 6 | state.pile[seat])
        for stack in range(seat * SLOTS, (seat + 1) * SLOTS):
            for depth in range(state.storage.heights[stack] + 1):
                key = mix(key, state.storage.card(stack, depth))
    return key
