"""Topping cards and pizzas, for a drawn table."""

from collections.abc import Iterable

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.games import pizzas
from pizzacli.games.pizzas import NO_PIZZA, pizza_name
from pizzacli.games.toppings import UNKNOWN_CARD, Hand, card_name
from pizzacli.io.game import Tile


def card_tiles(cards: Iterable[int], shape: str = "card") -> list[Tile]:
    return [
        Tile(card_name(card), card if card <= HIGHEST else 0, "back" if card > HIGHEST else shape) for card in cards
    ]


def hand_tiles(hand: Hand) -> list[Tile]:
    return card_tiles([*cardset.unpack(hand.cards), *[UNKNOWN_CARD] * hand.unknown])


def pizza_tiles(shown: Iterable[int]) -> list[Tile]:
    return [Tile(pizza_name(pizza) + " ♥" * pizzas.is_heart(pizza), 0, "pizza") for pizza in shown if pizza != NO_PIZZA]
