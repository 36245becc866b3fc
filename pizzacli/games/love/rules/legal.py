"""Lists the legal moves of Pizza Love, and says why any other move is illegal."""

from __future__ import annotations

from librt.vecs import append, vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD, card_name
from pizzacli.errors import listing, plural
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import (
    ACTING,
    DEPTH_BITS,
    DRAW,
    DRAWING,
    END,
    EXCHANGE,
    GIFT,
    GIVING,
    MAKE,
    PLACE,
    PLACING,
    SHOW,
    STORE,
    SWAP,
    TURN,
)
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS, WILD
from pizzacli.games.love.rules.table import LoveTable


def ways_to_make(state: LoveTable, pizza: i64, hand: i64) -> vec[i64]:
    """Returns every MAKE by which the mover could make the pizza from its storage and the card set `hand`."""
    # A choice of stored cards is three numbers: its depth in each slot, the toppings left, and how many cards it lacks.
    choices = vec[i64]([0, pizzas.MASK[pizza], pizzas.SIZE[pizza]])
    for slot in range(i64(SLOTS)):
        for earlier in range(i64(0), len(choices), 3):
            toppings, lacking = choices[earlier + 1], choices[earlier + 2]
            for depth in range(lacking if state.options.dig else min(lacking, i64(1))):
                card = state.storage.card(state.to_move * SLOTS + slot, depth)
                if not bits.has(toppings | WILD, card):
                    break
                toppings &= ~bits.bit(card)
                choices = append(choices, choices[earlier] | (depth + 1) << slot * DEPTH_BITS)
                choices = append(append(choices, toppings), lacking - depth - 1)
    found = vec[i64]()
    for choice in range(i64(0), len(choices), 3):
        lacking = choices[choice + 2]
        for fantasy in range(min(lacking, cardset.count(hand, FANTASY)) + 1):
            found = _completed(found, hand, choices[choice + 1], lacking - fantasy, 0, fantasy, choices[choice])
    return found


def _completed(found: vec[i64], hand: i64, toppings: i64, count: i64, used: i64, fantasy: i64, depths: i64) -> vec[i64]:
    """Appends a MAKE to `found` for each way to take `count` more of the toppings from the hand."""
    if count == 0:
        return append(found, moves.making(used, fantasy, depths))
    while toppings:
        topping = bits.lowest(toppings)
        toppings &= toppings - 1
        if cardset.count(hand, topping):
            found = _completed(found, hand, toppings, count - 1, used | bits.bit(topping), fantasy, depths)
    return found


def legal_moves(state: LoveTable) -> list[int]:
    hand = state.hands[state.to_move]
    if state.over:
        return []
    if state.storage.unknown_tops:
        return [encode(SHOW, card) for card in range(HIGHEST + 1) if state.deck.could_hide(cardset.one(card), 1)]
    if state.step == ACTING:
        endings = [END] if hand.is_empty() else _puttings(STORE, state.deck.possible(hand))
        candidates = [
            *ways_to_make(state, state.pizza[state.to_move], state.deck.possible(hand)),
            SWAP,
            *endings,
            *_exchanges(state),
        ]
        return [move for move in candidates if not _acting_refusal(state, move)]
    if state.step == PLACING:
        return _puttings(PLACE, state.to_place)
    if state.step == GIVING:
        return [encode(GIFT, seat) for seat in range(state.players) if seat != state.to_move]
    if state.step == DRAWING:
        return [encode(DRAW, card) for card in state.deck.draws(hand)]
    return [encode(TURN, pizza) for pizza in bits.members(state.pizzas.unseen)]


def _puttings(kind: int, cards: i64) -> list[int]:
    """Returns a PLACE or a STORE for each of the cards and each slot."""
    return [moves.putting(kind, card, slot) for card in dict.fromkeys(cardset.unpack(cards)) for slot in range(SLOTS)]


def _exchanges(state: LoveTable) -> list[int]:
    found: list[int] = []
    for seat in range(state.players):
        for theirs in range(i64(1), ALL_SLOTS + 1):
            for own in range(i64(1), ALL_SLOTS + 1):
                if _may_exchange(state, own, seat, theirs):
                    found.append(moves.exchange(own, seat, theirs))
    return found


def _may_exchange(state: LoveTable, own: i64, seat: i64, theirs: i64) -> bool:
    storage = state.storage
    return (
        state.exchanges < state.options.max_exchanges
        and seat != state.to_move
        and own & ~storage.filled(state.to_move) == 0
        and theirs & ~storage.filled(seat) == 0
        and state.options.barter.allows(storage.group(state.to_move, own), storage.group(seat, theirs))
    )


