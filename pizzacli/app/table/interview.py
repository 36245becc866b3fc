"""A position from flags, and from questions about whatever they leave out.

Asks about a table. Each answer is tried against all the others at once, and a slip costs only that answer.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import registry
from pizzacli.app.table.draft import Description, Given, Part
from pizzacli.errors import InputError
from pizzacli.framework.position import check_decision
from pizzacli.io.schema import fields, table_fields
from pizzacli.io.schema.table_fields import Scope
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import fold, safe

Question = Callable[[str, Callable[[str], Any]], Any]  # asks until the reader accepts the answer

BACK, MORE, DONE = "back", "more", "done"
_COMMANDS = (
    f"At any question, {BACK} goes to the one before, {MORE} asks about every detail, and {DONE} skips the rest."
)


class Interview:
    def __init__(self, table: Description, question: Question, names: Sequence[str]) -> None:
        self.table, self.question, self.names = table, question, names
        self.asked: list[Part | None] = []  # None stands for the number of players
        self.former: dict[Part, str | None] = {}  # answers that were gone back on, which Enter brings back
        self.depth = ""  # MORE or DONE, once it has been asked for
        self.lead = f"{_COMMANDS} "

    def run(self) -> None:
        while True:
            fault = self._fault()
            if not self.table.knows_seats:
                self._ask_seats()
            elif fault and (part := self._cause(fault)):
                self.lead += f"{grammar.sentence(safe(fault.message))} "
                self.table.texts.pop(part, None)
                self._ask(part)
            elif part := self._next():
                self._ask(part)
            else:
                return

    def _fault(self) -> InputError | None:
        """What is wrong with the answers so far, other than that some are still to come."""
        try:
            position = self.table.completed()[2]
            position.io.files.check_whole(position.state)
            if position.seat and not self._next():
                check_decision(position)
        except InputError as error:
            return None if self.table.blame(error) in self.table.missing() else error
        return None

    def _cause(self, fault: InputError) -> Part | None:
        part = self.table.blame(fault)
        return part or next((part for part, text in reversed(self.table.texts.items()) if text), None)

    def _next(self) -> Part | None:
        table, data = self.table, self.table.said()
        for each, seat in table.parts(*table.fields):
            is_wanted = self.depth == MORE or (each, seat) in self.former or each.matters(data, table.state, seat)
            if (each, seat) not in table.texts and (each.is_needed or (is_wanted and self.depth != DONE)):
                return each, seat
        return None

    def _put(self, words: str, part: Part | None, accept: Callable[[str], None]) -> None:
        def read(text: str) -> None:
            if fold(text) in (MORE, DONE):
                self.depth = fold(text)
            elif fold(text) == BACK:
                self._go_back()
            else:
                accept(text.strip())
                self.asked = [*(earlier for earlier in self.asked if earlier != part), part]

        lead, self.lead = self.lead, ""
        self.question(lead + words, read)

    def _go_back(self) -> None:
        if not self.asked:
            raise InputError("this is the first question")
        if part := self.asked.pop():
            self.former[part] = self.table.texts.pop(part, None)
        else:
            self.table.knows_seats = False

    def _ask_seats(self) -> None:
        def accept(text: str) -> None:
            if text:
                self.table.seat(fields.read_whole(text, 0, 99))
            self.table.knows_seats = True

        self._put(f"How many are playing? (Enter for {self.table.state.players})", None, accept)

    def _ask(self, part: Part) -> None:
        (each, seat), table = part, self.table
        former = self.former.get(part)

        def accept(text: str) -> None:
            if each.is_needed and not (text or former):
                raise InputError("advice needs this")
            was_whole = not table.missing() and self._fault() is None
            table.texts[part] = text or former
            fault = self._fault()
            # Until the table is whole, an answer may only bring to light what is wrong with another.
            if fault and (text or former) and (was_whole or self._cause(fault) == part):
                del table.texts[part]
                is_own = table.blame(fault) == part and not fault.message.endswith("remove one")
                words = re.sub(r"^seat \d: ", "", fault.message)
                raise InputError(words + f". If the slip was in an earlier answer, type {BACK}" * (not is_own))
            self.former.pop(part, None)

        name = self.names[seat] if seat < len(self.names) else f"player {seat + 1}" if seat else "you"
        words = each.question.replace("{whose}", grammar.whose(name)).replace("{who}", name)
        enter = f"; Enter for {safe(former)}" if former else "" if each.is_needed else "; Enter if none or unknown"
        self._put(f"{words} ({self._example(part)}{enter})", part, accept)

    def _example(self, part: Part) -> str:
        each, players = part[0], self.table.state.players
        if each.scope in (Scope.ALL, Scope.RIVALS):
            return "like " + ",".join((each.example.split(",") * players)[: players - (each.scope is Scope.RIVALS)])
        return f"like {each.example}" if each.example else "yes or no"


@dataclass(frozen=True)
class Described:
    data: table_fields.Data  # the position, with only the keys that were given or inferred
    assumed: list[str]

    def seated(self, own: int) -> table_fields.Data:
        """The same table with the asker in another seat, from 0."""
        seats, data = self.data["players"], {"starter": 1, **self.data}
        for key in {"starter", *(each.key for each in table_fields.fields_of(data["game"]) if each.names_seat)} & set(
            data
        ):
            data[key] = (data[key] - 1 + own) % len(seats) + 1
        return {**data, "players": [*seats[len(seats) - own :], *seats[: len(seats) - own]], "to_move": own + 1}


def named_game(word: str) -> str | None:
    """The game that an argument names, unless it is a file."""
    try:
        return None if os.path.lexists(word) else registry.game_name(word)
    except InputError:
        return None


def describe(
    game: str,
    given: Given,
    players: int | None,
    options: dict[str, Any],
    question: Question | None,
    names: Sequence[str] = (),
) -> Described:
    """If a needed flag is missing, it asks about all that matters. `names` start with the asker."""
    table = Description(game, given, players, options)
    if question and table.missing():
        Interview(table, question, names).run()
    for each, _ in table.missing():
        often = ", once for each seat" * (each.scope is Scope.EACH)
        raise InputError(f"--{each.flag} is missing; add it{often}, like --{each.flag} {each.example}", each.flag)
    try:
        return Described(*table.completed()[:2])
    except InputError as error:
        part = table.blame(error)
        raise InputError(error.message, part[0].flag if part else error.field) from None
