"""Reviews one record of a batch, and defines the rows that its review gives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pizzacli.ai.budget import Budget
from pizzacli.app.loading import read_record
from pizzacli.app.review.board import withheld_seats
from pizzacli.app.review.report import search_figures
from pizzacli.app.review.review import review_game, seat_index_of
from pizzacli.app.session.review import review
from pizzacli.io.files.sources import Source
from pizzacli.io.text.rows import Columns, Row

T = TypeVar("T")


@dataclass
class _QuietReporter:
    """Shows no progress, since the batch has its own bar, and keeps the warnings for the answer's notes."""

    warnings: list[str] = field(default_factory=list)

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]:
        return iter(items)

    def warn(self, text: str) -> None:
        self.warnings.append(text)


@dataclass(frozen=True)
class BatchReview:
    """The settings with which every record of a batch is reviewed."""

    budget: Budget
    seed: int
    is_seeded: bool  # Whether the user chose the seed.
    seat: int | None  # From 1.
    uses_cache: bool  # Whether the review of a record that has a file to itself is looked up and kept.
    is_open: bool  # Whether to include the seats whose grades would reveal their cards.
    details: bool

    def answer(self, data: Any, source: Source) -> Row:
        """Returns the review of one record as JSON. Raises InputError if the record is bad."""
        record, reporter = read_record(data), _QuietReporter()
        seat = seat_index_of(record, self.seat)
        withheld = frozenset[int]() if self.is_open else withheld_seats(record, seat)
        if self.uses_cache and source.path:
            result = review(reporter, record, source.path, self.budget, self.seed, is_seeded=self.is_seeded)
        else:
            result = review_game(record, self.budget, self.seed)
        result = replace(result, seat=seat).without_seats(withheld)
        notes = [*result.notes, *reporter.warnings]
        if withheld:
            notes.append(result.result())
        if self.details:
            notes.append(search_figures(result))
        return replace(result, notes=tuple(notes)).to_json()


def _decision_rows(answer: Row) -> list[Row]:
    """Returns the decisions, each with the name and the bot of the player who made it."""
    players = {player["seat"]: {"name": player["name"], "bot": player["bot"]} for player in answer["players"]}
    return [decision | players[decision["seat"]] for decision in answer["decisions"]]


def _player_rows(answer: Row) -> list[Row]:
    return [
        {
            **player,
            "player": player["name"] or player["bot"],
            "error_rate": player["error_rate"] and 100 * player["error_rate"],
            "blunders": player["marks"]["blunder"],
            "mistakes": player["marks"]["mistake"],
        }
        for player in answer["players"]
    ]


_DECISION_KEYS = ("number", "seat", "move", "best", "win", "best_win", "loss", "margin", "mark", "versus", "tip")
DECISIONS = Columns(
    ("source", *_DECISION_KEYS, "name", "bot", "error", "id", "notes"),
    {"number": 4, "seat": 1, "move": 18, "best": 18, "loss": 6, "mark": 10},
    _decision_rows,
)
_PLAYER_WIDTHS = {"seat": 1, "player": 8, "error_rate": 4, "blunders": 1, "mistakes": 1}
PLAYERS = Columns(("source", *_PLAYER_WIDTHS), _PLAYER_WIDTHS, _player_rows)
