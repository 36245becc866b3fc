"""A table of Pizza Party."""

from pizzacli.errors import plural
from pizzacli.games import bits
from pizzacli.games.party.state import PartyState
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.scene import table
from pizzacli.io.scene import Scene


def scene(state: PartyState, names: Names, near: int) -> Scene:
    note = "" if state.pizza == NO_PIZZA else f", for {plural(state.stake(), 'point')}"
    note += f", with {bits.size(state.under)} under it" * bool(note and state.under)
    rounds = state.options.rounds_to_win
    left = f"{plural(state.pizzas.size, 'pizza')} left"
    return table(state, names, near, "Pizza Party", [left, *[f"first to {rounds}"] * (rounds > 1)], note)
