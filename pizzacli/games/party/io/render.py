"""The pizzas that are counted at the end of a round of Pizza Party.

A table of Pizza Party.

Draws a Pizza Party table.
"""

from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, SCORING_NAMES, pizza_name
from pizzacli.core.state import Line, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.io.render import draw_table, table
from pizzacli.games.party_basso.rules.state import MAKE
from pizzacli.io.interfaces import Names
from pizzacli.io.pieces import pizza_piece
from pizzacli.io.scene import Area, Piece, Row, Scene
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


def scene(state: PartyState, names: Names, near: int) -> Scene:
    note = "" if state.pizza == NO_PIZZA else f", for {plural(state.stake(), 'point')}"
    note += f", with {bits.size(state.under)} under it" * bool(note and state.under)
    rounds = state.options.rounds_to_win
    left = f"{plural(state.pizzas.size, 'pizza')} left"
    return table(state, names, near, "Pizza Party", [left, *[f"first to {rounds}"] * (rounds > 1)], note)


def count(line: Line, after: PartyState, names: Names) -> tuple[Scene, str]:
    last, points = line[-1][0], list(after.last_points)
    taken: list[list[Piece]] = [[] for _ in names]
    for state, move in line:
        if kind_of(move) == MAKE:
            taken[state.to_move] += map(pizza_piece, [*bits.members(state.under), state.pizza])
    areas = [
        Area(
            names[seat],
            [plural(points[seat], "point"), f"{plural(after.rounds_won[seat], 'round')} won"],
            [Row("", pizzas)] * bool(pizzas),
            seat,
            points[seat] == max(points),
        )
        for seat, pizzas in enumerate(taken)
    ]
    winners = listing(area.title for area in areas if area.is_active)
    summary = f"round {last.round} goes to {winners}, with {plural(max(points), 'point')}"
    return Scene(f"The end of round {last.round}", [aim(after)], areas), summary
