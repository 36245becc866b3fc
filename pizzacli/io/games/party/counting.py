"""The pizzas that are counted at the end of a round of Pizza Party."""

from pizzacli.errors import listing, plural
from pizzacli.games import bits
from pizzacli.games.party.state import PartyState
from pizzacli.games.party_basso.state import MAKE
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.party.drawing import aim
from pizzacli.io.games.pieces import pizza_piece
from pizzacli.io.scene import Area, Piece, Row, Scene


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