def why_illegal(state: LoveTable, move: i64) -> str:
    """Returns the reason why a move is illegal, or "" if it is legal."""
    kind = kind_of(move)
    who = f"seat {state.to_move + 1}"
    if state.over:
        return "the game is over"
    if state.storage.unknown_tops:
        stack = bits.lowest(state.storage.unknown_tops)
        if kind != SHOW:
            return f"the top card of seat {stack // SLOTS + 1}'s slot {stack % SLOTS + 1} must be shown first"
        return "" if state.deck.could_hide(cardset.one(detail_of(move)), 1) else "all such cards are seen elsewhere"
    if state.step == ACTING:
        return _acting_refusal(state, move)
    if state.step == PLACING:
        if kind == PLACE and cardset.count(state.to_place, moves.card_put(move)):
            return ""
        return f"{who} must place the cards from the exchange: {_in_words(state.to_place)}"
    if state.step == GIVING:
        is_other = kind == GIFT and detail_of(move) != state.to_move and detail_of(move) < state.players
        return "" if is_other else f"{who} must first give a pizza to another player"
    if state.step == DRAWING:
        return state.deck.why_draw_is_illegal(detail_of(move)) if kind == DRAW else f"{who} must draw a card first"
    return state.pizzas.why_illegal(detail_of(move)) if kind == TURN else "a pizza must be turned first"


def _acting_refusal(state: LoveTable, move: i64) -> str:
    kind = kind_of(move)
    if kind == MAKE:
        return _making_refusal(state, move)
    if kind == EXCHANGE:
        return _exchange_refusal(state, moves.own_slots(move), moves.partner_of(move), moves.their_slots(move))
    if kind == SWAP:
        return "a pizza may be swapped with the exchange pizza only once a turn" if state.swapped else ""
    if kind == STORE:
        return _holding_refusal(state, cardset.one(moves.card_put(move)))
    if kind == END:
        return "" if state.hands[state.to_move].is_empty() else "to end the turn, store a card from the hand on a slot"
    return f"seat {state.to_move + 1} must make, exchange, swap or store"


def _holding_refusal(state: LoveTable, cards: i64) -> str:
    hand = state.hands[state.to_move]
    if state.deck.could_hold(hand, cards):
        return ""
    verb = "cannot" if hand.unknown else "does not"
    return f"seat {state.to_move + 1} {verb} hold the {_in_words(cardset.lacking(hand.cards, cards))}"


def _making_refusal(state: LoveTable, move: i64) -> str:
    pizza = state.pizza[state.to_move]
    cards = moves.from_hand(move)
    for slot in range(i64(SLOTS)):
        if moves.from_slot(move, slot) > 1 and not state.options.dig:
            return "by the house rules, a pizza may use only the top card of a slot"
        for depth in range(moves.from_slot(move, slot)):
            card = state.storage.card(state.to_move * SLOTS + slot, depth)
            if card >= UNKNOWN_CARD:
                return f"slot {slot + 1} has {'an unknown card there' if card == UNKNOWN_CARD else 'too few cards'}"
            cards += cardset.one(card)
    if cardset.size(cards) != pizzas.SIZE[pizza] or not cardset.holds(pizzas.CARDS[pizza], cardset.plain(cards)):
        if cardset.holds(pizzas.CARDS[pizza], cards):
            lacking = cardset.lacking(cards, pizzas.CARDS[pizza])
            return f"the pizza {pizza_name(pizza)} still needs the {_in_words(lacking)}"
        return f"the pizza {pizza_name(pizza)} takes exactly its own toppings, not {_in_words(cards)}"
    return _holding_refusal(state, moves.from_hand(move))


def _exchange_refusal(state: LoveTable, own: i64, seat: i64, theirs: i64) -> str:
    storage = state.storage
    if seat == state.to_move or seat >= state.players:
        return "an exchange is made with another player at the table"
    if _may_exchange(state, own, seat, theirs):
        return ""
    if state.exchanges >= state.options.max_exchanges:
        return f"a turn may have at most {plural(state.options.max_exchanges, 'exchange')}"
    for owner, slots in [(state.to_move, own), (seat, theirs)]:
        if slots & ~storage.filled(owner):
            return f"seat {owner + 1}'s slot {bits.lowest(slots & ~storage.filled(owner)) + 1} is empty"
    given = f"seat {state.to_move + 1}'s {_in_words(storage.group(state.to_move, own))}"
    taken = f"seat {seat + 1}'s {_in_words(storage.group(seat, theirs))}"
    if bits.size(own) == 1 and bits.size(theirs) == 1:
        return f"{given} does not match {taken}"
    return f"{given} cannot make the same number as {taken}"


def _in_words(cards: i64) -> str:
    return listing([card_name(card) for card in cardset.unpack(cards)])
