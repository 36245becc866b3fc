"""What the policies of Pizza Party and Pizza Basso share. Playouts run to the end of the round."""

from __future__ import annotations

import itertools
import math
from abc import abstractmethod
from typing import Final, cast

from librt.random import Random
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.games.linear import LinearPolicy
from pizzacli.ai.games.party_basso.evaluation import DISTANCE, SEATING
from pizzacli.ai.search.ranking import MAX_MOVES
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.calculation import NO_LIMIT
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.party_basso.state import DEALING, NO_TURN, PASS, REMEMBERED, PartyBassoState
from pizzacli.games.state import State, detail_of, kind_of
from pizzacli.games.toppings import DECK, Deck, random_card

TURNS_READ: Final = 4  # older ones say little about the cards held now
LARGEST_READ: Final = 12  # cards; what a larger hand did tells little, and is slow to judge


class PartyBassoPolicy(LinearPolicy):
    def __init__(self, playout: list[float], evaluation: list[float]) -> None:
        super().__init__(playout, evaluation)
        self.settings.drift = 0.004
        self.tries: i64 = 24  # hands tried for a rival, of which the last is kept even if it is unlikely
        self.doubt = 0.1  # how likely even the worst move seems, against the best: people overlook things
        self._deck = Deck()

    @abstractmethod
    def likelihood(self, state: PartyBassoState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """From 0 to 1, how well it fits this hand to make the pizza with the cards, or with none to pass."""

    @abstractmethod
    def drawn_after(self, cards: i64, held: i64) -> i64:
        """How many cards a seat drew in a turn in which it used these, if it then held so many."""

    @abstractmethod
    def distance(self, state: PartyBassoState, seat: i64) -> float:
        """How far the seat is from winning the game, in about the worth of a round."""

    @abstractmethod
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        """Whether winning this round could win the seat the game."""

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """A proof follows only hands that are known."""
        table = cast(PartyBassoState, state)
        if table.step == DEALING or not self.may_end_game(table, seat):
            return False
        is_near = seat == table.to_move or seat == table.after(table.to_move)
        return (is_near and table.knows(seat) and table.knows(table.to_move)) or self.has_won(state, seat)

    def describe(self, state: State, seat: i64) -> None:
        table = cast(PartyBassoState, state)
        distance = self.distance(table, seat)
        self.evaluation.add(DISTANCE.at(0), math.sqrt(distance))
        self.evaluation.add(DISTANCE.at(1), math.log(distance + 0.5))
        self.evaluation.add(DISTANCE.at(2), 1.0 / (distance + 0.5))
        # Where the seat sits in the next round matters more as the end nears.
        nearest = distance
        for other in range(state.players):
            nearest = min(nearest, self.distance(table, other))
        order = (seat - state.starter + state.players) % state.players
        self.evaluation.add(SEATING.at(0, order), 1.0 / (1.0 + nearest))
        self.evaluation.add(SEATING.at(1, order), 1.0 / (1.0 + distance))

    def deal(self, view: State, rng: Random) -> None:
        """Deals each rival hands until one would have led to its latest turns."""
        table = cast(PartyBassoState, view)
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

    def _explains(self, state: PartyBassoState, seat: i64, hand: i64, rng: Random) -> bool:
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
        table = cast(PartyBassoState, state)
        if move == PASS:
            return 0
        way = table.recipe.simplest(detail_of(move), pizzas.VALUE[table.pizza], pizzas.SIZE[table.pizza])
        return NO_LIMIT if way is None else way.calculation.cost


def rounds_needed(state: PartyBassoState, seat: i64, rounds_to_win: i64) -> float:
    return real(rounds_to_win - state.rounds_won[seat])


def two_or_many(state: State) -> str:
    return "two" if state.players == 2 else "many"
