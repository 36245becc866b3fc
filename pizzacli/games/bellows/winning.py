"""How the board game ends."""

from __future__ import annotations

from mypy_extensions import i64

from pizzacli.games import bits
from pizzacli.games.bellows import codes
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE
from pizzacli.games.bellows.table import BellowsTable
from pizzacli.games.bellows.towers import ALL


def has_won(state: BellowsTable, seat: i64) -> bool:
    """The first to hold all ten slices wins; in the race, the first to make all hidden pizzas."""
    if state.options.variant == SECRET_RACE:
        return state.seats[seat].secret.size() == 0
    return state.owner(seat).box == ALL


def end_if_won(state: BellowsTable) -> bool:
    """If one card fills several boxes, the first in turn order wins."""
    for steps in range(state.players):
        seat = state.onwards(state.turn, steps)
        if has_won(state, seat):
            end_game(state, leaders(state) if state.options.variant == HUNGRY else bits.bit(seat))
            return True
    return False


def leaders(state: BellowsTable) -> i64:
    """Who wins if the game stops now: most slices, or fewest hidden pizzas. Hungry monkeys need a full box."""
    if state.options.variant == HUNGRY:
        everyone = bits.bit(state.players) - 1
        return everyone if has_won(state, 0) else i64(0)
    return state.leaders(-1 if state.options.variant == SECRET_RACE else 1)


def end_game(state: BellowsTable, winners: i64) -> None:
    state.discard_monkey()
    state.step = codes.MAKING
    state.to_move = state.turn
    state.finish(winners)
