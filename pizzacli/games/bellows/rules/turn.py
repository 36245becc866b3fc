"""The order of the steps in a turn of the board game, and how the game ends.

Basic game:          start, roll and move, make pizzas, monkey card.
With hidden pizzas:  start, make pizzas, monkey card, roll and move.
With card 30:        start, make pizzas, roll and move, make pizzas, monkey card.
"""

from __future__ import annotations

from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.games.bellows.rules import codes, towers
from pizzacli.games.bellows.rules.codes import HUNGRY, SECRET_RACE
from pizzacli.games.bellows.rules.monkeys import MAKE_EARLY
from pizzacli.games.bellows.rules.table import BellowsTable
from pizzacli.games.bellows.rules.towers import ALL


def has_won(state: BellowsTable, seat: i64) -> bool:
    """Returns whether the seat holds all ten slices or, in the race, has made all its hidden pizzas."""
    if state.options.variant == SECRET_RACE:
        return state.seats[seat].secret.size() == 0
    return state.box_owner(seat).box == ALL


def end_if_won(state: BellowsTable) -> bool:
    """Ends the game and returns True if a seat has won. Of several such seats, the first in turn order wins."""
    for steps in range(state.players):
        seat = state.seat_from(state.turn, steps)
        if has_won(state, seat):
            end_game(state, leaders(state) if state.options.variant == HUNGRY else bits.bit(seat))
            return True
    return False


def leaders(state: BellowsTable) -> i64:
    """Returns the bit set of the seats that would win if the game stopped now."""
    if state.options.variant == HUNGRY:
        everyone = bits.bit(state.players) - 1
        return everyone if has_won(state, 0) else i64(0)
    return state.leaders(-1 if state.options.variant == SECRET_RACE else 1)


def end_game(state: BellowsTable, winners: i64) -> None:
    state.discard_monkey()
    state.step = codes.MAKING
    state.to_move = state.turn
    state.finish(winners)


def rolls_first(state: BellowsTable) -> bool:
    """Returns whether a turn starts with the roll, as it does in the variants without hidden pizzas."""
    return state.options.secrets == 0


def makes_after_roll(state: BellowsTable) -> bool:
    """Returns whether pizzas may be made after this turn's roll."""
    return rolls_first(state) or state.early


# The start of a turn


def begin(state: BellowsTable) -> None:
    """Starts a turn. Where the roll comes first, a player who must skip a roll loses the whole turn."""
    while rolls_first(state) and state.seats[state.turn].skips:
        state.seats[state.turn].skips -= 1
        _pass_turn(state)
    state.to_move = state.turn
    if _holds_card_30(state) or (rolls_first(state) and can_trade(state)):
        state.step = codes.STARTING
    else:
        take_first_step(state)


def take_first_step(state: BellowsTable) -> None:
    state.step = codes.ROLLING if rolls_first(state) else codes.MAKING


def _holds_card_30(state: BellowsTable) -> bool:
    return bits.has(state.seats[state.turn].kept, MAKE_EARLY)


def make_before_the_roll(state: BellowsTable) -> None:
    state.early = True
    state.step = codes.MAKING


def can_trade(state: BellowsTable) -> bool:
    """Returns whether the player may still trade slices this turn, and lacks some of the same sum as some held."""
    if not state.options.slice_trade or state.traded:
        return False
    box = state.box_owner(state.turn).box
    return towers.totals_within(box) & towers.totals_within(ALL ^ box) != 0


def trade_slices(state: BellowsTable, given: i64, gained: i64) -> None:
    owner = state.box_owner(state.turn)
    owner.box = owner.box & ~given | gained
    state.traded = True
    may_still_play_30 = state.step == codes.STARTING and _holds_card_30(state)
    if not may_still_play_30:
        state.step = codes.ROLLING


# The middle of a turn


def _come_to_roll(state: BellowsTable) -> None:
    """Goes on from making pizzas to the roll, which may be skipped or have a slice trade before it."""
    if state.seats[state.turn].skips:
        state.seats[state.turn].skips -= 1
        end_rolling(state)
    else:
        state.step = codes.TRADING if can_trade(state) else codes.ROLLING


def end_rolling(state: BellowsTable) -> None:
    """Goes on after the turn's last roll. Pizzas may only be made if a tower has moved."""
    may_make = state.moved and makes_after_roll(state)
    state.rolled = True
    state.rolls = 0
    state.second_roll = state.moved = False
    if may_make:
        state.step = codes.MAKING
    else:
        stop_making(state)


def stop_making(state: BellowsTable) -> None:
    """Ends the making of pizzas. If any was made, a monkey card is drawn, with card 30 only after the roll."""
    if state.early and not state.rolled:
        _come_to_roll(state)
    elif state.made and state.has_monkeys_left():
        state.made = False
        state.step = codes.SHUFFLING
        if state.monkeys == 0:  # the deck is refilled from the used cards
            state.monkeys, state.used_monkeys = state.used_monkeys, 0
    else:
        after_monkey_card(state)


def after_monkey_card(state: BellowsTable) -> None:
    """Ends the turn, or goes on to the roll if that is still to come."""
    state.discard_monkey()
    state.to_move = state.turn
    if state.rolled:
        _end_turn(state)
    else:
        state.made = False
        _come_to_roll(state)


# The end of a turn


def _end_turn(state: BellowsTable) -> None:
    """Ends the turn, and the game too at `max_turns`, or in `hungry` if the players have stopped making pizzas."""
    is_starved = state.options.variant == HUNGRY and state.started and not state.made
    state.turns += 1
    state.rolls = 0
    state.second_roll = state.moved = state.rolled = state.early = False
    state.made = state.traded = state.changed = False
    if is_starved or state.turns >= state.options.max_turns:
        end_game(state, leaders(state))
    else:
        _pass_turn(state)
        begin(state)


def _pass_turn(state: BellowsTable) -> None:
    if state.extra_turns:
        state.extra_turns -= 1
    else:
        state.turn = state.seat_from(state.turn, 1)
