"""Draws a Master of Pizza table."""

import click

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.master.cards import KINDS, ORDERS, SIZE_NAMES, card_kind, values_in
from pizzacli.games.master.seat import UNSURE, Seat
from pizzacli.games.master.state import DEALING, TRICKS, MasterState
from pizzacli.io.game import Names
from pizzacli.io.games.master.notation import order_names
from pizzacli.io.games.master.writing import trick_cards
from pizzacli.io.text import layout

_COLOURS = ("green", "red", "yellow", "cyan", "magenta")


def draw(state: MasterState, names: Names) -> str:
    parts = [
        layout.bold(f"Master of Pizza, round {state.round} of {state.options.rounds}: {stage(state)}"),
        _stacks(state, names),
    ]
    if state.trick_size:
        first = state.to_move - state.trick_size
        plays = [
            f"{_card(state, card)} ({names[(first + index) % state.players]}{', winning' * (card == state.high_card)})"
            for index, card in enumerate(trick_cards(state))
        ]
        parts.append(layout.flow("Trick: ", plays))
    parts += filter(None, (_own_cards(state, seat, names[seat]) for seat in range(state.players)))
    return "\n\n".join(parts)


def stage(state: MasterState) -> str:
    if state.step == TRICKS:
        size = state.options.hand_size
        return f"trick {size + 1 - state.seats[state.to_move].hand_size()} of {size}"
    return "dealing" if state.step == DEALING else "the end" if state.over else "scoring"


def _card(state: MasterState, card: int) -> str:
    return click.style(state.options.card_name(card), fg=_COLOURS[card_kind(card)])


def _stacks(state: MasterState, names: Names) -> str:
    """A column a seat, with the top card of each stack."""
    seats = range(state.players)
    rows = [
        [
            click.style(name, fg=_COLOURS[kind]),
            *(str(state.top(seat, kind)) if state.stacks[seat * KINDS + kind] else "." for seat in seats),
        ]
        for kind, name in enumerate(state.options.kinds)
    ]
    rows.append(["cards", *(str(seat.hand_size()) for seat in state.seats)])
    rows.append(["orders", *(order_sizes(seat) for seat in state.seats)])
    rows.append(["score", *(str(seat.score) for seat in state.seats)])
    room = (layout.WIDTH - max(10, *map(len, state.options.kinds))) // state.players - 6
    headers = [layout.seat_label(names, seat, state.actor(), room) for seat in seats]
    return layout.table(rows, ["top card", *headers], "l" + "r" * state.players)


def order_sizes(seat: Seat) -> str:
    if seat.sizes(UNSURE):
        return str(seat.orders_left)
    return " ".join(SIZE_NAMES[size][0].upper() for size in bits.members(seat.held_sizes())) or "none"


def _own_cards(state: MasterState, index: int, name: str) -> str:
    seat = state.seats[index]
    lines = []
    if seat.hand:
        lines.append(
            layout.flow(
                "  hand    ",
                [*(_card(state, card) for card in bits.members(seat.hand)), *"?" * seat.unknown],
                " ",
            )
        )
    for size, size_name in enumerate(SIZE_NAMES):
        if seat.order(size) < ORDERS:
            worth = layout.dim(f"({plural(state.order_points(index, seat.order(size)), 'point')} now)")
            lines.append(
                layout.flow(f"  {size_name:8}", [*order_names(seat.order(size), state.options.kinds), worth], " ")
            )
    return "\n".join([layout.bold(layout.wrap(name)), *lines]) if lines else ""


def unseen(state: MasterState) -> list[str]:
    values = [" ".join(map(str, bits.members(values_in(state.unseen, kind)))) or "none" for kind in range(KINDS)]
    return ["Unseen cards:", *(f"  {name}: {left}" for name, left in zip(state.options.kinds, values, strict=True))]
