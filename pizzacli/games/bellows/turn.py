"""The course of a turn of the board game, in the order in which things happen.

Basic order: start, roll and move, make, monkey card. With hidden pizzas: start, make, monkey card, roll and move.
With card 30, in either: start, make, roll and move, make, monkey card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, monkeys
from pizzacli.games.bellows.codes import HUNGRY, SECRET, SECRET_RACE, UNKNOWN_PIZZA, first_of, second_of
from pizzacli.games.bellows.monkeys import CANCEL, MAKE_EARLY, ONE_LESS, ONE_MORE, PASS_SLICES, SECOND_ROLL
from pizzacli.games.bellows.pieces import Hidden
from pizzacli.games.bellows.towers import ALL, is_waste
from pizzacli.games.state import detail_of, kind_of

if TYPE_CHECKING:
    from pizzacli.games.bellows.state import BellowsState

FACE_UP: Final = 4


def apply(state: BellowsState, move: i64) -> None:
    kind = kind_of(move)
    detail = detail_of(move)
    if kind == codes.ROLL:
        state.die = detail
        state.rolls += 1
        _ask_about_roll(state, 0)
    elif kind == codes.PLAY:
        _play_kept(state, detail)
    elif kind == codes.DECLINE:
        _decline(state)
    elif state.step == codes.FOLLOWING:
        _follow(state, move)
    elif kind == codes.MOVE or kind == codes.PASS:
        _move(state, first_of(move), second_of(move))
    elif kind == codes.MAKE:
        _make(state, detail)
    elif kind == codes.STOP:
        _stop(state)
    elif kind == codes.SLICE:
        state.owner(state.turn).box |= bits.bit(detail)
        _replace_pizza(state)
    elif kind == codes.TURN or kind == codes.DRAW:
        _draw_pizza(state, detail)
    elif kind == codes.MONKEY:
        _draw_monkey(state, detail)
    elif kind == codes.TRADE:
        _trade(state, first_of(move) | second_of(move))
    elif kind == codes.CHANGE:
        _change(state, first_of(move), second_of(move))
    else:
        _keep_pizza(state, detail)


# The start and the end


def begin(state: BellowsState) -> None:
    """Starts the turn of `state.turn`, or of whoever is next if that one is skipped."""
    while state.seats[state.turn].skips and not state.options.secrets:
        state.seats[state.turn].skips -= 1
        _hand_over(state)
    state.to_move = state.turn
    if bits.has(state.seats[state.turn].kept, MAKE_EARLY) or (not state.options.secrets and can_trade(state)):
        state.step = codes.STARTING
    else:
        _open(state)


def _open(state: BellowsState) -> None:
    state.step = codes.MAKING if state.options.secrets else codes.ROLLING


def _hand_over(state: BellowsState) -> None:
    if state.extra_turns:
        state.extra_turns -= 1
    else:
        state.turn = state.onwards(state.turn, 1)


def _end(state: BellowsState) -> None:
    state.turns += 1
    is_starved = state.options.variant == HUNGRY and state.started and not state.made
    state.rolls = 0
    state.second_roll = state.moved = state.rolled = state.early = False
    state.made = state.traded = state.changed = False
    if is_starved or state.turns >= state.options.max_turns:
        _finish(state, leaders(state))
    else:
        _hand_over(state)
        begin(state)


def leaders(state: BellowsState) -> i64:
    """Who wins if the game stops now."""
    if state.options.variant == HUNGRY:
        return bits.bit(state.players) - 1 if state.seats[0].box == ALL else i64(0)
    return state.leaders(-1 if state.options.variant == SECRET_RACE else 1)


def _finish(state: BellowsState, winners: i64) -> None:
    _discard_monkey(state)
    state.step = codes.MAKING
    state.to_move = state.turn
    state.finish(winners)


def _is_won(state: BellowsState) -> bool:
    """Ends the game if a box is full, or the race is run. Of several, the first in turn order wins."""
    for steps in range(state.players):
        seat = state.onwards(state.turn, steps)
        if has_won(state, seat):
            _finish(state, leaders(state) if state.options.variant == HUNGRY else bits.bit(seat))
            return True
    return False


def has_won(state: BellowsState, seat: i64) -> bool:
    return state.score(seat) == 0 if state.options.variant == SECRET_RACE else state.owner(seat).box == ALL


# Before the roll


def can_trade(state: BellowsState) -> bool:
    if not state.options.slice_trade or state.traded:
        return False
    box = state.owner(state.turn).box
    return _sums(box) & _sums(ALL ^ box) > 1


def _sums(values: i64) -> i64:
    """The set of the totals of all subsets."""
    sums: i64 = 1
    for value in range(i64(1), 11):
        if bits.has(values, value):
            sums |= sums << value
    return sums


def _trade(state: BellowsState, slices: i64) -> None:
    state.owner(state.turn).box ^= slices
    state.traded = True
    if state.step == codes.TRADING or not bits.has(state.seats[state.turn].kept, MAKE_EARLY):
        state.step = codes.ROLLING


def _come_to_roll(state: BellowsState) -> None:
    if state.seats[state.turn].skips:
        state.seats[state.turn].skips -= 1
        _end_rolling(state)
    else:
        state.step = codes.TRADING if can_trade(state) else codes.ROLLING


# Kept cards


def roll_cards(state: BellowsState, seat: i64) -> i64:
    """The kept cards that the seat could play on this roll."""
    playable = bits.bit(ONE_MORE) | bits.bit(ONE_LESS)
    return state.seats[seat].kept & (playable | bits.bit(SECOND_ROLL) if state.rolls == 1 else playable)


def _ask_about_roll(state: BellowsState, first: i64) -> None:
    """Asks the next holder, from so many places after the roller; or lets the roller move."""
    for steps in range(first, state.players):
        if roll_cards(state, state.onwards(state.turn, steps)):
            state.to_move = state.onwards(state.turn, steps)
            state.step = codes.REACTING
            return
    state.to_move = state.turn
    state.step = codes.MOVING


def _places_after_turn(state: BellowsState) -> i64:
    return ((state.to_move - state.turn) * state.direction + state.players) % state.players


def _play_kept(state: BellowsState, card: i64) -> None:
    state.seats[state.to_move].kept ^= bits.bit(card)
    state.used_monkeys |= bits.bit(card)
    if card == MAKE_EARLY:
        state.early = True
        state.step = codes.MAKING
    elif card == CANCEL:
        _after_card(state)
    else:
        state.second_roll = state.second_roll or card == SECOND_ROLL
        state.die += 1 if card == ONE_MORE else -1 if card == ONE_LESS else 0
        if state.step == codes.REACTING:
            _ask_about_roll(state, _places_after_turn(state))
        state.may_play = state.may_play and roll_cards(state, state.turn) != 0


def _decline(state: BellowsState) -> None:
    if state.step == codes.STARTING:
        _open(state)
    elif state.step == codes.TRADING:
        state.step = codes.ROLLING
    elif state.monkey:
        take_effect(state)
    else:
        _ask_about_roll(state, _places_after_turn(state) + 1)


# Moving the towers


def _move(state: BellowsState, brought: i64, sent: i64) -> None:
    if is_waste(state.line, state.die):
        state.owner(state.turn).box &= ~sent
    if brought or sent:
        state.line ^= brought | sent
        state.moved = True
        state.extra_turns += 1 if state.line == ALL else 0
    state.die = 0
    state.may_play = False
    if state.second_roll and state.rolls == 1:
        state.step = codes.ROLLING
    else:
        _end_rolling(state)


def makes_after_roll(state: BellowsState) -> bool:
    return state.early or not state.options.secrets


def _end_rolling(state: BellowsState) -> None:
    can_make = state.moved and makes_after_roll(state)
    state.rolled = True
    state.rolls = 0
    state.second_roll = state.moved = False
    if can_make:
        state.step = codes.MAKING
    else:
        _stop(state)


# Making pizzas


def _make(state: BellowsState, pizza: i64) -> None:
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
    if pizzas.is_heart(pizza) and owner.box != ALL and not has_won(state, state.turn):
        state.step = codes.PICKING
    else:
        _replace_pizza(state)


def _remove(state: BellowsState, hidden: Hidden, pizza: i64) -> None:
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


def _replace_pizza(state: BellowsState) -> None:
    step = state.replacing
    state.replacing = 0
    if not _is_won(state):
        state.step = step if step != codes.MAKING and state.deck.prepare() else i64(codes.MAKING)


def turns_face_up(state: BellowsState) -> bool:
    return state.step == codes.TURNING or (state.step == codes.DEALING and bits.size(state.face_up) < FACE_UP)


def _draw_pizza(state: BellowsState, pizza: i64) -> None:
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


def _deal_on(state: BellowsState) -> None:
    """The face-up pizzas come first, and then each seat's hidden ones."""
    for seat in range(state.players):
        if bits.size(state.face_up) < FACE_UP or state.seats[seat].secret.size() < state.options.secrets:
            state.to_move = seat
            return
    begin(state)


