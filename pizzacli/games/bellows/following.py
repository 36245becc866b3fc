"""Following a monkey card: its cancelling, its effect, and the choices that it asks for."""

from __future__ import annotations

from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.bellows import codes, monkeys, turn, winning
from pizzacli.games.bellows.codes import first_of, second_of
from pizzacli.games.bellows.monkeys import CANCEL, PASS_SLICES
from pizzacli.games.bellows.table import BellowsTable
from pizzacli.games.bellows.towers import ALL
from pizzacli.games.state import kind_of


def draw_monkey(state: BellowsTable, card: i64) -> None:
    state.monkeys ^= bits.bit(card)
    state.monkey = card
    for seat in range(state.players):
        if bits.has(state.seats[seat].kept, CANCEL):
            state.to_move = seat
            state.step = codes.REACTING
            return
    take_effect(state)


def take_effect(state: BellowsTable) -> None:
    state.to_move = state.turn
    state.step = codes.FOLLOWING
    sequel = monkeys.CARDS[state.monkey].effect(state)
    if sequel == monkeys.SLICES:
        ask_for_slices(state)
    elif sequel == monkeys.MORE_PIZZAS:
        state.discard_monkey()
        state.step = codes.MAKING
    elif sequel != monkeys.CHOICE:
        state.monkey = state.monkey if sequel == monkeys.DONE else i64(0)
        turn.after_monkey_card(state)


def slice_choices(state: BellowsTable, seat: i64) -> i64:
    """The values that the seat could pick for what it is due."""
    own = state.seats[seat]
    if state.monkey == PASS_SLICES:
        return state.seats[state.onwards(seat, -1)].box & ~own.box
    return own.box if own.due < 0 else ALL ^ own.box


def ask_for_slices(state: BellowsTable) -> None:
    for steps in range(state.players):
        seat = state.onwards(state.turn, steps)
        if state.seats[seat].due and slice_choices(state, seat):
            state.to_move = seat
            return
        state.seats[seat].due = 0
    for seat in range(state.players):
        if state.seats[seat].takes:
            state.seats[seat].box |= bits.bit(state.seats[seat].takes)
            state.seats[state.onwards(seat, -1)].box ^= bits.bit(state.seats[seat].takes)
    if not winning.end_if_won(state):
        turn.after_monkey_card(state)


def follow(state: BellowsTable, move: i64) -> None:
    kind = kind_of(move)
    value = first_of(move)
    seat = state.seats[state.to_move]
    if kind == codes.MOVE:
        state.line ^= value | second_of(move)
    elif kind == codes.SWAP:
        seat.box, state.seats[value].box = state.seats[value].box, seat.box
    elif kind == codes.GIVE:
        seat.box ^= bits.bit(value)
        state.seats[second_of(move)].box |= bits.bit(value)
    elif kind == codes.TAKE:
        seat.takes = value
        seat.due = 0
    else:
        seat.box ^= bits.bit(value)
        seat.due += 1 if kind == codes.LOSE else -1
    if not winning.end_if_won(state):
        ask_for_slices(state)
