"""The record of a game at a real table, made from what one seat types, and mended when that was wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pizzacli.app.table.interview import Described
from pizzacli.core.state import CHANCE, only_move
from pizzacli.errors import InputError, InvalidMoveError, quote
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import fold, safe

EDITS = ("fix", "insert", "delete")


def unseen_step(position: Position) -> int | None:
    """A chance event that leaves nothing to ask, such as another seat's draw."""
    return only_move(position.state) if position.state.actor() == CHANCE else None


def entries(record: Record) -> list[int]:
    """The places of the moves that were typed."""
    return [place for place in range(len(record.moves)) if unseen_step(record.positions[place]) is None]


def extended(record: Record, line: str) -> Record:
    """A copy with all the moves on the line."""
    draft = record.until(len(record.moves))
    for part in filter(None, map(str.strip, line.split(";"))):
        _add(draft, part)
    return draft


def _add(draft: Record, part: str) -> None:
    while (unseen := unseen_step(draft.now)) is not None:
        draft.add(unseen)
    part = _without_speaker(draft, part)
    if draft.now.state.actor() == CHANCE and not draft.now.is_chance(part):
        _add_outcomes(draft, part)
        return
    try:
        draft.add(_parse(draft, part))
    except InvalidMoveError:
        pieces = re.split(r"[ ,]+", part.removeprefix("play "))
        if len(pieces) < 2 or not all(re.fullmatch(r"[^\W\d]+\d|pass|wait", piece) for piece in pieces):
            raise
        for piece in pieces:
            _add(draft, piece)


def _without_speaker(draft: Record, part: str) -> str:
    """`Ann: 4+5` says whose move it is. In real time, the seats before her have then passed."""
    spoken = re.fullmatch(r"((?:seat|player) \d) (.+)", part, re.IGNORECASE) or re.fullmatch(r"(.+?): ?(.+)", part)
    seat = (
        None
        if spoken is None
        else draft.assisted
        if fold(spoken[1]) in ("i", "me")
        else draft.now.seat_called(spoken[1])
    )
    if spoken is None or seat is None:
        return part
    real_time = extras_for(draft.now.state.game).real_time
    while real_time and draft.now.seat not in (None, seat + 1):
        draft.add(real_time.passing)
    if draft.now.state.to_move != seat:
        mover, speaker = (grammar.whose(draft.now.labels[each]) for each in (draft.now.state.to_move, seat))
        raise InputError(f"it is {mover} move, not {speaker}; if one was missed, type it first, or see history")
    return spoken[2]


def _add_outcomes(draft: Record, part: str) -> None:
    """One outcome without its verb, or several in a row."""
    pieces = [piece.strip() for piece in (part.split(",") if "," in part else part.split()) if piece.strip()]
    word = draft.now.chance_word()
    try:
        draft.add(_parse(draft, f"{word} {part}"))
    except InputError:
        if len(pieces) < 2:
            raise
        for piece in pieces:
            while (unseen := unseen_step(draft.now)) is not None and draft.now.format(unseen).endswith("?"):
                draft.add(unseen)
            if draft.now.state.actor() != CHANCE or draft.now.chance_word() != word:
                raise InputError(f"that is more than is due here, from {safe(piece)} on") from None
            _add_outcomes(draft, piece)


def _parse(draft: Record, entry: str) -> int:
    position = draft.now
    move = position.parse(entry)
    is_own = position.state.to_move == draft.assisted and not position.lacking(position.state.to_move)
    if is_own and position.format(move) == "draw ?":
        raise InputError("advice needs your own cards; name the one that you drew")
    return move


@dataclass(frozen=True)
class Mended:
    record: Record
    handed_over: list[str]  # a line for each move that would belong to another seat


def mended(record: Record, line: str) -> Mended:
    """After edits like `fix 12 MOVE; insert 15 MOVE; delete 20`, whose numbers all come from the present history."""
    places = entries(record)
    before: dict[int, str] = {}
    instead: dict[int, str] = {}
    for edit in re.split(rf";\s*(?=(?:{'|'.join(EDITS)})\b)", line, flags=re.IGNORECASE):
        verb, number, text = [*edit.split(maxsplit=2), "", ""][:3]
        verb = verb.lower()
        if not number or (verb != "delete") != bool(text) or not places:
            raise InputError(f"write {verb} and a number from the history" + (verb != "delete") * ", and then the move")
        place = fields.read_whole(number, 1, len(record.moves)) - 1
        if place not in places:
            raise InputError(f"the history has no move {number}")
        if verb == "insert":
            before[place] = f"{before.get(place, '')};{text}"
        else:
            instead[place] = text
    first = min([*before, *instead])
    draft, handed_over = record.until(first), []
    for place in places[places.index(first) :]:
        old = record.positions[place]
        try:
            draft = extended(draft, f"{before.get(place, '')};{instead.get(place, record.texts[place])}")
        except InputError as error:
            if place in before or place in instead:
                raise InputError(
                    f"nothing is changed, as that does not fit at move {place + 1}: {error.message}"
                ) from None
            raise InputError(
                f"nothing is changed, as a later move would not fit (move {place + 1}, {quote(record.texts[place])}: "
                f"{error.message}). Mend that too on the same line, after a semicolon, or type lost"
            ) from None
        mover = draft.positions[-2].state.to_move if draft.moves else old.state.to_move
        if place not in instead and old.seat and mover != old.state.to_move:
            handed_over.append(
                f"{place + 1:>5}  {record.texts[place]}: by {old.labels[mover]}, not {old.labels[old.state.to_move]}"
            )
    return Mended(draft, handed_over)


def following(position: Position, own: int, names: Sequence[str | None] = ()) -> Record:
    """A new record for the seat `own`, from 0."""
    given = [*names, *[None] * position.state.players]
    labels = tuple(given[seat] or name or ("you" if seat == own else None) for seat, name in enumerate(position.names))
    return Record([replace(position, names=labels)], [None] * len(labels), assisted=own)


def seated_at(described: Described, own: int) -> Position:
    """A table that was described from the asker on, with the asker in the seat `own`."""
    position = Position.from_json(described.seated(own))
    position.io.files.check_whole(position.state)
    return position.view(own)
