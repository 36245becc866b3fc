"""The keys of a Pizza Party position, and its options."""

from typing import Annotated

from pydantic import Field

from pizzacli.arithmetic.recipe import ANY
from pizzacli.games.party.state import Options
from pizzacli.games.pizzas import FLAT, SCORING_NAMES
from pizzacli.io.games.party_basso.model import PartyBassoPlayer, PartyBassoPosition, Rounds
from pizzacli.io.schema import fields
from pizzacli.io.schema.decks import WithPizzaChoice
from pizzacli.io.schema.fields import Points
from pizzacli.io.schema.recipes import RecipeOptions
from pizzacli.io.schema.toppings import Pizzas


class PartyOptions(WithPizzaChoice, RecipeOptions):
    scoring: Annotated[int, fields.one_of(SCORING_NAMES)] = Field(FLAT, description="How pizzas score. Default: flat.")
    rounds_to_win: Rounds = Field(None, description="Rounds that win the game. Default: 3.")

    def build(self) -> Options:
        return Options(self.recipe(ANY), self.scoring, self.rounds_to_win or 3, self.pizzas)


class PartyPlayer(PartyBassoPlayer):
    points: Points = Field(0, description="Points in this round.")


class PartyPosition(PartyBassoPosition):
    """A position of Pizza Party."""

    under: Pizzas = Field([], description="The unmade pizzas under the face-up one.")
    options: PartyOptions = fields.options(PartyOptions)
    players: list[PartyPlayer] = Field(description="The seats, clockwise.")
