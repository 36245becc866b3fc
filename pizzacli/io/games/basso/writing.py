"""Turns a Pizza Basso state into a file's keys."""

from typing import Any

from pizzacli.games.basso.state import BassoState
from pizzacli.io.games.party_basso.writing import write_table
from pizzacli.io.schema.decks import write_pizza_choice
from pizzacli.io.schema.recipes import write_recipe


def write_position(state: BassoState) -> dict[str, Any]:
    options = state.options
    aim = {"target": options.target} if options.target else {"rounds_to_win": options.rounds_to_win}
    data = {
        "options": write_recipe(state.recipe) | aim | write_pizza_choice(options.pizzas),
        **write_table(state, "score"),
    }
    for player, shown in zip(data["players"], state.shown, strict=True):
        if shown:
            player["shown"] = shown
    return data | {"stalls": state.stalls} if state.stalls else data
