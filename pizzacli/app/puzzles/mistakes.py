"""Makes puzzles from the mistakes in a person's reviewed games. A missed one comes back until it is solved unaided."""

import functools
import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.compare import percent
from pizzacli.app.history import saved
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.puzzles.move import level_of
from pizzacli.app.review.review import MoveReview, decision_budget
from pizzacli.app.review.review_cache import ReviewCache, games_with_reviews
from pizzacli.errors import InputError, listing, quote
from pizzacli.framework.puzzle import LEVELS, Puzzle
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import fold, safe

Warn = Callable[[str], None]


class ReviewedSide(NamedTuple):
    """One person's side of a reviewed game."""

    game: saved.SavedGame
    record: Record
    seat: int
    name: str

    @property
    def others(self) -> frozenset[int]:
        return frozenset(range(len(self.record.bots))) - {self.seat}


@dataclass(frozen=True)
class Mistake:
    side: ReviewedSide
    index: int
    review: MoveReview
    key: str  # The move's key in the review cache, which is the same in every copy of the game.

    @property
    def level(self) -> int:
        return level_of(self.review.grade.loss)

    def puzzle(self, seed: int, was_missed: bool, warn: Warn) -> Puzzle:
        record, graded = self.side.record, self.review.grade
        position, played = record.with_history(self.index).seen_by(graded.seat + 1), record.moves[self.index]
        judge = AnswerJudge(position, played, self.review, decision_budget(record, Budget()), seed)
        goal = (
            f"{position.game.title}, {self.side.game.date[:10]}, move {self.index + 1}: "
            f'"{position.spoken(played)}" lowered your chance to win from {percent(graded.best_win)} to '
            f"{percent(graded.win)}. Find a better move.{' You missed this one last time.' if was_missed else ''}"
        )
        return Puzzle(
            "mistakes",
            self.level,
            goal,
            position,
            [(position.state, graded.best)],
            lambda now, move: judge.is_good(move),
            why=judge.why_best,
            comment=judge.comment,
            on_finished=functools.partial(_save_result, self.key, warn),
        )


def _results_file() -> Path:
    return data_folder() / "puzzles" / "mistakes.json"


def _load_results(warn: Warn) -> dict[str, bool]:
    """Returns whether each mistake was solved at its last attempt, by key, with the oldest attempt first."""
    try:
        text = disk.read_text(_results_file()) if os.path.isfile(_results_file()) else "{}"  # noqa: PTH113 - it never raises
        return TypeAdapter(dict[str, bool]).validate_json(text)
    except (InputError, ValidationError):
        warn(f"{_results_file()} cannot be read, so all mistakes count as new.")
        return {}


def _save_result(key: str, warn: Warn, is_solved: bool) -> None:
    try:
        with disk.locked():
            results = {other: was for other, was in _load_results(lambda _: None).items() if other != key} | {
                key: is_solved
            }
            disk.make_folder(_results_file().parent)
            disk.write_text(_results_file(), json.dumps(results))
    except InputError as error:
        warn(f"{safe(error.message)}. This puzzle's result is not kept.")


class Mistakes:
    """One person's mistakes. Without a name, that is the unnamed player, or else the only player there is."""

    def __init__(self, name: str | None, game: str | None, level: int | None, warn: Warn) -> None:
        self._game, self._level, self._warn = game and registry.game_name(game), level or LEVELS, warn
        self._results = _load_results(warn)
        self._found: dict[str, Mistake] = {}
        sides = list(_reviewed_sides(warn))
        self.name = _choose_name(name, list({fold(side.name): side.name for side, _ in sides}.values()))
        own = [(side, cache) for side, cache in sides if fold(side.name) == fold(self.name)]
        self._sides = [(side, cache) for side, cache in own if self._game in (None, side.game.game)]
        for side, cache in self._sides:
            self._collect(side, cache)

    def _collect(self, side: ReviewedSide, cache: ReviewCache) -> None:
        for index, reviewed in cache.move_reviews().items():
            mistake = Mistake(side, index, reviewed, cache.keys[index])
            if reviewed.grade.seat == side.seat and reviewed.grade.mark and mistake.level <= self._level:
                self._found.setdefault(mistake.key, mistake)

    def _due(self) -> list[Mistake]:
        """Returns the mistakes that were missed last time, followed by the new ones with the costliest first."""
        missed = [self._found[key] for key, is_solved in self._results.items() if not is_solved and key in self._found]
        new = [mistake for key, mistake in self._found.items() if key not in self._results]
        return missed + sorted(new, key=lambda mistake: -mistake.review.grade.loss)

    def puzzles(self, count: int, seed: int, review: Callable[[ReviewedSide], object]) -> list[Puzzle]:
        """Returns up to `count` puzzles. While too few are due, it calls `review` on games with no cached grades."""
        for side, cache in self._sides:
            if len(self._due()) < count and not _has_cached_grades(side.seat, cache):
                review(side)
                self._collect(side, ReviewCache(side.record))
        return [each.puzzle(seed, each.key in self._results, self._warn) for each in self._due()[:count]]

    def why_none(self) -> str:
        """Returns the message for the case that there are no puzzles."""
        whose = "your" if fold(self.name) == saved.YOU else f"{safe(self.name)}'s"
        games = f"{whose} {self._game + ' ' if self._game else ''}games"
        costly = f" of level {self._level} or easier" if self._level < LEVELS else ""
        if not self._sides:
            return f"None of {games} is reviewed yet. Play one, and then type: pizzacli review last"
        if not self._found:
            return f"The reviews of {games} found no mistake{costly}."
        return (
            f"Every mistake{costly} from {games} is solved ({len(self._found):,} in all). Review a new game for more."
        )


def _has_cached_grades(seat: int, cache: ReviewCache) -> bool:
    return any(graded.seat == seat for graded in cache.grades().values())


def _reviewed_sides(warn: Warn) -> Iterator[tuple[ReviewedSide, ReviewCache]]:
    for game, cache in games_with_reviews(warn):
        record = cache.record
        for seat, name in saved.people(record).items():
            if (record.review and record.review[seat] is not None) or _has_cached_grades(seat, cache):
                yield ReviewedSide(game, record, seat, name), cache


def _choose_name(name: str | None, known: Sequence[str]) -> str:
    if name is not None:
        return saved.known_name(name, known, "a reviewed game")
    if len(known) > 1 and saved.YOU not in map(fold, known):
        raise InputError(f"say whose mistakes with --name: {listing(map(quote, sorted(known)), 'or')}", "name")
    return known[0] if len(known) == 1 else saved.YOU
