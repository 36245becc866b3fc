"""The move codes and the steps of Pizza Love."""

from typing import Final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import bits
from pizzacli.core.state import detail_of, encode
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS

# Kinds of move, with their detail.
MAKE: Final = 0  # see `making`
EXCHANGE: Final = 1  # see `exchange`
PLACE: Final = 2  # a card and a slot
STORE: Final = 3  # a card and a slot
SWAP: Final = 4
GIFT: Final = 5  # a seat
END: Final = 6
DRAW: Final = 7  # chance: a card, or UNKNOWN_CARD
TURN: Final = 8  # chance: a pizza
SHOW: Final = 9  # chance: the unknown card that has come to the top of a stack

# Steps of a turn.
ACTING: Final = 0
PLACING: Final = 1
GIVING: Final = 2
TURNING: Final = 3
DRAWING: Final = 4
DEALING: Final = 5  # the first pizzas are turned: each seat's, then the exchange pizza

DEPTH_BITS: Final = 3
_FANTASY_SHIFT: Final = SLOTS * DEPTH_BITS
_TOPPINGS_SHIFT: Final = _FANTASY_SHIFT + 3


def making(toppings: i64, fantasy: i64, depths: i64) -> i64:
    """From the hand, a set of toppings and so many fantasy cards; from each slot, the count in its three bits."""
    return encode(MAKE, toppings << _TOPPINGS_SHIFT | fantasy << _FANTASY_SHIFT | depths)


def from_hand(move: i64) -> i64:
    """The card set that a MAKE takes from the hand."""
    cards = ((detail_of(move) >> _FANTASY_SHIFT) & 7) * cardset.one(FANTASY)
    for topping in range(i64(1), HIGHEST + 1):
        if bits.has(detail_of(move), _TOPPINGS_SHIFT + topping):
            cards += cardset.one(topping)
    return cards


def from_slot(move: i64, slot: i64) -> i64:
    """How many cards a MAKE takes from the slot."""
    return (detail_of(move) >> slot * DEPTH_BITS) & 7


def exchange(own: i64, seat: i64, theirs: i64) -> i64:
    """The tops of the mover's set of slots, for those of another seat's."""
    return encode(EXCHANGE, (seat << SLOTS | theirs) << SLOTS | own)


def own_slots(move: i64) -> i64:
    return detail_of(move) & ALL_SLOTS


def their_slots(move: i64) -> i64:
    return (detail_of(move) >> SLOTS) & ALL_SLOTS


def partner_of(move: i64) -> i64:
    return detail_of(move) >> 2 * SLOTS


def putting(kind: i64, card: i64, slot: i64) -> i64:
    """A PLACE or a STORE."""
    return encode(kind, card * SLOTS + slot)


def card_put(move: i64) -> i64:
    return detail_of(move) >> 2


def slot_put(move: i64) -> i64:
    return detail_of(move) & (SLOTS - 1)
