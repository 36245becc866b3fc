"""Builds the record of a game at a real table from what the user types, and corrects it."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pizzacli import limits
from pizzacli.app.loading import read_position
from pizzacli.app.table.interview import DescribedTable
from pizzacli.core.state import CHANCE, only_move
from pizzacli.errors import IllegalMoveError, InputError, InvalidMoveError, quote
from pizzacli.framework.follower import Asker
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import fold

EDITS = ("fix", "insert", "delete")


class RefusedEntryError(IllegalMoveError):
    """An entry that the rules do not allow after the moves of `draft`."""

    draft: Record
    entry: str


def forced_outcome(position: Position) -> int | None:
    """Returns the outcome of a chance event that needs no input, such as a rival's hidden draw, or else None."""
    return only_move(position.state) if position.state.current_player() == CHANCE else None


def entered_indexes(record: Record) -> list[int]:
    """Returns the indexes of the moves that the user entered."""
    return [index for index in range(len(record.moves)) if forced_outcome(record.positions[index]) is None]


def with_moves(record: Record, line: str, ask: Asker) -> Record:
    """Returns a copy of the record with the line's moves added, and asks about whatever the line leaves in doubt.

    Semicolons separate the line's entries.
    """
    draft = record.until(len(record.moves))
    for part in filter(None, map(str.strip, line.split(";"))):
        _add(draft, part, ask)
    return draft


def _add_forced_outcomes(draft: Record) -> None:
    while (unseen := forced_outcome(draft.now)) is not None:
        draft.add(unseen)


def _add(draft: Record, part: str, ask: Asker) -> None:
    _add_forced_outcomes(draft)
    part = _without_speaker(draft, part)
    if draft.now.state.current_player() == CHANCE and not draft.now.is_chance(part):
        _add_outcomes(draft, part)
        return
    now = draft.now
    if now.seat and len(part) <= limits.MOVE_LENGTH:
        try:
            inferred = now.game.follower.read(now.state, fold(part), now.labels, draft.assisted or 0, ask)
        except IllegalMoveError as error:
            raise _refusal(draft, part, error) from None
        if inferred is not None:
            _add_inferred(draft, inferred, ask)
            return
    try:
        draft.add(_parse(draft, part))
    except InvalidMoveError:
        pieces = draft.now.game.notation.split_moves(part)
        if len(pieces) < 2:
            raise
        for piece in pieces:
            _add(draft, piece, ask)


def _add_inferred(draft: Record, moves: list[int], ask: Asker) -> None:
    """Adds moves that were worked out from a report, and asks for the chance events between them."""
    for move in moves:
        _add_forced_outcomes(draft)
        while (now := draft.now).state.current_player() == CHANCE:
            question = now.game.explainer.chance_prompt(now.state, now.labels)
            for outcome in ask(question, functools.partial(_outcomes, draft)):
                draft.add(outcome)
            _add_forced_outcomes(draft)
        if reason := now.state.why_illegal(move):
            raise _refusal(draft, now.format(move), IllegalMoveError(reason))
        draft.add(move)


def _outcomes(record: Record, text: str) -> list[int]:
    draft = record.until(len(record.moves))
    _add_outcomes(draft, text)
    return draft.moves[len(record.moves) :]


def _refusal(draft: Record, entry: str, error: IllegalMoveError) -> RefusedEntryError:
    refusal = RefusedEntryError(error.message)
    refusal.draft, refusal.entry = draft, entry
    return refusal


def _without_speaker(draft: Record, part: str) -> str:
    """Checks and strips a name, as in `Ann: 4+5`. In a real-time game, it adds passes for the seats before hers."""
    spoken = re.fullmatch(r"((?:seat|player) \d) (.+)", part, re.IGNORECASE) or re.fullmatch(r"(.+?): ?(.+)", part)
    if spoken is None:
        return part
    seat = draft.assisted if fold(spoken[1]) in ("i", "me") else draft.now.seat_called(spoken[1])
    if seat is None:
        return part
    passing = draft.now.game.real_time_pass
    while passing is not None and draft.now.seat not in (None, seat + 1):
        draft.add(passing)
    if draft.now.state.to_move != seat:
        mover, speaker = (grammar.whose(draft.now.labels[each]) for each in (draft.now.state.to_move, seat))
        raise InputError(f"it is {mover} move, not {speaker}. If you missed a move, enter that first")
    return spoken[2]


