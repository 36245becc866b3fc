"""The course of a turn of the board game, in the order in which things happen.

Basic order: start, roll and move, make, monkey card. With hidden pizzas: start, make, monkey card, roll and move.
With card 30, in either: start, make, roll and move, make, monkey card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.bellows import baking, codes, following
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, first_of, second_of
from pizzacli.games.bellows.monkeys import CANCEL, MAKE_EARLY, ONE_LESS, ONE_MORE, SECOND_ROLL
from pizzacli.games.bellows.towers import ALL, is_waste
from pizzacli.games.state import detail_of, kind_of

if TYPE_CHECKING:
    from pizzacli.games.bellows.state import BellowsState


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
        following.follow(state, move)
    elif kind == codes.MOVE or kind == codes.PASS:
        _move(state, first_of(move), second_of(move))
    elif kind == codes.MAKE:
        baking.make(state, detail)
    elif kind == codes.STOP:
        _stop(state)
    elif kind == codes.SLICE:
        state.owner(state.turn).box |= bits.bit(detail)
        baking.replace_pizza(state)
    elif kind == codes.TURN or kind == codes.DRAW:
        baking.draw_pizza(state, detail)
    elif kind == codes.MONKEY:
        following.draw_monkey(state, detail)
    elif kind == codes.TRADE:
        _trade(state, first_of(move) | second_of(move))
    elif kind == codes.CHANGE:
        baking.change(state, first_of(move), second_of(move))
    else:
        baking.keep_pizza(state, detail)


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
    discard_monkey(state)
    state.step = codes.MAKING
    state.to_move = state.turn
    state.finish(winners)


def is_won(state: BellowsState) -> bool:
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
        after_card(state)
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
        following.take_effect(state)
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


# After the pizzas


def _stop(state: BellowsState) -> None:
    if state.early and not state.rolled:
        _come_to_roll(state)
    elif state.made and state.options.monkey_cards:
        state.made = False
        state.step = codes.SHUFFLING
        if state.monkeys == 0:
            state.monkeys, state.used_monkeys = state.used_monkeys, 0
    else:
        after_card(state)


def discard_monkey(state: BellowsState) -> None:
    if state.monkey:
        state.used_monkeys |= bits.bit(state.monkey)
        state.monkey = 0
        for seat in state.seats:
            seat.due = 0
            seat.takes = 0


def after_card(state: BellowsState) -> None:
    discard_monkey(state)
    state.to_move = state.turn
    if state.rolled:
        _end(state)
    else:
        state.made = False
        _come_to_roll(state)