def _change(state: BellowsState, pizza: i64, price: i64) -> None:
    state.changed = True
    state.seats[state.turn].box &= ~bits.bit(price)
    state.deck.refill_below(2)
    _remove(state, state.seats[state.turn].secret, pizza)
    _add(state.deck.under, pizza)
    state.deck.prepare()
    state.step = codes.OFFERING


def _keep_pizza(state: BellowsState, pizza: i64) -> None:
    seat = state.seats[state.turn]
    _remove(state, state.offered, pizza)
    _add(seat.secret, pizza)
    seat.masked = seat.secret.unknown > 0
    state.deck.under.known |= state.offered.known
    state.deck.under.unknown += state.offered.unknown
    state.offered.clear()
    state.step = codes.MAKING


def _stop(state: BellowsState) -> None:
    if state.early and not state.rolled:
        _come_to_roll(state)
    elif state.made and state.options.monkey_cards:
        state.made = False
        state.step = codes.SHUFFLING
        if state.monkeys == 0:
            state.monkeys, state.used_monkeys = state.used_monkeys, 0
    else:
        _after_card(state)


# The monkey card


def _draw_monkey(state: BellowsState, card: i64) -> None:
    state.monkeys ^= bits.bit(card)
    state.monkey = card
    for seat in range(state.players):
        if bits.has(state.seats[seat].kept, CANCEL):
            state.to_move = seat
            state.step = codes.REACTING
            return
    take_effect(state)


