"""Draws a Pizza Basso table."""

from pizzacli.errors import plural
from pizzacli.games.basso.state import BassoState
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.drawing import draw_table
from pizzacli.io.text import grammar


def draw(state: BassoState, names: Names) -> str:
    house_rules = ", a new pizza once all have passed" if state.options.turn_when_all_pass else ""
    notes = [grammar.sentence(count) for count in turn_count(state)]
    return draw_table(state, names, "Pizza Basso", aim(state), "score", house_rules, notes)


def turn_count(state: BassoState) -> list[str]:
    """Tells how near the round is to its limit, if it has one."""
    return [f"turn {state.turns_played + 1} of at most {state.options.max_turns}"] if state.options.max_turns else []


def aim(state: BassoState) -> str:
    if state.options.target:
        return f"first to {plural(state.options.target, 'point')}"
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"
