"""Collects what the user has said about a table, and builds a position from it by inferring the rest.

Flags and questions refuse a table that no game could lead to, such as points in Party while the pile is still full. A
file with such a table still opens, and the advice carries a warning.
"""

import re
from contextlib import suppress
from typing import Any

from pizzacli.app import loading
from pizzacli.errors import InputError, at, listing, plural
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.schema import table_fields
from pizzacli.io.schema.common import FORMAT
from pizzacli.io.schema.table_fields import Scope, TableField

FlagValues = dict[str, list[str]]  # The values that were given for each flag.
Part = tuple[TableField, int]  # What one answer is about: a field, and a seat (0 unless it is asked for each seat).


class TableDraft:
    """The answers so far, as `texts` by part. A text of None stands for "I don't know"."""

    def __init__(self, game: AnyGame, given: FlagValues, players: int | None, options: dict[str, Any]) -> None:
        self.game, self.options = game, options
        implied = max([0, *(_seats_implied(each, given.get(each.flag, [])) for each in game.table_fields)])
        self.knows_seats = players is not None or implied > 1
        self.set_players(players, implied)
        known = {each.flag: each for each in self.fields}
        self.texts: dict[Part, str | None] = {}
        for flag, texts in given.items():
            if flag not in known:
                raise InputError(
                    f"this game has no --{flag} here. It takes {listing(f'--{own}' for own in known)}", flag
                )
            if len(texts) > len(self.parts(known[flag])):
                raise InputError(f"it is given {len(texts)} times, which is too often for this table", flag)
            blank = "-" if known[flag].scope is Scope.EACH or known[flag].is_needed else None
            self.texts.update({(known[flag], seat): text.strip() or blank for seat, text in enumerate(texts)})

    def set_players(self, players: int | None, implied: int = 0) -> None:
        """Sets the number of players. For None it takes `implied`, or the fewest that the game and options allow."""
        fewest = self.game.players[0]
        try:
            self.state = self.game.new_table(max(fewest, implied) if players is None else players, self.options)
        except InputError as error:
            if players is not None or implied > fewest or error.field != "players":
                raise
            self.state = self.game.new_table(fewest + 1, self.options)
        self.fields = [each for each in self.game.table_fields if each.applies(self.state)]

    def parts(self, *fields: TableField) -> list[Part]:
        return [
            (each, seat) for each in fields for seat in range(self.state.players if each.scope is Scope.EACH else 1)
        ]

    def missing(self) -> list[Part]:
        """Returns the required parts that have no answer yet."""
        return [part for part in self.parts(*self.fields) if part[0].is_needed and part not in self.texts]

    def given_json(self) -> table_fields.Data:
        """Returns the position's JSON with only the keys that the user gave."""
        data: table_fields.Data = {
            "format": FORMAT,
            "game": self.game.name,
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
        """Returns the JSON with the inferred keys, the assumptions in words, and the position.

        Raises InputError if no game could reach that position.
        """
        data = self.given_json()
        assumed = [] if self.knows_seats else [plural(self.state.players, "player")]
        inferred = [each.infer(data, self.state) for each in self.fields]
        for each, words in zip(self.fields, inferred, strict=True):
            first = 1 if each.scope is Scope.RIVALS else 0
            holders = [data] if each.scope is Scope.TABLE else data["players"][first:]
            is_unsaid = any(each.key not in holder for holder in holders)
            assumed += filter(None, [words, each.assumed if is_unsaid else ""])
        position = loading.read_position(data)
        for doubt in position.doubts:
            raise InputError(doubt.message, doubt.field)
        return data, assumed, position

    def answers_for(self, position: Position, own: int) -> dict[Part, str]:
        """Returns the answers that would describe a position from the seat `own`, as far as they can be spelled."""
        data = position.to_json()
        seats = [*data["players"][own:], *data["players"][:own]]
        answers = {}
        for each, seat in self.parts(*(each for each in self.fields if each.example and not each.names_seat)):
            holders = {Scope.TABLE: [data], Scope.ALL: seats, Scope.RIVALS: seats[1:]}.get(each.scope, [seats[seat]])
            texts = [self._spelling(each, holder.get(each.key)) for holder in holders]
            if all(texts):
                answers[each, seat] = ",".join(texts)
        return answers

    def _spelling(self, each: TableField, value: Any) -> str:
        """Returns a text that the field reads as this JSON value, or "" if it finds none."""
        candidates = [str(value), str(value + 1)] if isinstance(value, int) else []  # A count may include a top card.
        if isinstance(value, dict):
            value = {kind: cards for kind, cards in value.items() if cards}
            candidates = [",".join(f"{kind}{card}" for kind, cards in value.items() for card in cards)]
        elif isinstance(value, list):
            candidates = [
                outer.join(inner.join(map(str, item)) if isinstance(item, list) else str(item) for item in value)
                for outer, inner in (",+", "/,")
                if any(value)
            ]
        for text in candidates:
            with suppress(InputError):
                if each.read(text, self.state) == value:
                    return text
        return ""

    def part_of_error(self, error: InputError) -> Part | None:
        """Returns the part that an error from `completed` is about, if it can tell."""
        found = re.match(r"(?:players\[(\d+)\]\.)?(\w+)", error.field)
        seat, key = (found[1], found[2]) if found else (None, "")
        scopes = [Scope.TABLE] if seat is None else [Scope.EACH, Scope.ALL, Scope.OWN if seat == "0" else Scope.RIVALS]
        each = next((each for each in self.fields if each.key == key and each.scope in scopes), None)
        return None if each is None else (each, int(seat or 0) if each.scope is Scope.EACH else 0)


def _seats_implied(each: TableField, texts: list[str]) -> int:
    """Returns how many players there must be, going by the values of one flag."""
    if each.scope is Scope.EACH or not texts:
        return len(texts)
    if each.scope in (Scope.ALL, Scope.RIVALS):
        return len(table_fields.items(texts[0])) + (each.scope is Scope.RIVALS)
    return each.seats(texts[0])
