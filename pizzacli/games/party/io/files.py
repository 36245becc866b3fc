"""Reads and writes Pizza Party's position files and options."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from pizzacli.arithmetic.recipes import ANY
from pizzacli.core import bits
from pizzacli.core.pizzas import FLAT, NO_PIZZA, SCORING_NAMES, pizza_points
from pizzacli.core.toppings import DECK_SIZE
from pizzacli.errors import InputError, at, plural
from pizzacli.games.party.rules.state import HAND_SIZE, Options, PartyState
from pizzacli.games.party_basso.io.files import (
    PartyBassoFormat,
    PartyBassoPlayer,
    PartyBassoPosition,
    Rounds,
    history_doubts,
    read_table,
    write_table,
)
from pizzacli.games.party_basso.rules.state import DRAWING, PLAYING, SHOWING
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import Points
from pizzacli.io.schema.options import RecipeOptions, WithPizzaChoice, write_pizza_choice, write_recipe
from pizzacli.io.schema.piles import PizzaReader
from pizzacli.io.schema.toppings import Pizzas, write_pizzas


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


def _doubts(state: PartyState, model: PartyPosition) -> Iterator[InputError]:
    """Yields the reasons why a position that can be played cannot have come about by the rules."""
    if state.step != PLAYING:
        return
    pizzas, scoring = state.pizzas, state.options.scoring
    points = sum(state.points[seat] for seat in range(state.players))
    named = sum(pizza_points(pizza, scoring) for pizza in bits.members(pizzas.used))
    unseen = sorted(pizza_points(pizza, scoring) for pizza in bits.members(pizzas.unseen))
    most = named + sum(unseen[model.pizza_pile or 0 :])
    if points > most:
        yield InputError(
            f"the points add up to {points:,}, but the pizzas that can have been made are worth at most {most}",
            "players[0].points",
        )
    elif points < named and any("points" in player.model_fields_set for player in model.players):
        yield InputError(f"the used pizzas are worth {named}, but the points add up to {points}", "players[0].points")
    elif points and model.draw_pile == DECK_SIZE - HAND_SIZE * state.players:
        yield InputError("somebody has points, so cards have been used, and the pile is smaller", "draw_pile")
    for seat, hand in enumerate(state.hands):
        if hand.size() < HAND_SIZE and model.draw_pile:
            yield InputError(
                f"seat {seat + 1} holds {plural(hand.size(), 'card')}, "
                f"but hands are drawn up to {HAND_SIZE} while the pile lasts",
                f"players[{seat}].hand",
            )
    yield from history_doubts(state, model.history)


class PartyFormat(PartyBassoFormat[PartyState]):
    model = PartyPosition

    def new_state(self, players: int, options: dict[str, Any]) -> PartyState:
        with at("options"):
            return PartyState(players, fields.validate(PartyOptions, options).build())

    def read(self, model: PartyPosition) -> PartyState:
        with at("options"):
            state = PartyState(len(model.players), model.options.build())
        pizzas = PizzaReader(state.options.pizzas)
        with at("under"):
            state.under = bits.mask_of(pizzas.several(model.under, "under the face-up pizza"))
        for seat, player in enumerate(model.players):
            state.points[seat] = player.points
        read_table(state, model, model.players, HAND_SIZE, pizzas)
        is_full = state.hands[state.to_move].size() == HAND_SIZE
        if state.step == SHOWING or (state.step == DRAWING and (is_full or state.pizza != NO_PIZZA)):
            raise InputError("this step cannot come here; leave the key out", "step")
        model.doubts.extend(_doubts(state, model))
        return state

    def write(self, state: PartyState) -> dict[str, Any]:
        options = write_recipe(state.recipe)
        options.update(scoring=SCORING_NAMES[state.options.scoring], rounds_to_win=state.options.rounds_to_win)
        options.update(write_pizza_choice(state.options.pizzas))
        return {"options": options, "under": write_pizzas(state.under), **write_table(state, "points", state.under)}
