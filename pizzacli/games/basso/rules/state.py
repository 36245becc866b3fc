"""The rules of Pizza Basso."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.arithmetic.recipes import Recipe
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA
from pizzacli.core.state import State, copy_into, detail_of, encode, kind_of
from pizzacli.core.toppings import card_name
from pizzacli.games.party_basso.rules.state import DRAWING, PLAYING, SHOW, SHOWING, TURNING, PartyBassoState

HAND_SIZE: Final = 7
MAX_STALLS: Final = 42  # A round ends when `stalls` reaches this.


@final
class Options:
    """The rules of one table. Either `target` or `rounds_to_win` is 0, and a `max_turns` of 0 means no limit."""

    def __init__(
        self, recipe: Recipe, target: i64, rounds_to_win: i64, pizzas: i64, turn_when_all_pass: bool, max_turns: i64
    ) -> None:
        self.recipe = recipe
        self.target = target
        self.rounds_to_win = rounds_to_win
        self.pizzas = pizzas
        self.turn_when_all_pass = turn_when_all_pass
        self.max_turns = max_turns

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (
            self.recipe,
            self.target,
            self.rounds_to_win,
            self.pizzas,
            self.turn_when_all_pass,
            self.max_turns,
        )


@final
class BassoState(PartyBassoState):
    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players, options.recipe, HAND_SIZE, options.pizzas)
        self.options = options
        self.stalls: i64 = 0  # Pizzas in a row that everyone passed with nothing to draw.
        self.turns_played: i64 = 0  # Turns in this round, counted only if `max_turns` is set.
        self.shown = vec[i64]([0] * players)  # Points of the cards that each seat has revealed for scoring.

    def game_options(self) -> object:
        return self.options

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        self.stalls = cast(BassoState, other).stalls
        self.turns_played = cast(BassoState, other).turns_played
        copy_into(self.shown, cast(BassoState, other).shown)

    def after_make(self) -> None:
        self.stalls = 0
        self._discard_pizza()
        self._end_turn(self.hands[self.to_move].is_empty())

    def after_pass(self) -> None:
        self.deck.refill_if_empty()
        if self.deck.pile:
            self.step = DRAWING
            return
        if self._count_pass():
            self.stalls += 1
        self._end_turn(self.stalls == MAX_STALLS)

    def after_draw(self) -> None:
        self.stalls = 0
        if self.options.turn_when_all_pass:
            self._count_pass()
        else:
            self.passes = 0
        self._end_turn(False)

    def _count_pass(self) -> bool:
        """Counts a pass, and discards the pizza once all have passed. Returns whether they have."""
        self.passes += 1
        if self.passes < self.players:
            return False
        self.passes = 0
        self._discard_pizza()
        return True

    def _end_turn(self, ends_round: bool) -> None:
        if self.options.max_turns:
            self.turns_played += 1
            ends_round = ends_round or self.turns_played >= self.options.max_turns
        if ends_round:
            if self.pizza != NO_PIZZA:
                self._discard_pizza()
            self.passes = 0
            self.turns_played = 0
            self._score_round()
        elif self.pizza == NO_PIZZA:
            self.pizzas.refill_if_empty()
            self.next_seat(TURNING)
        else:
            self.next_seat(PLAYING)

    def _discard_pizza(self) -> None:
        self.pizzas.used |= bits.bit(self.pizza)
        self.pizza = NO_PIZZA

    # The end of a round

    def hand_total(self, seat: i64) -> i64:
        """Returns the points of a seat's known cards, including those that it has revealed for scoring."""
        return cardset.points(self.hands[seat].cards) + self.shown[seat]

    def _score_round(self) -> None:
        """Gives the round and the others' points to the lowest hand. Any hidden cards must be shown first."""
        self.stalls = 0
        lowest = self.hand_total(0)
        for seat in range(self.players):
            if self.hands[seat].unknown:
                self.to_move = seat
                self.step = SHOWING
                return
            lowest = min(lowest, self.hand_total(seat))
        winners: i64 = 0
        others: i64 = 0
        for seat in range(self.players):
            if self.hand_total(seat) == lowest:
                winners |= bits.bit(seat)
            else:
                others += self.hand_total(seat)
        for seat in range(self.players):
            self.points[seat] += others * ((winners >> seat) & 1)
            self.shown[seat] = 0
        self.end_round(winners)

    def game_winners(self) -> i64:
        if self.options.rounds_to_win:
            return self.seats_with_rounds(self.options.rounds_to_win)
        leaders = self.leaders(1)
        return leaders if self.points[bits.lowest(leaders)] >= self.options.target else i64(0)

    # Showing the hidden cards

    def legal_moves(self) -> Iterable[int]:
        if self.step != SHOWING:
            return super().legal_moves()
        return [encode(SHOW, card) for card in range(HIGHEST + 1) if not self.why_illegal(encode(SHOW, card))]

    def why_illegal(self, move: i64) -> str:
        if self.step != SHOWING:
            return super().why_illegal(move)
        if kind_of(move) != SHOW:
            return f"the round is over: seat {self.to_move + 1} must show a card"
        possible = self.deck.could_hide(cardset.one(detail_of(move)), 1)
        return "" if possible else f"seat {self.to_move + 1} cannot hold another {card_name(detail_of(move))}"

    def sample_chance(self, rng: Random) -> i64:
        return encode(SHOW, self.deck.sample_hidden(rng)) if self.step == SHOWING else super().sample_chance(rng)

    def determinize(self, rng: Random) -> None:
        super().determinize(rng)
        if self.step == SHOWING:  # All cards are known now, so the round can be scored.
            self._score_round()

    def apply(self, move: i64) -> None:
        if kind_of(move) != SHOW:
            super().apply(move)
            return
        card = cardset.one(detail_of(move))
        hand = self.hands[self.to_move]
        self.deck.reveal(card)
        self.deck.used += card + hand.cards
        self.shown[self.to_move] += cardset.points(card + hand.cards)
        hand.cards = 0
        hand.unknown -= 1
        self._score_round()
