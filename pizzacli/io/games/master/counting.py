"""The cards that are counted at the end of a round of Master of Pizza."""

from collections.abc import Iterable

from pizzacli.errors import listing, plural
from pizzacli.games import bits
from pizzacli.games.master.cards import KINDS, ORDER_KINDS, SIZE_NAMES
from pizzacli.games.master.state import SCORE, MasterState
from pizzacli.games.state import Line, detail_of, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.master.scene import stack_piece
from pizzacli.io.scene import Area, Piece, Rank, Row, Scene


def _stacks(state: MasterState, seat: int, kinds: Iterable[int]) -> list[Piece]:
    return [stack_piece(state, seat, kind) for kind in kinds]


def count(line: Line, after: MasterState, names: Names) -> tuple[Scene, str]:
    """An order that is scored is shown to all, so this tells no secret."""
    last, totals = line[-1][0], [seat.score for seat in after.seats]
    areas = [
        Area(name, ["no order", f"total {totals[seat]}"], [Row("", _stacks(last, seat, range(KINDS)), Rank.FAR)])
        for seat, name in enumerate(names)
    ]
    for state, move in line:
        if kind_of(move) == SCORE:
            seat, size = state.to_move, detail_of(move)
            order = state.seats[seat].order(size)
            kinds, points = bits.members(ORDER_KINDS[order]), state.order_points(seat, order)
            added = "+".join(str(state.top(seat, kind)) for kind in kinds)
            row = Row("", _stacks(state, seat, kinds), note=f"{added} = {points}")
            facts = [f"{SIZE_NAMES[size]} order, {plural(points, 'point')}", f"total {totals[seat]}"]
            areas[seat] = Area(names[seat], facts, [row], is_active=True)
    leaders = listing(name for name, total in zip(names, totals, strict=True) if total == max(totals))
    summary = f"in the lead after round {last.round}: {leaders}, with {plural(max(totals), 'point')}"
    summary = summary if any(totals) else "nobody has scored yet"
    return Scene(f"The end of round {last.round}", [f"at most {plural(after.options.rounds, 'round')}"], areas), summary
