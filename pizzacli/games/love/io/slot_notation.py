"""Reads and writes the standard texts of Pizza Love's moves, which name slots, as in `exchange 1,2 with 2:1`."""

import re

from pizzacli.arithmetic import cardset, parser
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.exchange import exchange_rules_for
from pizzacli.arithmetic.operators import ALL, operators_text
from pizzacli.arithmetic.recipes import MOST_TOPPINGS
from pizzacli.core import bits
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import CHANCE, detail_of, encode, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.errors import IllegalMoveError, InputError, quote
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import DEPTH_BITS, DRAW, END, EXCHANGE, GIFT, MAKE, PLACE, SHOW, STORE, SWAP, TURN
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.love.rules.table import Options
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import read_seat_number
from pizzacli.io.schema.toppings import read_card, read_drawn, read_pizza

# The verbs are indexed by the kind of move.
_VERBS = ("make", "exchange", "place", "store", "swap", "gift", "end", "draw", "turn", "show")
_FORMS = {
    MAKE: "make h2 s1, for the hand's 2 and the top of slot 1",
    EXCHANGE: "exchange 1,2 with 2:1, for your slots 1 and 2 and seat 2's slot 1",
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


def verb_of(word: str) -> str:
    """Returns the verb that a word is, or the only verb of a player's move that starts with it, or ""."""
    started = [verb for verb in _VERBS[:DRAW] if verb.startswith(word)]
    return word if word in _VERBS else started[0] if len(started) == 1 else ""


def parse_move(state: LoveState, text: str) -> int:
    """Reads the texts that `spoken_parser` leaves: a MAKE or an EXCHANGE by slots, `end`, and chance outcomes."""
    word, _, rest = text.partition(" ")
    if not verb_of(word):
        raise InputError("that is not a move. Start with make, exchange, swap or store")
    kind = _VERBS.index(verb_of(word))
    if kind >= DRAW and state.current_player() != CHANCE:
        raise IllegalMoveError("cards are drawn and pizzas turned by themselves, when it is time")
    if kind == MAKE:
        return _read_making(rest)
    if kind == EXCHANGE:
        move = _read_exchange(state, rest)
        if words := why_exchange_illegal(state, move):
            raise IllegalMoveError(words)
        return move
    if kind == END:
        if rest:
            raise InputError("type end alone")
        return kind
    return encode(kind, {DRAW: read_drawn, TURN: read_pizza, SHOW: read_card}[kind](rest))


def read_slot(text: str) -> int:
    slot = fields.as_whole(text.removeprefix("s"))
    if slot is None or not 1 <= slot <= SLOTS:
        raise InputError(f"{quote(text)} is not a slot. Use 1 to {SLOTS}")
    return slot - 1


def _read_slots(text: str) -> int:
    slots = [read_slot(slot) for slot in re.split("[ ,+]+", text.strip())]
    if len(set(slots)) < len(slots):
        raise IllegalMoveError("an exchange takes at most one card from each slot")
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
    depths = sum(1 << read_slot(part) * DEPTH_BITS for part in parts if part[0] == "s")
    return moves.making(bits.mask_of(toppings), held.count(FANTASY), depths)


def names_places(text: str) -> bool:
    """Returns whether the text names places, like `h2 s1`, rather than toppings, like `ham` or `shrimp`."""
    first = re.split("[ ,+]", text)[0]
    return first.startswith(("h", "s")) and not first.startswith(("ham", "shrimp"))


def is_legal_with_all_operators(state: LoveState, move: int) -> bool:
    options = state.options
    freer_options = Options(
        exchange_rules_for(ALL), options.dig, options.max_exchanges, options.pizzas, options.pizzas_each
    )
    freer = LoveState(state.players, freer_options)
    freer.copy_from(state)
    return not freer.why_illegal(move)


def why_exchange_illegal(state: LoveState, exchange: int) -> str:
    """Says why an exchange is illegal, and whether more operators would allow it. Returns "" if it is legal."""
    words = state.why_illegal(exchange)
    if words and is_legal_with_all_operators(state, exchange):
        return f"{words} with {operators_text(state.options.barter.operators)}{parser.ALL_OPERATORS_HINT}"
    return words
