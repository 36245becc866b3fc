"""The moves of Pizza Love as text."""

import re

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.recipe import MOST_TOPPINGS
from pizzacli.errors import AmbiguousMoveError, IllegalMoveError, InputError, listing, quote
from pizzacli.games import bits
from pizzacli.games.love import moves
from pizzacli.games.love.moves import (
    ACTING,
    DEPTH_BITS,
    DRAW,
    END,
    EXCHANGE,
    GIFT,
    MAKE,
    PLACE,
    SHOW,
    STORE,
    SWAP,
    TURN,
)
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import TOPPINGS, pizza_name
from pizzacli.games.state import CHANCE, detail_of, encode, kind_of
from pizzacli.games.toppings import card_name
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import read_seat_number
from pizzacli.io.schema.toppings import read_card, read_drawn, read_pizza, split

_VERBS = ("make", "exchange", "place", "store", "swap", "gift", "end", "draw", "turn", "show")  # by kind of move
_FORMS = {
    MAKE: "make h2 s1, for the hand's 2 and the top of slot 1",
    EXCHANGE: "exchange 1,2 with 2:1, for your slots 1 and 2 and seat 2's slot 1",
    PLACE: "place 7 on 1",
    STORE: "store 5 on 3",
}


def _slots(mask: int) -> str:
    return ",".join(str(slot + 1) for slot in bits.members(mask))


def format_move(state: LoveState, move: int) -> str:
    kind, detail = kind_of(move), detail_of(move)
    if kind == MAKE:
        parts = [f"h{card_name(card)}" for card in cardset.unpack(moves.from_hand(move))]
        parts += [f"s{slot + 1}" for slot in range(SLOTS) for _ in range(moves.from_slot(move, slot))]
    elif kind == EXCHANGE:
        parts = [
            _slots(moves.own_slots(move)),
            "with",
            f"{moves.partner_of(move) + 1}:{_slots(moves.their_slots(move))}",
        ]
    elif kind in (PLACE, STORE):
        parts = [card_name(moves.card_put(move)), "on", str(moves.slot_put(move) + 1)]
    elif kind in (SWAP, END):
        parts = []
    else:
        parts = [str(detail + 1) if kind == GIFT else pizza_name(detail) if kind == TURN else card_name(detail)]
    return " ".join([_VERBS[kind], *parts])


def parse_move(state: LoveState, text: str) -> int:
    """Also takes a verb's first letters, toppings by name, `store 5 3`, and `make` alone where it is clear."""
    verb, _, rest = text.partition(" ")
    kinds = [
        kind for kind, name in enumerate(_VERBS) if verb == name or (verb and name.startswith(verb) and kind < DRAW)
    ]
    if len(kinds) != 1:
        raise InputError(f"a move starts with {listing(_VERBS[:DRAW], 'or')}")
    kind = kinds[0]
    if kind >= DRAW and state.actor() != CHANCE:
        raise IllegalMoveError("cards are drawn and pizzas turned by themselves, when it is time")
    if kind == MAKE:
        return _read_making(rest) if _names_places(rest) else _only_making(state, rest)
    if kind == EXCHANGE:
        return _read_exchange(state, rest)
    if kind in (PLACE, STORE):
        card, _, slot = re.sub(r" (on|in|to)( slot)? ", " ", rest).rpartition(" ")
        if not card:
            raise InputError(f"write it like {_FORMS[kind]}")
        return moves.putting(kind, read_card(card), _read_slot(slot))
    if kind in (SWAP, END):
        if rest:
            raise InputError(f"{_VERBS[kind]} takes nothing after it")
        return kind
    if kind == GIFT:
        return encode(GIFT, read_seat_number(rest.removeprefix("to "), state.players))
    return encode(kind, {DRAW: read_drawn, TURN: read_pizza, SHOW: read_card}[kind](rest))


def _read_slot(text: str) -> int:
    slot = fields.as_whole(text.removeprefix("s"))
    if slot is None or not 1 <= slot <= SLOTS:
        raise InputError(f"{quote(text)} is not a slot; use 1 to {SLOTS}")
    return slot - 1


def _read_slots(text: str) -> int:
    slots = [_read_slot(slot) for slot in re.split("[ ,+]+", text.strip())]
    if len(set(slots)) < len(slots):
        raise IllegalMoveError("an exchange lifts at most one card from a slot")
    return bits.mask_of(slots)


def _read_exchange(state: LoveState, text: str) -> int:
    own, word, other = text.replace(" for ", " with ").partition(" with ")
    seat, colon, theirs = other.partition(":")
    if not (word and colon):
        raise InputError(f"write it like {_FORMS[EXCHANGE]}")
    return moves.exchange(_read_slots(own), read_seat_number(seat, state.players), _read_slots(theirs))


def _read_making(text: str) -> int:
    parts = re.split("[ ,+]+", text)
    if not all(re.fullmatch("[hs].+", part) for part in parts):
        raise InputError(f"write it like {_FORMS[MAKE]}")
    held = [read_card(part[1:]) for part in parts if part[0] == "h"]
    toppings = [card for card in held if card != FANTASY]
    if len(parts) > MOST_TOPPINGS or len(set(toppings)) < len(toppings):
        raise IllegalMoveError("a pizza takes one card for each of its toppings")
    depths = sum(1 << _read_slot(part) * DEPTH_BITS for part in parts if part[0] == "s")
    return moves.making(bits.mask_of(toppings), held.count(FANTASY), depths)


def _names_places(text: str) -> bool:
    """Whether it is like `h2 s1`, and not like `ham` or `shrimp`."""
    try:
        fields.read_list(split(text), read_card)
    except InputError:
        return True
    return False


def _cards_used(state: LoveState, move: int) -> list[int]:
    stored = [
        state.storage.card(state.to_move * SLOTS + slot, depth)
        for slot in range(SLOTS)
        for depth in range(moves.from_slot(move, slot))
    ]
    return sorted([*cardset.unpack(moves.from_hand(move)), *stored])


def _only_making(state: LoveState, text: str) -> int:
    """`make` alone, or with the cards or the pizza's toppings, where only one choice of cards can be meant."""
    named = sorted(read_card(card) for card in split(text))
    ways = [move for move in state.moves() if kind_of(move) == MAKE]
    if not ways:
        raise IllegalMoveError(
            state.refusal(END)
            if state.step != ACTING
            else f"the pizza {pizza_name(state.pizza[state.to_move])} cannot be made now"
        )
    is_pizza = not named or named == TOPPINGS[state.pizza[state.to_move]]
    ways = [move for move in ways if _cards_used(state, move) == named] or ways * is_pizza
    if not ways:
        raise IllegalMoveError(f"the pizza {pizza_name(state.pizza[state.to_move])} cannot be made with these cards")
    if len(ways) > 1:
        raise AmbiguousMoveError(
            "say which cards, h from the hand and s from a slot: "
            + ", ".join(format_move(state, way) for way in ways[:4])
        )
    return ways[0]
