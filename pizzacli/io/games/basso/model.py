"""The keys of a Pizza Basso position, and its options."""

from typing import Annotated

from pydantic import Field

from pizzacli import limits
from pizzacli.arithmetic.recipe import BASSO
from pizzacli.errors import InputError
from pizzacli.games.basso.state import MOST_STALLS, Options
from pizzacli.io.games.party_basso.model import PartyBassoPlayer, PartyBassoPosition, Rounds
from pizzacli.io.schema import fields
from pizzacli.io.schema.decks import WithPizzaChoice
from pizzacli.io.schema.fields import Points, Truth
from pizzacli.io.schema.recipes import RecipeOptions

USUAL_TARGET = 100


class BassoOptions(WithPizzaChoice, RecipeOptions):
    target: Annotated[int | None, fields.whole(1, limits.POINTS // 10)] = Field(
        None, description="The score that wins the game. Default: 100."
    )
    rounds_to_win: Rounds = Field(None, description="Rounds that win the game, instead of a target.")
    turn_when_all_pass: Truth = Field(
        False, description="Whether a new pizza is turned once all have passed, even if they drew cards."
    )
    max_turns: Annotated[int, fields.whole(0, limits.POINTS)] = Field(
        0, description="The turns after which a round goes to the lowest hand. Default: 0, for no limit."
    )

    def build(self) -> Options:
        if self.target and self.rounds_to_win:
            raise InputError("a game is won by a target or by rounds_to_win, not both; keep one", "rounds_to_win")
        target = 0 if self.rounds_to_win else self.target or USUAL_TARGET
        return Options(
            self.recipe(BASSO), target, self.rounds_to_win or 0, self.pizzas, self.turn_when_all_pass, self.max_turns
        )


class BassoPlayer(PartyBassoPlayer):
    score: Points = Field(0, description="Points so far.")
    shown: Points = Field(0, description="At step `show`, the points of the cards that this seat has shown.")


class BassoPosition(PartyBassoPosition):
    """A position of Pizza Basso."""

    stalls: Annotated[int, fields.whole(0, MOST_STALLS - 1)] = Field(
        0, description="Pizzas in a row that everyone passed with nothing to draw."
    )
    turns: Points = Field(0, description="With the option max_turns, the turns played in this round.")
    options: BassoOptions = fields.options(BassoOptions)
    players: list[BassoPlayer] = Field(description="The seats, clockwise.")
