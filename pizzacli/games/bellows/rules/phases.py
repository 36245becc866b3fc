"""Applies the moves of a turn's three phases: rolling and moving towers, making pizzas, and following a monkey card."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from pizzacli.core import bits, pizzas
from pizzacli.core.state import kind_of
from pizzacli.games.bellows.rules import codes, monkeys, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET, UNKNOWN_PIZZA, first_of, second_of
from pizzacli.games.bellows.rules.monkeys import CANCEL, ONE_LESS, ONE_MORE, PASS_SLICES, SECOND_ROLL
from pizzacli.games.bellows.rules.table import BellowsTable, FaceDown
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES

FACE_UP: Final = 4


def roll(state: BellowsTable, face: i64) -> None:
    state.die = face
    state.rolls += 1
    _ask_holders(state, 0)


def roll_cards(state: BellowsTable, seat: i64) -> i64:
    """Returns the bit set of the seat's kept cards that can be played on this roll. Card 5 needs a first roll."""
    playable = bits.bit(ONE_MORE) | bits.bit(ONE_LESS)
    if state.rolls == 1:
        playable |= bits.bit(SECOND_ROLL)
    return state.seats[seat].kept & playable


def play_roll_card(state: BellowsTable, card: i64) -> None:
    """Applies card 3, 4 or 5 to the roll. A player who holds another of them may then play that too."""
    if card == SECOND_ROLL:
        state.second_roll = True
    else:
        state.die += 1 if card == ONE_MORE else -1
    if state.step == codes.REACTING:
        _ask_holders(state, _places_after_roller(state))
    state.may_play = state.may_play and roll_cards(state, state.turn) != 0


def decline_roll_card(state: BellowsTable) -> None:
    """Goes on to the next holder of a card, after a player has declined to change the roll."""
    _ask_holders(state, _places_after_roller(state) + 1)


def _ask_holders(state: BellowsTable, first: i64) -> None:
    """Gives the move to the next seat that can play a card on the roll, or else lets the roller move towers.

    It looks at the seats in turn order, starting `first` places after the roller.
    """
    for steps in range(first, state.players):
        seat = state.seat_from(state.turn, steps)
        if roll_cards(state, seat):
            state.to_move = seat
            state.step = codes.REACTING
            return
    state.to_move = state.turn
    state.step = codes.MOVING


def _places_after_roller(state: BellowsTable) -> i64:
    return ((state.to_move - state.turn) * state.direction + state.players) % state.players


def move_towers(state: BellowsTable, brought: i64, sent: i64) -> None:
    """Applies a move of towers. Waste costs the slices of the towers sent back, and a full line earns another turn."""
    if towers.is_waste(state.line, state.die):
        state.box_owner(state.turn).box &= ~sent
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


def make(state: BellowsTable, pizza: i64) -> None:
    owner = state.box_owner(state.turn)
    if bits.has(state.face_up, pizza):
        state.face_up ^= bits.bit(pizza)
        state.replacement_step = codes.TURNING
    else:
        _remove(state, state.seats[state.turn].secret, pizza)
        state.replacement_step = codes.DRAWING if state.options.variant == SECRET else codes.MAKING
    state.deck.used |= bits.bit(pizza)
    state.line ^= pizzas.MASK[pizza]
    owner.box |= pizzas.MASK[pizza]
    state.made = state.started = True
    if pizzas.is_heart(pizza) and owner.box != ALL and not turn.has_won(state, state.turn):
        state.step = codes.PICKING
    else:
        replace_pizza(state)


def pick_heart_slice(state: BellowsTable, value: i64) -> None:
    state.box_owner(state.turn).box |= bits.bit(value)
    replace_pizza(state)


def _remove(state: BellowsTable, hidden: FaceDown, pizza: i64) -> None:
    """Removes a face-down pizza. If it was unknown and the move names it, it also leaves the unseen pizzas."""
    if pizza != UNKNOWN_PIZZA and bits.has(hidden.known, pizza):
        hidden.known ^= bits.bit(pizza)
    else:
        hidden.unknown -= 1
        if pizza != UNKNOWN_PIZZA:
            state.deck.unseen ^= bits.bit(pizza)
        seat = state.seats[state.turn]
        seat.masked = seat.secret.unknown > 0 or seat.secret.known == 0


