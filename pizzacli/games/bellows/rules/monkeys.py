"""The 33 monkey cards. `CARDS`, at the end, gives each card's text and its effect.

An effect changes the state, and returns a code for what must happen next. If players have to choose slices, it sets
each seat's `due`, and `phases.ask_for_slices` then asks them in turn order.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from pizzacli.core import bits
from pizzacli.games.bellows.rules.table import BellowsTable
from pizzacli.games.bellows.rules.towers import ALL, COUNT, TOTAL, sets_with_total

# The numbers of the cards that other code refers to.
ANOTHER_TURN: Final = 1
BRING_ONE: Final = 2
ONE_MORE: Final = 3
ONE_LESS: Final = 4
SECOND_ROLL: Final = 5
LEVEL: Final = 6
GIVE_ONE: Final = 7
SKIP: Final = 8
BOXES_CLOCKWISE: Final = 9
BOXES_ANTICLOCKWISE: Final = 10
TRADE_BOXES: Final = 12
LOSE_HALF: Final = 13
FILL_LINE: Final = 15
GROW: Final = 18
SHRINK: Final = 19
CANCEL: Final = 27
GAIN_ONE: Final = 28
MAKE_EARLY: Final = 30
PASS_SLICES: Final = 31
GAIN_TWO: Final = 32
LOSE_ALL: Final = 33
SLICE_CARDS: Final = (LEVEL, LOSE_HALF, GAIN_ONE, PASS_SLICES, GAIN_TWO)  # the cards that set a `due`
KEEP_CARDS: Final = 1 << ONE_MORE | 1 << ONE_LESS | 1 << SECOND_ROLL | 1 << CANCEL | 1 << MAKE_EARLY

# What must happen after an effect.
DONE: Final = 0
KEPT: Final = 1
CHOICE: Final = 2  # the player who drew the card makes one move
SLICES: Final = 3  # each seat chooses the slices that it is `due`
MORE_PIZZAS: Final = 4


@final
class Card:
    def __init__(self, text: str, effect: Callable[[BellowsTable], int]) -> None:
        self.text = text
        self.effect = effect


def _keep(state: BellowsTable) -> int:
    state.seats[state.turn].kept |= bits.bit(state.monkey)
    return KEPT


def _another_turn(state: BellowsTable) -> int:
    state.extra_turns += 1
    return DONE


def _skip(state: BellowsTable) -> int:
    state.seats[state.turn].skips += 1
    return DONE


def _reverse(state: BellowsTable) -> int:
    state.direction = -state.direction
    return _another_turn(state) if state.players == 2 else DONE


# Towers


def lines_for_card(line: i64, card: i64) -> list[int]:
    """Returns every line of towers that a player may leave when following card 2, 18 or 19."""
    if card != BRING_ONE:
        return sets_with_total(TOTAL[line] + (1 if card == GROW else -1))
    back = [0, *[bits.bit(tower) for tower in bits.members(line)]]
    return [line ^ bits.bit(tower) ^ sent for sent in back for tower in bits.members(ALL ^ line)]


def _move_towers(state: BellowsTable) -> int:
    return DONE if state.line == (0 if state.monkey == SHRINK else ALL) else CHOICE


def _flip(*towers: int) -> Callable[[BellowsTable], int]:
    """Returns an effect that moves each of these towers to the other side."""
    flipped = bits.mask_of(list(towers))

    def effect(state: BellowsTable) -> int:
        state.line ^= flipped
        return DONE

    return effect


def _flip_all(state: BellowsTable) -> int:
    state.line ^= ALL
    return MORE_PIZZAS if state.line == ALL else DONE


def _flip_pairs(state: BellowsTable) -> int:
    for low in range(i64(1), 6):
        pair = bits.bit(low) | bits.bit(10 - low if low < 5 else i64(10))
        if COUNT[state.line & pair] == 1:
            state.line ^= pair
    return DONE


def _empty_line(state: BellowsTable) -> int:
    state.line = 0
    return DONE


def _fill_line(state: BellowsTable) -> int:
    state.line = ALL
    return MORE_PIZZAS


def _store_smallest(state: BellowsTable) -> int:
    state.line ^= bits.mask_of(bits.members(state.line)[: state.players])
    return DONE


def _store_largest(state: BellowsTable) -> int:
    state.line ^= bits.mask_of(bits.members(state.line)[-state.players :])
    return DONE


# Slices and boxes


def _gain(slices: int) -> Callable[[BellowsTable], int]:
    def effect(state: BellowsTable) -> int:
        state.seats[state.turn].due = slices
        return SLICES

    return effect


def _level(state: BellowsTable) -> int:
    counts = [int(COUNT[seat.box]) for seat in state.seats]
    most, fewest = max(counts), min(counts)
    for seat, count in zip(state.seats, counts, strict=True):
        seat.due = 1 if most == fewest else -1 if count == most else 2 if count == fewest else 1
    return SLICES


def _lose_half(state: BellowsTable) -> int:
    for seat in state.seats:
        seat.due = -(COUNT[seat.box] // 2)
    return SLICES


def _lose_all(state: BellowsTable) -> int:
    state.seats[state.turn].box = 0
    return DONE


def _give_one(state: BellowsTable) -> int:
    return CHOICE if any(state.seats[state.turn].box & ~seat.box for seat in state.seats) else DONE


def _pass_slices(state: BellowsTable) -> int:
    for seat in state.seats:
        seat.due = 1
    return SLICES


def _pass_boxes(clockwise: int) -> Callable[[BellowsTable], int]:
    """Returns an effect that moves every box so many seats clockwise."""

    def effect(state: BellowsTable) -> int:
        boxes = [int(seat.box) for seat in state.seats]
        for index, seat in enumerate(state.seats):
            seat.box = boxes[(index - clockwise) % len(boxes)]
        return DONE

    return effect


def _trade_boxes(state: BellowsTable) -> int:
    return CHOICE


CARDS: Final[dict[int, Card]] = {
    1: Card("Take another turn.", _another_turn),
    2: Card("Bring one tower to the line, and send another back if you like.", _move_towers),
    3: Card("Keep: after any roll, the die counts one more.", _keep),
    4: Card("Keep: after any roll, the die counts one less.", _keep),
    5: Card("Keep: after a first roll, that player rolls and moves twice.", _keep),
    6: Card("The leader loses a slice, the last gains two, and others gain one. If all tie, all gain one.", _level),
    7: Card("Give one of your slices to a player who lacks it.", _give_one),
    8: Card("Skip your next roll.", _skip),
    9: Card("Every box moves one seat clockwise.", _pass_boxes(1)),
    10: Card("Every box moves one seat anticlockwise.", _pass_boxes(-1)),
    11: Card("Play changes direction. With two players, take another turn.", _reverse),
    12: Card("Trade boxes with another player.", _trade_boxes),
    13: Card("Everyone loses half of their slices, rounded down.", _lose_half),
    14: Card("All towers go to the storage.", _empty_line),
    15: Card("All towers go to the line. If you make more pizzas, draw another monkey card.", _fill_line),
    16: Card("The smallest towers on the line go to the storage, one for each player.", _store_smallest),
    17: Card("The largest towers on the line go to the storage, one for each player.", _store_largest),
    18: Card("Move any towers so that the line grows by exactly 1.", _move_towers),
    19: Card("Move any towers so that the line shrinks by exactly 1.", _move_towers),
    20: Card("The odd towers change sides.", _flip(1, 3, 5, 7, 9)),
    21: Card("The even towers change sides.", _flip(2, 4, 6, 8, 10)),
    22: Card("Towers 3, 6 and 9 change sides.", _flip(3, 6, 9)),
    23: Card("Towers 5 and 10 change sides.", _flip(5, 10)),
    24: Card("Towers 1 to 5 change sides.", _flip(1, 2, 3, 4, 5)),
    25: Card("Towers 6 to 10 change sides.", _flip(6, 7, 8, 9, 10)),
    26: Card("All towers change sides. If the line was empty, you may make more pizzas, as with card 15.", _flip_all),
    27: Card("Keep: cancel a monkey card that was just drawn.", _keep),
    28: Card("Gain one slice.", _gain(1)),
    29: Card("In the pairs 1-9, 2-8, 3-7, 4-6 and 5-10, towers on different sides change places.", _flip_pairs),
    30: Card("Keep: at the start of your turn, make pizzas both before and after the roll.", _keep),
    31: Card("Everyone takes a slice that they lack from the player before them.", _pass_slices),
    32: Card("Gain two slices.", _gain(2)),
    33: Card("Lose all of your slices.", _lose_all),
}
