"""Finds the earlier entry in a record that stands in the way of a new entry, or of a corrected table."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, NoReturn

from pizzacli.app.session import transcript
from pizzacli.core.state import CHANCE, State
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.text.safe import fold

_MOST_MOVES = 200  # Only so many of the latest moves are tried, and so many alternatives to each.
_WITNESSES = 3  # An earlier move is to blame if so many alternatives to it all allow the new entry.
_THING = re.compile(r"[a-z]*[0-9]+(?:\+[0-9]+)*|\bx\b")  # A card or a pizza in a move's text.


class Conflict(NamedTuple):
    place: int  # The index of the earlier move in the record.
    thing: str  # The card or pizza that both entries name, such as "pepper 6".


def _replayed(state: State, moves: list[int]) -> State | None:
    """Returns the state after the moves, or None if one of them is illegal."""
    state = state.copy()
    for move in moves:
        if state.over or state.why_illegal(move):
            return None
        state.apply(move)
    return state


def _alternatives(record: Record, index: int) -> Iterator[tuple[str, Position]]:
    """Yields each move of the same kind that could stand at this index, with the position that the record then has."""
    position, played = record.positions[index], record.moves[index]
    verb = position.format(played).partition(" ")[0]
    for move in itertools.islice(position.state.legal_moves(), _MOST_MOVES):
        text = position.format(move)
        if move != played and text.partition(" ")[0] == verb:
            state = _replayed(position.state, [move, *record.moves[index + 1 :]])
            if state is not None:
                yield text, replace(record.now, state=state)


def _allows(record: Record, position: Position, entry: str) -> bool:
    """Returns whether the entry would be accepted as it is, if the record had led to this position."""

    def refuse(question: str, read: object) -> NoReturn:
        raise InputError(question)

    try:
        transcript.with_moves(replace(record.until(0), positions=[position]), entry, refuse)
    except InputError:
        return False
    return True


def find_conflict(record: Record, entry: str, indexes: list[int]) -> Conflict | None:
    """Returns the latest of these moves that has used up a card or a pizza which the refused entry needs."""
    now, text = record.now, fold(entry)
    with suppress(InputError):
        text = now.format(now.game.notation.parse_spoken(now.state, text, now.labels))
    named = {part for thing in _THING.findall(text) for part in (thing, *thing.split("+"))}
    # An outcome of the right kind can only be refused if it is used up, and a card with a kind exists only once.
    # Their earlier entry is to blame even if later moves depend on it, so that it has no alternative.
    is_outcome = now.state.current_player() == CHANCE and text.startswith(now.chance_word())
    is_used_up = is_outcome or bool(re.fullmatch(r"\w+ [a-z]{3,}[0-9]+", text))
    for index in reversed(indexes[-_MOST_MOVES:]):
        earlier = record.positions[index].format(record.moves[index])
        for thing in dict.fromkeys(thing for thing in _THING.findall(earlier) if thing in named):
            others = (after for other, after in _alternatives(record, index) if thing not in _THING.findall(other))
            verdicts = [_allows(record, after, entry) for after in itertools.islice(others, _WITNESSES)]
            is_repeat = earlier == text and record.positions[index].state.round == now.state.round
            if (verdicts and all(verdicts)) or (is_repeat and is_used_up):
                return Conflict(index, re.sub("(?<=[a-z])(?=[0-9])", " ", thing))
    return None


def is_same_table(a: Position, b: Position) -> bool:
    """Returns whether two positions of a game differ at most in their names and their histories."""
    write = a.game.files.write
    return a.state.to_move == b.state.to_move and write(a.state) | {"history": 0} == write(b.state) | {"history": 0}


def find_slip(record: Record, table: Position, indexes: list[int]) -> tuple[int, str] | None:
    """Returns the latest of these moves whose replacement would lead to the table, and the text to replace it by."""
    for index in reversed(indexes[-_MOST_MOVES:]):
        for text, after in _alternatives(record, index):
            if is_same_table(after, table):
                return index, text
    return None
