"""Reads positions and records of any game, from JSON values and from files."""

import os
import re
from typing import Any

from pizzacli import registry
from pizzacli.errors import InputError, listing
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files import disk, jsontext
from pizzacli.io.schema import fields

_SEAT_IN_PATH = re.compile(r"(?:^|\.)players\[(\d+)\]")


def read_position(value: Any) -> Position:
    """Reads a position of the game that the JSON names. An error about a player starts with the seat's number."""
    data = fields.tidy_keys(value)
    if "start" in data and "moves" in data:
        raise InputError("this is the record of a game, not a position")
    if "game" not in data:
        raise InputError(f'"game" is missing; add it, as {listing(registry.GAMES, "or")}', "game")
    try:
        return Position.from_json(registry.game_named(data["game"]), data)
    except InputError as error:
        seat = _SEAT_IN_PATH.search(error.field)
        if seat and not error.message.startswith("seat"):
            error.message = f"seat {int(seat[1]) + 1}: {error.message}"
        raise


def load_position(path: str | os.PathLike[str]) -> Position:
    return read_position(jsontext.parse(disk.read_text(path)))


def read_record(value: Any) -> Record:
    return Record.from_json(value, read_position)


def load_record(path: str | os.PathLike[str]) -> Record:
    return read_record(jsontext.parse(disk.read_text(path)))
