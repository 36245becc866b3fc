"""The legal moves of a position, as JSON and as text."""

import itertools
import math
import time
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from pizzacli import interrupts
from pizzacli.games.state import CHANCE, chances
from pizzacli.io.position import Position
from pizzacli.io.text import layout

T = TypeVar("T")

TABLE_LIMIT = 20
JSON_LIMIT = 10_000


class Listed(NamedTuple, Generic[T]):
    items: list[T]
    more: bool  # whether any are, or may be, left out
    stopped: bool  # whether Ctrl-C or the time ended the list


def first(items: Iterable[T], limit: int, seconds: float = math.inf) -> Listed[T]:
    taken: list[T] = []
    with interrupts.until(time.monotonic() + seconds):
        for item in itertools.islice(items, limit + 1):
            taken.append(item)
            interrupts.checkpoint()
        return Listed(taken[:limit], len(taken) > limit, stopped=False)
    return Listed(taken[:limit], more=True, stopped=True)


def moves_json(position: Position, limit: int | None, seconds: float = math.inf) -> dict[str, Any]:
    moves, more, _ = first(position.moves(), limit or JSON_LIMIT, seconds)
    answer: dict[str, Any] = {"seat": position.seat, "moves": moves, "more": more}
    if position.state.actor() == CHANCE:
        answer["chances"] = chances(position.state)[: len(moves)]
    if position.state.over:
        answer["winners"] = position.winners
    return answer


def moves_text(position: Position, limit: int | None, flag: str = "--limit") -> str:
    if position.state.over:
        return position.result()
    moves, more, _ = first(map(position.spoken, position.state.moves()), limit or TABLE_LIMIT)
    head = "Chance comes next:" if position.seat is None else f"Moves for {position.labels[position.seat - 1]}:"
    if position.seat is None:
        moves = [
            f"{move:24}{layout.percent(chance):>7}"
            for move, chance in zip(moves, chances(position.state), strict=False)
        ]
    lines = [layout.bold(head), *(f"{number:>4}  {move}" for number, move in enumerate(moves, 1))]
    return "\n".join([*lines, f"... and more; {flag} shows them."] if more else lines)
