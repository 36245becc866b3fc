"""The base class of playing and assisting: the game loop, saving, and the commands at the prompt."""

import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.pool_cache import reusing_pools
from pizzacli.app.advice.best import best
from pizzacli.app.advice.report import Advice, RollAdvice
from pizzacli.app.history.sums import sums_in
from pizzacli.app.positions import JSON_LIMIT, moves_text
from pizzacli.app.session import turn_plan, tutor
from pizzacli.app.session.answers import AnswerReader
from pizzacli.app.session.ending import Ending
from pizzacli.app.session.ui import BLANK_LINE, QUIT_WORDS, UI, LogEntry, Notice, Paragraph, Question, View
from pizzacli.core.seeds import derive
from pizzacli.errors import InputError, quote
from pizzacli.framework.position import Position, limited_to
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, place_to_save
from pizzacli.io.schema import fields
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

HINT_MOVES = 3
FINAL_PAUSE = 1.5  # Seconds for which the final table is shown before the result covers it.
_CHARS_PER_PAUSE = 45  # A log entry that is longer than this lengthens the pause after it.
_LOG_LENGTH = 60  # How many moves are put back into the log after an undo, or when a game is opened.
CONTROLS = [
    "What can be picked has a heavy edge or a ▸. Click it, or go there with Left",
    "and Right and press Enter. Escape puts your picks back.",
    "Up recalls earlier lines, and Tab completes what you type. Enter skips ahead",
    "while the others move. Page Down, or typing more, scrolls a long hint.",
    "In place of an F key, you can type or click the word beside it.",
    "",
]


def help_page(example: str, commands: Mapping[str, str], is_screen: bool) -> str:
    lines = [layout.wrap(f"Type a move{f' (like {example})' if example else ''}, or one of these:")]
    lines += [layout.wrap(f"  {name:8}{meaning}", " " * 10) for name, meaning in commands.items()]
    return "\n".join(CONTROLS + lines if is_screen else lines)


def opening_notice(position: Position, *more: Paragraph) -> Notice:
    """Returns the notice that explains the game before it starts, with the paragraphs `more` at its end."""
    first, *lines = position.game.tutorial.primer(position.state)
    lines = [line.replace("heart pizza", "heart pizza (♥)") for line in lines]
    goal, rest = first, [" ".join(lines)]
    if first.endswith(":"):  # The other lines are a list, which the last sentence of the first line introduces.
        goal, _, lead = first.rpartition(". ")
        goal, rest = f"{goal}.", [lead, *(line.replace("- ", "• ", 1) for line in lines)]
    remarks = [
        Paragraph(goal, "strong"),
        BLANK_LINE,
        *map(Paragraph, rest),
        *(each for remark in more for each in (BLANK_LINE, remark)),
    ]
    return Notice(position.game.title, remarks)


class Command(NamedTuple):
    run: Callable[[str], None]  # It is given the rest of the typed line.
    description: str


class GameChangedError(Exception):
    """Raised by a command that has changed the game, to abandon the question that was open."""


