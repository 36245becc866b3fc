"""The keys of a Pizza Love position, and its options."""

from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic.barter import barter_for
from pizzacli.games.love.moves import ACTING
from pizzacli.games.love.table import HAND_SIZE, Options
from pizzacli.games.pizzas import PIZZAS
from pizzacli.games.state import MAX_PLAYERS
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel
from pizzacli.io.schema.decks import WithPizzaChoice
from pizzacli.io.schema.fields import SeatName, Truth, later, list_of
from pizzacli.io.schema.piles import WithDeck, WithPizzas
from pizzacli.io.schema.recipes import RecipeOptions
from pizzacli.io.schema.toppings import (
    TOPPING,
    Cards,
    HandField,
    PizzaField,
)

STEPS = ("act", "place", "gift", "turn", "draw", "deal")  # as the state numbers them

MOST_EXCHANGES = 100


class LoveOptions(WithPizzaChoice, RecipeOptions):
    """`way` and `must_multiply` are accepted, so that one set of house rules serves all games, but do not apply."""

    dig: Truth = Field(True, description="Whether a card uncovered for a pizza may be used for it too.")
    max_exchanges: Annotated[int, fields.whole(0, MOST_EXCHANGES)] = Field(6, description="The limit for each turn.")

    def for_table(self, players: int) -> Options:
        self.check_enough(players + 1, f"{players} players and the exchange")
        return Options(barter_for(self.operators), self.dig, self.max_exchanges, self.pizzas)


class LovePlayer(PlayerModel):
    pizza: PizzaField = Field(None, description="The top pizza.")
    pile: Annotated[int | None, fields.whole(0, PIZZAS)] = Field(
        None, description="Pizzas under it. Default: as after the deal, which is 7 with all pizzas in play."
    )
    hand: HandField = Field(HAND_SIZE - 1, description='Toppings, "x" or "?", or a count. Default: 4.')
    storage: Annotated[Any, later(list_of(list_of(TOPPING)))] = Field([], description="Four stacks, bottom to top.")


class LovePosition(WithDeck, WithPizzas):
    """A position of Pizza Love."""

    exchange_pizza: PizzaField = Field(None, description="The pizza in the middle.")
    step: Annotated[int, fields.one_of(STEPS)] = Field(ACTING, description="Where the turn stands. Default: act.")
    turn: SeatName = Field(None, description="Whose turn it is. Default: to_move.")
    swapped: Truth = Field(False, description="Whether this turn's swap is spent.")
    made: Truth = Field(False, description="Whether a pizza was made this turn.")
    exchanges: Annotated[int, fields.whole(0, MOST_EXCHANGES)] = Field(0, description="Exchanges made this turn.")
    idle: Annotated[int, fields.whole(0, MAX_PLAYERS)] = Field(
        0, description="Turns in a row without making or storing."
    )
    to_place: Cards = Field([], description="At step `place`, the cards that the seat to move has to place.")
    partner: SeatName = Field(None, description="The other seat of the exchange, while it waits to place its cards.")
    partner_gets: Cards = Field([], description="The cards that the partner will place.")
    options: LoveOptions = fields.options(LoveOptions)
    players: list[LovePlayer] = Field(description="The seats, clockwise.")
