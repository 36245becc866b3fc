"""The moves of Pizza Love by their cards, as people say them. `hearing` reads them back."""

from collections.abc import Callable
from typing import Final

from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.state import detail_of, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import listing
from pizzacli.games.love.io.notation import format_move
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import EXCHANGE, GIFT, MAKE, PLACE, STORE
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.io.interfaces import Names
from pizzacli.io.schema.common import name_to_type

HAND: Final = -1  # in place of a slot
Placed = tuple[int, int]  # a card, and the slot that it lies in


def tops(state: LoveState, seat: int, slots: int) -> list[Placed]:
    return sorted((state.storage.tops[seat * SLOTS + slot], slot) for slot in bits.members(slots))


def cards_used(state: LoveState, making: int) -> list[Placed]:
    stored = [
        (state.storage.card(state.to_move * SLOTS + slot, depth), slot)
        for slot in range(SLOTS)
        for depth in range(moves.from_slot(making, slot))
    ]
    return sorted([*((card, HAND) for card in cardset.unpack(moves.from_hand(making))), *stored])


def makings(state: LoveState) -> dict[int, list[Placed]]:
    return {move: cards_used(state, move) for move in state.moves() if kind_of(move) == MAKE}


def faces(cards: list[Placed]) -> list[int]:
    return [card for card, _ in cards]


def _with_place(name: str, slot: int, is_needed: bool) -> str:
    return f"{name} ({'hand' if slot == HAND else f'slot {slot + 1}'})" if is_needed else name


def side(state: LoveState, seat: int, slots: int, name: Callable[[int], str] = card_name) -> str:
    """One side of an exchange. A card gets its slot if a like one stays behind."""
    left = faces(tops(state, seat, state.storage.filled(seat) & ~slots))
    return listing(_with_place(name(card), slot, card in left) for card, slot in tops(state, seat, slots))


def speak(state: LoveState, move: int, names: Names) -> str:
    kind = kind_of(move)
    if kind == EXCHANGE:
        partner = moves.partner_of(move)
        given, taken = side(state, state.to_move, moves.own_slots(move)), side(state, partner, moves.their_slots(move))
        return f"give {given} for {taken}" + f" from {name_to_type(partner, names)}" * (state.players > 2)
    if kind == MAKE:
        used = cards_used(state, move)
        alike = [way for way in makings(state).values() if faces(way) == faces(used)]
        varying = {placed[0] for way in alike for placed in {*way, *used} if way.count(placed) != used.count(placed)}
        parts = [_with_place(card_name(card), slot, card in varying) for card, slot in used]
        return "make " + (" + " if varying else "+").join(parts)
    if kind in (PLACE, STORE):
        verb = "put" if kind == PLACE else "store"
        return f"{verb} {card_name(moves.card_put(move))} on slot {moves.slot_put(move) + 1}"
    return f"gift to {name_to_type(detail_of(move), names)}" if kind == GIFT else format_move(state, move)
