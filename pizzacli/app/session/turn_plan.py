"""Keeps track of the advice for a turn of several moves, and lists its steps with the done ones ticked off."""

import itertools
from dataclasses import dataclass, replace

from pizzacli.app.session.ui import Paragraph
from pizzacli.core.state import Line, only_move
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record

_MOST_DONE, _MOST_AHEAD = 2, 3  # With no more steps than these, a list fits beside the table at 80 by 24.


@dataclass
class AdvisedTurn:
    """A line of moves that was advised. The hints, the guide and the tutor keep to it while the game does."""

    line: Line
    start: int  # How many moves the record had when the line was found.
    is_shown: bool = False  # Whether the user has asked to see its steps.

    def rest(self, record: Record) -> Line:
        """Returns the moves that are still to come, or none if anybody has left the line."""
        made = record.moves[self.start :]
        return self.line[len(made) :] if made == [move for _, move in self.line[: len(made)]] else []

    def applies_to(self, record: Record, seat: int) -> bool:
        """Returns whether the plan is the seat's, and its turn has gone on since without a chance event."""
        first = self.line[0][0]
        is_same_turn = all(each.seat and each.state.clock() == first.clock() for each in record.positions[self.start :])
        return seat == first.current_player() and is_same_turn


def own_steps(seen: Position, line: Line, seat: int) -> list[str]:
    """Returns the texts of the moves in a line that the seat has to choose."""
    chosen = [(state, move) for state, move in line if state.current_player() == seat and only_move(state) is None]
    return [replace(seen, state=state).spoken(move) for state, move in chosen]


def checklist(record: Record, line: Line, seat: int, is_short: bool = True) -> list[Paragraph]:
    """Numbers the seat's moves so far in this turn and those of the line. It is empty for a turn of one move.

    A short list leaves out the oldest steps, and those between the next few and the last two.
    """
    now = record.now
    if not now.game.has_long_turns:
        return []
    earlier = [(position.state, move) for position, move in zip(record.positions, record.moves, strict=False)]
    turn = list(itertools.takewhile(lambda step: step[0].clock() == now.state.clock(), reversed(earlier)))
    done, ahead = own_steps(now, turn[::-1], seat), own_steps(now, line, seat)
    if not ahead or len(done) + len(ahead) < 2:
        return []
    ticked = [Paragraph(f"✓ {number}. {text}", "faint") for number, text in enumerate(done, 1)]
    coming = [Paragraph(f"  {number}. {text}") for number, text in enumerate(ahead, len(done) + 1)]
    coming[0] = Paragraph(f"▸ {len(done) + 1}. {ahead[0]}", "strong")
    if is_short and len(left_out := coming[_MOST_AHEAD:-2]) > 1:
        coming[_MOST_AHEAD:-2] = [Paragraph(f"     {len(left_out)} more steps", "faint")]
    return (ticked[-_MOST_DONE:] if is_short else ticked) + coming
