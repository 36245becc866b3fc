"""Reviews as they are kept, a decision at a time.

They lie in the data folder, under a digest of the game's start, and each decision under one of the moves up to it. So a
review is found wherever its record is, still holds when the game goes on, and never gets in the way of a game in play.
"""

import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from pizzacli import __version__
from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.app.history import saved
from pizzacli.app.review.digest import digests
from pizzacli.app.review.review import Judged, gradable
from pizzacli.core.state import State
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import safe


class _Decision(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    best: str
    best_win: float
    win: float
    noise: float
    why_best: str
    why_not: str
    is_explained: bool
    sims: int  # that were run
    most_sims: int | None
    most_seconds: float | None
    seed: int
    version: str

    @property
    def budget(self) -> Budget:
        return Budget(self.most_sims, self.most_seconds)

    def covers(self, budget: Budget, state: State) -> bool:
        """Whether a search on this budget would know no more."""
        asked = (budget.sims or math.inf, budget.seconds or math.inf)
        was_allowed = (self.most_sims or math.inf) >= asked[0] and (self.most_seconds or math.inf) >= asked[1]
        needed = min(asked[0], sims_worth(state, budget.seconds) if budget.seconds else math.inf)
        return self.version == __version__ and (was_allowed or self.sims >= needed)


class _Copy(BaseModel):
    """A reviewed game, from which its mistakes can be set as puzzles wherever its own file has gone."""

    model_config = ConfigDict(defer_build=True)

    path: str
    date: str
    record: dict[str, Any]


class _KeptFile(BaseModel):
    model_config = ConfigDict(defer_build=True)

    records: list[str] = []  # where the game was when it was reviewed
    copies: dict[str, _Copy] = {}  # by the key of the last move
    decisions: dict[str, _Decision] = {}


def _folder() -> Path:
    return data_folder() / "reviews"


def _read(path: Path) -> _KeptFile:
    """A damaged file counts as none, since all in it can be worked out again."""
    try:
        return _KeptFile.model_validate_json(disk.read_text(path))
    except (InputError, ValidationError):
        return _KeptFile()


def games_with_reviews(warn: Callable[[str], None]) -> Iterator[tuple[saved.SavedGame, "KeptReview"]]:
    """Yields the saved games, newest first, then the reviewed games in other folders, then those that have moved."""
    own = saved.paths()
    files = {path: _read(path) for path in saved.json_files_in(_folder(), warn)}
    elsewhere = [Path(name) for kept in files.values() for name in kept.records if os.path.isfile(name)]  # noqa: PTH113 - it never raises
    found_files, found_moves = set(), set()
    for game, record in saved.read_all(
        dict.fromkeys(Path(os.path.realpath(each)) for each in [*own, *elsewhere]), warn
    ):
        review = KeptReview(record)
        found_files.add(review.path)
        found_moves.update(review.keys)
        yield game, review
    for path, kept in files.items():
        for copy in (copy for key, copy in kept.copies.items() if key not in found_moves):
            try:
                record = Record.from_json(copy.record)
            except InputError as error:
                warn(f"Skipped {path}: {error}")
            else:
                yield saved.summary(Path(copy.path), copy.date, record), KeptReview(record)
        if kept.records and not kept.copies and path not in found_files:  # version 1.2 kept no copies
            warn(
                f"The reviewed game {kept.records[0]} is no longer there, so its mistakes are left out. "
                f"Review it where it is now, or delete {path} to forget it."
            )


class KeptReview:
    def __init__(self, record: Record) -> None:
        self.record = record
        start, self.keys = digests(record)  # a key for each move, the same in every copy of the game
        self.path = _folder() / f"{record.now.state.game}-{start}.json"
        self._decisions = _read(self.path).decisions

    def judged(self, budget: Budget | None = None, seed: int | None = None) -> dict[int, Judged]:
        """By the move's place: all, or those that this budget would not better, or with a seed just what it gives."""
        found = {}
        for place in gradable(self.record) if self._decisions else ():
            kept, position = self._decisions.get(self.keys[place]), self.record.positions[place]
            if kept is None or (budget and not kept.covers(budget, position.state)):
                continue
            if budget and seed is not None and (kept.seed, kept.budget) != (seed, Budget(budget.sims, budget.seconds)):
                continue
            with suppress(InputError):
                graded = Grade(position.state.actor(), position.parse(kept.best), kept.best_win, kept.win, kept.noise)
                found[place] = Judged(graded, safe(kept.why_best), safe(kept.why_not), kept.is_explained, kept.sims)
        return found

    def grades(self, budget: Budget | None = None) -> dict[int, Grade]:
        return {place: judged.grade for place, judged in self.judged(budget).items()}

    def add(self, judged: Mapping[int, Judged], budget: Budget, seed: int, source: Path | None) -> None:
        """To what is on disk by now. A more careful judgement stays. Raises InputError if it cannot write."""
        with disk.one_at_a_time():
            kept = _read(self.path)
            before = kept.model_dump()
            for place, each in judged.items():
                position, old = self.record.positions[place], kept.decisions.get(self.keys[place])
                new = _Decision(
                    best=position.format(each.grade.best),
                    best_win=each.grade.best_win,
                    win=each.grade.win,
                    noise=each.grade.noise,
                    why_best=each.why_best,
                    why_not=each.why_not,
                    is_explained=each.is_explained,
                    sims=each.sims,
                    most_sims=budget.sims,
                    most_seconds=budget.seconds,
                    seed=seed,
                    version=__version__,
                )
                if not (old and old.covers(budget, position.state)) or new.covers(old.budget, position.state):
                    kept.decisions[self.keys[place]] = new
            # JSON has no way to write a name that is not Unicode.
            if source and kept.decisions and (name := os.path.realpath(source)) == safe(name):
                kept.records = sorted({*filter(os.path.isfile, kept.records), name})
                self._keep_copy(kept, name)
            self._decisions = kept.decisions
            if kept.model_dump() != before:
                disk.make_folder(self.path.parent)
                disk.write_text(self.path, kept.model_dump_json())

    def _keep_copy(self, kept: _KeptFile, name: str) -> None:
        """The copy replaces those of the same game at an earlier move."""
        if self.keys and self.keys[-1] not in kept.copies:
            copy = _Copy(
                path=name, date=saved.date_of(Path(name)), record=replace(self.record, review=None, sums=[]).to_json()
            )
            kept.copies = {key: each for key, each in kept.copies.items() if key not in self.keys} | {
                self.keys[-1]: copy
            }
