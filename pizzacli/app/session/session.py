"""What playing and assisting share: the game's loop, its record and file, and the commands at the prompt.

What the screen says at the great moments of a game.
"""

import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.pool_cache import keeping_crew
from pizzacli.app.advice.best import best
from pizzacli.app.advice.report import Advice
from pizzacli.app.advice.rolls import RollAdvice
from pizzacli.app.history.sums import sums_in
from pizzacli.app.positions import JSON_LIMIT, moves_text
from pizzacli.app.session import review as reviewing
from pizzacli.app.session import tutor
from pizzacli.app.session.ui import GAP, QUITTING, Event, Front, Notice, Option, Question, Remark, View
from pizzacli.core.seeds import derive
from pizzacli.errors import InputError, listing, quote
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, place_to_save
from pizzacli.io.interfaces import rules_page, teaching_for
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

CONTROLS = [
    "What can be picked has a heavy edge or a ▸. Click it, or go there with the",
    "arrow keys and press Enter. Escape puts your picks back.",
    "Enter skips ahead while the others move, and Tab completes what you type.",
    "Page Up and Page Down scroll a long hint.",
    "",
]


def help_page(example: str, commands: Mapping[str, str], is_screen: bool) -> str:
    lines = [layout.wrap(f"Type a move{f' (like {example})' * bool(example)}, or one of these:")]
    lines += [layout.wrap(f"  {name:8}{meaning}", " " * 10) for name, meaning in commands.items()]
    return "\n".join([*CONTROLS * is_screen, *lines])


def opening(position: Position, *more: Remark) -> Notice:
    """The primer's first line is the goal. The others run on, except where they are a list."""
    first, *lines = teaching_for(position.state.game).primer(position.state)
    lines = [line.replace("heart pizza", "heart pizza (♥)") for line in lines]
    goal, rest = first, [" ".join(lines)]
    if first.endswith(":"):
        goal, _, lead = first.rpartition(". ")
        goal, rest = f"{goal}.", [lead, *(line.replace("- ", "• ", 1) for line in lines)]
    remarks = [Remark(goal, "strong"), GAP, *map(Remark, rest), *(each for remark in more for each in (GAP, remark))]
    return Notice(position.io.title, remarks)


def ending_notice(record: Record) -> Notice:
    """Who has won, and how each seat stands."""
    end, teaching = record.now, teaching_for(record.now.state.game)
    winners = [seat - 1 for seat in end.winners]
    people = [seat for seat, bot in enumerate(record.bots) if bot is None and record.assisted in (None, seat)]
    names = [end.labels[seat] for seat in winners]
    if len(names) == 1:
        title = f"{grammar.does(names[0], 'win')}!"
    elif names:
        title = f"{listing(names)} {'win together' if end.state.is_cooperative() else 'share the win'}!"
    else:
        title = f"{end.io.wording.unwon(end.state)}{'!' * (end.state.score(0) > 0)}"
    top = end.state.score(min(winners, default=0))
    seats = sorted(range(end.state.players), key=lambda seat: (seat not in winners, abs(end.state.score(seat) - top)))
    standings = [
        Remark(
            f"{'★ ' * (seat in winners)}{end.labels[seat]}: {teaching.standing(end.state, seat)}",
            "strong" if seat in winners else "plain",
        )
        for seat in seats
    ]
    return Notice(grammar.sentence(title), standings, is_feast=bool(set(winners) & set(people)), is_sudden=True)


HINT_MOVES = 3
LAST_LOOK = 1.5  # seconds at the final table, before the result covers it
_GLANCE = 45  # characters
_RETOLD = 60  # moves, after an undo or when a game is opened


class Command(NamedTuple):
    run: Callable[[str], None]  # given the rest of the line
    meaning: str


class ChangedError(Exception):
    """A command has changed the game, so the question that was asked no longer stands."""


