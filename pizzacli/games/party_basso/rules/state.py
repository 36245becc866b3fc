"""The rules that Pizza Party and Pizza Basso share: one pizza lies face up, and each seat in turn makes it or passes.

Sets of cards are packed into integers by `cardset`, and sets of seats or pizzas are bit masks.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Final, cast

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.recipes import Recipe, WayFinder
from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import NO_PIZZA, PizzaPile, pizza_name
from pizzacli.core.state import CHANCE, MAX_PLAYERS, OVER, State, copy_into, detail_of, encode, kind_of
from pizzacli.core.toppings import UNKNOWN_CARD, Deck, Hand, card_names

# A move is `encode(kind, detail)`. These are the kinds, and the comments say what the detail is.
MAKE: Final = 0  # The set of cards that make the pizza.
PASS: Final = 1
DRAW: Final = 2  # A chance outcome: the card drawn, or UNKNOWN_CARD.
TURN: Final = 3  # A chance outcome: the pizza that is turned face up.
SHOW: Final = 4  # A chance outcome in Basso: a hidden card that is revealed for scoring.

# The steps of a round. A player decides at PLAYING, and the others are chance events.
DEALING: Final = 0
TURNING: Final = 1
PLAYING: Final = 2
DRAWING: Final = 3
SHOWING: Final = 4

REMEMBERED_TURNS: Final = 10  # How many of each seat's latest turns a state keeps, as evidence of its hidden cards.
NO_TURN: Final = -1


def encode_turn(pizza: i64, cards: i64) -> i64:
    """Encodes a past turn as its pizza and the cards that made it. A pass has no cards."""
    return encode(pizza, cards)


class PartyBassoState(State):
    def __init__(self, players: i64, recipe: Recipe, hand_size: i64, pizzas_in_game: i64) -> None:
        super().__init__(players)
        self.recipe = recipe
        self.hand_size = hand_size  # How many cards each seat is dealt.
        self.step: i64 = DEALING
        self.deck = Deck()
        self.hands = [Hand() for _ in range(players)]
        self.pizzas = PizzaPile(pizzas_in_game)
        self.pizza: i64 = NO_PIZZA  # The face-up pizza.
        self.passes: i64 = 0  # Passes in a row on this pizza.
        self.points = vec[i64]([0] * players)
        self.rounds_won = vec[i64]([0] * players)
        self.turns = vec[i64]([NO_TURN] * (players * REMEMBERED_TURNS))  # By seat, this round's turns, latest first.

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
    def after_make(self) -> None:
        """Continues the game after the seat to move has discarded the cards that make the pizza."""

    @abstractmethod
    def after_pass(self) -> None:
        """Continues the game after the seat to move has passed."""

    @abstractmethod
    def after_draw(self) -> None:
        """Continues the game after the seat to move has drawn a card, other than in the deal."""

    @abstractmethod
    def game_winners(self) -> i64:
        """Returns the set of seats that have won the game, judging by the rounds that are finished."""

    # Which moves are legal

    def current_player(self) -> i64:
        if self.over:
            return OVER
        return self.to_move if self.step == PLAYING else i64(CHANCE)

    def ways(self) -> WayFinder:
        """Returns the ways to make the pizza from the cards that the seat to move holds or might hold."""
        cards = self.deck.possible(self.hands[self.to_move])
        return WayFinder(self.recipe, cards, pizzas.VALUE[self.pizza], pizzas.SIZE[self.pizza])

    def legal_moves(self) -> Iterable[int]:
        if self.over:
            return []
        if self.step == PLAYING:
            return self.copy()._player_moves()
        if self.step == TURNING:
            return [encode(TURN, pizza) for pizza in bits.members(self.pizzas.unseen)]
        return [encode(DRAW, card) for card in self.deck.draws(self.hands[self.to_move])]

    def _player_moves(self) -> Iterator[int]:
        """Yields the mover's legal moves. Passing comes first, so that no limit on a long list cuts it off."""
        yield PASS
        hand = self.hands[self.to_move]
        ways = self.ways()
        for cards in ways.sets([size for size in ways.sizes() if size <= hand.size()]):
            if self.deck.could_hold(hand, cards):
                yield encode(MAKE, cards)

    def why_illegal(self, move: i64) -> str:
        kind = kind_of(move)
        if self.over:
            return "the game is over"
        if self.step == TURNING:
            return self.pizzas.why_illegal(detail_of(move)) if kind == TURN else "a pizza must be turned first"
        if self.step != PLAYING:
            return (
                self.deck.why_draw_is_illegal(detail_of(move))
                if kind == DRAW
                else f"seat {self.to_move + 1} must draw a card first"
            )
        if kind == MAKE:
            return self._why_illegal_make(detail_of(move))
        return "" if kind == PASS else f"seat {self.to_move + 1} must make the pizza or pass"

    def _why_illegal_make(self, cards: i64) -> str:
        """Says why the cards cannot make the pizza, or returns "" if they can.

        A set that is too large for the solver is accepted, because the parser has checked its calculation.
        """
        names = card_names(cards)
        value = pizzas.VALUE[self.pizza]
        if not self.deck.could_hold(self.hands[self.to_move], cards):
            return f"seat {self.to_move + 1} cannot hold the cards {names}"
        is_known = self.recipe.solver.is_complete(cardset.size(cards), value)
        if is_known and not self.recipe.makes(cards, value, pizzas.SIZE[self.pizza]):
            return f"the cards {names} do not make the pizza {pizza_name(self.pizza)}"
        return ""

    def sample_chance(self, rng: Random) -> i64:
        if self.step == TURNING:
            return encode(TURN, self.pizzas.sample(rng))
        return encode(DRAW, self.deck.sample(self.hands[self.to_move], rng))

    def chance_weight(self, outcome: i64) -> float:
        if kind_of(outcome) == TURN:
            return 1.0
        if kind_of(outcome) == DRAW:
            return self.deck.draw_weight(detail_of(outcome))
        return self.deck.hidden_weight(detail_of(outcome))

    def chance_stream(self) -> i64:
        return i64(MAX_PLAYERS) if self.step == TURNING else self.to_move

    # What a move does

    def apply(self, move: i64) -> None:
        kind = kind_of(move)
        if kind == MAKE:
            self.remember(self.to_move, encode_turn(self.pizza, detail_of(move)))
            self.deck.take(self.hands[self.to_move], detail_of(move))
            self.deck.used += detail_of(move)
            self.passes = 0
            self.after_make()
        elif kind == PASS:
            self.remember(self.to_move, encode_turn(self.pizza, 0))
            self.after_pass()
        elif kind == TURN:
            self.pizza = detail_of(move)
            self.pizzas.turn_over(self.pizza)
            self.passes = 0
            self.step = PLAYING
        else:
            self.deck.draw(self.hands[self.to_move], detail_of(move))
            if self.step == DEALING:
                self._after_card_dealt()
            else:
                self.after_draw()

    def remember(self, seat: i64, turn: i64) -> None:
        """Records a seat's latest turn, and forgets its oldest."""
        first = seat * REMEMBERED_TURNS
        for age in range(i64(REMEMBERED_TURNS - 1), 0, -1):
            self.turns[first + age] = self.turns[first + age - 1]
        self.turns[first] = turn

    def _after_card_dealt(self) -> None:
        self.to_move = self.seat_after(self.to_move)
        if self.hands[self.to_move].size() == self.hand_size:
            self.step = TURNING

    def next_seat(self, step: i64) -> None:
        self.to_move = self.seat_after(self.to_move)
        self.step = step

    def end_round(self, winners: i64) -> None:
        """Credits the round to a set of seats, and then ends the game or gathers the cards for the next round."""
        for seat in range(self.players):
            self.rounds_won[seat] += (winners >> seat) & 1
        self.passes = 0
        if self.game_winners():
            self.step = PLAYING
            self.finish(self.game_winners())
            return
        self.round += 1
        self.starter = self.seat_after(self.starter)
        self.to_move = self.starter
        self.step = DEALING
        self.deck.reset(self.hands)
        self.pizzas.reset()
        for place in range(len(self.turns)):
            self.turns[place] = NO_TURN
        self.pizza = NO_PIZZA

    def seats_with_rounds(self, rounds: i64) -> i64:
        """Returns the set of seats that have won at least so many rounds."""
        seats: i64 = 0
        for seat in range(self.players):
            if self.rounds_won[seat] >= rounds:
                seats |= bits.bit(seat)
        return seats

    def score(self, seat: i64) -> i64:
        return self.points[seat]

    # Who knows what

    def observed_move(self, move: i64, seat: i64) -> i64:
        return encode(DRAW, UNKNOWN_CARD) if kind_of(move) == DRAW and seat != self.to_move else move

    def knows(self, seat: i64) -> bool:
        return self.hands[seat].unknown == 0

    def hide(self, seat: i64) -> None:
        self.deck.hide(self.hands, seat)

    def determinize(self, rng: Random) -> None:
        self.deck.determinize(self.hands, rng)
