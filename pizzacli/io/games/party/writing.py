"""Turns a Pizza Party state into a file's keys."""

from typing import Any

from pizzacli.games.party.state import PartyState
from pizzacli.games.pizzas import SCORING_NAMES
from pizzacli.io.games.party_basso.writing import write_table
from pizzacli.io.schema.decks import write_pizza_choice
from pizzacli.io.schema.recipes import write_recipe
from pizzacli.io.schema.toppings import write_pizzas


def write_position(state: PartyState) -> dict[str, Any]:
    options = write_recipe(state.recipe)
    options.update(scoring=SCORING_NAMES[state.options.scoring], rounds_to_win=state.options.rounds_to_win)
    options.update(write_pizza_choice(state.options.pizzas))
    return {"options": options, "under": write_pizzas(state.under), **write_table(state, "points", state.under)}
