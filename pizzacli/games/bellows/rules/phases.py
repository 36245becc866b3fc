"""Following a monkey card: its cancelling, its effect, and the choices that it asks for.

Making pizzas in the board game, and dealing, replacing and changing them.

The first step of a turn: the roll, the kept cards that change it, and the move of the towers.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pizzacli.core import bits, pizzas
from pizzacli.core.state import kind_of
from pizzacli.games.bellows.rules import codes, monkeys, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET, UNKNOWN_PIZZA, first_of, second_of
from pizzacli.games.bellows.rules.monkeys import CANCEL, ONE_LESS, ONE_MORE, PASS_SLICES, SECOND_ROLL
from pizzacli.games.bellows.rules.table import BellowsTable, Hidden
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES


def roll(state: BellowsTable, face: i64) -> None:
    state.die = face
    state.rolls += 1
    _ask_holders(state, 0)


def roll_cards(state: BellowsTable, seat: i64) -> i64:
    """The kept cards that the seat could play: 3 and 4 on any roll, and 5 on a first one."""
    playable = bits.bit(ONE_MORE) | bits.bit(ONE_LESS)
    if state.rolls == 1:
        playable |= bits.bit(SECOND_ROLL)
    return state.seats[seat].kept & playable


def play_on_the_roll(state: BellowsTable, card: i64) -> None:
    """Whoever holds another card may play that too."""
    if card == SECOND_ROLL:
        state.second_roll = True
    else:
        state.die += 1 if card == ONE_MORE else -1
    if state.step == codes.REACTING:
        _ask_holders(state, _places_after_roller(state))
    state.may_play = state.may_play and roll_cards(state, state.turn) != 0


def leave_the_roll(state: BellowsTable) -> None:
    _ask_holders(state, _places_after_roller(state) + 1)


def _ask_holders(state: BellowsTable, first: i64) -> None:
    """Each holder is asked once, in turn order, here from so many places after the roller. Then the roller moves."""
    for steps in range(first, state.players):
        seat = state.onwards(state.turn, steps)
        if roll_cards(state, seat):
            state.to_move = seat
            state.step = codes.REACTING
            return
    state.to_move = state.turn
    state.step = codes.MOVING


def _places_after_roller(state: BellowsTable) -> i64:
    return ((state.to_move - state.turn) * state.direction + state.players) % state.players


def move_towers(state: BellowsTable, brought: i64, sent: i64) -> None:
    """Waste costs the slices of the towers sent to the storage. A full line is a party, and earns another turn."""
    if towers.is_waste(state.line, state.die):
        state.owner(state.turn).box &= ~sent
    if brought or sent:
        state.line = state.line & ~sent | brought
        state.moved = True
        if state.line == towers.ALL:
            state.extra_turns += 1
    state.die = 0
    state.may_play = False
    if state.second_roll and state.rolls == 1:
        state.step = codes.ROLLING
    else:
        turn.end_rolling(state)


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
    if pizzas.is_heart(pizza) and owner.box != ALL and not turn.has_won(state, state.turn):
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
    if not turn.end_if_won(state):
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
    if not turn.end_if_won(state):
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
    if not turn.end_if_won(state):
        ask_for_slices(state)
