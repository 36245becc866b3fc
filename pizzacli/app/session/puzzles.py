"""Playing a review's costliest positions again.

Solving puzzles.

The prompt at which a person looks for a move, in a puzzle or in a position that is played again.

Makes the next puzzle while this one is solved.
"""

import contextvars
import itertools
import threading
import time
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from enum import Enum

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.app.history.sums import Exercise
from pizzacli.app.review.review import Review, decision_budget, judge_move
from pizzacli.app.session import session, tutor
from pizzacli.app.session.ui import GAP, QUITTING, Event, Front, Notice, Question, Remark, View
from pizzacli.errors import InputError, plural
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import Puzzle
from pizzacli.framework.record import Record
from pizzacli.framework.selection import scene_of
from pizzacli.io.interfaces import rules_page, teaching_for
from pizzacli.io.text import layout

_LINE_SECONDS = 5  # between two lines that tell of progress


def made_ahead(front: Front, puzzles: Iterable[Puzzle], count: int) -> Generator[Puzzle, None, None]:
    """Closing it stops the work."""
    coming, is_closed = iter(puzzles), threading.Event()

    def make() -> Puzzle | None:
        with interrupts.also_when(is_closed.is_set):
            return next(coming, None)

    with ThreadPoolExecutor(1) as thread:
        try:
            making = thread.submit(contextvars.copy_context().run, make)
            for number in itertools.count(1):
                if (puzzle := _awaited(front, making, f"Making puzzle {number} of {count}")) is None:
                    return
                making = thread.submit(contextvars.copy_context().run, make)
                yield puzzle
        finally:
            is_closed.set()


