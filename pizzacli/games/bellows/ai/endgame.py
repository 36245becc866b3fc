"""Says when the search can solve the end of the board game, and solves the variant `hungry` by expectimax.

In `hungry`, pizza n - 1 shows topping n alone, so the solver holds pizzas, towers and slices all as bit sets of values.
`up` is the face-up pizzas, and `deck` is those still to be turned.
"""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli import interrupts
from pizzacli.ai.search.exact import apply_to_copy
from pizzacli.ai.search.model import Endgame
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.core.state import State
from pizzacli.games.bellows.rules import codes, towers
from pizzacli.games.bellows.rules.codes import HUNGRY, SECRET_RACE
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES

HEART: Final = 1 << FACES
_MAX_WAITS: Final = 24  # turns before the first pizza; waiting longer gains less than a millionth
_UNKNOWN: Final = -1.0
# Roughly how many lines of towers the solver visits, indexed by the number of pizzas still to make.
_SOLVER_STEPS: Final = (
    0,
    5_000,
    30_000,
    150_000,
    600_000,
    3_000_000,
    15_000_000,
    80_000_000,
    300_000_000,
    10**9,
    10**10,
)


def can_be_filled(box: i64, coming: i64) -> bool:
    """Returns whether the pizzas still `coming` could fill the box, counting the heart pizza's extra slice."""
    return COUNT[box | coming] + (i64(1) if coming & HEART else i64(0)) >= FACES


def _is_solvable(state: BellowsState) -> bool:
    """Returns whether the solver's assumptions hold: no slice trades, no skips, and a distant limit of turns."""
    has_time = state.options.max_turns - state.turns > _MAX_WAITS + FACES
    return has_time and not state.options.slice_trade and not any(seat.skips for seat in state.seats)


@final
class HungrySolver:
    """Solves `hungry`. The methods return the probability of filling the box with best play, each from one step."""

    def __init__(self) -> None:
        self._cache: dict[int, vec[float]] = {}

    def win_probability(self, state: BellowsState) -> float:
        """Returns the probability of filling the box from a state that directly follows a player's move."""
        box, line, up, deck = state.seats[0].box, state.line, state.face_up << 1, state.deck.unseen << 1
        if state.over:
            return state.returns(0)
        if state.step == codes.ROLLING:
            return self._roll(box, up, deck, line, 0 if state.started else _MAX_WAITS)
        if state.step == codes.PICKING:
            return self._pick_slice(box, up, deck, line)
        if state.step == codes.TURNING:
            return self._turn_pizza(box, up, deck, line)
        if state.made:
            return self._make_or_stop(box, up, deck, line)
        return self._first_pizza(box, up, deck, line, 0 if state.started else _MAX_WAITS)

    def _row(self, box: i64, up: i64, deck: i64, waits: i64) -> vec[float]:
        """Returns a row of the cache. Index `line` has the value before a roll, and `line + 1` after the move."""
        key = ((waits << 11 | box) << 11 | up) << 11 | deck
        if key not in self._cache:
            interrupts.checkpoint()
            self._cache[key] = vec[float]([_UNKNOWN] * (ALL + 2))
        return self._cache[key]

    def _roll(self, box: i64, up: i64, deck: i64, line: i64, waits: i64) -> float:
        """Returns the value before a roll. `waits` counts the turns that may still pass without a pizza."""
        row = self._row(box, up, deck, waits)
        if row[line] == _UNKNOWN:
            total = 0.0
            reach = towers.reach(line)
            for die in range(i64(1), FACES + 1):
                at_risk = box & line if towers.is_waste(line, die) else i64(0)
                best = 0.0
                for after in reach.after[die]:
                    if at_risk & ~after:
                        best = max(best, self._first_pizza(box & ~(at_risk & ~after), up, deck, after, waits))
                    else:
                        if row[after + 1] == _UNKNOWN:
                            row[after + 1] = self._first_pizza(box, up, deck, after, waits)
                        best = max(best, row[after + 1])
                total += best
            row[line] = total / FACES
        return row[line]

    def _first_pizza(self, box: i64, up: i64, deck: i64, line: i64, waits: i64) -> float:
        if up & line:
            return self._best_pizza(box, up, deck, line)
        return self._roll(box, up, deck, line, waits - 1) if waits else 0.0

    def _best_pizza(self, box: i64, up: i64, deck: i64, line: i64) -> float:
        best = 0.0
        ready = up & line if can_be_filled(box, up | deck) else i64(0)
        while ready:
            pizza = ready & -ready
            ready ^= pizza
            if pizza == HEART and box | pizza != ALL:
                best = max(best, self._pick_slice(box | pizza, up ^ pizza, deck, line ^ pizza))
            else:
                best = max(best, self._turn_pizza(box | pizza, up ^ pizza, deck, line ^ pizza))
        return best

    def _pick_slice(self, box: i64, up: i64, deck: i64, line: i64) -> float:
        best = 0.0
        for value in range(i64(1), FACES + 1):
            if not bits.has(box, value):
                best = max(best, self._turn_pizza(box | bits.bit(value), up, deck, line))
        return best

    def _turn_pizza(self, box: i64, up: i64, deck: i64, line: i64) -> float:
        if box == ALL or not can_be_filled(box, up | deck):
            return 1.0 if box == ALL else 0.0
        if deck == 0:
            return self._make_or_stop(box, up, deck, line)
        row = self._row(box, up, deck, 0)  # a face-up pizza is missing, so `_roll` never uses this row
        if row[line] == _UNKNOWN:
            total = 0.0
            for value in range(i64(1), FACES + 1):
                if bits.has(deck, value):
                    total += self._make_or_stop(box, up | bits.bit(value), deck ^ bits.bit(value), line)
            row[line] = total / real(COUNT[deck])
        return row[line]

    def _make_or_stop(self, box: i64, up: i64, deck: i64, line: i64) -> float:
        return max(self._roll(box, up, deck, line, 0), self._best_pizza(box, up, deck, line))


@final
class BellowsEndgame(Endgame):
    def determinizations(self, view: State, limit: int) -> list[tuple[State, float]]:
        """Allows solving only in the last two turns before `max_turns`, as nothing else bounds the game tree."""
        table = cast(BellowsState, view)
        return [(view, 1.0)] if table.options.max_turns - table.turns <= 2 else []

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """Returns whether the pizzas in view and the monkey card being followed might let the seat win."""
        table = cast(BellowsState, state)
        if table.options.variant == SECRET_RACE:
            return table.seats[seat].secret.size() <= 4 and table.knows(seat)
        box, extra = table.box_owner(seat).box, max(i64(0), table.seats[seat].due)
        extra += 2 if table.monkey else 1 if table.step == codes.PICKING else 0
        choice = table.makeable(seat)
        while choice:
            box |= pizzas.MASK[bits.lowest(choice)]
            extra += 1 if pizzas.is_heart(bits.lowest(choice)) else 0
            choice &= choice - 1
        return COUNT[table.box_owner(seat).box] >= 3 and COUNT[box] + extra >= FACES

    def solve_moves(self, view: State, moves: list[int], steps: int) -> list[float]:
        table = cast(BellowsState, view)
        if table.options.variant != HUNGRY or not _is_solvable(table):
            return []
        if (
            _SOLVER_STEPS[bits.size(table.face_up | table.deck.unseen)] > 100 * steps
            or bits.size(table.deck.unseen) > table.deck.size
        ):
            return []
        solution, board = HungrySolver(), table.copy()
        return [solution.win_probability(cast(BellowsState, apply_to_copy(board, table, move))) for move in moves]
