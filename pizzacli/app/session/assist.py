"""The session that follows a game at a real table from what the user types, and advises the user's seat."""

import functools
from collections.abc import Sequence
from typing import cast

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.report import Advice
from pizzacli.app.session import transcript
from pizzacli.app.session.session import HINT_MOVES, Command, GameChangedError, Session
from pizzacli.app.session.ui import UI, LogEntry, Notice, Paragraph, Question
from pizzacli.app.table import interview
from pizzacli.core.state import only_move
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

_SHOWN_HISTORY = 22


def join_mid_game(ui: UI, described: interview.DescribedTable, own: int, names: Sequence[str | None]) -> Record:
    """Returns a record that starts from a described table in mid-game, and tells the user what was assumed."""
    record = transcript.new_record(transcript.described_position(described, own), own, names)
    if described.assumed:
        ui.say(f"Assumed: {'; '.join(described.assumed)}.")
    return record


class AssistSession(Session):
    def __init__(self, ui: UI, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        super().__init__(ui, record, saver, budget, seed)
        self.seat = record.assisted or 0
        fix, insert, delete = (functools.partial(self._correct, verb) for verb in transcript.EDITS)
        self.commands |= {
            "history": Command(self._history, "lists the latest moves with their numbers; 'history all' lists all"),
            "fix": Command(fix, "'fix 12 MOVE' corrects move 12, and keeps the later ones"),
            "insert": Command(insert, "'insert 12 MOVE' puts a missed move before move 12"),
            "delete": Command(delete, "'delete 12' takes move 12 out"),
            "lost": Command(
                self._restart_from_table, "you lost track, or join late: at your turn, say how the table is now"
            ),
        }

    @property
    def viewer(self) -> int:
        return self.seat

    @property
    def seen(self) -> Position:
        return self.now  # The record holds only what the user typed, so it has nothing to hide.

    def is_user_input(self, index: int) -> bool:
        return transcript.forced_outcome(self.record.positions[index]) is None

    def needs_saving(self, index: int) -> bool:
        return self.is_user_input(index)  # the other moves are filled in again whenever the record is opened

    def log_entry(self, index: int) -> LogEntry:
        position = self.record.positions[index]
        told = position.narrate(self.record.moves[index], self.seat)
        return LogEntry(
            told, position.state.current_player() == self.seat, index + 1 if self.is_user_input(index) else None
        )

    def step(self) -> None:
        unseen = transcript.forced_outcome(self.now)
        if unseen is not None:
            self.commit(unseen)
            return
        self.ui.show(self.view())
        task, default = self._question()
        self.ui.write(layout.wrap(task))
        while True:
            line = self.read_answer(Question("> ", task, is_move=True))
            try:
                moves = self._read(line, default)
                break
            except InputError as error:
                self.ui.show_error(self.now.with_names(error))
        self.undone.clear()
        self.ui.set_side_panel()
        for move in moves:
            self.commit(move)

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
        hint = "" if default is None else f" (Enter: {now.spoken(default)})"
        return f"What is {grammar.whose(now.labels[now.seat - 1])} move?{hint}", default

    def _read(self, line: str, default: int | None) -> list[int]:
        """Returns the moves on a line, or the default for an empty line. Raises InputError if any move is wrong."""
        if line:
            return transcript.with_moves(self.record, line).moves[len(self.record.moves) :]
        if default is None:
            raise InputError(f'type what happened, like "{self.now.example()}", or help')
        return [default]

    def _history(self, rest: str) -> None:
        indexes = transcript.entered_indexes(self.record)
        lines = []
        for index in indexes if rest else indexes[-_SHOWN_HISTORY:]:
            position = self.record.positions[index]
            who = layout.clip(position.labels[position.state.to_move], 20)
            lines.append(f"{index + 1:>5}  {who}: {position.spoken(self.record.moves[index])}")
        self.ui.show_page("History", "\n".join(lines))

    def _correct(self, verb: str, rest: str) -> None:
        correction = transcript.apply_edits(self.record, f"{verb} {rest}")
        if correction.reassigned:
            heading, moves = (
                "These moves would then have been made by someone else",
                [*map(safe, correction.reassigned)],
            )
            self.ui.write("\n".join([f"{heading}:", *moves]))
            notice = Notice(heading, [Paragraph(move.strip()) for move in moves])
            if not self.ui.confirm("Is that right?", "Yes, correct it", "No", default=False, notice=notice):
                raise InputError("nothing is changed")
        self.record = correction.record
        self.undone.clear()
        self.ui.say("Corrected.")
        raise GameChangedError

    def _restart_from_table(self, rest: str) -> None:
        """Asks the user to describe the table, and starts a new record from there."""
        now, own = self.now, self.seat
        self.ui.say("Say how the table is, now that it is your move.")
        names = [*now.labels[own:], *now.labels[:own]]
        described = interview.describe(now.game, {}, now.state.players, now.to_json()["options"], self.ui.ask, names)
        record = join_mid_game(self.ui, described, own, now.names)
        if self.record.moves and self.saver.has_file:
            self.ui.say_unwrapped(f"The game so far stays in {safe(str(self.saver.path))}")
            self.saver = Saver(self.saver.path)
        self.record = record
        self.undone.clear()
        raise GameChangedError
