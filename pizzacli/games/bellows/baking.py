"""Making pizzas in the board game, and dealing, replacing and changing them."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, turn, winning
from pizzacli.games.bellows.codes import SECRET, UNKNOWN_PIZZA
from pizzacli.games.bellows.pieces import Hidden
from pizzacli.games.bellows.table import BellowsTable
from pizzacli.games.bellows.towers import ALL, COUNT, FACES

FACE_UP: Final = 4


def make(state: BellowsTable, pizza: i64) -> None:
    owner = state.owner(state.turn)
    if bits.has(state.face_up, pizza):
        state.face_up ^= bits.bit(pizza)
        state.replacing = codes.TURNING
    else:
        _remove(state, state.seats[state.turn].secret, pizza)
        state.replacing = codes.DRAWING if state.options.variant == SECRET else codes.MAKING
    state.deck.used |= bits.bit(pizza)
    state.line ^= pizzas.MASK[pizza]
    owner.box |= pizzas.MASK[pizza]
    state.made = state.started = True
    if pizzas.is_heart(pizza) and owner.box != ALL and not winning.has_won(state, state.turn):
        state.step = codes.PICKING
    else:
        replace_pizza(state)


def pick_heart_slice(state: BellowsTable, value: i64) -> None:
    state.owner(state.turn).box |= bits.bit(value)
    replace_pizza(state)


def _remove(state: BellowsTable, hidden: Hidden, pizza: i64) -> None:
    """Takes out a known pizza, an unknown one, or an unknown one that turns out to be this."""
    if pizza != UNKNOWN_PIZZA and bits.has(hidden.known, pizza):
        hidden.known ^= bits.bit(pizza)
    else:
        hidden.unknown -= 1
        if pizza != UNKNOWN_PIZZA:
            state.deck.unseen ^= bits.bit(pizza)
        seat = state.seats[state.turn]
        seat.masked = seat.secret.unknown > 0 or seat.secret.known == 0


def _add(hidden: Hidden, pizza: i64) -> None:
    if pizza == UNKNOWN_PIZZA:
        hidden.unknown += 1
    else:
        hidden.known |= bits.bit(pizza)


def replace_pizza(state: BellowsTable) -> None:
    step = state.replacing
    state.replacing = 0
    if not winning.end_if_won(state):
        state.step = step if step != codes.MAKING and state.deck.prepare() else i64(codes.MAKING)


def turns_face_up(state: BellowsTable) -> bool:
    return state.step == codes.TURNING or (state.step == codes.DEALING and bits.size(state.face_up) < FACE_UP)


def draw_pizza(state: BellowsTable, pizza: i64) -> None:
    seat = state.seats[state.to_move]
    state.deck.size -= 1
    if pizza != UNKNOWN_PIZZA:
        state.deck.unseen ^= bits.bit(pizza)
    if turns_face_up(state):
        state.face_up |= bits.bit(pizza)
    elif state.step == codes.OFFERING:
        _add(state.offered, pizza)
    else:
        _add(seat.secret, pizza)
        seat.masked = seat.secret.unknown > 0
    if state.step == codes.DEALING:
        _deal_on(state)
    elif state.step != codes.OFFERING:
        state.step = codes.MAKING
    elif state.offered.size() == 2 or not state.deck.prepare():
        state.step = codes.KEEPING


def _deal_on(state: BellowsTable) -> None:
    """The face-up pizzas come first, and then each seat's hidden ones."""
    for seat in range(state.players):
        if bits.size(state.face_up) < FACE_UP or state.seats[seat].secret.size() < state.options.secrets:
            state.to_move = seat
            return
    turn.begin(state)


def change(state: BellowsTable, pizza: i64, price: i64) -> None:
    state.changed = True
    state.seats[state.turn].box &= ~bits.bit(price)
    state.deck.refill_below(2)
    _remove(state, state.seats[state.turn].secret, pizza)
    _add(state.deck.under, pizza)
    state.deck.prepare()
    state.step = codes.OFFERING


def keep_pizza(state: BellowsTable, pizza: i64) -> None:
    seat = state.seats[state.turn]
    _remove(state, state.offered, pizza)
    _add(seat.secret, pizza)
    seat.masked = seat.secret.unknown > 0
    state.deck.under.known |= state.offered.known
    state.deck.under.unknown += state.offered.unknown
    state.offered.clear()
    state.step = codes.MAKING


def most_slices(line: i64, box: i64, choice: i64, hearts: i64) -> i64:
    """The most slices that the box can end with, by making some of the set of pizzas."""
    best = min(i64(FACES), COUNT[box] + hearts)
    while choice:
        pizza = bits.lowest(choice)
        choice &= choice - 1
        mask = pizzas.MASK[pizza]
        if not mask & ~line:
            best = max(
                best, most_slices(line ^ mask, box | mask, choice, hearts + (1 if pizzas.is_heart(pizza) else 0))
            )
    return best
