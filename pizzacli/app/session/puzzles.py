"""Sessions in which the user looks for a move: solving puzzles, and retrying the worst mistakes of a review."""

import contextvars
import itertools
import threading
import time
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from enum import Enum

from pizzacli import interrupts
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.app.history.sums import SumLog
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.puzzles.mistakes import Mistakes, ReviewedSide
from pizzacli.app.review.review import Review, decision_budget
from pizzacli.app.session import review, session, tutor
from pizzacli.app.session.answers import AnswerReader
from pizzacli.app.session.ui import BLANK_LINE, QUIT_WORDS, UI, LogEntry, Notice, Paragraph, Question, View
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import Puzzle
from pizzacli.framework.record import Record
from pizzacli.framework.selection import scene_of
from pizzacli.io.text import layout

_LINE_SECONDS = 5  # The time between two lines of progress in the plain UI.
_LOG_LENGTH = 20  # How many earlier moves are shown with a position that is retried.
_NO_HINT = "You have left the way that the hints know. Type undo to go back."
_COMMANDS = {
    "hint": "helps a step further each time",
    "undo": "takes back your last move",
    "answer": "gives up, and shows the answer",
    "unseen": "lists the cards that you have not seen",
    "rules": "explains the rules",
    "help": "shows this list",
    "quit": "stops",
}


def from_mistakes(ui: UI, mistakes: Mistakes, count: int, seed: int) -> list[Puzzle]:
    """Returns up to `count` puzzles that are due, and shows the progress of any review that is needed for them."""

    def review_side(side: ReviewedSide) -> None:
        review.review(ui, side.record, side.game.source.path, Budget(jobs=all_cores()), seed, withheld=side.others)

    return mistakes.puzzles(count, seed, review_side)


def prefetch(ui: UI, puzzles: Iterable[Puzzle], count: int) -> Generator[Puzzle, None, None]:
    """Yields the puzzles, and makes the next one in a thread meanwhile. Closing the generator stops the thread."""
    coming, is_closed = iter(puzzles), threading.Event()

    def make() -> Puzzle | None:
        with interrupts.also_when(is_closed.is_set):
            return next(coming, None)

    with ThreadPoolExecutor(1) as thread:
        try:
            future = thread.submit(contextvars.copy_context().run, make)
            for number in itertools.count(1):
                if (puzzle := _wait_for_puzzle(ui, future, f"Making puzzle {number} of {count}")) is None:
                    return
                future = thread.submit(contextvars.copy_context().run, make)
                yield puzzle
        finally:
            is_closed.set()


def _wait_for_puzzle(ui: UI, future: Future[Puzzle | None], label: str) -> Puzzle | None:
    """Waits for a puzzle and returns it. It shows the time so far, since the time left is unknown."""
    started, told = time.monotonic(), -1
    while not wait([future], interrupts.POLL_SECONDS).done:
        if (seconds := int(time.monotonic() - started)) > told:
            told, progress = seconds, f"{label}: {seconds} s" if seconds else label
            ui.show_busy(progress)
            if seconds % _LINE_SECONDS == 1:
                ui.write(layout.dim(f"{progress}..."))
    if interrupts.is_due():
        raise EOFError
    return future.result()


class Request(Enum):
    """What the user may ask for in place of making a move."""

    ANSWER = "answer"
    UNDO = "undo"


