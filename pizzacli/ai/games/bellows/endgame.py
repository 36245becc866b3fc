"""When the end of the board game can be solved, or a win proved."""

from __future__ import annotations

from typing import cast, final

from mypy_extensions import i64

from pizzacli.ai.games.bellows import hungry
from pizzacli.ai.search.agent import Endgame
from pizzacli.ai.search.exact import play
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, towers
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import COUNT
from pizzacli.games.state import State


@final
class BellowsEndgame(Endgame):
    def deals(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Only the limit of turns makes sure that the game ends."""
        table = cast(BellowsState, view)
        return [(view, 1.0)] if table.options.max_turns - table.turns <= 2 else []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """If the pizzas in view, or a monkey card, could finish."""
        table = cast(BellowsState, state)
        if table.options.variant == SECRET_RACE:
            return table.seats[seat].secret.size() <= 4 and table.knows(seat)
        box, extra = table.owner(seat).box, max(i64(0), table.seats[seat].due)
        extra += 2 if table.monkey else 1 if table.step == codes.PICKING else 0
        choice = table.makeable(seat)
        while choice:
            box |= pizzas.MASK[bits.lowest(choice)]
            extra += 1 if pizzas.is_heart(bits.lowest(choice)) else 0
            choice &= choice - 1
        return COUNT[table.owner(seat).box] >= 3 and COUNT[box] + extra >= towers.FACES

    def solved(self, view: State, moves: list[int], steps: int) -> list[float]:
        table = cast(BellowsState, view)
        if table.options.variant != HUNGRY or not hungry.is_plain(table):
            return []
        if (
            hungry.STEPS[bits.size(table.face_up | table.deck.unseen)] > 100 * steps
            or bits.size(table.deck.unseen) > table.deck.size
        ):
            return []
        solution, board = hungry.Solution(), table.copy()
        return [solution.of(cast(BellowsState, play(board, table, move))) for move in moves]