class Sitting(ABC):
    can_repeat = False  # whether another such game may follow

    def __init__(self, front: Front, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        self.front = front
        self.record = record
        self.saver = saver
        self.budget = budget
        self.seed = seed
        self.undone: list[Record] = []  # for redo, the latest last
        self._listed: tuple[Position, list[int]] | None = None  # the advice that #2 refers to, and its position
        self._cannot_save = False
        self._opened = record.positions[0], list(record.texts), list(record.sums)
        self._has_changed = False
        self._thought = 0.0  # seconds for which this turn's questions have been open
        self._is_own_line = True  # whether the last entry was not picked from a list
        self._reading = 1.0  # how many glances the move that was told last takes
        self.commands = {
            "hint": Command(self.hint, "ranks your best moves"),
            "moves": Command(self._moves, "lists the moves; #2 then makes the second, as after a hint"),
            "undo": Command(self._undo, "takes back your last entry; 'undo 3' takes back three"),
            "redo": Command(self._redo, "brings back what undo took"),
            "unseen": Command(self._unseen, "lists the cards that you have not seen"),
            "table": Command(lambda _: front.write(self.seen.draw()), "draws the table again"),
            "rules": Command(self._rules, "explains the game and its moves"),
            "save": Command(self._save_as, "says where the game is saved; 'save FILE' goes on in another file"),
            "help": Command(self._help, "shows this list"),
            "quit": Command(self._quit, "stops; the game is saved"),
        }
        if front.is_screen:
            self.commands["explore"] = Command(self._explore, "tries moves on the analysis board, with what you know")
            del self.commands["table"]

    @property
    def now(self) -> Position:
        return self.record.now

    @property
    @abstractmethod
    def viewer(self) -> int:
        """The seat whose secrets may be shown now, or PUBLIC."""

    @abstractmethod
    def step(self) -> None:
        """Moves the game on."""

    @abstractmethod
    def is_entry(self, place: int) -> bool:
        """Whether `undo` goes back to this move."""

    @abstractmethod
    def event(self, place: int) -> Event:
        """A move of the record, as it is told."""

    @property
    def seen(self) -> Position:
        return self.now.view(self.viewer)

    def view(self) -> View:
        return View(self.seen, self.viewer)

    def run(self) -> bool:
        """Returns whether another game is wanted."""
        for warning in self.now.io.files.warnings(self.now.state):
            self.front.warn(warning)
        try:
            self._show_anew()
            self.welcome()
            with keeping_crew():
                while not self.now.state.over:
                    try:
                        self.step()
                    except ChangedError:
                        self._show_anew()
            self.front.write(f"\n{self.seen.draw()}")
            self.save()
            return self._close()
        except EOFError:
            return False
        finally:
            self.save()
            if self.saver.has_file and not self._cannot_save:
                self.front.part(self._farewell(), self.saver.path)

    def _show_anew(self) -> None:
        self._thought = 0.0
        self.save()
        self.front.note()
        if self.front.is_screen:
            self.front.retell([self.event(place) for place in range(len(self.record.moves))[-_RETOLD:]])
            self.front.show(self.view())

    def welcome(self) -> None:
        self.front.write(layout.dim("Type help for the commands."))

    def _farewell(self) -> str:
        if self.now.state.over:
            return "To go over the game:\n  pizzacli review"
        return f"To go on later:\n  pizzacli {'play' if self.record.assisted is None else 'assist'} --resume"

    def _close(self) -> bool:
        front = self.front
        if not front.is_screen:
            is_asked = None in self.record.bots and front.is_terminal
            if is_asked and front.confirm("Review the game now?", "Yes", "No", default=False):
                self._review()
            return False
        options = [Option("Play again", "p")] * self.can_repeat
        options += [Option("Review", "r"), Option("Explore", "e"), Option("Leave", "l")]
        front.linger(LAST_LOOK)
        ending = Question("", options=options, notice=ending_notice(self.record))
        while (answer := front.read(ending)) in ("r", "e"):
            if answer == "r":
                self._review()
            else:
                front.explore(self.record, None, self.budget, self.seed)
        return answer == "p"

    def _review(self) -> None:
        source = self.saver.path if self.saver.has_file else None
        review = reviewing.review(self.front, self.record, source, Budget(jobs=self.budget.jobs), self.seed)
        self.front.page("Review", review.to_text())

    def save(self) -> None:
        """Writes nothing until the game has changed. A failure is told once, and the game goes on."""
        self._has_changed = self._has_changed or self._differs_from_opened()
        if not (self._has_changed or self.saver.is_requested):
            return
        try:
            self.saver.save(self.record.to_text())
            self._cannot_save = False
        except InputError as error:
            if not self._cannot_save:
                self.front.warn(f"{safe(error.message)}. The game goes on; 'save FILE' tries another place.")
            self._cannot_save = True

    def _differs_from_opened(self) -> bool:
        (start, texts, sums), record = self._opened, self.record
        if record.positions[0] is not start or record.texts[: len(texts)] != texts or record.sums != sums:
            return True
        return any(map(self.is_change, range(len(texts), len(record.moves))))

    def is_change(self, place: int) -> bool:
        """Tells whether this move is reason enough to write the record."""
        return True

    def commit(self, move: int, pause: float = 0.0) -> None:
        """Makes a move. It is on disk before it is told; only a silent deal waits for the next move.

        The table before it stays in view for `pause` seconds, or longer if there was much to read.
        """
        if interrupts.is_due():  # the person has left, so a bot's thinking may have been cut short
            raise EOFError
        self.record.add(move)
        self._thought = 0.0
        event = self.event(len(self.record.moves) - 1)
        if event.sentences or self.now.seat:
            self.save()
            self.front.linger(pause * self._reading if event.sentences else 0.0)
            self._reading = max(1.0, sum(map(len, event.sentences)) / _GLANCE)
            self.front.tell(event)
            self.show_move()

    def show_move(self) -> None:
        self.front.show(self.view())

    def entry(self, question: Question) -> str:
        """The next answer that is not a command, with `#2` replaced by that move."""
        while True:
            asked = time.monotonic()
            line = self.front.read(question._replace(commands=question.commands or list(self.commands)))
            self._thought += time.monotonic() - asked
            self._is_own_line = not line.startswith("#")
            word, _, rest = line.partition(" ")
            word = "quit" if word.lower() in QUITTING else "help" if word == "?" else word.lower()
            try:
                if word not in self.commands:
                    return line if self._is_own_line else self._numbered(line[1:])
                self.commands[word].run(rest.strip())
            except InputError as error:
                self.front.refuse(error)

    def note_sum(self, line: str, is_right: bool) -> None:
        """For `stats`, if the last entry was one."""
        if self._is_own_line:
            self.record.sums += sums_in(line, self.seen, len(self.record.moves), is_right, self._thought)
        if is_right:
            self._thought = 0.0

    def _numbered(self, number: str) -> str:
        """From the list that was shown last."""
        place = fields.as_whole(number)
        listed = self._listed[1] if self._listed and self._listed[0] is self.now else self.seen.state.moves()
        for move in itertools.islice(listed, place - 1, None) if place and 0 < place <= JSON_LIMIT else ():
            return self.seen.format(move)
        raise InputError(f"there is no move number {quote(number)}; type moves for the list")

    def advise(self) -> Advice | RollAdvice:
        """From now on, #2 means its second move."""
        self.front.busy("Thinking")
        advice = best(self.seen, self.budget, derive(self.seed, "hint", len(self.record.moves)))
        self._listed = (
            (self.now, [verdict.move for verdict in advice.offered(HINT_MOVES)]) if isinstance(advice, Advice) else None
        )
        return advice

    def rank(self, advice: Advice | RollAdvice, *above: Remark) -> None:
        if self.front.is_screen and isinstance(advice, Advice):
            self.front.note(*above, *tutor.ranking(advice, HINT_MOVES))
        else:
            self.front.page("Advice", advice.to_text(HINT_MOVES, brief=True))

    def hint(self, rest: str) -> None:
        self.rank(self.advise())

    def _moves(self, rest: str) -> None:
        self._listed = None
        self.front.page("Moves", moves_text(self.seen, JSON_LIMIT if rest else None, "'moves all'"))

    def _unseen(self, rest: str) -> None:
        self.front.page("Unseen cards", "\n".join(self.now.io.wording.unseen(self.seen.state)))

    def _rules(self, rest: str) -> None:
        self.front.page("Rules", layout.from_markdown(self.view().rules or rules_page(self.now.state.game)))

    def _explore(self, rest: str) -> None:
        self.front.explore(self.record, self.viewer, self.budget, self.seed)

    def _undo(self, rest: str) -> None:
        places = [place for place in range(len(self.record.moves)) if self.is_entry(place)]
        if not places:
            raise InputError("there is nothing to take back")
        for place in reversed(places[-fields.read_whole(rest or 1, 1, len(places)) :]):
            self.undone.append(self.record)
            self.record = self.record.until(place)
        self.front.say("Taken back.")
        raise ChangedError

    def _redo(self, rest: str) -> None:
        if not self.undone:
            raise InputError("there is nothing to bring back")
        for _ in range(fields.read_whole(rest or 1, 1, len(self.undone))):
            self.record = self.undone.pop()
        self.front.say("Brought back.")
        raise ChangedError

    def _save_as(self, rest: str) -> None:
        saver = Saver(place_to_save(self.now.state.game, rest.strip("\"'"))) if rest else self.saver
        saver.save(self.record.to_text())
        self.saver, self._cannot_save = saver, False
        self.front.state(f"Saved as {safe(str(saver.path))}")

    def example(self) -> str:
        """Of how a move is typed."""
        return f'"{self.seen.example()}"'

    def _help(self, rest: str) -> None:
        meanings = {name: command.meaning for name, command in self.commands.items()}
        self.front.page("Help", help_page(self.example(), meanings, self.front.is_screen))

    def _quit(self, rest: str) -> None:
        raise EOFError
