"""Determinizes the opponents' hands of topping cards by rejection sampling."""

from __future__ import annotations

from abc import abstractmethod

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.search.model import Dealer
from pizzacli.core.state import State
from pizzacli.core.toppings import Deck, Hand


class HandDealer(Dealer):
    """Keeps a random hand with a probability that reflects how well it fits its holder's moves."""

    def __init__(self, tries: i64) -> None:
        self.tries = tries  # the most hands drawn for one seat; the last is always kept
        self._spare = Deck()

    @abstractmethod
    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        """Decides at random whether to keep this hand for the seat."""

    def deal_hands(self, state: State, deck: Deck, hands: list[Hand], rng: Random) -> None:
        """Fills in the hidden cards of each hand from the deck, and then determinizes the rest of the state."""
        for seat in range(state.players):
            hand = hands[seat]
            for attempt in range(self.tries if hand.unknown else i64(0)):
                self._spare.copy_from(deck)
                cards = hand.cards + self._spare.deal_hidden(hand.unknown, rng)
                if attempt == self.tries - 1 or self.accepts(state, seat, cards, rng):
                    deck.copy_from(self._spare)
                    hand.cards = cards
                    hand.unknown = 0
                    break
        state.redeal(rng)