@dataclass
class MovePrompt:
    """Reads moves for one position. It is kept after a wrong move, so that the hints go on where they left off."""

    ui: UI
    seen: Position
    hints: Sequence[str]
    heading: Sequence[Paragraph]  # The side panel shows it above the hints.
    rules: str = ""  # Markdown that replaces the game's page of rules.
    can_undo: bool = False
    exercise: SumLog | None = None  # If given, it records the typed calculations for `stats`.
    hints_given: int = 0
    seconds: float = 0.0  # How long the prompt has been open.
    answers: AnswerReader = field(default_factory=AnswerReader)

    def read(self, prompt: str, task: str) -> int | Request:
        """Returns a legal move or a request. In the plain UI, an empty line requests the answer."""
        ui = self.ui
        self._show_hints()
        while True:
            opened = time.monotonic()
            line = ui.read(Question(prompt, task, is_move=True, hides_calculations=True, commands=list(_COMMANDS)))
            self.seconds += time.monotonic() - opened
            word = line.lower()
            if word in QUIT_WORDS:
                raise EOFError
            if word == "answer" or not (line or ui.is_full_screen):
                return Request.ANSWER
            if word == "undo" and self.can_undo:
                return Request.UNDO
            if word == "undo":
                ui.say("There is nothing to take back: this is the table that you began with.")
            elif word == "hint":
                self._hint()
            elif word == "unseen":
                ui.show_page("Unseen cards", "\n".join(self.seen.game.renderer.unseen_cards(self.seen.state)))
            elif word == "rules":
                ui.show_page("Rules", layout.from_markdown(self.rules or self.seen.game.rules_page()))
            elif word in ("help", "?"):
                example = self.seen.game.tutorial.example(self.seen.state)
                ui.show_page("Help", session.help_page(example, _COMMANDS, ui.is_full_screen))
            elif line:
                try:
                    move = self.seen.parse_typed(self.answers.whole_move(self.seen, line))
                except InputError as error:
                    self._record_calculation(line, is_right=False)
                    ui.show_error(error)
                else:
                    self._record_calculation(line, is_right=True)
                    return move

    def _record_calculation(self, line: str, is_right: bool) -> None:
        if self.exercise:
            self.exercise.add(line, self.seen, is_right, self.seconds)

    def _hint(self) -> None:
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        self.ui.write(layout.wrap(f"{self.hints[self.hints_given - 1]} {layout.dim(f'({self._more()})')}"))
        self._show_hints()

    def _more(self) -> str:
        return "hint again for more" if self.hints_given < len(self.hints) else "that was the last hint"

    def _show_hints(self) -> None:
        hints = [Paragraph(hint, "good") for hint in self.hints[: self.hints_given]]
        self.ui.set_side_panel(
            *self.heading, *([BLANK_LINE, *hints, Paragraph(f"({self._more()})", "faint")] if hints else ())
        )


def _view(puzzle: Puzzle, now: Position) -> View:
    seat = puzzle.position.state.to_move
    return View(now, seat, puzzle.trim(scene_of(now.seen_by(seat + 1), seat)) if puzzle.trim else None, puzzle.rules)


def _drawn(puzzle: Puzzle, now: Position) -> str:
    scene = _view(puzzle, now).scene
    return "\n".join(scene.lines()) if scene else now.draw()


def format_puzzle(number: int, puzzle: Puzzle) -> str:
    """Returns a puzzle's number, goal and table as text."""
    return f"{layout.bold(layout.wrap(f'{number}. {puzzle.goal}'))}\n\n{_drawn(puzzle, puzzle.position)}\n"


def solve_all(ui: UI, puzzles: Iterable[Puzzle], count: int, name: str | None = None) -> None:
    solved = asked = 0
    exercise = SumLog("puzzles", name, ui.warn)
    ui.write(layout.dim("Type hint, rules or help if you are stuck."))
    with suppress(EOFError), closing(prefetch(ui, puzzles, count)) as coming:
        for number, puzzle in enumerate(coming, 1):
            goal = [Paragraph(f"Puzzle {number} of {count}", "strong"), Paragraph(puzzle.goal)]
            ui.write(f"\n{format_puzzle(number, puzzle)}")
            is_solved, is_unaided = _solve(ui, puzzle, goal, exercise if puzzle.kind == "calculation" else None)
            puzzle.on_finished(is_unaided)
            solved, asked = solved + is_solved, number
            if not is_solved:
                ui.write("\n".join(["One answer:", *layout.numbered(puzzle.answer())]))
                ui.show(_view(puzzle, puzzle.position))
                ui.set_side_panel(
                    goal[0], BLANK_LINE, Paragraph("One answer:", "good"), *map(Paragraph, puzzle.answer())
                )
            elif puzzle.why():
                best = " ".join(puzzle.answer())
                ui.write(layout.wrap(f"Best: {best}", " " * 6))
                ui.set_side_panel(goal[0], BLANK_LINE, Paragraph("The best move:", "good"), Paragraph(best))
            ui.wait(f"{solved} of {asked} solved.", "Next puzzle" if number < count else "Go on")
        ui.wait("", "Leave", Notice(f"You solved {solved} of {asked}.", celebrates=solved == asked))
    ui.print_on_exit(f"\nYou solved {solved} of {asked}.")


def _hints(puzzle: Puzzle, now: Position) -> list[str]:
    write = now.game.files.write
    index = next((index for index, (state, _) in enumerate(puzzle.line) if write(state) == write(now.state)), None)
    return [_NO_HINT] if index is None else tutor.hints_for_line(now, puzzle.line[index:])


