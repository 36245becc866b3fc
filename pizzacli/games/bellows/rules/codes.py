"""The integer codes of the board game's moves, of the steps of a turn, and of its variants."""

from typing import Final

from mypy_extensions import i64

from pizzacli.core.state import detail_of, encode

# The kinds of move. Each comment gives the move's detail, and a detail of two parts is encoded by `pair`.
MOVE: Final = 0  # towers to the line, towers to the storage
PASS: Final = 1  # the roll allows no move
MAKE: Final = 2  # a pizza
STOP: Final = 3
SLICE: Final = 4  # the slice to gain
LOSE: Final = 5  # the slice to lose
PLAY: Final = 6  # a kept monkey card
DECLINE: Final = 7
TRADE: Final = 8  # slices given up, slices gained
GIVE: Final = 9  # a slice, the seat that gets it
SWAP: Final = 10  # a seat to trade boxes with
TAKE: Final = 11  # the slice to take from the previous player's box
CHANGE: Final = 12  # a hidden pizza or UNKNOWN_PIZZA, the slice paid or 0
KEEP: Final = 13  # a pizza or UNKNOWN_PIZZA
ROLL: Final = 14  # chance: a face
MONKEY: Final = 15  # chance: a card
TURN: Final = 16  # chance: a face-up pizza
DRAW: Final = 17  # chance: a hidden pizza, or UNKNOWN_PIZZA

UNKNOWN_PIZZA: Final = 63

# The steps at which a player decides.
STARTING: Final = 0  # whether to play card 30 or, if the roll comes first, to trade slices
TRADING: Final = 1  # whether to trade slices, if the roll follows the pizzas
REACTING: Final = 2  # whether to play a kept card on a roll or on a monkey card
MOVING: Final = 3
MAKING: Final = 4
PICKING: Final = 5  # which extra slice to take for a heart pizza
KEEPING: Final = 6  # which of the two pizzas drawn for a change to keep
FOLLOWING: Final = 7  # a choice that a monkey card asks for
# The steps that are chance events. Code relies on the order of all the steps.
ROLLING: Final = 8
SHUFFLING: Final = 9  # a monkey card is drawn
TURNING: Final = 10  # a new pizza is turned face up
DRAWING: Final = 11  # a hidden pizza replaces one that was made
OFFERING: Final = 12  # a pizza is drawn for a change of a hidden pizza
DEALING: Final = 13

BASIC: Final = 0
SECRET: Final = 1
SECRET_RACE: Final = 2
HUNGRY: Final = 3
VARIANT_NAMES: Final = ("basic", "secret", "secret-race", "hungry")

_PAIR_BITS: Final = 11


def pair(kind: i64, first: i64, second: i64) -> i64:
    """Encodes a move whose detail is two numbers, which `first_of` and `second_of` read back."""
    return encode(kind, second << _PAIR_BITS | first)


def first_of(move: i64) -> i64:
    return detail_of(move) & ((1 << _PAIR_BITS) - 1)


def second_of(move: i64) -> i64:
    return detail_of(move) >> _PAIR_BITS


def tower_move(line: i64, after: i64) -> i64:
    """Returns the move of towers that turns `line` into `after`."""
    return pair(MOVE, after & ~line, line & ~after)
