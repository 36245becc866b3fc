"""The legal moves of a position, as JSON and as text."""

import itertools
from collections.abc import Iterable
from typing import Any, TypeVar

from pizzacli.io import text
from pizzacli.io.position import Position

T = TypeVar("T")

TABLE_LIMIT = 20
JSON_LIMIT = 10_000


def first(items: Iterable[T], limit: int) -> tuple[list[T], bool]:
    """Up to `limit` items, and whether there are more."""
    taken = list(itertools.islice(items, limit + 1))
    return taken[:limit], len(taken) > limit


def moves_json(position: Position, limit: int | None) -> dict[str, Any]:
    moves, more = first(position.moves(), limit or JSON_LIMIT)
    answer: dict[str, Any] = {"seat": position.seat, "moves": moves, "more": more}
    if position.state.over:
        answer["winners"] = position.winners
    return answer


def moves_text(position: Position, limit: int | None, flag: str = "--limit") -> str:
    if position.state.over:
        return position.result()
    moves, more = first(position.moves(), limit or TABLE_LIMIT)
    head = "Chance comes next:" if position.seat is None else f"Moves for {position.labels[position.seat - 1]}:"
    lines = [text.bold(head), *(f"{number:>4}  {move}" for number, move in enumerate(moves, 1))]
    return "\n".join([*lines, f"... and more; {flag} shows them."] if more else lines)