def _solve(ui: UI, puzzle: Puzzle, goal: list[Paragraph], exercise: SumLog | None) -> tuple[bool, bool]:
    """Runs one puzzle. Returns whether it was solved, and whether that took neither a hint nor a second try."""

    def begin(now: Position, made: list[LogEntry]) -> tuple[MovePrompt, list[LogEntry]]:
        return MovePrompt(ui, now, _hints(puzzle, now), goal, puzzle.rules, bool(made), exercise), made

    path = [begin(puzzle.position, [])]  # Each position so far, with its log of moves.
    is_unaided = True
    while True:
        attempt, made = path[-1]
        now = attempt.seen
        ui.show(_view(puzzle, now))
        ui.replace_log(made)
        task = puzzle.goal if puzzle.rules and not made else f"{now.game.tutorial.task(now.state)}."
        move = attempt.read("Your move (Enter shows the answer)> ", task)
        is_unaided = is_unaided and not attempt.hints_given
        if move is Request.ANSWER:
            return False, False
        if move is Request.UNDO:
            path.pop()
            ui.say("Your move is taken back.")
        elif (solves := puzzle.judge(now, move)) is False:
            ui.say(f"{puzzle.comment(move, False)} Try again.", "bad")
            is_unaided = False
            if not made:
                continue
            del path[1:]
        else:
            made = [*made, LogEntry(now.narrate(move, now.state.to_move), is_own=True)]
            now = now.after(move)
            if solves:
                ui.show(_view(puzzle, now))
                ui.replace_log(made)
                ui.say(f"Right! {puzzle.comment(move, True)}".strip(), "good")
                return True, is_unaided
            while puzzle.reply and now.seat != puzzle.position.seat:
                reply = puzzle.reply(now)
                made.append(LogEntry(now.narrate(reply, puzzle.position.state.to_move)))
                now = now.after(reply)
            path.append(begin(now, made))
        ui.write(f"\n{_drawn(puzzle, path[-1][0].seen)}\n")


def retry(ui: UI, reviewed: Review, budget: Budget, seed: int) -> None:
    """Lets the user look for a better move in each of the review's costliest positions."""
    indexes = reviewed.costliest()
    budget = replace(decision_budget(reviewed.record, budget), jobs=budget.jobs)
    if not indexes:
        ui.print_on_exit(f"{reviewed.nothing_lost()} There is nothing to play again.")
    with suppress(EOFError):
        for index in indexes:
            heading = Paragraph(f"{reviewed.heading(index)}.", "strong")
            _try_again(ui, reviewed, index, heading, budget, seed)
            lesson = [f"{label}: {words}" for label, words in reviewed.lesson(index)]
            ui.write("\n".join(layout.wrap(line, " " * 8) for line in lesson))
            played, better, why = lesson[:3]
            ui.set_side_panel(heading, BLANK_LINE, Paragraph(played), Paragraph(better, "good"), Paragraph(why))
            ui.wait("", "Leave" if index == indexes[-1] else "Next position")


def _try_again(ui: UI, reviewed: Review, index: int, heading: Paragraph, budget: Budget, seed: int) -> None:
    """Asks for moves in one position until the user finds a good one or gives up."""
    record, seen = reviewed.record, reviewed.seen(index)
    played, rules = record.moves[index], tutor.childrens_rules(seen) if record.for_children else ""
    ui.write(f"\n{layout.bold(layout.wrap(reviewed.heading(index)))}\n\n{seen.draw()}\n")
    ui.show(View(seen, seen.state.to_move, rules=rules))
    ui.replace_log(_leading_to(record, index))
    attempt = MovePrompt(
        ui, seen, tutor.hints_for_line(seen, [(seen.state, reviewed.grades[index].best)]), [heading], rules
    )
    judge = AnswerJudge(seen, played, reviewed.move_reviews[index], budget, seed)
    task = f'The move played was "{seen.spoken(played)}". Find a better one.'
    ui.write(layout.wrap(f"{task} Type hint or help if you are stuck, or press Enter to see the answer."))
    while isinstance(move := attempt.read("> ", task), int):
        ui.show_busy("Thinking")
        if judge.is_good(move):
            return ui.say(f"Right! {judge.comment(move, True)}", "good")
        if record.for_children and seen.game.tutorial.is_calculation(seen.state, move):
            return ui.say("That is a right sum, well done!", "good")
        ui.say(f"{judge.comment(move, False)} Try again.", "bad")
    return None


def _leading_to(record: Record, index: int) -> list[LogEntry]:
    """Returns the log of the latest moves before `index`, as the seat to move there saw them."""
    seat, steps = record.positions[index].state.to_move, zip(record.positions[:index], record.moves, strict=False)
    return [
        LogEntry(position.narrate(move, seat), position.seat == seat + 1) for position, move in [*steps][-_LOG_LENGTH:]
    ]
