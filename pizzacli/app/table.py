"""A position from flags, and from questions about whatever they leave out."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pizzacli import registry
from pizzacli.app.new import new_table
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.io.files import disk, jsontext
from pizzacli.io.game import io_for
from pizzacli.io.position import Position
from pizzacli.io.schema import asking, fields
from pizzacli.io.schema.asking import Scope, TableField
from pizzacli.io.schema.common import FORMAT
from pizzacli.io.text import grammar

Given = dict[str, list[str]]  # the texts of each flag, or of its question
Question = Callable[[str, Callable[[str], Any]], Any]  # asks until the reader accepts the answer


@dataclass(frozen=True)
class Described:
    data: asking.Data  # the position, with only the keys that were given
    assumed: list[str]


def named_game(word: str) -> str | None:
    """The game that an argument names, unless it is a file."""
    try:
        return None if os.path.lexists(word) else registry.game_name(word)
    except InputError:
        return None


class _Table:
    def __init__(self, game: str, given: Given, players: int | None, options: dict[str, Any]) -> None:
        self.game, self.given, self.options = game, {flag: list(texts) for flag, texts in given.items()}, options
        self.implied = max([0, *(_seats_implied(each, given.get(each.flag, [])) for each in asking.fields_of(game))])
        self.seat(players)

    def seat(self, players: int | None) -> None:
        """With nothing to say otherwise, the fewest that the game allows."""
        fewest = io_for(self.game).players[0]
        try:
            self.state = new_table(self.game, players or max(fewest, self.implied), self.options)
        except InputError as error:
            if players or self.implied > fewest or error.field != "players":
                raise
            self.state = new_table(self.game, fewest + 1, self.options)
        self.fields = [each for each in asking.fields_of(self.game) if each.applies(self.state)]

    def lacks(self, each: TableField) -> bool:
        return len(self.given.get(each.flag, [])) < (self.state.players if each.scope is Scope.EACH else 1)

    def data(self) -> asking.Data:
        data: asking.Data = {"format": FORMAT, "game": self.game, **({"options": self.options} if self.options else {})}
        seats: list[asking.Data] = [{"name": "you"}, *({} for _ in range(self.state.players - 1))]
        for each in self.fields:
            texts = self.given.get(each.flag, [])
            if len(texts) > (len(seats) if each.scope is Scope.EACH else 1):
                raise InputError(f"it is given {len(texts)} times, which is too often for this table", each.flag)
            for seat, text in enumerate(texts):
                if text.strip():
                    with at(each.flag):
                        self._fill(each, text, [data] if each.scope is Scope.TABLE else seats[seat:])
        return {**data, "players": seats}

    def _fill(self, each: TableField, text: str, targets: list[asking.Data]) -> None:
        if each.scope not in (Scope.ALL, Scope.RIVALS):
            targets[0][each.key] = each.read(text, self.state)
            return
        targets, values = targets[each.scope is Scope.RIVALS :], asking.items(text)
        if len(values) != len(targets):
            raise InputError(
                f"with {self.state.players} players this takes {plural(len(targets), 'number')}, not {len(values)}"
            )
        for target, value in zip(targets, values, strict=True):
            target[each.key] = each.read(value, self.state)

    def ask(self, each: TableField, question: Question, names: Sequence[str]) -> None:
        while self.lacks(each):
            texts = self.given.setdefault(each.flag, [])

            def read(text: str, texts: list[str] = texts) -> str:
                if text:
                    self._fill(each, text, [{} for _ in range(self.state.players)])
                elif each.is_needed:
                    raise InputError("advice needs this")
                return text

            whose = grammar.whose(names[len(texts)] if names else f"player {len(texts) + 1}" if texts else "you")
            skip = "" if each.is_needed else "; Enter if none or unknown"
            texts.append(
                question(f"{each.question.replace('{whose}', whose)} (like {self._example(each)}{skip})", read)
            )

    def _example(self, each: TableField) -> str:
        if each.scope not in (Scope.ALL, Scope.RIVALS):
            return each.example
        return ",".join(
            (each.example.split(",") * self.state.players)[: self.state.players - (each.scope is Scope.RIVALS)]
        )

    def blame(self, error: InputError) -> TableField | None:
        """The field that a position's error is about."""
        found = re.match(r"(?:players\[(\d+)\]\.)?(\w+)", error.field)
        seat, key = (found[1], found[2]) if found else (None, "")
        scopes = [Scope.TABLE] if seat is None else [Scope.EACH, Scope.ALL, Scope.OWN if seat == "0" else Scope.RIVALS]
        return next((each for each in self.fields if each.key == key and each.scope in scopes), None)


def _seats_implied(each: TableField, texts: list[str]) -> int:
    if each.scope is Scope.EACH or not texts:
        return len(texts)
    if each.scope in (Scope.ALL, Scope.RIVALS):
        return len(asking.items(texts[0])) + (each.scope is Scope.RIVALS)
    return each.seats(texts[0])


def describe(
    game: str,
    given: Given,
    players: int | None,
    options: dict[str, Any],
    question: Question | None,
    names: Sequence[str] = (),
) -> Described:
    """If a needed flag is missing, it asks about all that matters. `names` start with the asker."""
    table = _Table(game, given, players, options)
    known = dict.fromkeys(f"--{each.flag}" for each in table.fields)
    for flag in given:
        if f"--{flag}" not in known:
            raise InputError(f"this game has no --{flag} here; it takes {listing(known)}", flag)
    missing = [each for each in table.fields if each.is_needed and table.lacks(each)]
    if missing and question is None:
        each = missing[0]
        often = ", once for each seat" * (each.scope is Scope.EACH)
        raise InputError(f"--{each.flag} is missing; add it{often}, like --{each.flag} {each.example}", each.flag)
    if missing and question:
        if players is None and table.implied <= 1:
            question(
                f"How many are playing? (Enter for {table.state.players})",
                lambda text: table.seat(fields.read_whole(text, 1, 99) if text else None),
            )
        for each in table.fields:
            if each.matters(table.data(), table.state):
                table.ask(each, question, names)
    while True:
        data = table.data()
        try:
            position = Position.from_json(data)
            break
        except InputError as error:
            each_at_fault = table.blame(error)
            if each_at_fault is None or not (missing and question):
                raise InputError(error.message, each_at_fault.flag if each_at_fault else error.field) from None
            table.given[each_at_fault.flag] = []
            table.ask(
                replace(each_at_fault, question=f"{grammar.sentence(error.message)} {each_at_fault.question}"),
                question,
                names,
            )
    assumed = [] if players or table.implied > 1 or missing else [plural(position.state.players, "player")]
    assumed += [
        each.assumed for each in table.fields if each.assumed and (table.lacks(each) or not all(table.given[each.flag]))
    ]
    return Described(data, assumed)


def save(described: Described, path: Path) -> None:
    """It replaces only another position."""
    if path.is_file() and path.stat().st_size:
        try:
            Position.load(path)
        except InputError:
            raise InputError(f"{path} exists, and holds no position; choose another name", "save") from None
    disk.write_text(path, jsontext.dump(described.data) + "\n")