def _awaited(front: Front, making: Future[Puzzle | None], label: str) -> Puzzle | None:
    """How long it will take is not known, so the time so far is told."""
    started, told = time.monotonic(), -1
    while not wait([making], interrupts.POLL_SECONDS).done:
        if (seconds := int(time.monotonic() - started)) > told:
            told, progress = seconds, f"{label}{f': {seconds} s' * bool(seconds)}"
            front.busy(progress)
            if seconds % _LINE_SECONDS == 1:
                front.write(layout.dim(f"{progress}..."))
    if interrupts.is_due():
        raise EOFError
    return making.result()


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
                    session.help_page(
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


_OFF_THE_WAY = "The way that the hints know does not come past this table. Type undo to go back."


def _view(puzzle: Puzzle, now: Position) -> View:
    seat = puzzle.position.state.to_move
    return View(now, seat, puzzle.trim(scene_of(now.view(seat), seat)) if puzzle.trim else None, puzzle.rules)


def _drawn(puzzle: Puzzle, now: Position) -> str:
    scene = _view(puzzle, now).scene
    return "\n".join(scene.lines()) if scene else now.draw()


def shown(number: int, puzzle: Puzzle) -> str:
    return f"{layout.bold(layout.wrap(f'{number}. {puzzle.goal}'))}\n\n{_drawn(puzzle, puzzle.position)}\n"


def solve_all(front: Front, puzzles: Iterable[Puzzle], count: int, name: str | None = None) -> None:
    solved = asked = 0
    exercise = Exercise("puzzles", name, front.warn)
    front.write(layout.dim("Type hint, rules or help if you are stuck."))
    with suppress(EOFError), closing(made_ahead(front, puzzles, count)) as coming:
        for number, puzzle in enumerate(coming, 1):
            goal = [Remark(f"Puzzle {number} of {count}", "strong"), Remark(puzzle.goal)]
            front.write(f"\n{shown(number, puzzle)}")
            is_solved, is_unaided = _solve(front, puzzle, goal, exercise if puzzle.kind == "calculation" else None)
            puzzle.tried(is_unaided)
            solved, asked = solved + is_solved, number
            if is_solved:
                front.say("Right!", "good")
            else:
                front.write("\n".join(["One answer:", *layout.numbered(puzzle.answer())]))
                front.show(_view(puzzle, puzzle.position))
                front.note(goal[0], GAP, Remark("One answer:", "good"), *map(Remark, puzzle.answer()))
            front.wait(f"{solved} of {asked} solved.", "Next puzzle" if number < count else "Go on")
        front.wait("", "Leave", Notice(f"You solved {solved} of {asked}.", is_feast=solved == asked))
    front.part(f"\nYou solved {solved} of {asked}.")


def _hints(puzzle: Puzzle, now: Position) -> list[str]:
    write = now.io.files.write
    place = next((place for place, (state, _) in enumerate(puzzle.line) if write(state) == write(now.state)), None)
    return [_OFF_THE_WAY] if place is None else tutor.hints_to(now, puzzle.line[place:])


def _solve(front: Front, puzzle: Puzzle, goal: list[Remark], exercise: Exercise | None) -> tuple[bool, bool]:
    """Whether it was solved, and whether that took neither a hint nor a second try."""

    def begin(now: Position, made: list[Event]) -> tuple[Trying, list[Event]]:
        return Trying(front, now, _hints(puzzle, now), goal, puzzle.rules, bool(made), exercise), made

    path = [begin(puzzle.position, [])]  # each table so far, with the moves that led to it
    is_unaided = True
    while True:
        trying, made = path[-1]
        now = trying.seen
        front.show(_view(puzzle, now))
        front.retell(made)
        task = puzzle.goal if puzzle.rules and not made else f"{teaching_for(now.state.game).task(now.state)}."
        move = trying.read("Your move (Enter shows the answer)> ", task)
        is_unaided = is_unaided and not trying.hints_given
        if move is Wish.ANSWER:
            return False, False
        if move is Wish.UNDO:
            path.pop()
            front.say("Taken back.")
        elif (verdict := puzzle.verdict(now, move)) is False:
            front.say("That is allowed, but it does not solve the puzzle. Try again.", "bad")
            is_unaided = False
            if not made:
                continue
            del path[1:]
        else:
            made = [*made, Event(now.narrate(move, now.state.to_move), is_own=True)]
            now = now.after(move)
            if verdict:
                front.show(_view(puzzle, now))
                front.retell(made)
                return True, is_unaided
            while puzzle.reply and now.seat != puzzle.position.seat:
                reply = puzzle.reply(now)
                made.append(Event(now.narrate(reply, puzzle.position.state.to_move)))
                now = now.after(reply)
            path.append(begin(now, made))
        front.write(f"\n{_drawn(puzzle, path[-1][0].seen)}\n")


_RECALLED = 20  # moves


def retry(front: Front, reviewed: Review, budget: Budget, seed: int) -> None:
    places = reviewed.costliest()
    budget = replace(decision_budget(reviewed.record, budget), jobs=budget.jobs)
    if not places:
        front.part(f"{reviewed.nothing_lost()} There is nothing to play again.")
    with suppress(EOFError):
        for place in places:
            heading = Remark(f"{reviewed.heading(place)}.", "strong")
            _try_again(front, reviewed, place, heading, budget, seed)
            lesson = [f"{label}: {words}" for label, words in reviewed.lesson(place)]
            front.write("\n".join(layout.wrap(line, " " * 8) for line in lesson))
            front.note(heading, GAP, Remark(lesson[0]), GAP, Remark(lesson[1], "good"))
            front.wait("", "Leave" if place == places[-1] else "Next position")


def _try_again(front: Front, reviewed: Review, place: int, heading: Remark, budget: Budget, seed: int) -> None:
    """Until a good move is found, or the person gives up."""
    record, seen = reviewed.record, reviewed.seen(place)
    played, rules = record.moves[place], tutor.childrens_rules(seen) if record.for_children else ""
    front.write(f"\n{layout.bold(layout.wrap(reviewed.heading(place)))}\n\n{seen.draw()}\n")
    front.show(View(seen, seen.state.to_move, rules=rules))
    front.retell(_leading_to(record, place))
    trying = Trying(front, seen, tutor.hints_to(seen, [(seen.state, reviewed.grades[place].best)]), [heading], rules)
    task = f"You played {seen.spoken(played)}. Find a better move"
    front.write(layout.wrap(f"{task}, type hint or help, or press Enter to see it."))
    while isinstance(move := trying.read("> ", f"{task}."), int):
        front.busy("Thinking")
        judged = judge_move(seen, move, budget, seed)
        if judged.grade.mark is None and move != played:
            is_best = judged.grade.best == move
            return front.say(f"Yes, that is {'the best move' if is_best else 'about as good as the best'}.", "good")
        if record.for_children and teaching_for(seen.state.game).is_sum(seen.state, move):
            return front.say("That is a right sum, well done!", "good")
        front.say(f"That loses {plural(round(100 * judged.grade.loss), 'point')}: {judged.why_not}.", "bad")
    return None


def _leading_to(record: Record, place: int) -> list[Event]:
    """The moves before, as the seat that is then to move saw them."""
    seat, steps = record.positions[place].state.to_move, zip(record.positions[:place], record.moves, strict=False)
    return [Event(position.narrate(move, seat), position.seat == seat + 1) for position, move in [*steps][-_RECALLED:]]
