"""Encodes the moves of Pizza Love as integers, and numbers the steps of a turn."""

from typing import Final

from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import bits
from pizzacli.core.state import detail_of, encode
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS

# These are the kinds of move. DRAW, TURN and SHOW are the outcomes of chance events.
MAKE: Final = 0  # Makes the mover's pizza.
EXCHANGE: Final = 1  # Exchanges top cards with another seat.
PLACE: Final = 2  # Puts a card from an exchange on a slot.
STORE: Final = 3  # Puts a card from the hand on a slot, which ends the turn.
SWAP: Final = 4  # Swaps the mover's pizza for the exchange pizza, which lies in the middle.
GIFT: Final = 5  # Gives a pizza away after a heart pizza. The detail is the seat that gets it.
END: Final = 6  # Ends the turn when there is no card to store.
DRAW: Final = 7  # The detail is the card that is drawn, or UNKNOWN_CARD.
TURN: Final = 8  # The detail is the pizza that is turned face up.
SHOW: Final = 9  # The detail is the value of an unknown card that has come to the top of a stack.

# These are the steps of a turn. Chance moves in those after GIVING.
ACTING: Final = 0  # The player may make, exchange, swap or store.
PLACING: Final = 1
GIVING: Final = 2
TURNING: Final = 3
DRAWING: Final = 4
DEALING: Final = 5  # The first pizzas are turned: each seat's, and then the exchange pizza.

DEPTH_BITS: Final = 3
_FANTASY_SHIFT: Final = SLOTS * DEPTH_BITS
_TOPPINGS_SHIFT: Final = _FANTASY_SHIFT + 3


def making(toppings: i64, fantasy: i64, depths: i64) -> i64:
    """Encodes a MAKE, which takes a mask of `toppings` and a number of `fantasy` cards from the hand.

    `depths` has DEPTH_BITS bits for each slot, which count the cards that are taken from it.
    """
    return encode(MAKE, toppings << _TOPPINGS_SHIFT | fantasy << _FANTASY_SHIFT | depths)


def from_hand(move: i64) -> i64:
    """Returns the card set that a MAKE takes from the hand."""
    cards = ((detail_of(move) >> _FANTASY_SHIFT) & 7) * cardset.one(FANTASY)
    for topping in range(i64(1), HIGHEST + 1):
        if bits.has(detail_of(move), _TOPPINGS_SHIFT + topping):
            cards += cardset.one(topping)
    return cards


def from_slot(move: i64, slot: i64) -> i64:
    """Returns how many cards a MAKE takes from the slot."""
    return (detail_of(move) >> slot * DEPTH_BITS) & 7


def exchange(own: i64, seat: i64, theirs: i64) -> i64:
    """Encodes an exchange of the top cards of the mover's slots `own` for those of the slots `theirs` of `seat`."""
    return encode(EXCHANGE, (seat << SLOTS | theirs) << SLOTS | own)


def own_slots(move: i64) -> i64:
    return detail_of(move) & ALL_SLOTS


def their_slots(move: i64) -> i64:
    return (detail_of(move) >> SLOTS) & ALL_SLOTS


def partner_of(move: i64) -> i64:
    return detail_of(move) >> 2 * SLOTS


def putting(kind: i64, card: i64, slot: i64) -> i64:
    """Encodes a PLACE or a STORE of a card on a slot."""
    return encode(kind, card * SLOTS + slot)


def card_put(move: i64) -> i64:
    return detail_of(move) >> 2


def slot_put(move: i64) -> i64:
    return detail_of(move) & (SLOTS - 1)