def _add(hidden: FaceDown, pizza: i64) -> None:
    if pizza == UNKNOWN_PIZZA:
        hidden.unknown += 1
    else:
        hidden.known |= bits.bit(pizza)


def replace_pizza(state: BellowsTable) -> None:
    """Ends the game if the pizza just made has won it, and otherwise goes on to replace that pizza where possible."""
    step = state.replacement_step
    state.replacement_step = 0
    if not turn.end_if_won(state):
        state.step = step if step != codes.MAKING and state.deck.prepare() else i64(codes.MAKING)


def turns_face_up(state: BellowsTable) -> bool:
    """Returns whether the next pizza from the deck is laid face up."""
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
        _continue_deal(state)
    elif state.step != codes.OFFERING:
        state.step = codes.MAKING
    elif state.offered.size() == 2 or not state.deck.prepare():
        state.step = codes.KEEPING


def _continue_deal(state: BellowsTable) -> None:
    """Deals to the next seat that lacks hidden pizzas, once the face-up ones are out, or begins the first turn."""
    for seat in range(state.players):
        if bits.size(state.face_up) < FACE_UP or state.seats[seat].secret.size() < state.options.secrets:
            state.to_move = seat
            return
    turn.begin(state)


def change(state: BellowsTable, pizza: i64, price: i64) -> None:
    """Puts a hidden pizza under the deck for the slice `price` (0 if it is free), so that two new ones are drawn."""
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
    """Returns the most slices that the box can hold after making some of the pizzas in the bit set `choice`.

    `hearts` counts the heart pizzas that were already made, and whose extra slices are not yet in the box.
    """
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
    """Draws a monkey card. It takes effect at once, unless a player holds card 27 and may cancel it."""
    state.monkeys ^= bits.bit(card)
    state.monkey = card
    for seat in range(state.players):
        if bits.has(state.seats[seat].kept, CANCEL):
            state.to_move = seat
            state.step = codes.REACTING
            return
    take_effect(state)


def take_effect(state: BellowsTable) -> None:
    """Applies the effect of the monkey card that was drawn, and goes on to whatever it asks for."""
    state.to_move = state.turn
    state.step = codes.FOLLOWING
    next_up = monkeys.CARDS[state.monkey].effect(state)
    if next_up == monkeys.SLICES:
        ask_for_slices(state)
    elif next_up == monkeys.MORE_PIZZAS:
        state.discard_monkey()
        state.step = codes.MAKING
    elif next_up != monkeys.CHOICE:
        state.monkey = state.monkey if next_up == monkeys.DONE else i64(0)
        turn.after_monkey_card(state)


def slice_choices(state: BellowsTable, seat: i64) -> i64:
    """Returns the bit set of slices that the seat may choose to gain, lose or take for the monkey card."""
    own = state.seats[seat]
    if state.monkey == PASS_SLICES:
        return state.seats[state.seat_from(seat, -1)].box & ~own.box
    return own.box if own.due < 0 else ALL ^ own.box


def ask_for_slices(state: BellowsTable) -> None:
    """Gives the move to the next seat that must choose a slice, or finishes the monkey card if there is none."""
    for steps in range(state.players):
        seat = state.seat_from(state.turn, steps)
        if state.seats[seat].due and slice_choices(state, seat):
            state.to_move = seat
            return
        state.seats[seat].due = 0
    for seat in range(state.players):
        if state.seats[seat].takes:
            state.seats[seat].box |= bits.bit(state.seats[seat].takes)
            state.seats[state.seat_from(seat, -1)].box ^= bits.bit(state.seats[seat].takes)
    if not turn.end_if_won(state):
        turn.after_monkey_card(state)


def follow(state: BellowsTable, move: i64) -> None:
    """Applies a choice that a monkey card asked for."""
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
