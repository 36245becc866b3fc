"""What has been said about a table, and the position that it makes with the rest inferred."""

import re
from typing import Any

from pizzacli.app.positions import new_table
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.framework.position import Position
from pizzacli.io.interfaces import io_for
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.common import FORMAT
from pizzacli.io.schema.table_fields import Scope, TableField

Given = dict[str, list[str]]  # the texts of each flag
Part = tuple[TableField, int]  # what one text is about: a field, and a seat if the field has a text for each


class Description:
    """What has been said so far. A text of None is the answer "I don't know"."""

    def __init__(self, game: str, given: Given, players: int | None, options: dict[str, Any]) -> None:
        self.game, self.options = game, options
        implied = max([0, *(_seats_implied(each, given.get(each.flag, [])) for each in table_fields.fields_of(game))])
        self.knows_seats = players is not None or implied > 1
        self.seat(players, implied)
        known = {each.flag: each for each in self.fields}
        self.texts: dict[Part, str | None] = {}
        for flag, texts in given.items():
            if flag not in known:
                raise InputError(
                    f"this game has no --{flag} here; it takes {listing(f'--{own}' for own in known)}", flag
                )
            if len(texts) > len(self.parts(known[flag])):
                raise InputError(f"it is given {len(texts)} times, which is too often for this table", flag)
            blank = "-" if known[flag].scope is Scope.EACH or known[flag].is_needed else None
            self.texts.update({(known[flag], seat): text.strip() or blank for seat, text in enumerate(texts)})

    def seat(self, players: int | None, implied: int = 0) -> None:
        """With nothing to say otherwise, the fewest that the game allows."""
        fewest = io_for(self.game).players[0]
        try:
            self.state = new_table(self.game, max(fewest, implied) if players is None else players, self.options)
        except InputError as error:
            if players is not None or implied > fewest or error.field != "players":
                raise
            self.state = new_table(self.game, fewest + 1, self.options)
        self.fields = [each for each in table_fields.fields_of(self.game) if each.applies(self.state)]

    def parts(self, *fields: TableField) -> list[Part]:
        return [
            (each, seat) for each in fields for seat in range(self.state.players if each.scope is Scope.EACH else 1)
        ]

    def missing(self) -> list[Part]:
        return [part for part in self.parts(*self.fields) if part[0].is_needed and part not in self.texts]

    def said(self) -> table_fields.Data:
        """The keys that were given, and no others."""
        data: table_fields.Data = {
            "format": FORMAT,
            "game": self.game,
            **({"options": self.options} if self.options else {}),
        }
        seats: list[table_fields.Data] = [{"name": "you"}, *({} for _ in range(self.state.players - 1))]
        for each, seat in self.parts(*self.fields):
            if (text := self.texts.get((each, seat))) is None:
                continue
            if each.scope is Scope.TABLE:
                with at(each.key):
                    data[each.key] = each.read(text, self.state)
                continue
            first = 1 if each.scope is Scope.RIVALS else seat
            with at("players", first, each.key):
                texts = table_fields.items(text) if each.scope in (Scope.ALL, Scope.RIVALS) else [text]
                if each.scope in (Scope.ALL, Scope.RIVALS) and len(texts) != (due := len(seats) - first):
                    raise InputError(f"with {len(seats)} players this takes {plural(due, 'number')}, not {len(texts)}")
                for player, value in zip(seats[first:], texts, strict=False):
                    player[each.key] = each.read(value, self.state)
        return {**data, "players": seats}

    def completed(self) -> tuple[table_fields.Data, list[str], Position]:
        """The keys, what was assumed, and their position. Raises InputError unless that table can occur."""
        data = self.said()
        assumed = [] if self.knows_seats else [plural(self.state.players, "player")]
        inferred = [each.infer(data, self.state) for each in self.fields]
        for each, words in zip(self.fields, inferred, strict=True):
            holders = [data] if each.scope is Scope.TABLE else data["players"][each.scope is Scope.RIVALS :]
            is_unsaid = any(each.key not in holder for holder in holders)
            assumed += filter(None, [words, each.assumed * is_unsaid])
        position = Position.from_json(data)
        for doubt in position.doubts:
            raise InputError(doubt.message, doubt.field)
        return data, assumed, position

    def blame(self, error: InputError) -> Part | None:
        """What an error of `completed` is about."""
        found = re.match(r"(?:players\[(\d+)\]\.)?(\w+)", error.field)
        seat, key = (found[1], found[2]) if found else (None, "")
        scopes = [Scope.TABLE] if seat is None else [Scope.EACH, Scope.ALL, Scope.OWN if seat == "0" else Scope.RIVALS]
        each = next((each for each in self.fields if each.key == key and each.scope in scopes), None)
        return None if each is None else (each, int(seat or 0) if each.scope is Scope.EACH else 0)


def _seats_implied(each: TableField, texts: list[str]) -> int:
    if each.scope is Scope.EACH or not texts:
        return len(texts)
    if each.scope in (Scope.ALL, Scope.RIVALS):
        return len(table_fields.items(texts[0])) + (each.scope is Scope.RIVALS)
    return each.seats(texts[0])
