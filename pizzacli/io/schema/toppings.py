"""Reads, writes and draws topping cards and pizzas."""

import re
from typing import Annotated, Any

import click

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import HEART_VALUE, TOPPINGS
from pizzacli.core.toppings import UNKNOWN_CARD, Deck, Hand, card_name
from pizzacli.errors import InputError, quote, suggest
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import COUNT, TEXT, either, list_of, unchecked
from pizzacli.io.text import layout
from pizzacli.io.text.safe import fold

NAMES = (
    *("fantasy", "olive", "tomato", "pineapple", "blue cheese", "shrimp"),
    *("aubergine", "rocket", "mushroom", "ham", "fish"),
)
_WORDS = {
    **{name: card for card, name in enumerate(NAMES)},
    **dict.fromkeys(("x", "×", "fantasy card", "joker", "wild"), FANTASY),
    **{"cheese": 4, "bluecheese": 4, "prawn": 5, "eggplant": 6, "egg plant": 6, "arugula": 7, "rucola": 7},
}

TOPPING = either({"type": "integer", "minimum": 1, "maximum": HIGHEST}, TEXT)
PIZZA = {**list_of(TOPPING), "minItems": 1, "maxItems": 4}
Cards = Annotated[Any, unchecked(list_of(TOPPING))]
HandField = Annotated[Any, unchecked(either(COUNT, list_of(TOPPING)))]
PizzaField = Annotated[Any, unchecked(PIZZA)]
Pizzas = Annotated[Any, unchecked(list_of(PIZZA))]


def read_card(value: Any) -> int:
    """Reads a topping card from its value or name. `x` is the fantasy card."""
    number = fields.as_whole(value)
    if number is not None or not isinstance(value, str):
        if number is None or not 1 <= number <= HIGHEST:
            raise InputError(f'{quote(value)} is not a topping; use 1 to {HIGHEST}, a name, or "x" for a fantasy card')
        return number
    word = re.sub("[_-]", " ", fold(value))
    for form in (word, word.removesuffix("s"), word.removesuffix("es")):
        if form in _WORDS:
            return _WORDS[form]
    raise InputError(f"{quote(value)} is not a topping; {suggest(value, [*NAMES[1:], 'x'])}")


def read_drawn(text: str) -> int:
    """Reads a topping card, or "?" for an unknown one."""
    return UNKNOWN_CARD if fields.is_unknown(text) else read_card(text)


def read_topping(value: Any) -> int:
    """Reads a topping card that must not be the fantasy card."""
    card = read_card(value)
    if card == FANTASY:
        raise InputError("a fantasy card cannot stand here; name a topping")
    return card


def split(text: str) -> list[str]:
    """Splits text such as `1,2,x`, `1+2`, `[1, 2]` or `olive and blue cheese` into its items."""
    text = re.sub("(blue|egg|fantasy) (?=cheese|plant|card)", r"\1-", fold(text).strip("[]"))
    return re.split(r",? and |\s*[,+;]\s*|\s+", text.strip(" ,")) if text.strip(" ,") else []


def read_pizza(value: Any) -> int:
    """Reads a pizza from a list of toppings, a single topping, or text like `2+3`."""
    items = split(value) if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    toppings = sorted(fields.read_list(items, read_topping))
    if not toppings:
        raise InputError("a pizza has at least one topping; list them")
    if len(set(toppings)) < len(toppings):
        raise InputError("a pizza's toppings are all different; remove the repeat")
    if sum(toppings) > HEART_VALUE:
        raise InputError(f"there is no such pizza: its toppings sum to {sum(toppings)}, and {HEART_VALUE} is the most")
    return TOPPINGS.index(toppings)


def write_card(card: int) -> int | str:
    return card if 1 <= card <= HIGHEST else card_name(card)


def write_cards(cards: int) -> list[int | str]:
    return [write_card(card) for card in cardset.unpack(cards)]


def write_pizza(pizza: int) -> list[int]:
    return list(TOPPINGS[pizza])


def write_pizzas(mask: int) -> list[list[int]]:
    return [write_pizza(pizza) for pizza in bits.members(mask)]


def painted(card: int, text: str = "") -> str:
    """Returns the card's name, or the given text, in the card's colour for the terminal."""
    text = text or card_name(card)
    return text if card == UNKNOWN_CARD else layout.coloured(text, card)


def draw_hand(hand: Hand) -> list[str]:
    return [*(painted(card) for card in cardset.unpack(hand.cards)), *"?" * hand.unknown]


def draw_pizza(pizza: int) -> str:
    """Returns a pizza as coloured text, such as `olive 1 + shrimp 5 = 6`."""
    toppings = " + ".join(painted(topping, f"{NAMES[topping]} {topping}") for topping in TOPPINGS[pizza])
    value = f" = {pizzas.VALUE[pizza]}" if pizzas.SIZE[pizza] > 1 else ""
    return toppings + value + (click.style(" (heart)", fg="red") if pizzas.is_heart(pizza) else "")


def spoken_card(card: int) -> str:
    return "a fantasy card" if card == FANTASY else f"{'an' if card == 8 else 'a'} {card}"


def unseen_lines(deck: Deck, unseen_pizzas: int) -> list[str]:
    """Returns the lines that list the unseen topping cards and pizzas."""
    cards = cardset.unpack(deck.unseen + deck.aside)
    counts = [f"{painted(card)} ({cards.count(card)})" for card in dict.fromkeys(cards)]
    return [layout.flow("Unseen cards (and how many): ", counts or ["none"]), unseen_pizza_line(unseen_pizzas)]


def unseen_pizza_line(unseen: int) -> str:
    return layout.flow("Unseen pizzas: ", [pizzas.pizza_name(pizza) for pizza in bits.members(unseen)] or ["none"])