def _add_outcomes(draft: Record, part: str) -> None:
    """Adds one or several chance outcomes that were typed without their verb, such as "3 7" for two draws."""
    part = re.sub(r"(?i)\sand\s", " ", part)
    pieces = [piece.strip() for piece in (part.split(",") if "," in part else part.split()) if piece.strip()]
    word = draft.now.chance_word()
    try:
        draft.add(_parse(draft, f"{word} {part}"))
    except InputError:
        if len(pieces) < 2:
            raise
        for place, piece in enumerate(pieces, 1):
            while (unseen := forced_outcome(draft.now)) is not None and draft.now.format(unseen).endswith("?"):
                draft.add(unseen)
            if draft.now.state.current_player() != CHANCE or draft.now.chance_word() != word:
                where = f" (number {place} in your list)" if pieces.count(piece) > 1 else ""
                raise InputError(f"that is too many: leave out {quote(piece)}{where} and what follows it") from None
            _add_outcomes(draft, piece)


def _parse(draft: Record, entry: str) -> int:
    position = draft.now
    try:
        move = position.parse(entry)
    except IllegalMoveError as error:
        raise _refusal(draft, entry, error) from None
    is_own = position.state.to_move == draft.assisted and not position.missing_cards(position.state.to_move)
    if is_own and position.format(move) == "draw ?":
        raise InputError("name the card that you drew, since the advice depends on it")
    return move


@dataclass(frozen=True)
class Correction:
    record: Record
    reassigned: list[str]  # A line of text for each later move that now belongs to another seat.


def apply_edits(record: Record, line: str, ask: Asker) -> Correction:
    """Applies edits such as `fix 12 MOVE; insert 15 MOVE; delete 20` to a copy, and replays the later moves.

    All numbers refer to the record before the edits. Raises InputError if any move no longer fits.
    """
    indexes = entered_indexes(record)
    before: dict[int, str] = {}
    instead: dict[int, str] = {}
    for edit in re.split(rf";\s*(?=(?:{'|'.join(EDITS)})\b)", line, flags=re.IGNORECASE):
        verb, number, text = [*edit.split(maxsplit=2), "", ""][:3]
        verb = verb.lower()
        if not number or (verb != "delete") != bool(text) or not indexes:
            ending = "" if verb == "delete" else ", and then the move"
            raise InputError(f"write {verb} and a number from the history{ending}")
        index = fields.read_whole(number, 1, len(record.moves)) - 1
        if index not in indexes:
            raise InputError(f"the history has no move {number}")
        if verb == "insert":
            before[index] = f"{before.get(index, '')};{text}"
        else:
            instead[index] = text
    first = min([*before, *instead])
    draft, handed_over = record.until(first), []
    for index in indexes[indexes.index(first) :]:
        old = record.positions[index]
        try:
            draft = with_moves(draft, f"{before.get(index, '')};{instead.get(index, record.texts[index])}", ask)
        except InputError as error:
            if index in before or index in instead:
                raise InputError(
                    f"nothing is changed, as that does not fit at move {index + 1}: {error.message}"
                ) from None
            raise InputError(
                f"nothing is changed, as a later move would not fit (move {index + 1}, {quote(record.texts[index])}: "
                f"{error.message}). Correct that too on the same line, after a semicolon, or type set or lost"
            ) from None
        mover = draft.positions[-2].state.to_move if draft.moves else old.state.to_move
        if index not in instead and old.seat and mover != old.state.to_move:
            handed_over.append(
                f"{index + 1:>5}  {record.texts[index]}: by {old.labels[mover]}, not {old.labels[old.state.to_move]}"
            )
    return Correction(draft, handed_over)


def new_record(position: Position, own: int, names: Sequence[str | None] = ()) -> Record:
    """Returns a new record in which the seat `own`, counted from 0, is assisted."""
    given = [*names, *[None] * position.state.players]
    labels = tuple(given[seat] or name or ("you" if seat == own else None) for seat, name in enumerate(position.names))
    return Record([replace(position, names=labels)], [None] * len(labels), assisted=own)


def described_position(described: DescribedTable, own: int) -> Position:
    """Returns the position of a table that was described starting with the user, with the user in the seat `own`."""
    position = read_position(described.seated(own))
    position.game.files.check_playable(position.state)
    return position.seen_by(own + 1)
