"""Draws a Pizza Party table."""

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.party.state import PartyState
from pizzacli.games.pizzas import NO_PIZZA, SCORING_NAMES, pizza_name
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.drawing import draw_table
from pizzacli.io.text import layout


def draw(state: PartyState, names: Names) -> str:
    notes = (
        [layout.flow("Under it: ", [pizza_name(pizza) for pizza in bits.members(state.under)])] if state.under else []
    )
    notes += [] if state.pizza == NO_PIZZA else [f"Worth {plural(state.stake(), 'point')}."]
    return draw_table(
        state, names, "Pizza Party", aim(state), "points", f", scoring {SCORING_NAMES[state.options.scoring]}", notes
    )


def aim(state: PartyState) -> str:
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"
