"""Turns a Pizza Basso state into a file's keys."""

from typing import Any

from pizzacli.games.basso.state import BassoState
from pizzacli.io.games.party_basso.writing import write_table
from pizzacli.io.schema.decks import write_pizza_choice
from pizzacli.io.schema.recipes import write_recipe


def write_position(state: BassoState) -> dict[str, Any]:
    options = state.options
    aim = {"target": options.target} if options.target else {"rounds_to_win": options.rounds_to_win}
    endings = {"turn_when_all_pass": options.turn_when_all_pass, "max_turns": options.max_turns}
    data = {
        "options": write_recipe(state.recipe) | aim | write_pizza_choice(options.pizzas) | _if_set(endings),
        **write_table(state, "score"),
    }
    for player, shown in zip(data["players"], state.shown, strict=True):
        if shown:
            player["shown"] = shown
    return data | _if_set({"stalls": state.stalls, "turns": state.turns_played})


def _if_set(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
