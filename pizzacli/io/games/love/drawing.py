"""Draws a Pizza Love table."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.game import Names
from pizzacli.io.schema import toppings
from pizzacli.io.text import layout

_NAME_WIDTH = 30


def draw(state: LoveState, names: Names) -> str:
    head = [layout.bold("Pizza Love") + layout.dim("  (each slot's top card is in brackets, on the right)")]
    if state.exchange_pizza != NO_PIZZA:
        head.append(f"Exchange pizza: {toppings.draw_pizza(state.exchange_pizza)}")
    turn = f"Draw pile: {plural(state.deck.pile, 'card')}."
    turn += f" Exchanges this turn: {state.exchanges} of {state.options.max_exchanges}."
    head.append(turn + " The swap is spent." * state.swapped)
    return "\n\n".join(["\n".join(head), *(_seat(state, seat, names) for seat in range(state.players))])


def _seat(state: LoveState, seat: int, names: Names) -> str:
    hand = state.hands[seat]
    label = layout.seat_label(names, seat, state.actor(), _NAME_WIDTH)
    number = "" if names[seat] == f"player {seat + 1}" else f" (seat {seat + 1})"
    lines = [f"{layout.bold(label)}{number}: {plural(state.score(seat), 'pizza')} left, {plural(hand.size(), 'card')}"]
    if state.pizza[seat] != NO_PIZZA:
        lines.append(f"  pizza  {toppings.draw_pizza(state.pizza[seat])}")
    if hand.cards:
        lines.append(layout.flow("  hand   ", toppings.draw_hand(hand), " "))
    stacks = [_stack(state, seat, slot) for slot in range(SLOTS)]
    if max(map(len, stacks)) <= 7:
        lines.append(layout.flow("  slots  ", [" ".join(stack) for stack in stacks], "   "))
    else:
        lines += [layout.flow(f"  slot {stack[0]} ", stack[1:], " ") for stack in stacks]
    lifted = state.to_place if seat == state.to_move else state.partner_gets if seat == state.partner else 0
    if lifted:
        lines.append(layout.flow("  to place ", [toppings.painted(card) for card in cardset.unpack(lifted)], " "))
    return "\n".join(lines)


def _stack(state: LoveState, seat: int, slot: int) -> list[str]:
    *under, top = [toppings.painted(card) for card in state.storage.cards(seat * SLOTS + slot)] or [" "]
    return [layout.dim(f"{slot + 1}:"), *under, f"[{top}]"]
