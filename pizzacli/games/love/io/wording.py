"""Puts a single move of Pizza Love into words that name its cards. `spoken_parser` reads such moves back."""

from collections.abc import Callable
from typing import Final

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.operators import ADD
from pizzacli.arithmetic.recipes import Way
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import detail_of, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import listing, plural
from pizzacli.games.love.io.slot_notation import format_move
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import END, EXCHANGE, GIFT, MAKE, PLACE, STORE, SWAP
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.common import name_to_type

HAND: Final = -1  # It stands in place of a slot for a card in the hand.
Placed = tuple[int, int]  # A card, and the slot that it lies in.


def tops(state: LoveState, seat: int, slots: int) -> list[Placed]:
    """Returns the top cards of a set of the seat's slots, each with its slot, in order of value."""
    return sorted((state.storage.tops[seat * SLOTS + slot], slot) for slot in bits.members(slots))


def cards_used(state: LoveState, making: int) -> list[Placed]:
    """Returns the cards that a MAKE uses, each with its slot or HAND, in order of value."""
    stored = [
        (state.storage.card(state.to_move * SLOTS + slot, depth), slot)
        for slot in range(SLOTS)
        for depth in range(moves.from_slot(making, slot))
    ]
    return sorted([*((card, HAND) for card in cardset.unpack(moves.from_hand(making))), *stored])


def makings(state: LoveState) -> dict[int, list[Placed]]:
    """Returns the cards that each legal MAKE uses."""
    return {move: cards_used(state, move) for move in state.legal_moves() if kind_of(move) == MAKE}


def faces(cards: list[Placed]) -> list[int]:
    return [card for card, _ in cards]


def _with_place(name: str, slot: int, is_needed: bool) -> str:
    return f"{name} ({'hand' if slot == HAND else f'slot {slot + 1}'})" if is_needed else name


def side(state: LoveState, seat: int, slots: int, name: Callable[[int], str] = card_name) -> str:
    """Lists the cards of one side of an exchange. A card's slot is named if an equal top card stays behind."""
    left = faces(tops(state, seat, state.storage.filled(seat) & ~slots))
    return listing(_with_place(name(card), slot, card in left) for card, slot in tops(state, seat, slots))


def format_spoken(state: LoveState, move: int, names: Names) -> str:
    """Returns a move as a player would type it, such as "give 7 for 3 and 4"."""
    kind = kind_of(move)
    if kind == EXCHANGE:
        partner = moves.partner_of(move)
        given, taken = side(state, state.to_move, moves.own_slots(move)), side(state, partner, moves.their_slots(move))
        return f"give {given} for {taken}" + (f" from {name_to_type(partner, names)}" if state.players > 2 else "")
    if kind == MAKE:
        used = cards_used(state, move)
        alike = [way for way in makings(state).values() if faces(way) == faces(used)]
        varying = {placed[0] for way in alike for placed in {*way, *used} if way.count(placed) != used.count(placed)}
        parts = [_with_place(card_name(card), slot, card in varying) for card, slot in used]
        return "make " + (" + " if varying else "+").join(parts)
    if kind in (PLACE, STORE):
        verb = "put" if kind == PLACE else "store"
        return f"{verb} {card_name(moves.card_put(move))} on slot {moves.slot_put(move) + 1}"
    return f"give {name_to_type(detail_of(move), names)} a pizza" if kind == GIFT else format_move(state, move)


def card_words(card: int) -> str:
    return "fantasy card" if card == FANTASY else str(card)


def card_set_words(cards: int) -> str:
    """Returns words such as "the 3 and 4"."""
    return f"the {listing(map(card_words, cardset.unpack(cards)))}"


def groups(state: LoveState, move: int) -> tuple[int, int]:
    """Returns the card sets that an exchange gives and takes."""
    given = state.storage.group(state.to_move, moves.own_slots(move))
    return given, state.storage.group(moves.partner_of(move), moves.their_slots(move))


def _in_order(way: Way) -> str:
    """Returns the text of a calculation. A sum of two cards gets the order in which the table lists them."""
    text = way.text()
    is_pair = way.calculation.size == 2 and way.calculation.operators == ADD
    return "+".join(reversed(text.split("+"))) if is_pair else text


def equation(state: LoveState, move: int) -> str:
    """Returns the simplest equation that allows an exchange, such as "3+4 = 7"."""
    return equation_of(state, *groups(state, move))


def equation_of(state: LoveState, given: int, taken: int) -> str:
    return " = ".join(map(_in_order, state.options.barter.equation(given, taken) or ()))


def instruction(state: LoveState, move: int, names: Names, your: str = "your") -> str:
    """Returns a move as a full instruction. `your` is the possessive pronoun for the mover."""
    kind = kind_of(move)
    if kind == MAKE:
        parts = [f"{card_set_words(held)} from {your} hand"] if (held := moves.from_hand(move)) else []
        for slot in range(SLOTS):
            dug = [
                card_words(state.storage.card(state.to_move * SLOTS + slot, depth))
                for depth in range(moves.from_slot(move, slot))
            ]
            parts += [f"the {listing(dug)} from slot {slot + 1}"] if dug else []
        return f"make the pizza {pizza_name(state.pizza[state.to_move])} with {listing(parts)}"
    if kind == EXCHANGE:
        given = side(state, state.to_move, moves.own_slots(move), card_words)
        taken = side(state, moves.partner_of(move), moves.their_slots(move), card_words)
        cards = f"your {given} for their {taken}" if your == "your" else f"the {given} for the {taken}"
        return f"give {names[moves.partner_of(move)]} {cards}: {equation(state, move)}"
    if kind == SWAP:
        return f"swap {your} top pizza for the exchange pizza, {pizza_name(state.exchange_pizza)}"
    if kind == GIFT:
        return f"give {your} next pizza to {names[detail_of(move)]}"
    if kind == END:
        return "end the turn"
    verb = "put" if kind == PLACE else "store"
    return f"{verb} the {card_words(moves.card_put(move))} on slot {moves.slot_put(move) + 1}"


def move_effect(state: LoveState, move: int, names: Names) -> str:
    """Says what a move does at once, such as "covers the 7"."""
    kind, seat = kind_of(move), state.to_move
    if kind == MAKE:
        is_heart = pizzas.is_heart(state.pizza[seat])
        left = state.pile[seat] - is_heart
        gift = "gives a pizza away too, and " if is_heart else ""
        return f"{gift}leaves you {plural(left, 'pizza')}" if left > 0 else "wins the game"
    if kind == EXCHANGE:
        return f"gets {card_set_words(groups(state, move)[1])} by {equation(state, move)}"
    if kind == SWAP:
        return f"takes {pizza_name(state.exchange_pizza)}, and makes {pizza_name(state.pizza[seat])} the exchange pizza"
    if kind == GIFT:
        return f"leaves {names[detail_of(move)]} with {plural(state.score(detail_of(move)) + 1, 'pizza')}"
    if kind == END:
        return "ends your turn, as you have no card to store"
    top = state.storage.tops[seat * SLOTS + moves.slot_put(move)]
    return "fills an empty slot" if top == NO_CARD else f"covers the {card_words(top)}"
