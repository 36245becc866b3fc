"""The keys that the positions of Pizza Party and Pizza Basso share."""

from typing import Annotated

from pydantic import Field

from pizzacli import limits
from pizzacli.games.party_basso.state import PLAYING
from pizzacli.games.state import MAX_PLAYERS
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel
from pizzacli.io.schema.fields import Points
from pizzacli.io.schema.piles import (
    WithDeck,
    WithPizzaPile,
)
from pizzacli.io.schema.toppings import HandField, PizzaField

STEPS = ("deal", "turn", "play", "draw", "show")  # as the state numbers them

MOST_ROUNDS = 1_000

Rounds = Annotated[int | None, fields.whole(1, MOST_ROUNDS)]


class PartyBassoPlayer(PlayerModel):
    hand: HandField = Field(None, description='Toppings, "x" or "?", or a count. Default: as many as are dealt.')
    rounds_won: Points = Field(0, description="Rounds won so far.")


class PartyBassoPosition(WithDeck, WithPizzaPile):
    round: Annotated[int | None, fields.whole(1, limits.POINTS)] = Field(
        None, description="Which round this is. Default: one more than the rounds won."
    )
    step: Annotated[int, fields.one_of(STEPS)] = Field(PLAYING, description="`play`, or the chance event that is next.")
    pizza: PizzaField = Field(None, description="The face-up pizza.")
    passes: Annotated[int, fields.whole(0, MAX_PLAYERS - 1)] = Field(0, description="Passes in a row on this pizza.")
