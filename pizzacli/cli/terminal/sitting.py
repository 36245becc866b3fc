"""What playing and assisting share: the record, its file, and the commands at the prompt."""

import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from pizzacli.ai.parallel.crews import keeping_crew
from pizzacli.ai.search.budget import Budget
from pizzacli.app.advice import Advice
from pizzacli.app.best import best
from pizzacli.app.moves import JSON_LIMIT, moves_text
from pizzacli.app.review import DEFAULT_SIMS
from pizzacli.app.rolls import RollAdvice
from pizzacli.cli.terminal import output, reviewing
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.errors import InputError, quote
from pizzacli.games.seeds import derive
from pizzacli.games.state import PUBLIC
from pizzacli.io.files.saving import Saver, place_to_save
from pizzacli.io.game import rules_page
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.schema import fields
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

HINT_MOVES = 3
_MOST_COMPLETIONS = 300
Command = tuple[Callable[[str], None], str]  # what it does with the rest of the line, and its help


class ChangedError(Exception):
    """A command has changed the game, so the question that was asked no longer stands."""


class Sitting(ABC):
    def __init__(self, console: Console, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        self.console = console
        self.record = record
        self.saver = saver
        self.budget = budget
        self.seed = seed
        self.deadline: float | None = None  # in real time, when the prompt gives up
        self.undone: list[Record] = []  # for redo, the latest last
        self._listed: tuple[Position, list[int]] | None = None  # the advice that #2 refers to, and its position
        self._cannot_save = False
        self.commands: dict[str, Command] = {
            "hint": (self.hint, "ranks your best moves"),
            "moves": (self._moves, "lists the moves; #2 then makes the second, as after a hint"),
            "undo": (self._undo, "takes back your last entry; 'undo 3' takes back three"),
            "redo": (self._redo, "brings back what undo took"),
            "unseen": (
                lambda _: output.show("\n".join(self.now.io.wording.unseen(self.seen.state))),
                "lists the cards that you have not seen",
            ),
            "table": (lambda _: output.show(self.seen.draw()), "draws the table again"),
            "rules": (
                lambda _: output.page(layout.from_markdown(rules_page(self.now.state.game))),
                "explains the game and its moves",
            ),
            "save": (self._save_as, "says where the game is saved; 'save FILE' goes on in another file"),
            "help": (self._help, "shows this list"),
            "quit": (self._quit, "stops; the game is saved"),
        }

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

    @property
    def seen(self) -> Position:
        return self.now.view(self.viewer)

    def run(self) -> None:
        output.note_slow_engine()
        output.warn_of(self.now.io.files.warnings(self.now.state))
        try:
            self.welcome()
            self.save()
            with keeping_crew():
                while not self.now.state.over:
                    try:
                        self.step()
                    except ChangedError:
                        self.save()
            output.show(f"\n{self.seen.draw()}")
            self.save()
            self._offer_review()
        except EOFError:
            pass
        finally:
            self.save()
            if self.saver.has_file and not self._cannot_save:
                output.show(self._farewell())

    def welcome(self) -> None:
        output.show(layout.dim("Type help for the commands. Tab completes a move."))

    def _farewell(self) -> str:
        path = safe(output.as_argument(str(self.saver.path)))
        if self.now.state.over:
            return f"To go over the game:\n  pizzacli review {path}"
        return f"To go on later:\n  pizzacli {'play' if self.record.assisted is None else 'assist'} --resume {path}"

    def _offer_review(self) -> None:
        has_people = None in self.record.bots and self.console.is_terminal
        if has_people and self.console.read("Review the game now? [y/N] ", owner=PUBLIC).lower() in ("y", "yes"):
            review = reviewing.review(self.record, Budget(DEFAULT_SIMS, jobs=self.budget.jobs), self.seed)
            self.record.review = review.summary() or self.record.review
            output.page(review.to_text())

    def save(self) -> None:
        """A failure is told once, and the game goes on."""
        try:
            self.saver.save(self.record.to_text())
            self._cannot_save = False
        except InputError as error:
            if not self._cannot_save:
                output.warn(f"Warning: {error.message}. The game goes on; 'save FILE' tries another place.")
            self._cannot_save = True

    def commit(self, move: int, viewer: int, quietly: bool = False) -> None:
        """Makes a move. It is on disk before it is told; only a silent deal waits for the next move.

        `quietly` tells only what the move leads to.
        """
        told = self.now.narrate(move, viewer)[quietly:]
        self.record.add(move)
        if told or self.now.seat:
            self.save()
        for line in told:
            output.show(layout.wrap(line, "  "))

    def entry(self, prompt: str) -> str:
        """The next line that is not a command, with `#2` replaced by that move."""
        while True:
            left = None if self.deadline is None else max(0.0, self.deadline - time.monotonic())
            line = self.console.read(prompt, self._completions, self.viewer, left)
            word, _, rest = line.partition(" ")
            word = {"?": "help", "q": "quit", "exit": "quit"}.get(word.lower(), word.lower())
            try:
                if word not in self.commands:
                    return self._numbered(line[1:]) if line.startswith("#") else line
                self.commands[word][0](rest.strip())
            except InputError as error:
                complain(error)

    def _numbered(self, number: str) -> str:
        """From the list that was shown last."""
        place = fields.as_whole(number)
        listed = self._listed[1] if self._listed and self._listed[0] is self.now else self.seen.state.moves()
        for move in itertools.islice(listed, place - 1, None) if place and 0 < place <= JSON_LIMIT else ():
            return self.seen.format(move)
        raise InputError(f"there is no move number {quote(number)}; type moves for the list")

    def _completions(self) -> list[str]:
        return [*itertools.islice(self.seen.moves(), _MOST_COMPLETIONS), *self.commands]

    def advise(self) -> Advice | RollAdvice:
        """From now on, #2 means its second move."""
        advice = best(self.seen, self.budget, derive(self.seed, "hint", len(self.record.moves)))
        self._listed = (
            (self.now, [verdict.move for verdict in advice.shown(HINT_MOVES)]) if isinstance(advice, Advice) else None
        )
        return advice

    def hint(self, rest: str) -> None:
        output.show(self.advise().to_text(HINT_MOVES, brief=True))

    def _moves(self, rest: str) -> None:
        self._listed = None
        output.page(moves_text(self.seen, JSON_LIMIT if rest else None, "'moves all'"))

    def _undo(self, rest: str) -> None:
        places = [place for place in range(len(self.record.moves)) if self.is_entry(place)]
        if not places:
            raise InputError("there is nothing to take back")
        for place in reversed(places[-fields.read_whole(rest or 1, 1, len(places)) :]):
            self.undone.append(self.record)
            self.record = self.record.until(place)
        output.show("Taken back.")
        raise ChangedError

    def _redo(self, rest: str) -> None:
        if not self.undone:
            raise InputError("there is nothing to bring back")
        for _ in range(fields.read_whole(rest or 1, 1, len(self.undone))):
            self.record = self.undone.pop()
        output.show("Brought back.")
        raise ChangedError

    def _save_as(self, rest: str) -> None:
        saver = Saver(place_to_save(self.now.state.game, rest.strip("\"'"))) if rest else self.saver
        saver.save(self.record.to_text())
        self.saver, self._cannot_save = saver, False
        output.show(f"Saved as {safe(str(saver.path))}")

    def _help(self, rest: str) -> None:
        example = self.seen.example()
        output.show(layout.wrap(f'Type a move, such as "{example}", or one of these:'))
        for name, (_, meaning) in self.commands.items():
            output.show(layout.wrap(f"  {name:8}{meaning}", " " * 10))

    def _quit(self, rest: str) -> None:
        raise EOFError
