"""A position from flags, and from questions about whatever they leave out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import registry
from pizzacli.app.description import Description, Given
from pizzacli.app.questions import Interview, Question
from pizzacli.errors import InputError
from pizzacli.io.schema import asking
from pizzacli.io.schema.asking import Scope


@dataclass(frozen=True)
class Described:
    data: asking.Data  # the position, with only the keys that were given or inferred
    assumed: list[str]

    def seated(self, own: int) -> asking.Data:
        """The same table with the asker in another seat, from 0."""
        seats, data = self.data["players"], {"starter": 1, **self.data}
        for key in {"starter", *(each.key for each in asking.fields_of(data["game"]) if each.names_seat)} & set(data):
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
