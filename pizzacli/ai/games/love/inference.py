"""What a rival's hand is unlikely to be: one with which it could have made a pizza in its last turn."""

from __future__ import annotations

from typing import Final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.games.love.jobs import Sight
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.toppings import Deck

_TRIES: Final = 8  # hands tried for a rival, of which the last is kept
# How likely such a hand is, against any other. The table may have changed since, and people overlook things.
_OWN_AT_ONCE: Final = 0.05
_OWN_BY_EXCHANGE: Final = 0.4
_MIDDLE_AT_ONCE: Final = 0.35


def likelihood(state: LoveState, sight: Sight, seat: i64, hand: i64) -> float:
    if seat == state.turn or state.pizza[seat] == NO_PIZZA:
        return 1.0
    bare = sight.measure(state, seat, state.pizza[seat], 0).stage()
    own = sight.measure(state, seat, state.pizza[seat], hand).stage()
    if own < bare:
        return _OWN_BY_EXCHANGE if own else _OWN_AT_ONCE
    is_old = not state.swapped and sight.measure(state, seat, state.exchange_pizza, 0).at_once > 0
    return _MIDDLE_AT_ONCE if is_old and sight.measure(state, seat, state.exchange_pizza, hand).at_once == 0 else 1.0


def deal_likely_hands(state: LoveState, sight: Sight, spare: Deck, rng: Random) -> None:
    sight.look(state)
    for seat in range(state.players):
        hand = state.hands[seat]
        for attempt in range(i64(_TRIES) if hand.unknown else i64(0)):
            spare.copy_from(state.deck)
            cards = hand.cards + spare.deal_hidden(hand.unknown, rng)
            if attempt == _TRIES - 1 or rng.random() < likelihood(state, sight, seat, cards):
                state.deck.copy_from(spare)
                hand.cards = cards
                hand.unknown = 0
                break
    state.redeal(rng)
