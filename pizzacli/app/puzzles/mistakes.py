"""Makes puzzles from the mistakes in a person's reviewed games."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.compare import percent
from pizzacli.app.history import saved
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.puzzles.move import level_of
from pizzacli.app.puzzles.schedule import Schedule
from pizzacli.app.review.review import MoveReview, decision_budget
from pizzacli.app.review.review_cache import ReviewCache, games_with_reviews
from pizzacli.errors import InputError, listing, quote
from pizzacli.framework.puzzle import LEVELS, Puzzle
from pizzacli.framework.record import Record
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

    def puzzle(self, seed: int, schedule: Schedule) -> Puzzle:
        record, graded = self.side.record, self.review.grade
        position, played = record.with_history(self.index).seen_by(graded.seat + 1), record.moves[self.index]
        judge = AnswerJudge(position, played, self.review, decision_budget(record, Budget()), seed)
        progress, before = schedule.progress.get(self.key), ""
        if progress:
            before = " Do you still know it?" if progress.streak else " You missed this one last time."
        goal = (
            f"{position.game.title}, {self.side.game.date[:10]}, move {self.index + 1}: "
            f'"{position.spoken(played)}" lowered your chance to win from {percent(graded.best_win)} to '
            f"{percent(graded.win)}. Find a better move.{before}"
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
            on_finished=functools.partial(schedule.record, self.key),
        )


class Mistakes:
    """One person's mistakes. Without a name, that is the unnamed player, or else the only player there is."""

    def __init__(
        self, name: str | None, game: str | None, level: int | None, warn: Warn, must_be_known: bool = True
    ) -> None:
        """If `must_be_known`, a name that has no reviewed game raises InputError."""
        self._game, self._level = game and registry.game_name(game), level or LEVELS
        self._schedule = Schedule(warn)
        self._found: dict[str, Mistake] = {}
        sides = list(_reviewed_sides(warn))
        known = list({fold(side.name): side.name for side, _ in sides}.values())
        self.name = name if name and not must_be_known else _choose_name(name, known)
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
        """Returns the mistakes that are due. Among the new ones, the costliest comes first."""
        keys = sorted(self._found, key=lambda key: -self._found[key].review.grade.loss)
        return [self._found[key] for key in self._schedule.due(keys)]

    def puzzles(self, count: int, seed: int, review: Callable[[ReviewedSide], object]) -> list[Puzzle]:
        """Returns up to `count` puzzles. While too few are due, it calls `review` on games with no cached grades."""
        for side, cache in self._sides:
            if len(self._due()) < count and not _has_cached_grades(side.seat, cache):
                review(side)
                self._collect(side, ReviewCache(side.record))
        return [each.puzzle(seed, self._schedule) for each in self._due()[:count]]

    def why_none(self) -> str:
        """Returns the message for the case that there are no puzzles."""
        whose = "your" if fold(self.name) == saved.YOU else f"{safe(self.name)}'s"
        games = f"{whose} {self._game + ' ' if self._game else ''}games"
        costly = f" of level {self._level} or easier" if self._level < LEVELS else ""
        if not self._sides:
            return f"None of {games} is reviewed yet. Play one, and then type: pizzacli review last"
        if not self._found:
            return f"The reviews of {games} found no mistake{costly}."
        days = self._schedule.days_until_next(self._found)
        return (
            f"Every mistake{costly} from {games} is solved for now ({len(self._found):,} in all). "
            f"The next comes back {'tomorrow' if days == 1 else f'in {days} days'}."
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
