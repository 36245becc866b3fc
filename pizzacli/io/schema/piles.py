"""Reads and writes the topping deck and the pizza pile in a position file."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.pizzas import PIZZAS, PizzaPile, pizza_name
from pizzacli.core.toppings import DECK, DECK_SIZE, Deck, Hand, card_name
from pizzacli.errors import InputError, at, plural
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import CardCounter, PositionModel, read_hand, write_hand
from pizzacli.io.schema.toppings import NAMES, Cards, Pizzas, read_card, read_pizza, write_cards, write_pizzas


class WithPizzas(PositionModel):
    used_pizzas: Pizzas = Field([], description="Pizzas seen to go.")


class WithPizzaPile(WithPizzas):
    pizza_pile: Annotated[int | None, fields.whole(0, PIZZAS)] = Field(
        None, description="How many pizzas the pile holds. Default: all that are unseen."
    )
    pizzas_out: Pizzas = Field([], description="Pizzas that are out of play, and never return.")


class WithDeck(PositionModel):
    used: Cards = Field([], description="Topping cards seen to go.")
    draw_pile: Annotated[int | None, fields.whole(0, DECK_SIZE)] = Field(
        None, description="How many cards the draw pile holds. Default: all that are unseen."
    )
    not_in_pile: Cards = Field([], description="After a reshuffle, unseen cards that cannot be in the draw pile.")


class PizzaReader:
    """Reads a position's pizzas, refusing one that appears twice."""

    def __init__(self, in_game: int) -> None:
        self._in_game = in_game
        self._stock = CardCounter(lambda pizza: 1, lambda pizza: f"the pizza {pizza_name(pizza)}")

    def one(self, value: Any, place: str) -> int:
        pizza = read_pizza(value)
        if not bits.has(self._in_game, pizza):
            raise InputError(f"the pizza {pizza_name(pizza)} is not in play in this game; check the options")
        return self._stock.take(pizza, place)

    def several(self, values: Any, place: str) -> list[int]:
        return fields.read_list(values, lambda value: self.one(value, place))

    def unseen(self) -> int:
        """Returns the bit mask of the game's pizzas that have not been read so far."""
        return self._in_game & ~bits.mask_of(list(self._stock.taken))

    def fill(self, pile: PizzaPile, model: WithPizzaPile, hidden: int = 0) -> None:
        """Sets up the pile, after all other pizzas are read. The players hold `hidden` of the unseen pizzas."""
        with at("used_pizzas"):
            pile.used = bits.mask_of(self.several(model.used_pizzas, "among the used pizzas"))
        with at("pizzas_out"):
            self.several(model.pizzas_out, "out of play")
        pile.unseen = self.unseen()
        pile.size = _pile_size(model.pizza_pile, bits.size(pile.unseen) - hidden, "pizza", "pizza_pile")


def write_pizza_pile(pile: PizzaPile, in_play: int) -> dict[str, Any]:
    data: dict[str, Any] = {"pizza_pile": pile.size, "used_pizzas": write_pizzas(pile.used)}
    if out := pile.in_game & ~(pile.unseen | pile.used | in_play):
        data["pizzas_out"] = write_pizzas(out)
    return data


class CardReader:
    """Reads a position's topping cards, refusing more copies than the deck has."""

    def __init__(self) -> None:
        self._stock = CardCounter(
            lambda card: cardset.count(DECK, card), lambda card: f"the {NAMES[card]} ({card_name(card)})"
        )
        self.unknown = 0  # How many unknown cards are in hands and stacks.

    def one(self, value: Any, place: str) -> int:
        return self._stock.take(read_card(value), place)

    def hand(self, hand: Hand, value: Any, seat: int, most: int) -> None:
        """Reads a seat's hand of at most `most` cards from `value` into `hand`."""
        with at("players", seat, "hand"):
            read = read_hand(value, lambda card: self.one(card, f"in seat {seat + 1}'s hand"), most)
        hand.cards, hand.unknown, hand.secret = cardset.pack(read.known), read.unknown, read.secret
        self.unknown += read.unknown

    def fill(self, deck: Deck, model: WithDeck) -> None:
        """Sets up the deck. It must be called after all other cards are read."""
        with at("used"):
            deck.used = cardset.pack(fields.read_list(model.used, lambda card: self.one(card, "among the used cards")))
        with at("not_in_pile"):
            deck.aside = cardset.pack(
                fields.read_list(model.not_in_pile, lambda card: self.one(card, "not in the pile"))
            )
        deck.unseen = DECK - cardset.pack(list(self._stock.taken.elements()))
        free = cardset.size(deck.unseen) - max(0, self.unknown - cardset.size(deck.aside))
        deck.pile = _pile_size(model.draw_pile, free, "card", "draw_pile")


def _pile_size(given: int | None, free: int, noun: str, key: str) -> int:
    if free < 0:
        raise InputError(
            f"the position needs {plural(-free, noun)} more than the game has; check the counts", "players"
        )
    if given is not None and given > free:
        raise InputError(f"only {plural(free, noun)} can be left for the pile, not {given}; check the counts", key)
    return free if given is None else given


def write_deck(deck: Deck) -> dict[str, Any]:
    data: dict[str, Any] = {"draw_pile": deck.pile, "used": write_cards(deck.used)}
    if deck.aside:
        data["not_in_pile"] = write_cards(deck.aside)
    return data


def written_hand(hand: Hand) -> Any:
    return write_hand(write_cards(hand.cards), hand.unknown, hand.secret)


def pile_notes(model: PositionModel, keys: Sequence[str]) -> list[str]:
    """Returns the note on what is assumed about those of the pile sizes in `keys` that a file leaves out."""
    missing = [key for key in keys if getattr(model, key) is None]
    if not missing:
        return []
    what = " and ".join("cards" if key == "draw_pile" else "pizzas" for key in missing)
    return [f"Assumed: all unseen {what} are in the pile ({', '.join(missing)})."]
