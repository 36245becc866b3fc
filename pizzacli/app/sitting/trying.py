"""The prompt at which a person looks for a move, in a puzzle or in a position that is played again."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from pizzacli.app.sitting import notices
from pizzacli.app.sitting.front import GAP, QUITTING, Front, Question, Remark
from pizzacli.app.sums import Exercise
from pizzacli.errors import InputError
from pizzacli.io.game import rules_page, teaching_for
from pizzacli.io.position import Position
from pizzacli.io.text import layout

_COMMANDS = {
    "hint": "helps a step further each time",
    "undo": "takes back your last move",
    "answer": "gives up, and shows the answer",
    "unseen": "lists the cards that you have not seen",
    "rules": "explains the rules",
    "help": "shows this list",
    "quit": "stops",
}


class Wish(Enum):
    ANSWER = "answer"
    UNDO = "undo"


@dataclass
class Trying:
    """At one table. It lasts through any wrong moves there, so that the hints go on where they were."""

    front: Front
    seen: Position
    hints: Sequence[str]
    heading: Sequence[Remark]  # stands above them on the screen
    rules: str = ""  # in Markdown, where they are not the game's
    can_undo: bool = False
    exercise: Exercise | None = None  # where the sums count in stats
    hints_given: int = 0
    seconds: float = 0.0  # for which the prompt has been open

    def read(self, prompt: str, task: str) -> int | Wish:
        """A legal move, unless a wish comes first. In lines, Enter alone asks for the answer."""
        front = self.front
        self._note()
        while True:
            opened = time.monotonic()
            line = front.read(Question(prompt, task, is_move=True, is_unaided=True, commands=list(_COMMANDS)))
            self.seconds += time.monotonic() - opened
            word = line.lower()
            if word in QUITTING:
                raise EOFError
            if word == "answer" or not (line or front.is_screen):
                return Wish.ANSWER
            if word == "undo" and self.can_undo:
                return Wish.UNDO
            if word == "undo":
                front.say("There is nothing to take back: this is the table that you began with.")
            elif word == "hint":
                self._hint()
            elif word == "unseen":
                front.page("Unseen cards", "\n".join(self.seen.io.wording.unseen(self.seen.state)))
            elif word == "rules":
                front.page("Rules", layout.from_markdown(self.rules or rules_page(self.seen.state.game)))
            elif word in ("help", "?"):
                front.page(
                    "Help",
                    notices.help_page(
                        teaching_for(self.seen.state.game).example(self.seen.state), _COMMANDS, front.is_screen
                    ),
                )
            elif line:
                try:
                    move = self.seen.parse_typed(line)
                except InputError as error:
                    self._count(line, is_right=False)
                    front.refuse(error)
                else:
                    self._count(line, is_right=True)
                    return move

    def _count(self, line: str, is_right: bool) -> None:
        if self.exercise:
            self.exercise.note(line, self.seen, is_right, self.seconds)

    def _hint(self) -> None:
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        self.front.write(layout.wrap(f"{self.hints[self.hints_given - 1]} {layout.dim(f'({self._more()})')}"))
        self._note()

    def _more(self) -> str:
        return "hint again for more" if self.hints_given < len(self.hints) else "that was the last hint"

    def _note(self) -> None:
        hints = [Remark(hint, "good") for hint in self.hints[: self.hints_given]]
        self.front.note(*self.heading, *([GAP, *hints, Remark(f"({self._more()})", "faint")] if hints else ()))