def take_effect(state: BellowsState) -> None:
    state.to_move = state.turn
    state.step = codes.FOLLOWING
    sequel = monkeys.CARDS[state.monkey].effect(state)
    if sequel == monkeys.SLICES:
        ask_for_slices(state)
    elif sequel == monkeys.MORE_PIZZAS:
        _discard_monkey(state)
        state.step = codes.MAKING
    elif sequel != monkeys.CHOICE:
        state.monkey = state.monkey if sequel == monkeys.DONE else i64(0)
        _after_card(state)


def slice_choices(state: BellowsState, seat: i64) -> i64:
    """The values that the seat could pick for what it is due."""
    own = state.seats[seat]
    if state.monkey == PASS_SLICES:
        return state.seats[state.onwards(seat, -1)].box & ~own.box
    return own.box if own.due < 0 else ALL ^ own.box


def ask_for_slices(state: BellowsState) -> None:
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
    if not _is_won(state):
        _after_card(state)


def _follow(state: BellowsState, move: i64) -> None:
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
    if not _is_won(state):
        ask_for_slices(state)


def _discard_monkey(state: BellowsState) -> None:
    if state.monkey:
        state.used_monkeys |= bits.bit(state.monkey)
        state.monkey = 0
        for seat in state.seats:
            seat.due = 0
            seat.takes = 0


def _after_card(state: BellowsState) -> None:
    _discard_monkey(state)
    state.to_move = state.turn
    if state.rolled:
        _end(state)
    else:
        state.made = False
        _come_to_roll(state)
