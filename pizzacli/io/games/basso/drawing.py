"""Draws a Pizza Basso table."""

from pizzacli.errors import plural
from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.drawing import draw_table


def draw(state: BassoState, names: Names) -> str:
    return draw_table(state, names, "Pizza Basso", aim(state), "score")


def aim(state: BassoState) -> str:
    if state.options.target:
        return f"first to {plural(state.options.target, 'point')}"
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"
