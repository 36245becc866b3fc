"""Says why a click at a table of Pizza Love is not accepted, and which toppings a pizza still needs."""

import itertools
from collections.abc import Sequence
from typing import Any

from pizzacli.arithmetic import cardset
from pizzacli.core import pizzas
from pizzacli.errors import listing, plural
from pizzacli.games.love.rules import legal
from pizzacli.games.love.rules.moves import GIVING, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import NO_CARD, SLOTS
from pizzacli.io.interfaces import Names
from pizzacli.io.text.grammar import whose

Key = tuple[Any, ...]  # The key of a piece in the scene, such as ("slot", seat, slot). Its first item is its kind.
_HAND_STAYS = "Cards in your hand cannot be exchanged. To store one, pick it before its slot."


def with_article(card: int) -> str:
    return f"{'an' if card == 8 else 'a'} {card}"


def still_needed(state: LoveState) -> str:
    """Returns the fewest cards with which the mover could make their pizza, such as "a 3", or "" if none is needed."""
    pizza, hand = state.pizza[state.to_move], state.deck.possible(state.hands[state.to_move])
    toppings = pizzas.TOPPINGS[pizza]
    for count in range(len(toppings) + 1):
        groups = itertools.combinations(toppings, count)
        if enough := [
            cards for cards in groups if len(legal.ways_to_make(state, pizza, hand + cardset.pack([*cards])))
        ]:
            break
    cards = sorted({card for group in enough for card in group})
    if len(enough) > 1 and count > 1:
        return f"{count} of the toppings {listing(cards)}"
    return listing(map(with_article, cards), "or" if len(enough) > 1 else "and")


def are_toppings(state: LoveState, keys: Sequence[Key]) -> bool:
    """Returns whether the keys are cards of the mover's that could all go on their pizza."""
    if any(key[0] not in ("hand", "slot") or key[1] != state.to_move for key in keys):
        return False
    cards = [place if kind == "hand" else state.storage.tops[seat * SLOTS + place] for kind, seat, place in keys]
    pizza = state.pizza[state.to_move]
    plain = [card for card in cards if card != cardset.FANTASY]
    return len(cards) <= pizzas.SIZE[pizza] and len({*plain} & {*pizzas.TOPPINGS[pizza]}) == len(plain)


def why_not_picked(state: LoveState, picks: Sequence[Key], key: Key, names: Names) -> str:
    """Says why the key cannot follow the picks. Returns "" if the player has only changed their mind."""
    seat, own_pizza = state.to_move, ("pizza", state.pizza[state.to_move])
    if state.step == GIVING:
        return "First give your next pizza to a rival. Pick a name below the table."
    if state.step == PLACING:
        if key[:2] == ("slot", seat):
            return "Pick the card first, and then its slot."
        return "" if key[:2] == ("lifted", seat) else "First put the cards that you got on your own slots."
    if key == ("pizza", state.exchange_pizza):
        return "You may swap your pizza only once a turn." if state.swapped else ""
    if key[0] == "pizza" and key != own_pizza:
        return f"That is {whose(names[list(state.pizza).index(key[1])])} pizza. You can make only your own."
    if key[0] == "hand" and key[1] != seat:
        return f"That card is in {whose(names[key[1]])} hand. Only cards on slots can be exchanged."
    if key[0] == "slot" and state.storage.tops[key[1] * SLOTS + key[2]] == NO_CARD:
        return "That slot is empty." + (
            " To store a card, pick the card first." if key[1] == seat and not picks else ""
        )
    if own_pizza in (key, *picks) or are_toppings(state, [*picks, key]):
        if needed := still_needed(state):
            return f"You still need {needed} for your pizza."
        return f"Your pizza takes exactly {listing(pizzas.TOPPINGS[own_pizza[1]])}. Pick a card again to put it back."
    if key[0] == "hand":
        return _HAND_STAYS if picks[0][0] == "slot" else ""
    if picks and picks[0][0] == "hand":
        return "A card is stored on one slot. Pick a slot again to let it go." if key[1] == seat else _HAND_STAYS
    return _why_no_exchange(state, {each[1] for each in (*picks, key) if each[0] == "slot"} - {seat})


def _why_no_exchange(state: LoveState, partners: set[int]) -> str:
    seat = state.to_move
    if state.exchanges >= state.options.max_exchanges:
        return f"A turn may have at most {plural(state.options.max_exchanges, 'exchange')}."
    if not state.storage.filled(seat):
        return "You have no card on a slot yet, so you have nothing to give in exchange."
    if not any(state.storage.filled(rival) for rival in range(state.players) if rival != seat):
        return "No rival has a card on a slot, so there is nothing to exchange for."
    if len(partners) > 1:
        return "You exchange with one rival at a time."
    return "That card fits no exchange here. Both sides must make the same number."
