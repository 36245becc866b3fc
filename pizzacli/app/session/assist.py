"""The session that follows a game at a real table from what the user types, and advises the user's seat.

Several corrections can be given at once, as in `insert 12 MOVE; fix 15 MOVE`, where only all of them make a legal game.
`set` keeps all the moves if one wrong entry or a wrong starting table explains the difference. Otherwise, and after
`lost`, the game so far stays in its file, and the rest is saved in a new file beside it.
"""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.report import Advice
from pizzacli.app.session import conflicts, transcript
from pizzacli.app.session.session import HINT_MOVES, Command, GameChangedError, Session
from pizzacli.app.session.ui import BACK, UI, LogEntry, Notice, Paragraph, Question, View
from pizzacli.app.table import edit, interview
from pizzacli.app.table.draft import FlagValues
from pizzacli.core.state import only_move
from pizzacli.errors import InputError, listing, quote
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver
from pizzacli.io.scene import Area, Scene
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import fold, safe

T = TypeVar("T")
_SHOWN_HISTORY = 22
_MOST_COMPLETIONS = 4


def describe_table(
    ui: UI, game: AnyGame, given: FlagValues, players: int | None, options: dict[str, Any], setting: interview.Setting
) -> interview.DescribedTable:
    """Asks about a game in progress, and shows the table as it takes shape."""
    shown = ""

    def show(so_far: Position | list[str]) -> None:
        nonlocal shown
        if isinstance(so_far, Position):
            text = f"\n{so_far.draw()}\n"
            ui.show(View(so_far, 0))
        else:
            text = layout.dim(layout.wrap(" ".join(so_far))) if so_far else ""
            scene = Scene(game.title, (), [Area("The table so far", (), (), drawing=so_far or ["Nothing yet."])])
            ui.show(View(Position.of(game, game.new_table(None, {})), 0, scene))
        if text and text != shown:
            ui.write(text)
        shown = text

    ask = functools.partial(ui.ask, can_go_back=True)
    return interview.describe(game, given, players, options, ask, setting._replace(show=show))


def _completions(reports: list[list[str]], typed: str) -> list[str]:
    """Returns the shortest few reports of legal moves that start with the typed text, one for each move."""
    start = typed.lower().lstrip()
    fitting = (next((text for text in texts if text.lower().startswith(start)), "") for texts in reports)
    return sorted(filter(None, fitting), key=len)[:_MOST_COMPLETIONS] if start else []


def join_mid_game(ui: UI, described: interview.DescribedTable, own: int, names: Sequence[str | None]) -> Record:
    """Returns a record that starts from a described table in mid-game, and tells the user what was assumed."""
    record = transcript.new_record(transcript.described_position(described, own), own, names)
    if described.assumed:
        ui.say(f"Assumed: {' '.join(map(grammar.sentence, described.assumed))}")
    return record