class Session(ABC):
    """Runs one game with a user, and keeps its record saved. A subclass says where the moves come from."""

    def __init__(self, ui: UI, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        self.ui = ui
        self.record = record
        self.saver = saver
        self.budget = budget
        self.seed = seed
        self.undone: list[Record] = []  # The stack for `redo`.
        self._numbered_moves: tuple[Position, list[int]] | None = None  # What `#2` refers to, and where.
        self._cannot_save = False
        self._as_opened = record.positions[0], list(record.texts), list(record.sums), record.resigned
        self._has_changed = False
        self._thinking_seconds = 0.0  # How long this turn's questions have been open.
        self._was_typed_out = True  # This is false if the latest answer was a number such as `#2`.
        self._warned_at: tuple[int, int] | None = None  # The seat and the turn of the latest warning of a threat.
        self._answers = AnswerReader()
        self._pause_factor = 1.0  # It grows with the length of the latest log entry.
        self.commands = {
            "hint": Command(self.hint, "ranks your best moves"),
            "moves": Command(self._moves, "lists the moves. #2 then makes the second, as after a hint"),
            "undo": Command(self._undo, "takes back your last entry. 'undo 3' takes back three"),
            "redo": Command(self._redo, "brings back what undo took"),
            "unseen": Command(self._unseen, "lists the cards that you have not seen"),
            "table": Command(lambda _: ui.write(self.seen.draw()), "draws the table again"),
            "rules": Command(self._rules, "explains the game and its moves"),
            "save": Command(self._save_as, "says where the game is saved. 'save FILE' goes on in another file"),
            "help": Command(self._help, "shows this list"),
            "quit": Command(self._quit, "leaves. The game is saved"),
        }
        if ui.is_full_screen:
            self.commands["explore"] = Command(self._explore, "tries moves on the analysis board, with what you know")
            del self.commands["table"]

    @property
    def now(self) -> Position:
        return self.record.now

    @property
    @abstractmethod
    def viewer(self) -> int:
        """The seat whose hidden cards may be shown now, or PUBLIC."""

    @abstractmethod
    def step(self) -> None:
        """Gets the next move or moves, and commits them."""

    @abstractmethod
    def is_user_input(self, index: int) -> bool:
        """Returns whether the record's move at `index` counts as the user's input, which `undo` goes back to."""

    @abstractmethod
    def log_entry(self, index: int) -> LogEntry:
        """Returns the log entry for the record's move at `index`."""

    @property
    def seen(self) -> Position:
        """The current position without the cards that are hidden from the viewer."""
        return limited_to(self.now, self.viewer)

    def view(self) -> View:
        return View(self.seen, self.viewer)

    def run(self) -> bool:
        """Runs the game until it ends or the user quits. Returns whether the user wants another game."""
        for warning in self.now.game.files.warnings(self.now.state):
            self.ui.warn(warning)
        try:
            self.redraw()
            self.welcome()
            with reusing_pools():
                while not self.now.state.over:
                    try:
                        self.step()
                    except GameChangedError:
                        self.redraw()
            self.ui.write(f"\n{self.seen.draw()}")
            self.save()
            return self._after_game()
        except EOFError:
            return False
        finally:
            self.save()
            if self.saver.has_file and not self._cannot_save:
                self.ui.print_on_exit(self._exit_message(), self.saver.path)

    def redraw(self) -> None:
        """Saves and shows the game afresh, when it is opened or after a command has changed it."""
        self._thinking_seconds = 0.0
        self.save()
        self.ui.set_side_panel()
        if self.ui.is_full_screen:
            self.ui.replace_log([self.log_entry(index) for index in range(len(self.record.moves))[-_LOG_LENGTH:]])
            self.ui.show(self.view())

    def welcome(self) -> None:
        self.ui.write(layout.dim("Type help for the commands."))

    def _exit_message(self) -> str:
        if self.now.state.over:
            return "To go over the game:\n  pizzacli review"
        return f"To go on later:\n  pizzacli {'play' if self.record.assisted is None else 'assist'} --resume"

    def _after_game(self) -> bool:
        """Offers what can follow a finished game, such as a review. Returns whether to play again."""
        ending = Ending(self.ui, self.record, self.saver.path if self.saver.has_file else None, self.budget, self.seed)
        remarks = ending.remarks() if self._has_changed else []  # Opening a finished game changes nothing.
        self.ui.pause(FINAL_PAUSE)
        return ending.offer_more(remarks)

    def save(self) -> None:
        """Saves the record if it has changed or the user named a file. A failure is only warned of, once."""
        self._has_changed = self._has_changed or self._differs_from_opened()
        if not (self._has_changed or self.saver.is_requested):
            return
        try:
            self.saver.save(self.record.to_text())
            self._cannot_save = False
        except InputError as error:
            if not self._cannot_save:
                self.ui.warn(f"{safe(error.message)}. The game goes on, and 'save FILE' tries another place.")
            self._cannot_save = True

    def _differs_from_opened(self) -> bool:
        (start, texts, sums, resigned), record = self._as_opened, self.record
        if record.resigned != resigned:
            return True
        if record.positions[0] is not start or record.texts[: len(texts)] != texts or record.sums != sums:
            return True
        return any(map(self.needs_saving, range(len(texts), len(record.moves))))

    def needs_saving(self, index: int) -> bool:
        """Returns whether the new move at `index` is reason enough to save the record."""
        return True

    def commit(self, move: int, pause: float = 0.0) -> None:
        """Adds a move to the record, saves it, and then shows it. An unannounced deal is saved with a later move.

        The previous table stays in view for `pause` seconds, or longer if its log entry was long.
        """
        if interrupts.is_due():  # The user has quit, so a bot's thinking may have been cut short
            raise EOFError
        self.record.add(move)
        self._thinking_seconds = 0.0
        entry = self.log_entry(len(self.record.moves) - 1)
        if entry.sentences or self.now.seat:
            self.save()
            self.ui.pause(pause * self._pause_factor if entry.sentences else 0.0)
            self._pause_factor = max(1.0, sum(map(len, entry.sentences)) / _CHARS_PER_PAUSE)
            self.ui.log(entry)
            self.show_move()

    def show_move(self) -> None:
        self.ui.show(self.view())

    def read_answer(self, question: Question) -> str:
        """Asks the question, runs any commands, and returns the first other answer. `#2` becomes that move's text."""
        while True:
            asked = time.monotonic()
            line = self.ui.read(question._replace(commands=question.commands or list(self.commands)))
            self._thinking_seconds += time.monotonic() - asked
            self._was_typed_out = not line.startswith("#")
            word, _, rest = line.partition(" ")
            word = "quit" if word.lower() in QUIT_WORDS else "help" if word == "?" else word.lower()
            try:
                if word not in self.commands:
                    if not self._was_typed_out:
                        return self._move_by_number(line[1:])
                    return self._answers.whole_move(self.seen, line) if question.is_move else line
                self.commands[word].run(rest.strip())
            except InputError as error:
                self.ui.show_error(error)

    def record_calculation(self, line: str, is_right: bool) -> None:
        """Records the typed line for `stats` if it is a calculation, and restarts the timer if it was right."""
        if self._was_typed_out:
            self.record.sums += sums_in(line, self.seen, len(self.record.moves), is_right, self._thinking_seconds)
        if is_right:
            self._thinking_seconds = 0.0

    def _move_by_number(self, number: str) -> str:
        """Returns the text of the move with this number in the latest advice, or else among the legal moves."""
        index = fields.as_whole(number)
        listed = (
            self._numbered_moves[1]
            if self._numbered_moves and self._numbered_moves[0] is self.now
            else self.seen.state.legal_moves()
        )
        for move in itertools.islice(listed, index - 1, None) if index and 0 < index <= JSON_LIMIT else ():
            return self.seen.format(move)
        raise InputError(f"there is no move number {quote(number)}. Type moves for the list")

    def advise(self) -> Advice | RollAdvice:
        """Searches the viewer's position, and numbers the best moves so that the user can type `#2`."""
        self.ui.show_busy("Thinking")
        advice = best(self.seen, self.budget, derive(self.seed, "hint", len(self.record.moves)))
        self._numbered_moves = (
            (self.now, [verdict.move for verdict in advice.top_choices(HINT_MOVES)])
            if isinstance(advice, Advice)
            else None
        )
        return advice

    def new_threat(self, advice: Advice) -> str:
        """Returns the advice's warning of a threat, unless the viewer has been warned in this turn."""
        state = self.now.state
        turn = self.viewer, state.clock() if self.now.game.has_long_turns else len(self.record.moves)
        if not advice.threat or turn == self._warned_at:
            return ""
        self._warned_at = turn
        return advice.threat

    def show_ranking(self, advice: Advice | RollAdvice) -> None:
        """Shows the advice's best moves, and beside the table also the steps of the best turn."""
        if self.ui.is_full_screen and isinstance(advice, Advice):
            plan = turn_plan.checklist(self.record, advice.comparison.line(advice.comparison.best), self.viewer)
            self.ui.set_side_panel(*tutor.format_ranking(advice, HINT_MOVES, plan, self.new_threat(advice)))
        else:
            self.ui.show_page("Advice", advice.to_text(HINT_MOVES, brief=True))

    def hint(self, rest: str) -> None:
        self.show_ranking(self.advise())

    def _moves(self, rest: str) -> None:
        self._numbered_moves = None
        title = "Go back first, and then type a number such as #1 to make that move."
        self.ui.show_page(title, moves_text(self.seen, JSON_LIMIT if rest else None, "'moves all'"))

    def _unseen(self, rest: str) -> None:
        self.ui.show_page("Unseen cards", "\n".join(self.now.game.renderer.unseen_cards(self.seen.state)))

    def _rules(self, rest: str) -> None:
        self.ui.show_page("Rules", layout.from_markdown(self.view().rules or self.now.game.rules_page()))

    def _explore(self, rest: str) -> None:
        self.ui.explore(self.record, self.viewer, self.budget, self.seed)

    def _undo(self, rest: str) -> None:
        indexes = [index for index in range(len(self.record.moves)) if self.is_user_input(index)]
        if not indexes:
            raise InputError("there is nothing to take back")
        for index in reversed(indexes[-fields.read_whole(rest or 1, 1, len(indexes)) :]):
            self.take_back(index)
        self.ui.say("Taken back.")
        raise GameChangedError

    def take_back(self, index: int) -> None:
        """Removes the move at `index` and all later ones, in a way that `redo` can reverse."""
        self.undone.append(self.record)
        self.record = self.record.until(index)

    def _redo(self, rest: str) -> None:
        if not self.undone:
            raise InputError("there is nothing to bring back")
        for _ in range(fields.read_whole(rest or 1, 1, len(self.undone))):
            self.record = self.undone.pop()
        self.ui.say("Brought back.")
        raise GameChangedError

    def _save_as(self, rest: str) -> None:
        saver = Saver(place_to_save(self.now.game.name, rest.strip("\"'"))) if rest else self.saver
        saver.save(self.record.to_text())
        self.saver, self._cannot_save = saver, False
        self.ui.say_unwrapped(f"Saved as {safe(str(saver.path))}")

    def example(self) -> str:
        """Returns a move's text for the help page, to show how moves are typed."""
        return f'"{self.seen.example()}"'

    def _help(self, rest: str) -> None:
        meanings = {name: command.description for name, command in self.commands.items()}
        page = help_page(self.example(), meanings, self.ui.is_full_screen)
        reports = "" if self.record.assisted is None else self.now.game.follower.help
        self.ui.show_page("Help", f"{layout.wrap(reports)}\n\n{page}" if reports else page)

    def _quit(self, rest: str) -> None:
        raise EOFError
