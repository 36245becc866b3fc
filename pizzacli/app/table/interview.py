"""Builds a position from flags, and asks questions about whatever they leave out.

Each answer is checked against all the others at once, so that a wrong one can be corrected without starting again.
"""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pizzacli import registry
from pizzacli.app.table.draft import FlagValues, Part, TableDraft
from pizzacli.errors import InputError
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position, check_decision
from pizzacli.io.schema import fields, table_fields
from pizzacli.io.schema.table_fields import Scope
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import fold, safe

Question = Callable[[str, Callable[[str], Any]], Any]  # Asks a question until the given parser accepts the answer.

BACK, MORE, DONE = "back", "more", "done"
_COMMANDS = (
    f'At any question, type "{BACK}" for the one before, "{MORE}" to be asked every detail, '
    f'or "{DONE}" to skip the rest.'
)


class Setting(NamedTuple):
    """What an interview at a real table has to go on, and where it shows its progress."""

    names: Sequence[str] = ()  # What the questions call the seats, starting with the user's.
    known: tuple[Position, int] | None = None  # The table as it was last known, and the user's seat in it.
    show: Callable[[Position | list[str]], None] | None = None  # It gets the table, or the answers until there is one.


class FirstQuestionError(Exception):
    """The user has gone back from the first question, to the table that was known before."""


_NO_SETTING = Setting()


class Interview:
    """Asks questions until the draft of a table is complete and consistent."""

    def __init__(self, table: TableDraft, question: Question, setting: Setting) -> None:
        self.table, self.question, self.setting = table, question, setting
        self.known = table.answers_for(*setting.known) if setting.known else {}  # Answers that Enter keeps.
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
                self._keep_known()
                return

    def _keep_known(self) -> None:
        """Keeps what was known about the questions that DONE has skipped, where it still fits the table."""
        for part, text in self.known.items():
            if part not in self.table.texts and self._is_wanted(part):
                self.table.texts[part] = text
                if self._error():
                    del self.table.texts[part]

    def _name(self, seat: int) -> str:
        names = self.setting.names
        return names[seat] if seat < len(names) else f"player {seat + 1}" if seat else "you"

    def _so_far(self) -> Position | list[str]:
        """Returns the table that the answers describe, or a line for each answer if they make no table yet."""
        if not self.table.missing():
            with suppress(InputError):
                position = self.table.completed()[2]
                return replace(position, names=tuple(map(self._name, range(position.state.players))))
        lines = []
        for (each, seat), text in self.table.texts.items():
            owner = f"{grammar.whose(self._name(seat))} " if each.scope in (Scope.OWN, Scope.EACH) else ""
            if text:
                lines.append(grammar.sentence(f"{owner}{each.flag.replace('-', ' ')}: {safe(text)}"))
        return lines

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
        for part in self.table.parts(*self.table.fields):
            if part not in self.table.texts and (part[0].is_needed or (self.depth != DONE and self._is_wanted(part))):
                return part
        return None

    def _is_wanted(self, part: Part) -> bool:
        each, seat = part
        is_remembered = part in self.undone_answers or (part in self.known and each.key.startswith("used"))
        return self.depth == MORE or is_remembered or each.matters(self.table.given_json(), self.table.state, seat)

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

        if self.setting.show:
            self.setting.show(self._so_far())
        lead, self.preamble = self.preamble, ""
        self.question(lead + words, read)

    def _go_back(self) -> None:
        if not self.asked:
            raise FirstQuestionError if self.setting.known else InputError("this is the first question")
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
        former = self.undone_answers.get(part, self.known.get(part))

        def accept(text: str) -> None:
            if each.is_needed and not (text or former):
                raise InputError("this needs an answer, since the advice depends on it")
            was_complete = not table.missing() and self._error() is None
            table.texts[part] = None if former and text == "-" and not each.is_needed else text or former
            error = self._error()
            # Until the table is complete, an answer may only expose an error in another answer.
            if error and (text or former) and (was_complete or self._part_to_correct(error) == part):
                del table.texts[part]
                is_own = table.part_of_error(error) == part and not error.message.endswith("remove one")
                words = re.sub(r"^seat \d: ", "", error.message)
                raise InputError(words if is_own else f"{words}. If the slip was in an earlier answer, type {BACK}")
            self.undone_answers.pop(part, None)

        name = self._name(seat)
        words = each.question.replace("{whose}", grammar.whose(name)).replace("{who}", name)
        hint = f"Enter for {safe(former)}" if former else self._example(part)
        if not each.is_needed:
            hint += ", or - for none" if former else "; Enter if none or unknown"
        self._prompt(f"{words} ({hint})", part, accept)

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
    setting: Setting = _NO_SETTING,
) -> DescribedTable:
    """Builds a table from flags. If a required one is missing, it asks with `question`, or raises InputError."""
    if not game.table_fields:
        raise InputError(
            f"a table of {game.title} cannot be described by flags or answers; use a position file", "game"
        )
    table = TableDraft(game, given, players, options)
    if question and table.missing():
        Interview(table, question, setting).run()
    for each, seat in table.missing():
        if seat > 0:
            raise InputError(f"--{each.flag} is missing for player {seat + 1}; repeat it for each player", each.flag)
        often = ", once for each seat" if each.scope is Scope.EACH else ""
        raise InputError(f"--{each.flag} is missing; add it{often}, like --{each.flag} {each.example}", each.flag)
    try:
        return DescribedTable(*table.completed()[:2])
    except InputError as error:
        part = table.part_of_error(error)
        raise InputError(error.message, part[0].flag if part else error.field) from None
