"""Lets the user answer a question about an unclear move, such as "On which slot?", without typing the move again."""

from pizzacli import limits
from pizzacli.errors import AmbiguousMoveError, InputError
from pizzacli.framework.position import Position
from pizzacli.io.text.safe import fold


class AnswerReader:
    """Remembers the latest line that could mean several moves, and joins the following lines to it."""

    def __init__(self) -> None:
        self._table: object = None  # The position in which that line was typed, as JSON.
        self._lines: list[str] = []  # That line, and the answers so far.

    def whole_move(self, seen: Position, line: str) -> str:
        """Returns the text of the move that the line completes, or else the line itself.

        Raises AmbiguousMoveError if the line answers one question and leaves another.
        """
        if self._lines and 0 < len(line) <= limits.MOVE_LENGTH and self._table == seen.to_json():
            unclear, *answers = [*self._lines, fold(line)]
            try:
                move = seen.game.notation.parse_answer(seen.state, unclear, ";".join(answers), seen.labels)
            except AmbiguousMoveError:
                self._lines.append(fold(line))
                raise
            except InputError:
                pass  # The line may be a move of its own.
            else:
                self._lines = []
                return seen.format(move)
        try:
            seen.parse_typed(line)
        except AmbiguousMoveError:
            self._table, self._lines = seen.to_json(), [fold(line)]
        except InputError:
            pass  # The caller reports it, and an open question can still be answered.
        return line
