"""Follows a game at a real table from what one seat types, and advises that seat."""

import re

from pizzacli.ai.search.budget import Budget
from pizzacli.app.best import advise
from pizzacli.app.extras import extras_for
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.cli.terminal.sitting import HINT_MOVES, ChangedError, Sitting
from pizzacli.errors import InputError
from pizzacli.games.seeds import derive
from pizzacli.games.state import CHANCE, only_move
from pizzacli.io.files.saving import Saver
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

_SHOWN_HISTORY = 25


def _unseen_step(position: Position) -> int | None:
    """A chance event that leaves nothing to ask, such as another seat's draw."""
    return only_move(position.state) if position.state.actor() == CHANCE else None


class Assisting(Sitting):
    def __init__(self, console: Console, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        super().__init__(console, record, saver, budget, seed)
        self.seat = record.assisted or 0
        self.commands["history"] = (self._history, "lists the latest moves with their numbers; 'history all' lists all")
        self.commands["fix"] = (self._fix, "'fix 12 MOVE' corrects move 12, and keeps the later ones")

    @property
    def viewer(self) -> int:
        return self.seat

    @property
    def seen(self) -> Position:
        return self.now  # it holds only what was typed

    def is_entry(self, place: int) -> bool:
        return _unseen_step(self.record.positions[place]) is None

    def step(self) -> None:
        unseen = _unseen_step(self.now)
        if unseen is not None:
            self.commit(unseen, self.seat)
            return
        default = self._question()
        while True:
            line = self.entry("> ")
            try:
                moves = self._read(line, default)
                break
            except InputError as error:
                complain(error)
        for move in moves:
            self.commit(move, self.seat)

    def _question(self) -> int | None:
        """Asks or advises, and returns the move that Enter stands for."""
        now = self.now
        if now.seat is None:
            output.show(layout.wrap(now.io.wording.chance_prompt(now.state, now.labels)))
            return None
        default = only_move(now.state)
        if default is None and now.seat - 1 == self.seat and now.state.knows(self.seat):
            advice = advise(now, self.budget, derive(self.seed, len(self.record.moves)))
            output.show(f"\n{now.draw()}\n\n{advice.to_text(HINT_MOVES, brief=True)}\n")
            default = advice.analysis.verdicts[0].move
        hint = "" if default is None else f" (Enter: {now.format(default)})"
        output.show(layout.wrap(f"What is {grammar.whose(now.labels[now.seat - 1])} move?{hint}"))
        return default

    def _read(self, line: str, default: int | None) -> list[int]:
        """All the moves on a line, or none if one is wrong."""
        if not line:
            if default is None:
                raise InputError("type what happened, or help")
            return [default]
        draft = self.record.until(len(self.record.moves))
        for part in filter(None, map(str.strip, line.split(";"))):
            self._add(draft, part)
        return draft.moves[len(self.record.moves) :]

    def _add(self, draft: Record, part: str) -> None:
        while (unseen := _unseen_step(draft.now)) is not None:
            draft.add(unseen)
        if draft.now.state.actor() == CHANCE and not draft.now.is_chance(part):
            self._add_outcomes(draft, part)
            return
        real_time = extras_for(draft.now.state.game).real_time
        claim = re.fullmatch(r"seat (\d):? (.+)", part, re.IGNORECASE)
        if real_time is not None and claim:
            while draft.now.seat not in (None, int(claim[1])):
                draft.add(real_time.passing)
            part = claim[2]
        draft.add(self._parse(draft.now, part))

    def _add_outcomes(self, draft: Record, part: str) -> None:
        """One outcome without its verb, or several in a row."""
        pieces = [piece.strip() for piece in (part.split(",") if "," in part else part.split()) if piece.strip()]
        word = draft.now.chance_word()
        try:
            draft.add(self._parse(draft.now, f"{word} {part}"))
        except InputError:
            if len(pieces) < 2:
                raise
            for piece in pieces:
                while (unseen := _unseen_step(draft.now)) is not None and draft.now.format(unseen).endswith("?"):
                    draft.add(unseen)
                if draft.now.state.actor() != CHANCE or draft.now.chance_word() != word:
                    raise InputError(f"that is more than is due here, from {safe(piece)} on") from None
                self._add_outcomes(draft, piece)

    def _parse(self, position: Position, entry: str) -> int:
        move = position.parse(entry)
        if (
            position.state.to_move == self.seat
            and position.state.knows(self.seat)
            and position.format(move) == "draw ?"
        ):
            raise InputError("advice needs your own cards; name the one that you drew")
        return move

    def _history(self, rest: str) -> None:
        places = [place for place in range(len(self.record.moves)) if self.is_entry(place)]
        for place in places if rest else places[-_SHOWN_HISTORY:]:
            position = self.record.positions[place]
            who = layout.clip(position.labels[position.state.to_move], 20)
            output.show(f"{place + 1:>5}  {who}: {position.format(self.record.moves[place])}")

    def _fix(self, rest: str) -> None:
        number, _, entry = rest.partition(" ")
        if not entry or not self.record.moves:
            raise InputError("write fix, a number from the history, and the right move")
        place = fields.read_whole(number, 1, len(self.record.moves)) - 1
        draft = self.record.until(place)
        self._add(draft, entry.strip())
        try:
            draft.replay(self.record.texts[place + 1 :])
        except InputError as error:
            raise InputError(
                f"nothing is changed, as a later move would not fit ({error.message}); undo to there"
            ) from None
        self.record = draft
        output.show("Corrected.")
        raise ChangedError
