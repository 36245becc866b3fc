"""The rules of Pizza Party, played in turns. The moves and the deal are in the base class, which Pizza Basso shares."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic.recipes import Recipe
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, pizza_points
from pizzacli.core.state import State, copy_into
from pizzacli.games.party_basso.rules.state import DRAWING, PLAYING, TURNING, PartyBassoState

HAND_SIZE: Final = 5


@final
class Options:
    def __init__(self, recipe: Recipe, scoring: i64, rounds_to_win: i64, pizzas: i64) -> None:
        self.recipe = recipe  # Which calculations are allowed.
        self.scoring = scoring  # An index into `SCORING_NAMES`.
        self.rounds_to_win = rounds_to_win
        self.pizzas = pizzas  # The set of pizzas that the game is played with.

    def __reduce__(self) -> tuple[object, ...]:
        return Options, (self.recipe, self.scoring, self.rounds_to_win, self.pizzas)


@final
class PartyState(PartyBassoState):
    def __init__(self, players: i64, options: Options) -> None:
        super().__init__(players, options.recipe, HAND_SIZE, options.pizzas)
        self.options = options
        self.under: i64 = 0  # The set of unmade pizzas under the face-up one.
        self.last_points = vec[i64]([0] * players)  # Each seat's points in the previous round.

    def game_options(self) -> object:
        return self.options

    def copy_from(self, other: State) -> None:
        super().copy_from(other)
        self.under = cast(PartyState, other).under
        copy_into(self.last_points, cast(PartyState, other).last_points)

    def stake(self) -> i64:
        """Returns the points for making the face-up pizza, including those of the pizzas under it."""
        return pizza_points(self.pizza, self.options.scoring) + self.points_under()

    def points_under(self) -> i64:
        points: i64 = 0
        under = self.under
        while under:
            points += pizza_points(bits.lowest(under), self.options.scoring)
            under &= under - 1
        return points

    def after_make(self) -> None:
        self.points[self.to_move] += self.stake()
        self.pizzas.used |= self.under | bits.bit(self.pizza)
        self.under = 0
        self.pizza = NO_PIZZA
        if self.pizzas.size == 0:
            self._end_round()
        else:
            self.after_draw()

    def after_draw(self) -> None:
        if self.deck.pile and self.hands[self.to_move].size() < HAND_SIZE:
            self.step = DRAWING
        else:
            self.next_seat(TURNING)

    def after_pass(self) -> None:
        self.passes += 1
        if self.passes < self.players:
            self.next_seat(PLAYING)
        elif self.deck.pile == 0 or self.pizzas.size == 0:
            self._end_round()
        else:
            self.under |= bits.bit(self.pizza)
            self.pizza = NO_PIZZA
            self.passes = 0
            self.next_seat(TURNING)

    def _end_round(self) -> None:
        copy_into(self.last_points, self.points)
        self.end_round(self.leaders(1))
        if not self.over:
            self.under = 0
            for seat in range(self.players):
                self.points[seat] = 0

    def game_winners(self) -> i64:
        return self.seats_with_rounds(self.options.rounds_to_win)