class AssistSession(Session):
    def __init__(self, ui: UI, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        super().__init__(ui, record, saver, budget, seed)
        self.seat = record.assisted or 0
        self._within_entry: set[int] = set()  # The indexes of moves that one line gave after its first.
        fix, insert, delete = (functools.partial(self._correct, verb) for verb in transcript.EDITS)
        self.commands |= {
            "history": Command(self._history, "lists the latest moves with their numbers; 'history all' lists all"),
            "fix": Command(fix, "'fix 12 MOVE' corrects move 12, and keeps the later ones"),
            "insert": Command(insert, "'insert 12 MOVE' puts a missed move before move 12"),
            "delete": Command(delete, "'delete 12' takes move 12 out"),
            "set": Command(self._set, "corrects the table, like 'set hand 7 to 9'; 'set' alone lists what it can"),
            "lost": Command(self._restart_from_table, "asks how the table is now; use it at your turn"),
        }

    @property
    def viewer(self) -> int:
        return self.seat

    @property
    def seen(self) -> Position:
        return self.now  # The record holds only what the user typed, so it has nothing to hide.

    def is_user_input(self, index: int) -> bool:
        return self.needs_saving(index) and index not in self._within_entry

    def needs_saving(self, index: int) -> bool:
        """Returns false for forced outcomes, which are filled in again whenever the record is opened."""
        return transcript.forced_outcome(self.record.positions[index]) is None

    def log_entry(self, index: int) -> LogEntry:
        position = self.record.positions[index]
        told = position.narrate(self.record.moves[index], self.seat)
        return LogEntry(
            told, position.state.current_player() == self.seat, index + 1 if self.needs_saving(index) else None
        )

    def step(self) -> None:
        unseen = transcript.forced_outcome(self.now)
        if unseen is not None:
            self.commit(unseen)
            return
        self.ui.show(self.view())
        task, default = self._question()
        self.ui.write(layout.wrap(task))
        self._enter(self._read_entry(task, default))

    def _enter(self, moves: list[int]) -> None:
        """Commits the moves of one line. Where a turn has many moves, `undo` takes them back together."""
        first = len(self.record.moves)
        self._within_entry = {index for index in self._within_entry if index < first}
        if self.now.game.has_long_turns and self.now.seat:
            self._within_entry.update(range(first + 1, first + len(moves)))
        self.undone.clear()
        self.ui.set_side_panel()
        for move in moves:
            self.commit(move)

    def _read_entry(self, task: str, default: int | None) -> list[int]:
        """Asks until a line fits the game, and returns its moves. It offers to change an entry that is in the way."""
        now = self.now
        reports = now.game.follower.reports(now.state, now.labels, self.seat) if now.seat else []
        complete = functools.partial(_completions, reports)
        question = Question("> ", task, is_move=True, completions=complete if reports else None)
        refused, conflict = "", None
        while True:
            line = self.read_answer(question)
            offered, conflict = conflict, None
            try:
                if offered and fold(line) in ("y", "yes"):
                    self._resolve(offered, refused)
                elif offered and fold(line) in ("n", "no"):
                    self.ui.write(layout.wrap(task))
                else:
                    return self._read(line, default)
            except InputError as error:
                refused, conflict = line, self._conflict(error)
                if conflict:
                    where = f"the {conflict.thing} was entered at move {conflict.place + 1}"
                    self.ui.say(f"{grammar.sentence(where)} Change that? (y, or enter something else)", "bad")
                    continue
                self.ui.show_error(now.with_names(error))
                if fitting := complete(line):
                    self.ui.write(layout.wrap(f"It could be {listing(map(quote, fitting), 'or')}."))

    def _conflict(self, error: InputError) -> conflicts.Conflict | None:
        if not isinstance(error, transcript.RefusedEntryError):
            return None
        return conflicts.find_conflict(error.draft, error.entry, transcript.entered_indexes(self.record))

    def _resolve(self, conflict: conflicts.Conflict, refused: str) -> None:
        """Asks what the earlier move really was, corrects it, and then enters the line that was refused."""
        number, position = conflict.place + 1, self.record.positions[conflict.place]
        question = f"What was move {number}, instead of {quote(position.spoken(self.record.moves[conflict.place]))}?"
        self._accept(
            self._ask(question, lambda text: transcript.apply_edits(self.record, f"fix {number} {text}", self._ask))
        )
        try:
            self._enter(self._read(refused, None))
        except InputError as error:
            self.ui.show_error(self.now.with_names(error))
        raise GameChangedError

    def _ask(self, question: str, read: Callable[[str], T]) -> T:
        """Asks about an entry that is not complete yet. Going back drops that entry."""

        def read_or_drop(text: str) -> T:
            if fold(text) in (BACK, "undo"):
                raise GameChangedError
            try:
                return read(text)
            except InputError as error:
                raise self.now.with_names(error) from None

        return self.ui.ask(question, read_or_drop, can_go_back=True)

    def _question(self) -> tuple[str, int | None]:
        """Shows advice if the user has a decision, and returns the question and the move that Enter stands for."""
        now = self.now
        if now.seat is None:
            return now.game.explainer.chance_prompt(now.state, now.labels), None
        default = only_move(now.state)
        if default is None and now.seat - 1 == self.seat and not now.missing_cards(self.seat):
            advice = cast(Advice, self.advise())
            if self.ui.is_full_screen:
                self.show_ranking(advice)
            else:
                self.ui.write(f"\n{now.draw()}\n\n{advice.to_text(HINT_MOVES, brief=True)}\n")
            default = advice.analysis.moves[0].move
        if default is None and (question := now.game.follower.question(now.state, now.labels)):
            return question, None
        hint = "" if default is None else f" (Enter: {now.spoken(default)})"
        return f"What is {grammar.whose(now.labels[now.seat - 1])} move?{hint}", default

    def _read(self, line: str, default: int | None) -> list[int]:
        """Returns the moves on a line, or the default for an empty line. Raises InputError if any move is wrong."""
        if line:
            return transcript.with_moves(self.record, line, self._ask).moves[len(self.record.moves) :]
        if default is None:
            raise InputError(f'type what happened, like "{self.now.example()}", or help')
        return [default]

    def hint(self, rest: str) -> None:
        try:
            super().hint(rest)
        except InputError:
            if self.now.seat == self.seat + 1:
                raise
            raise InputError("a hint has to wait for your move. First type what has happened at the table") from None

    def _history(self, rest: str) -> None:
        indexes = transcript.entered_indexes(self.record)
        lines = []
        for index in indexes if rest else indexes[-_SHOWN_HISTORY:]:
            position = self.record.positions[index]
            who = layout.clip(position.labels[position.state.to_move], 20)
            lines.append(f"{index + 1:>5}  {who}: {position.spoken(self.record.moves[index])}")
        self.ui.show_page("History", "\n".join(lines))

    def _correct(self, verb: str, rest: str) -> None:
        self._accept(transcript.apply_edits(self.record, f"{verb} {rest}", self._ask))
        raise GameChangedError

    def _accept(self, correction: transcript.Correction) -> None:
        """Takes over a corrected record, after asking if it hands moves to other players."""
        if correction.reassigned:
            heading, moves = (
                "These moves would then have been made by someone else",
                [*map(safe, correction.reassigned)],
            )
            self.ui.write("\n".join([f"{heading}:", *moves]))
            notice = Notice(heading, [Paragraph(move.strip()) for move in moves])
            if not self.ui.confirm("Is that right?", "Yes, correct it", "No", default=False, notice=notice):
                raise InputError("nothing is changed")
        self._replace_record(correction.record)
        self.ui.say("Corrected.")

    def _replace_record(self, record: Record) -> None:
        self.record = record
        self.undone.clear()
        self._within_entry.clear()

    def _set(self, rest: str) -> None:
        """Edits the table. The record keeps its moves if one wrong entry, or its first table, explains the edit."""
        record = self.record
        table, remark = edit.edit(record.with_history(len(record.moves)), rest, self.seat)
        if conflicts.is_same_table(table, self.now):
            raise InputError("the table is like that already")
        if slip := conflicts.find_slip(record, table, transcript.entered_indexes(record)):
            index, text = slip
            fixed = record.until(index)
            fixed.replay([text, *record.texts[index + 1 :]])
            self._replace_record(fixed)
            self.ui.say(
                f"Corrected. Move {index + 1} is now {quote(fixed.positions[index].spoken(fixed.moves[index]))}."
            )
        elif restarted := self._with_edited_start(rest, table):
            self._replace_record(restarted)
            self.ui.say("Corrected.")
        else:
            self._start_new_record(
                transcript.new_record(table, self.seat), f"Corrected{f': {remark}' if remark else ''}."
            )
        raise GameChangedError

    def _with_edited_start(self, text: str, table: Position) -> Record | None:
        """Returns the record with the edit made to its first table, if its moves then lead to `table`."""
        with suppress(InputError):
            start, _ = edit.edit(self.record.positions[0], text, self.seat)
            record = replace(self.record.until(0), positions=[start])
            record.replay(self.record.texts)
            if conflicts.is_same_table(record.now, table):
                return record
        return None

    def _start_new_record(self, record: Record, message: str = "") -> None:
        """Goes on in a new file with a record that the moves so far do not lead to, so that they are not lost."""
        if self.record.moves and self.saver.has_file:
            message += f" The game so far stays in {safe(str(self.saver.path))}"
            self.saver = Saver(self.saver.path)
        if message:
            self.ui.say_unwrapped(message.strip())
        self._replace_record(record)

    def _restart_from_table(self, rest: str) -> None:
        """Asks the user to describe the table, and starts a new record from there."""
        now, own = self.now, self.seat
        self.ui.set_side_panel()
        self.ui.say("Say how the table is, now that it is your move.")
        names = [*now.labels[own:], *now.labels[:own]]
        with suppress(interview.FirstQuestionError):
            setting = interview.Setting(names, (now, own))
            described = describe_table(self.ui, now.game, {}, now.state.players, now.to_json()["options"], setting)
            self._start_new_record(join_mid_game(self.ui, described, own, now.names))
        raise GameChangedError
