"""What Pizza Party and Pizza Basso share: one pizza lies face up, and each seat in turn makes it or passes."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Final, cast

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import Recipe, Ways
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, PizzaPile, pizza_name
from pizzacli.core.state import CHANCE, MAX_PLAYERS, OVER, State, copy_into, detail_of, encode, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD, Deck, Hand, card_names

# Kinds of move, with their detail.
MAKE: Final = 0  # a card set
PASS: Final = 1
DRAW: Final = 2  # chance: a card, or UNKNOWN_CARD
TURN: Final = 3  # chance: a pizza
SHOW: Final = 4  # chance: an unknown card that is counted at the end of a round

# Steps of a round.
DEALING: Final = 0
TURNING: Final = 1
PLAYING: Final = 2
DRAWING: Final = 3
SHOWING: Final = 4

REMEMBERED: Final = 10  # turns of each seat
NO_TURN: Final = -1


def turn_of(pizza: i64, cards: i64) -> i64:
    """A past turn: the pizza, and the cards that made it, or none for a pass."""
    return encode(pizza, cards)


class PartyBassoState(State):
    def __init__(self, players: i64, recipe: Recipe, hand_size: i64, in_game: i64) -> None:
        super().__init__(players)
        self.recipe = recipe
        self.hand_size = hand_size  # cards dealt
        self.step: i64 = DEALING
        self.deck = Deck()
        self.hands = [Hand() for _ in range(players)]
        self.pizzas = PizzaPile(in_game)
        self.pizza: i64 = NO_PIZZA
        self.passes: i64 = 0
        self.points = vec[i64]([0] * players)
        self.rounds_won = vec[i64]([0] * players)
        self.turns = vec[i64]([NO_TURN] * (players * REMEMBERED))  # each seat's in this round, latest first

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        source = cast(PartyBassoState, other)
        self.step = source.step
        self.deck.copy_from(source.deck)
        for seat in range(self.players):
            self.hands[seat].copy_from(source.hands[seat])
        self.pizzas.copy_from(source.pizzas)
        self.pizza = source.pizza
        self.passes = source.passes
        copy_into(self.points, source.points)
        copy_into(self.rounds_won, source.rounds_won)
        copy_into(self.turns, source.turns)

    # What each game decides for itself

    @abstractmethod
    def made(self) -> None:
        """The seat to move has discarded the cards that make the pizza."""

    @abstractmethod
    def passed(self) -> None:
        """The seat to move has passed."""

    @abstractmethod
    def drew(self) -> None:
        """The seat to move has drawn a card."""

    @abstractmethod
    def champions(self) -> i64:
        """Between rounds, the seats that have won the game."""

    # Which moves are legal

    def actor(self) -> i64:
        if self.over:
            return OVER
        return self.to_move if self.step == PLAYING else i64(CHANCE)

    def ways(self) -> Ways:
        """The sets that make the pizza, from the cards that the seat to move holds or might hold."""
        cards = self.deck.possible(self.hands[self.to_move])
        return Ways(self.recipe, cards, pizzas.VALUE[self.pizza], pizzas.SIZE[self.pizza])

    def moves(self) -> Iterable[int]:
        if self.over:
            return []
        if self.step == PLAYING:
            return self.copy().decisions()
        if self.step == TURNING:
            return [encode(TURN, pizza) for pizza in bits.members(self.pizzas.unseen)]
        return [encode(DRAW, card) for card in self.deck.draws(self.hands[self.to_move])]

    def decisions(self) -> Iterator[int]:
        """Passing comes first, so that no limit on a long list cuts it off."""
        yield PASS
        hand = self.hands[self.to_move]
        ways = self.ways()
        for cards in ways.sets([size for size in ways.sizes() if size <= hand.size()]):
            if self.deck.could_hold(hand, cards):
                yield encode(MAKE, cards)

    def refusal(self, move: i64) -> str:
        kind = kind_of(move)
        if self.over:
            return "the game is over"
        if self.step == TURNING:
            return self.pizzas.refusal(detail_of(move)) if kind == TURN else "a pizza must be turned first"
        if self.step != PLAYING:
            return self.deck.draw_refusal(detail_of(move)) if kind == DRAW else f"seat {self.to_move + 1} draws first"
        if kind == MAKE:
            return self._make_refusal(detail_of(move))
        return "" if kind == PASS else f"seat {self.to_move + 1} must make the pizza or pass"

    def _make_refusal(self, cards: i64) -> str:
        """A set too large for the solver is allowed here: whoever read its calculation has checked that."""
        names = card_names(cards)
        value = pizzas.VALUE[self.pizza]
        if not self.deck.could_hold(self.hands[self.to_move], cards):
            return f"seat {self.to_move + 1} cannot hold the cards {names}"
        is_known = self.recipe.solver.is_complete(cardset.size(cards), value)
        if is_known and not self.recipe.makes(cards, value, pizzas.SIZE[self.pizza]):
            return f"the cards {names} do not make the pizza {pizza_name(self.pizza)}"
        return ""

    def sample(self, rng: Random) -> i64:
        if self.step == TURNING:
            return encode(TURN, self.pizzas.sample(rng))
        return encode(DRAW, self.deck.sample(self.hands[self.to_move], rng))

    def weight(self, outcome: i64) -> float:
        if kind_of(outcome) == TURN:
            return 1.0
        return (
            self.deck.draw_weight(detail_of(outcome))
            if kind_of(outcome) == DRAW
            else self.deck.hidden_weight(detail_of(outcome))
        )

    def luck_source(self) -> i64:
        return i64(MAX_PLAYERS) if self.step == TURNING else self.to_move

    # What a move does

    def apply(self, move: i64) -> None:
        kind = kind_of(move)
        if kind == MAKE:
            self.remember(self.to_move, turn_of(self.pizza, detail_of(move)))
            self.deck.take(self.hands[self.to_move], detail_of(move))
            self.deck.used += detail_of(move)
            self.passes = 0
            self.made()
        elif kind == PASS:
            self.remember(self.to_move, turn_of(self.pizza, 0))
            self.passed()
        elif kind == TURN:
            self.pizza = detail_of(move)
            self.pizzas.turn(self.pizza)
            self.passes = 0
            self.step = PLAYING
        else:
            self.deck.draw(self.hands[self.to_move], detail_of(move))
            if self.step == DEALING:
                self._dealt()
            else:
                self.drew()

    def remember(self, seat: i64, turn: i64) -> None:
        first = seat * REMEMBERED
        for age in range(i64(REMEMBERED - 1), 0, -1):
            self.turns[first + age] = self.turns[first + age - 1]
        self.turns[first] = turn

    def _dealt(self) -> None:
        self.to_move = self.after(self.to_move)
        if self.hands[self.to_move].size() == self.hand_size:
            self.step = TURNING

    def next_seat(self, step: i64) -> None:
        self.to_move = self.after(self.to_move)
        self.step = step

    def end_round(self, winners: i64) -> None:
        """Ends the game too, or gathers the cards for the next round."""
        for seat in range(self.players):
            self.rounds_won[seat] += (winners >> seat) & 1
        self.passes = 0
        if self.champions():
            self.step = PLAYING
            self.finish(self.champions())
            return
        self.round += 1
        self.starter = self.after(self.starter)
        self.to_move = self.starter
        self.step = DEALING
        self.deck.reset(self.hands)
        self.pizzas.reset()
        for place in range(len(self.turns)):
            self.turns[place] = NO_TURN
        self.pizza = NO_PIZZA

    def with_rounds(self, rounds: i64) -> i64:
        """The seats that have won so many rounds."""
        seats: i64 = 0
        for seat in range(self.players):
            if self.rounds_won[seat] >= rounds:
                seats |= bits.bit(seat)
        return seats

    def score(self, seat: i64) -> i64:
        return self.points[seat]

    # Who knows what

    def observed(self, move: i64, seat: i64) -> i64:
        return encode(DRAW, UNKNOWN_CARD) if kind_of(move) == DRAW and seat != self.to_move else move

    def knows(self, seat: i64) -> bool:
        return self.hands[seat].unknown == 0

    def hide(self, seat: i64) -> None:
        self.deck.hide(self.hands, seat)

    def redeal(self, rng: Random) -> None:
        self.deck.redeal(self.hands, rng)
