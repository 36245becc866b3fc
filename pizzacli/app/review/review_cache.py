"""Caches reviews in the data folder, one decision at a time.

A file is named by a digest of the game's start, and a decision is keyed by a digest of the moves up to it. So a review
is found wherever the record has moved, stays valid when the game goes on, and never touches the game's own file.

The files are under `reviews`, and may be deleted. A review is done afresh for a larger budget, another seed or a new
version of pizzacli. None is kept with `--cluster` or for a file that holds several games, and `engine` and the Python
API do not use the cache.
"""

import math
import os
import statistics
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from pizzacli import __version__
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.history import saved
from pizzacli.app.review.digest import digests
from pizzacli.app.review.review import MoveReview, gradable
from pizzacli.errors import InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.text.safe import safe


class _CachedDecision(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    best: str
    best_win: float
    win: float
    noise: float
    why_best: str
    why_not: str
    is_explained: bool
    rest_of_turn: str = ""
    sims: int  # The simulations that were run. The next three fields are the budget that was allowed.
    most_sims: int | None
    most_seconds: float | None
    stops_early: bool = False
    seed: int
    version: str

    @property
    def budget(self) -> Budget:
        return Budget(self.most_sims, self.most_seconds, stops_early=self.stops_early)

    def move_review(self, graded: Grade) -> MoveReview:
        """Returns the review. The reasons that another version gave may be wrong, so they are left empty."""
        if self.version != __version__:
            return MoveReview(graded, "", "", False, self.sims)
        why_best, why_not, rest = map(safe, (self.why_best, self.why_not, self.rest_of_turn))
        return MoveReview(graded, why_best, why_not, self.is_explained, self.sims, rest)

    def covers(self, budget: Budget, position: Position) -> bool:
        """Returns whether this result is from the current version, and as thorough as a search on `budget`."""
        asked = (budget.sims or math.inf, budget.seconds or math.inf)
        was_allowed = (self.most_sims or math.inf) >= asked[0] and (self.most_seconds or math.inf) >= asked[1]
        was_allowed = was_allowed and (budget.stops_early or not self.stops_early)
        needed = min(
            asked[0], sims_for_seconds(position.game.ai, position.state, budget.seconds) if budget.seconds else math.inf
        )
        return self.version == __version__ and (was_allowed or self.sims >= needed)


class _RecordCopy(BaseModel):
    """A copy of a reviewed game, so that its mistakes can be set as puzzles even if its file is gone."""

    model_config = ConfigDict(defer_build=True)

    path: str
    date: str
    record: dict[str, Any]


class _CacheFile(BaseModel):
    model_config = ConfigDict(defer_build=True)

    records: list[str] = []  # The paths that the game had when it was reviewed.
    copies: dict[str, _RecordCopy] = {}  # By the key of the last move.
    decisions: dict[str, _CachedDecision] = {}


def read_cache_file(path: Path) -> _CacheFile:
    """Reads a cache file. A missing or damaged one counts as empty, since its results can be recomputed."""
    try:
        return _CacheFile.model_validate_json(disk.read_text(path))
    except (InputError, ValidationError):
        return _CacheFile()


class ReviewCache:
    """The cached move reviews of one game."""

    def __init__(self, record: Record) -> None:
        self.record = record
        start, self.keys = digests(record)  # Each move's key is the same in every copy of the game.
        self.path = saved.reviews_path(record.now.game.name, start)
        self._decisions = read_cache_file(self.path).decisions

    def move_reviews(self, budget: Budget | None = None, seed: int | None = None) -> dict[int, MoveReview]:
        """Returns the cached reviews by move index.

        With a `budget` it returns only those that are at least as thorough, and with a `seed` too, only those that were
        made with exactly that budget and seed.
        """
        found = {}
        for index in gradable(self.record) if self._decisions else ():
            stored, position = self._decisions.get(self.keys[index]), self.record.positions[index]
            if stored is None or (budget and not stored.covers(budget, position)):
                continue
            if budget and seed is not None and (stored.seed, stored.budget) != (seed, replace(budget, jobs=1)):
                continue
            with suppress(InputError):
                graded = Grade(
                    position.state.current_player(),
                    position.parse(stored.best),
                    stored.best_win,
                    stored.win,
                    stored.noise,
                )
                found[index] = stored.move_review(graded)
        return found

    def seeds(self, indices: Iterable[int]) -> frozenset[int]:
        """Returns the seeds with which the cached reviews of these moves were made."""
        return frozenset(self._decisions[self.keys[index]].seed for index in indices)

    def median_sims(self, indices: Iterable[int]) -> int | None:
        """Returns the usual budget, in simulations, of the cached searches of these moves, or None without any."""
        stored = filter(None, (self._decisions.get(self.keys[index]) for index in indices))
        sizes = [each.sims if each.most_seconds else each.most_sims or each.sims for each in stored if each.sims]
        return statistics.median_low(sizes) if sizes else None

    def grades(self, budget: Budget | None = None) -> dict[int, Grade]:
        return {index: reviewed.grade for index, reviewed in self.move_reviews(budget).items()}

    def add(self, reviewed: Mapping[int, MoveReview], budget: Budget, seed: int, source: Path | None) -> None:
        """Merges reviews into the file, where a more thorough entry wins. Raises InputError if it cannot write."""
        with disk.locked():
            stored = read_cache_file(self.path)
            before = stored.model_dump()
            for index, each in reviewed.items():
                position, old = self.record.positions[index], stored.decisions.get(self.keys[index])
                new = _CachedDecision(
                    best=position.format(each.grade.best),
                    best_win=each.grade.best_win,
                    win=each.grade.win,
                    noise=each.grade.noise,
                    why_best=each.why_best,
                    why_not=each.why_not,
                    is_explained=each.is_explained,
                    rest_of_turn=each.rest_of_turn,
                    sims=each.sims,
                    most_sims=budget.sims,
                    most_seconds=budget.seconds,
                    stops_early=budget.stops_early,
                    seed=seed,
                    version=__version__,
                )
                if not (old and old.covers(budget, position)) or new.covers(old.budget, position):
                    stored.decisions[self.keys[index]] = new
            # JSON has no way to write a name that is not Unicode.
            if source and stored.decisions and (name := os.path.realpath(source)) == safe(name):
                stored.records = sorted({*filter(os.path.isfile, stored.records), name})
                self._store_copy(stored, name)
            self._decisions = stored.decisions
            if stored.model_dump() != before:
                disk.make_folder(self.path.parent)
                disk.write_text(self.path, stored.model_dump_json())

    def _store_copy(self, stored: _CacheFile, name: str) -> None:
        """Stores a copy of the record, in place of any copies of the same game at an earlier move."""
        if self.keys and self.keys[-1] not in stored.copies:
            copy = _RecordCopy(
                path=name, date=saved.date_of(Path(name)), record=replace(self.record, review=None, sums=[]).to_json()
            )
            stored.copies = {key: each for key, each in stored.copies.items() if key not in self.keys} | {
                self.keys[-1]: copy
            }
