"""The first step of a turn: the roll, the kept cards that change it, and the move of the towers."""

from __future__ import annotations

from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.bellows import codes, towers, turn
from pizzacli.games.bellows.monkeys import ONE_LESS, ONE_MORE, SECOND_ROLL
from pizzacli.games.bellows.table import BellowsTable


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
