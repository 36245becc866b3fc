"""What the policies of Pizza Party and Pizza Basso share. Playouts run to the end of the round."""

from __future__ import annotations

import itertools
import math
from abc import abstractmethod
from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.ranking import MAX_MOVES
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import NO_LIMIT, step_cost
from pizzacli.arithmetic.operators import ADD, MULTIPLY
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, NO_TURN, PASS, REMEMBERED, MakingState
from pizzacli.games.state import MAX_PLAYERS, State, detail_of, encode, kind_of
from pizzacli.games.toppings import DECK, Deck, random_card

FEATURES: Final = 3 + 2 * MAX_PLAYERS
TURNS_READ: Final = 4  # older ones say little about the cards held now
LARGEST_READ: Final = 12  # cards; what a larger hand did tells little, and is slow to judge
EASY_CARDS: Final = 3
EASY_COST: Final = step_cost(ADD) + step_cost(MULTIPLY)
EASY_OVERSIGHTS: Final = 0.05  # how often `easy` misses a way that it could have found


class MakingPolicy(Policy):
    def __init__(self, tactics: list[float], weights: list[float]) -> None:
        super().__init__(tactics, weights)
        self.tries: i64 = 24  # hands tried for a rival, of which the last is kept even if it is unlikely
        self.doubt = 0.1  # how likely even the worst move seems, against the best: people overlook things
        self._deck = Deck()

    @abstractmethod
    def likelihood(self, state: MakingState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """From 0 to 1, how well it fits this hand to make the pizza with the cards, or with none to pass."""

    @abstractmethod
    def drawn_after(self, cards: i64, held: i64) -> i64:
        """How many cards a seat drew in a turn in which it used these, if it then held so many."""

    @abstractmethod
    def distance(self, state: MakingState, seat: i64) -> float:
        """How far the seat is from winning the game, in about the worth of a round."""

    def describe(self, state: State, seat: i64) -> None:
        table = cast(MakingState, state)
        distance = self.distance(table, seat)
        self.model.add(0, math.sqrt(distance))
        self.model.add(1, math.log(distance + 0.5))
        self.model.add(2, 1.0 / (distance + 0.5))
        # Where the seat sits in the next round matters more as the end nears.
        nearest = distance
        for other in range(state.players):
            nearest = min(nearest, self.distance(table, other))
        order = (seat - state.starter + state.players) % state.players
        self.model.add(3 + order, 1.0 / (1.0 + nearest))
        self.model.add(3 + MAX_PLAYERS + order, 1.0 / (1.0 + distance))

    def deal(self, view: State, rng: Random) -> None:
        """Deals each rival hands until one would have led to its latest turns."""
        table = cast(MakingState, view)
        for seat in range(table.players):
            hand = table.hands[seat]
            for attempt in range(self.tries if hand.unknown else i64(0)):
                self._deck.copy_from(table.deck)
                cards = hand.cards + self._deck.deal_hidden(hand.unknown, rng)
                if attempt == self.tries - 1 or self._explains(table, seat, cards, rng):
                    table.deck.copy_from(self._deck)
                    hand.cards = cards
                    hand.unknown = 0
                    break
        table.redeal(rng)

    def _explains(self, state: MakingState, seat: i64, hand: i64, rng: Random) -> bool:
        """Takes back the seat's turns one by one, and passes each by its likelihood. Any card may be one drawn."""
        for age in range(i64(TURNS_READ)):
            turn = state.turns[seat * REMEMBERED + age]
            if turn == NO_TURN:
                break
            cards = detail_of(turn)
            for _card in range(self.drawn_after(cards, cardset.size(hand))):
                hand -= cardset.one(random_card(hand, rng))
            if not cardset.holds(DECK - hand, cards) or cardset.size(hand + cards) > LARGEST_READ:
                break
            hand += cards
            if rng.random() >= self.doubt + (1.0 - self.doubt) * self.likelihood(
                state, seat, hand, kind_of(turn), cards
            ):
                return False
        return True

    def root_moves(self, deal: State, deadline: float) -> list[int]:
        """Also the ways that playouts never look for, such as those that need `^` or `!`."""
        moves = super().root_moves(deal, deadline)
        with interrupts.until(deadline):
            for move in itertools.islice(deal.moves(), MAX_MOVES):
                moves.append(move)
        return list(dict.fromkeys([*moves[: MAX_MOVES - 1], PASS, *moves]))[:MAX_MOVES]

    def difficulty(self, state: State, move: i64) -> int:
        table = cast(MakingState, state)
        if move == PASS:
            return 0
        way = table.recipe.simplest(detail_of(move), pizzas.VALUE[table.pizza], pizzas.SIZE[table.pizza])
        return NO_LIMIT if way is None else way.calculation.cost

    def gentle(self, view: State, rng: Random) -> i64:
        """One of the ways with few cards and easy steps."""
        toppings = pizzas.SIZE[cast(MakingState, view).pizza]
        easy = easy_sets(view, max(i64(EASY_CARDS), toppings), EASY_COST + (step_cost(ADD) if toppings > 2 else 0), rng)
        return encode(MAKE, easy[rng.randrange(len(easy))]) if easy else i64(PASS)


def easy_sets(view: State, most_cards: int, most_cost: int, rng: Random) -> list[int]:
    """The sets that `easy` notices, shortest first."""
    ways = cast(MakingState, view).ways()
    short = ways.with_calculations([size for size in ways.sizes() if size <= most_cards])
    easy = [way.cards for way in short if way.calculation.cost <= most_cost]
    return [] if easy and rng.random() < EASY_OVERSIGHTS else easy


def rounds_needed(state: MakingState, seat: i64, rounds_to_win: i64) -> float:
    return real(rounds_to_win - state.rounds_won[seat])
