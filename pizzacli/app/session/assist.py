"""Follows a game at a real table from what one seat types, and advises that seat."""

import functools
from collections.abc import Sequence
from typing import cast

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.report import Advice
from pizzacli.app.session import transcript
from pizzacli.app.session.session import HINT_MOVES, ChangedError, Command, Sitting
from pizzacli.app.session.ui import Event, Front, Notice, Question, Remark
from pizzacli.app.table import interview
from pizzacli.core.state import only_move
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

_SHOWN_HISTORY = 22


def joined(front: Front, described: interview.Described, own: int, names: Sequence[str | None]) -> Record:
    """A record that starts in the middle of a game. It says what was taken for granted."""
    record = transcript.following(transcript.seated_at(described, own), own, names)
    if described.assumed:
        front.say(f"Assumed: {'; '.join(described.assumed)}.")
    return record


class Assisting(Sitting):
    def __init__(self, front: Front, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        super().__init__(front, record, saver, budget, seed)
        self.seat = record.assisted or 0
        fix, insert, delete = (functools.partial(self._mend, verb) for verb in transcript.EDITS)
        self.commands |= {
            "history": Command(self._history, "lists the latest moves with their numbers; 'history all' lists all"),
            "fix": Command(fix, "'fix 12 MOVE' corrects move 12, and keeps the later ones"),
            "insert": Command(insert, "'insert 12 MOVE' puts a missed move before move 12"),
            "delete": Command(delete, "'delete 12' takes move 12 out"),
            "lost": Command(self._lost, "you lost track, or join late: at your turn, say how the table is now"),
        }

    @property
    def viewer(self) -> int:
        return self.seat

    @property
    def seen(self) -> Position:
        return self.now  # it holds only what was typed

    def is_entry(self, place: int) -> bool:
        return transcript.unseen_step(self.record.positions[place]) is None

    def is_change(self, place: int) -> bool:
        return self.is_entry(place)  # the other moves are filled in again whenever the record is opened

    def event(self, place: int) -> Event:
        position = self.record.positions[place]
        told = position.narrate(self.record.moves[place], self.seat)
        return Event(told, position.state.actor() == self.seat, place + 1 if self.is_entry(place) else None)

    def step(self) -> None:
        unseen = transcript.unseen_step(self.now)
        if unseen is not None:
            self.commit(unseen)
            return
        self.front.show(self.view())
        task, default = self._question()
        self.front.write(layout.wrap(task))
        while True:
            line = self.entry(Question("> ", task, is_move=True))
            try:
                moves = self._read(line, default)
                break
            except InputError as error:
                self.front.refuse(self.now.addressed(error))
        self.undone.clear()
        self.front.note()
        for move in moves:
            self.commit(move)

    def _question(self) -> tuple[str, int | None]:
        """What to ask, after advising if that is due, and the move that Enter stands for."""
        now = self.now
        if now.seat is None:
            return now.io.wording.chance_prompt(now.state, now.labels), None
        default = only_move(now.state)
        if default is None and now.seat - 1 == self.seat and not now.lacking(self.seat):
            advice = cast(Advice, self.advise())
            if self.front.is_screen:
                self.rank(advice)
            else:
                self.front.write(f"\n{now.draw()}\n\n{advice.to_text(HINT_MOVES, brief=True)}\n")
            default = advice.analysis.verdicts[0].move
        hint = "" if default is None else f" (Enter: {now.spoken(default)})"
        return f"What is {grammar.whose(now.labels[now.seat - 1])} move?{hint}", default

    def _read(self, line: str, default: int | None) -> list[int]:
        """All the moves on a line, or none if one is wrong."""
        if line:
            return transcript.extended(self.record, line).moves[len(self.record.moves) :]
        if default is None:
            raise InputError(f'type what happened, like "{self.now.example()}", or help')
        return [default]

    def _history(self, rest: str) -> None:
        places = transcript.entries(self.record)
        lines = []
        for place in places if rest else places[-_SHOWN_HISTORY:]:
            position = self.record.positions[place]
            who = layout.clip(position.labels[position.state.to_move], 20)
            lines.append(f"{place + 1:>5}  {who}: {position.spoken(self.record.moves[place])}")
        self.front.page("History", "\n".join(lines))

    def _mend(self, verb: str, rest: str) -> None:
        change = transcript.mended(self.record, f"{verb} {rest}")
        if change.handed_over:
            heading, moves = "These moves would then have been made by someone else", [*map(safe, change.handed_over)]
            self.front.write("\n".join([f"{heading}:", *moves]))
            notice = Notice(heading, [Remark(move.strip()) for move in moves])
            if not self.front.confirm("Is that right?", "Yes, correct it", "No", default=False, notice=notice):
                raise InputError("nothing is changed")
        self.record = change.record
        self.undone.clear()
        self.front.say("Corrected.")
        raise ChangedError

    def _lost(self, rest: str) -> None:
        now, own = self.now, self.seat
        self.front.say("Say how the table is, now that it is your move.")
        names = [*now.labels[own:], *now.labels[:own]]
        described = interview.describe(
            now.state.game, {}, now.state.players, now.to_json()["options"], self.front.ask, names
        )
        record = joined(self.front, described, own, now.names)
        if self.record.moves and self.saver.has_file:
            self.front.state(f"The game so far stays in {safe(str(self.saver.path))}")
            self.saver = Saver(self.saver.path)
        self.record = record
        self.undone.clear()
        raise ChangedError
