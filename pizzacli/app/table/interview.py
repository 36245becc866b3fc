"""Builds a position from flags, and asks questions about whatever they leave out.

Each answer is checked against all the others at once, so that a wrong one can be corrected without starting again.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import registry
from pizzacli.app.table.draft import FlagValues, Part, TableDraft
from pizzacli.errors import InputError
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import check_decision
from pizzacli.io.schema import fields, table_fields
from pizzacli.io.schema.table_fields import Scope
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import fold, safe

Question = Callable[[str, Callable[[str], Any]], Any]  # Asks a question until the given parser accepts the answer.

BACK, MORE, DONE = "back", "more", "done"
_COMMANDS = (
    f"At any question, {BACK} goes to the one before, {MORE} asks about every detail, and {DONE} skips the rest."
)


class Interview:
    """Asks questions until the draft of a table is complete and consistent."""

    def __init__(self, table: TableDraft, question: Question, names: Sequence[str]) -> None:
        self.table, self.question, self.names = table, question, names
        self.asked: list[Part | None] = []  # The answered parts in order. None is the number of players.
        self.undone_answers: dict[Part, str | None] = {}  # Answers that BACK has undone, which Enter restores.
        self.depth = ""  # MORE or DONE, once the user has typed one of them.
        self.preamble = f"{_COMMANDS} "  # Text to show before the next question.

    def run(self) -> None:
        while True:
            error = self._error()
            if not self.table.knows_seats:
                self._ask_seats()
            elif error and (part := self._part_to_correct(error)):
                self.preamble += f"{grammar.sentence(safe(error.message))} "
                self.table.texts.pop(part, None)
                self._ask(part)
            elif part := self._next_part():
                self._ask(part)
            else:
                return

    def _error(self) -> InputError | None:
        """Returns what is wrong with the answers so far, other than that some are still missing."""
        try:
            position = self.table.completed()[2]
            position.game.files.check_playable(position.state)
            if position.seat and not self._next_part():
                check_decision(position)
        except InputError as error:
            return None if self.table.part_of_error(error) in self.table.missing() else error
        return None

    def _part_to_correct(self, error: InputError) -> Part | None:
        """Returns the part that an error is about, or else the latest one with an answer."""
        part = self.table.part_of_error(error)
        return part or next((part for part, text in reversed(self.table.texts.items()) if text), None)

    def _next_part(self) -> Part | None:
        table, data = self.table, self.table.given_json()
        for each, seat in table.parts(*table.fields):
            is_wanted = (
                self.depth == MORE or (each, seat) in self.undone_answers or each.matters(data, table.state, seat)
            )
            if (each, seat) not in table.texts and (each.is_needed or (is_wanted and self.depth != DONE)):
                return each, seat
        return None

    def _prompt(self, words: str, part: Part | None, accept: Callable[[str], None]) -> None:
        """Asks one question. It handles BACK, MORE and DONE, and passes any other answer to `accept`."""

        def read(text: str) -> None:
            if fold(text) in (MORE, DONE):
                self.depth = fold(text)
            elif fold(text) == BACK:
                self._go_back()
            else:
                accept(text.strip())
                self.asked = [*(earlier for earlier in self.asked if earlier != part), part]

        lead, self.preamble = self.preamble, ""
        self.question(lead + words, read)

    def _go_back(self) -> None:
        if not self.asked:
            raise InputError("this is the first question")
        if part := self.asked.pop():
            self.undone_answers[part] = self.table.texts.pop(part, None)
        else:
            self.table.knows_seats = False

    def _ask_seats(self) -> None:
        def accept(text: str) -> None:
            if text:
                self.table.set_players(fields.read_whole(text, 0, 99))
            self.table.knows_seats = True

        self._prompt(f"How many are playing? (Enter for {self.table.state.players})", None, accept)

    def _ask(self, part: Part) -> None:
        (each, seat), table = part, self.table
        former = self.undone_answers.get(part)

        def accept(text: str) -> None:
            if each.is_needed and not (text or former):
                raise InputError("advice needs this")
            was_complete = not table.missing() and self._error() is None
            table.texts[part] = text or former
            error = self._error()
            # Until the table is complete, an answer may only expose an error in another answer.
            if error and (text or former) and (was_complete or self._part_to_correct(error) == part):
                del table.texts[part]
                is_own = table.part_of_error(error) == part and not error.message.endswith("remove one")
                words = re.sub(r"^seat \d: ", "", error.message)
                raise InputError(words if is_own else f"{words}. If the slip was in an earlier answer, type {BACK}")
            self.undone_answers.pop(part, None)

        name = self.names[seat] if seat < len(self.names) else f"player {seat + 1}" if seat else "you"
        words = each.question.replace("{whose}", grammar.whose(name)).replace("{who}", name)
        enter = f"; Enter for {safe(former)}" if former else "" if each.is_needed else "; Enter if none or unknown"
        self._prompt(f"{words} ({self._example(part)}{enter})", part, accept)

    def _example(self, part: Part) -> str:
        each, players = part[0], self.table.state.players
        if each.scope in (Scope.ALL, Scope.RIVALS):
            return "like " + ",".join((each.example.split(",") * players)[: players - (each.scope is Scope.RIVALS)])
        return f"like {each.example}" if each.example else "yes or no"


@dataclass(frozen=True)
class DescribedTable:
    """A table as the user described it, with the user in the first seat."""

    data: table_fields.Data  # The position's JSON, with only the keys that were given or inferred.
    assumed: list[str]

    def seated(self, own: int) -> table_fields.Data:
        """Returns the JSON with the seats rotated so that the user sits in seat `own` (from 0)."""
        seats, data = self.data["players"], {"starter": 1, **self.data}
        for key in {
            "starter",
            *(each.key for each in registry.game_named(data["game"]).table_fields if each.names_seat),
        } & set(data):
            data[key] = (data[key] - 1 + own) % len(seats) + 1
        return {**data, "players": [*seats[len(seats) - own :], *seats[: len(seats) - own]], "to_move": own + 1}


def named_game(word: str) -> AnyGame | None:
    """Returns the game that a command-line argument names, or None if it names a file or no game."""
    try:
        return None if os.path.lexists(word) else registry.game_named(word)
    except InputError:
        return None


def describe(
    game: AnyGame,
    given: FlagValues,
    players: int | None,
    options: dict[str, Any],
    question: Question | None,
    names: Sequence[str] = (),
) -> DescribedTable:
    """Builds a table from flags. If a required one is missing, it asks with `question`, or raises InputError.

    `names` are what the questions call the seats, starting with the user's.
    """
    if not game.table_fields:
        raise InputError(
            f"a table of {game.title} cannot be described by flags or answers; use a position file", "game"
        )
    table = TableDraft(game, given, players, options)
    if question and table.missing():
        Interview(table, question, names).run()
    for each, _ in table.missing():
        often = ", once for each seat" if each.scope is Scope.EACH else ""
        raise InputError(f"--{each.flag} is missing; add it{often}, like --{each.flag} {each.example}", each.flag)
    try:
        return DescribedTable(*table.completed()[:2])
    except InputError as error:
        part = table.part_of_error(error)
        raise InputError(error.message, part[0].flag if part else error.field) from None
