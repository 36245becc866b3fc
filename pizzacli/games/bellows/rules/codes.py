"""The board game's moves, steps and variants."""

from typing import Final

from mypy_extensions import i64

from pizzacli.core.state import detail_of, encode

# Kinds of move, with their detail. "a, b" is a `pair`.
MOVE: Final = 0  # towers to the line, towers to the storage
PASS: Final = 1  # the roll allows no move
MAKE: Final = 2  # a pizza
STOP: Final = 3
SLICE: Final = 4  # a value to gain
LOSE: Final = 5  # a value to lose
PLAY: Final = 6  # a kept monkey card
DECLINE: Final = 7
TRADE: Final = 8  # slices given up, slices gained
GIVE: Final = 9  # a value, a seat
SWAP: Final = 10  # a seat to trade boxes with
TAKE: Final = 11  # a value from the box before
CHANGE: Final = 12  # a hidden pizza or UNKNOWN_PIZZA, the value paid or 0
KEEP: Final = 13  # a pizza or UNKNOWN_PIZZA
ROLL: Final = 14  # chance: a face
MONKEY: Final = 15  # chance: a card
TURN: Final = 16  # chance: a face-up pizza
DRAW: Final = 17  # chance: a hidden pizza, or UNKNOWN_PIZZA

UNKNOWN_PIZZA: Final = 63

# Steps of a turn: decisions,
STARTING: Final = 0  # card 30, and in the basic order a slice trade
TRADING: Final = 1
REACTING: Final = 2  # to a roll, or to a monkey card
MOVING: Final = 3
MAKING: Final = 4
PICKING: Final = 5  # a heart pizza's slice
KEEPING: Final = 6
FOLLOWING: Final = 7  # a monkey card's choices
# and chance events.
ROLLING: Final = 8
SHUFFLING: Final = 9  # a monkey card is drawn
TURNING: Final = 10
DRAWING: Final = 11  # a hidden pizza replaces one that was made
OFFERING: Final = 12  # two are drawn for a change
DEALING: Final = 13

BASIC: Final = 0
SECRET: Final = 1
SECRET_RACE: Final = 2
HUNGRY: Final = 3
VARIANT_NAMES: Final = ("basic", "secret", "secret-race", "hungry")

_PAIR_BITS: Final = 11


def pair(kind: i64, first: i64, second: i64) -> i64:
    return encode(kind, second << _PAIR_BITS | first)


def first_of(move: i64) -> i64:
    return detail_of(move) & ((1 << _PAIR_BITS) - 1)


def second_of(move: i64) -> i64:
    return detail_of(move) >> _PAIR_BITS


def moving(line: i64, after: i64) -> i64:
    return pair(MOVE, after & ~line, line & ~after)
