"""Makes the pieces of a scene for topping cards and pizzas."""

from collections.abc import Hashable

from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.toppings import UNKNOWN_CARD, Hand, card_name
from pizzacli.io.scene import PLAIN, Face, Piece
from pizzacli.io.schema.toppings import NAMES

BACK = Piece("back", (Face("?"),))
SLOT = Piece("card", (Face(""),), is_empty=True)


def face(card: int) -> Face:
    return Face(card_name(card), PLAIN if card == UNKNOWN_CARD else card)


def card_piece(card: int, key: Hashable = None) -> Piece:
    return BACK if card == UNKNOWN_CARD else Piece("card", (face(card),), key, NAMES[card].removeprefix("blue "))


def hand_pieces(hand: Hand, seat: int) -> list[Piece]:
    return [*(card_piece(card, ("hand", seat, card)) for card in cardset.unpack(hand.cards)), *[BACK] * hand.unknown]


def pizza_piece(pizza: int) -> Piece:
    """Returns a pizza's piece, whose key is `("pizza", pizza)`. NO_PIZZA is shown as a question mark."""
    if pizza == NO_PIZZA:
        return Piece("pizza", BACK.faces)
    faces = tuple(map(face, pizzas.TOPPINGS[pizza]))
    return Piece("pizza", faces, ("pizza", pizza), note="♥" if pizzas.is_heart(pizza) else "")
