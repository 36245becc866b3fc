"""Answers one input of a batch, and defines the rows of `best`, `odds` and `plan`.

A row's `id` repeats the position's own, and `notes` has the warnings and assumptions. With `--top`, there is a row for
each move, and its `win` and `margin` are the move's own.
"""

from collections.abc import Callable
from typing import Any

from pizzacli.app.advice.report import RollAdvice
from pizzacli.app.engine.queries import Answer, Best, answer_query
from pizzacli.errors import InputError, at
from pizzacli.io.files.sources import Source
from pizzacli.io.schema import fields
from pizzacli.io.text.rows import Columns, Row

Work = Callable[[Any, Source], Answer]  # Answers the parsed JSON of one input, or raises InputError.


def answer_source(work: Work, source: Source) -> Answer:
    """Returns the answer or the error for one input, together with its source and its `id`."""
    origin: Answer = {"source": source.name}
    try:
        data = source.data()
        if (given := fields.tidy_keys(data).get("id")) is not None:
            with at("id"):
                origin["id"] = fields.read_id(given)
        return {**origin, **work(data, source)}
    except InputError as error:
        return {**origin, "error": error.message, "field": error.field or None}


def answer_position(command: str, query: dict[str, Any], position: Any, source: Source) -> Answer:
    return answer_query({**query, "command": command, "position": position})


def best_figures(query: dict[str, Any], position: Any, source: Source) -> Answer:
    """Answers `best` with only what its rows show, since wording the reasons can cost as much as a short search."""
    asked = fields.validate(Best, {**query, "position": position})
    advice = asked.advice()
    if isinstance(advice, RollAdvice):
        return advice.to_json()
    moves = [advice.move_figures(info) for info in advice.top_moves(asked.top or 1)]
    return {"seat": advice.position.seat, "best": moves[0]["move"], "notes": advice.notes, "moves": moves}


def _ranked_moves(answer: Answer) -> list[Row]:
    """Returns a row for each move. Before a roll there are no moves, and the answer itself is the one row."""
    moves = answer["moves"]
    return [
        {**move, "rank": rank, "loss": round(max(0.0, moves[0]["win"] - move["win"]), 6)}
        for rank, move in enumerate(moves, 1)
    ] or [{}]


_LAST = ("error", "id", "notes")
BEST = Columns(
    ("source", "seat", "best", "win", "margin", *_LAST),
    {"seat": 1, "best": 28, "win": 6, "margin": 6},
    lambda answer: _ranked_moves(answer)[:1],
)
TOP_MOVES = Columns(
    (*BEST.names, "rank", "move", "loss", "score"),
    {"seat": 1, "rank": 1, "move": 24, "win": 6, "margin": 6, "loss": 6, "score": 5},
    _ranked_moves,
)
ODDS = Columns(
    ("source", "seat", "name", "win", "margin", "exact", *_LAST),
    {"seat": 1, "name": 12, "win": 6, "margin": 6},
    lambda answer: answer["seats"],
)
PLAN = Columns(
    ("source", "status", "pizzas", "moves", *_LAST),
    {"status": 8, "pizzas": 1, "moves": 30},
    lambda answer: [{"moves": "; ".join(answer["moves"])}],
)
