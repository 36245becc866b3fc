"""The planner's input and output, and quick bounds on what a turn can make. It loads neither OR-Tools nor networkx."""

from dataclasses import dataclass
from typing import NamedTuple

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.exchange import ExchangeRules
from pizzacli.core import pizzas
from pizzacli.core.toppings import UNKNOWN_CARD

Goal = tuple[int, ...]  # The one or two pizzas to make, in order.


@dataclass(frozen=True)
class TurnProblem:
    """Describes the rest of one player's turn in plain numbers."""

    goals: list[Goal]
    hand: int  # The card set of the known cards in the hand.
    to_place: int  # The card set that an exchange in progress has brought.
    stacks: list[list[int]]  # The cards in each of the player's slots, from bottom to top.
    rival_tops: dict[tuple[int, int], int]  # The cards that the player may exchange for, by seat and slot, in order.
    exchanges_left: int
    dig: bool  # Whether a card that is uncovered for a pizza may be used for it too.
    exchange_rule: ExchangeRules

    @property
    def most_exchanges(self) -> int:
        """The most exchanges that a plan can have, since each uses up a card of `rival_tops`."""
        return min(self.exchanges_left, len(self.rival_tops))

    def reachable(self, slot: int, goal: Goal, exchanges: int) -> list[int]:
        """Returns a slot's cards from the top, as far down as the goal's pizzas and the exchanges could dig."""
        wanted = [topping for pizza in goal for topping in pizzas.TOPPINGS[pizza]]
        cards: list[int] = []
        for card in reversed(self.stacks[slot]):
            if card == UNKNOWN_CARD or exchanges < 0:
                break
            if card in wanted:
                wanted.remove(card)
            elif card != FANTASY:
                exchanges -= 1
            if exchanges >= 0:
                cards.append(card)
        return cards

    def supply(self, goal: Goal, exchanges: int) -> int:
        """Returns a card set with every card that could go into the goal, given a number of exchanges."""
        exchanges = min(exchanges, self.most_exchanges)
        cards = [card for slot in range(len(self.stacks)) for card in self.reachable(slot, goal, exchanges)]
        cards += self.rival_tops.values() if exchanges else []
        return self.hand + self.to_place + cardset.pack(cards)

    def lacking(self, goal: Goal, exchanges: int) -> list[int]:
        """Returns the goal's toppings that are not in the `supply`."""
        return cardset.unpack(cardset.lacking(self.supply(goal, exchanges), sum(pizzas.CARDS[pizza] for pizza in goal)))

    def may_make(self, goal: Goal, exchanges: int) -> bool:
        """Returns whether the `supply` has the cards for the goal. False is a proof, but True promises nothing."""
        return len(self.lacking(goal, exchanges)) <= cardset.count(self.supply(goal, exchanges), FANTASY)


class Exchange(NamedTuple):
    own_slots: list[int]
    partner: int
    their_slots: list[int]


class Placing(NamedTuple):
    cards: list[tuple[int, int]]  # The value and the slot of each card from an exchange, in the order to put them.


class Making(NamedTuple):
    pizza: int
    toppings: list[int]  # The toppings that come from the hand.
    fantasy: int  # How many fantasy cards come from the hand.
    slots: list[int]  # A slot is listed once for each card that comes from it.


Action = Exchange | Placing | Making


class Solution(NamedTuple):
    goal: Goal  # It is empty if no way to make a pizza was found.
    exchanges: int
    actions: list[Action]
    proved: bool  # Whether no better turn exists.
