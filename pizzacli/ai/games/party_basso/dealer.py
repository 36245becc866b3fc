"""In Pizza Party and Pizza Basso, a rival probably holds a hand that would have led to its latest turns."""

from __future__ import annotations

from abc import abstractmethod
from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.games.hands import HandDealer
from pizzacli.arithmetic import cardset
from pizzacli.games.party_basso.state import NO_TURN, REMEMBERED, PartyBassoState
from pizzacli.games.state import State, detail_of, kind_of
from pizzacli.games.toppings import DECK, random_card

TURNS_READ: Final = 4  # older ones say little about the cards held now
LARGEST_READ: Final = 12  # cards; what a larger hand did tells little, and is slow to judge
_OVERSIGHTS: Final = 0.1  # how likely even the worst move seems, against the best: people overlook things


class PartyBassoDealer(HandDealer):
    def __init__(self) -> None:
        super().__init__(24)

    @abstractmethod
    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """From 0 to 1, how well it fits this hand to make the pizza with the cards, or with none to pass."""

    @abstractmethod
    def drawn_after(self, cards: i64, held: i64) -> i64:
        """How many cards a seat drew in a turn in which it used these, if it then held so many."""

    def deal(self, view: State, rng: Random) -> None:
        table = cast(PartyBassoState, view)
        self.deal_hands(table, table.deck, table.hands, rng)

    def accepts(self, state: State, seat: i64, hand: i64, rng: Random) -> bool:
        """Takes back the seat's turns one by one, and passes each by its likelihood. Any card may be one drawn."""
        table = cast(PartyBassoState, state)
        for age in range(i64(TURNS_READ)):
            turn = table.turns[seat * REMEMBERED + age]
            if turn == NO_TURN:
                break
            cards = detail_of(turn)
            for _card in range(self.drawn_after(cards, cardset.size(hand))):
                hand -= cardset.one(random_card(hand, rng))
            if not cardset.holds(DECK - hand, cards) or cardset.size(hand + cards) > LARGEST_READ:
                break
            hand += cards
            fit = self.likelihood(table, seat, hand, kind_of(turn), cards)
            if rng.random() >= _OVERSIGHTS + (1.0 - _OVERSIGHTS) * fit:
                return False
        return True
