"""Turns a Master of Pizza state into a file's keys."""

from typing import Any

from pizzacli.games import bits
from pizzacli.games.master import orders
from pizzacli.games.master.cards import (
    ALL_CARDS,
    KINDS,
    ORDERS,
    SIZE_NAMES,
    UNKNOWN_VALUE,
    card_of,
    stack_values,
)
from pizzacli.games.master.seat import SCORED, UNSURE
from pizzacli.games.master.state import DEALING, SHOWING, MasterState
from pizzacli.io.games.master.model import STEPS, write_options
from pizzacli.io.games.master.notation import order_names
from pizzacli.io.schema.common import write_hand
from pizzacli.io.schema.fields import UNKNOWN


def write_position(state: MasterState) -> dict[str, Any]:
    name = state.options.card_name
    data: dict[str, Any] = {"options": write_options(state.options), "round": state.round}
    if state.step in (DEALING, SHOWING):
        data["step"] = STEPS[state.step]
    if state.step == SHOWING:
        data["showing"] = SIZE_NAMES[state.showing]
    data["trick"] = [name(card) for card in trick_cards(state)]
    data["players"] = [_write_player(state, seat) for seat in range(state.players)]
    if used := _used_cards(state):
        data["used"] = [name(card) for card in bits.members(used)]
    if state.used_orders:
        data["used_orders"] = [order_names(order, state.options.kinds) for order in orders.listed(state.used_orders)]
    return data


def trick_cards(state: MasterState) -> list[int]:
    return [state.trick_card(index) for index in range(state.trick_size)]


def _used_cards(state: MasterState) -> int:
    """The cards that are neither unseen nor anywhere on the table."""
    placed = state.unseen | bits.mask_of(trick_cards(state))
    for seat in state.seats:
        placed |= seat.hand
    for place, stack in enumerate(state.stacks):
        placed |= bits.mask_of([card_of(place % KINDS, v) for v in stack_values(stack) if v != UNKNOWN_VALUE])
    return ALL_CARDS & ~placed


def _write_player(state: MasterState, index: int) -> dict[str, Any]:
    seat, kinds = state.seats[index], state.options.kinds
    cards = [state.options.card_name(card) for card in bits.members(seat.hand)]
    player: dict[str, Any] = {"hand": write_hand(cards, seat.unknown, seat.secret)}
    if seat.sizes(UNSURE):
        player["orders"] = seat.orders_left
        if seat.sizes(SCORED):
            player["scored"] = [SIZE_NAMES[size] for size in bits.members(seat.sizes(SCORED))]
    else:
        player["orders"] = [
            order_names(seat.order(size), kinds) if seat.order(size) < ORDERS else SIZE_NAMES[size]
            for size in bits.members(seat.held_sizes())
        ]
    stacks = {name: stack_values(state.stacks[index * KINDS + kind]) for kind, name in enumerate(kinds)}
    player["stacks"] = {
        name: [UNKNOWN if value == UNKNOWN_VALUE else value for value in values]
        for name, values in stacks.items()
        if values
    }
    player["score"] = seat.score
    return player


def history(state: MasterState) -> tuple[str, ...]:
    return tuple(f"play {state.options.card_name(state.plays[index])}" for index in range(state.remembered))
