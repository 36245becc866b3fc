"""Makes puzzles from the mistakes in a person's reviewed games.

The costliest come first, and new puzzles take turns with repeats. An answer must be much better than the move that was
played, and close to the best.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.compare import percent
from pizzacli.app.history import index, saved
from pizzacli.app.puzzles.answer_judge import AnswerJudge
from pizzacli.app.puzzles.move import level_of
from pizzacli.app.puzzles.schedule import Schedule
from pizzacli.app.review.review import MoveReview, decision_budget
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.errors import InputError, listing, quote
from pizzacli.framework.puzzle import LEVELS, Puzzle
from pizzacli.framework.record import Record
from pizzacli.io.text.safe import fold, safe

Warn = Callable[[str], None]


@dataclass
class ReviewedSide:
    """One person's side of a reviewed game. The game is replayed only if its record is needed."""

    game: index.Entry
    seat: int

    @property
    def person(self) -> index.Person:
        return self.game.summary.people[self.seat]

    @functools.cached_property
    def record(self) -> Record:
        return self.game.source.replay()

    @functools.cached_property
    def reviews(self) -> dict[int, MoveReview]:
        return ReviewCache(self.record).move_reviews()

    @property
    def others(self) -> frozenset[int]:
        return frozenset(range(len(self.record.bots))) - {self.seat}


@dataclass(frozen=True)
class Mistake:
    side: ReviewedSide
    index: int
    key: str  # The move's key in the review cache, which is the same in every copy of the game.
    loss: float

    def puzzle(self, seed: int, schedule: Schedule) -> Puzzle:
        record, reviewed = self.side.record, self.side.reviews[self.index]
        graded = reviewed.grade
        position, played = record.with_history(self.index).seen_by(graded.seat + 1), record.moves[self.index]
        judge = AnswerJudge(position, played, reviewed, decision_budget(record, Budget()), seed)
        progress, before = schedule.progress.get(self.key), ""
        if progress:
            before = " Do you still know it?" if progress.streak else " You missed this one last time."
        goal = (
            f"{position.game.title}, {self.side.game.source.date[:10]}, move {self.index + 1}: "
            f'"{position.spoken(played)}" lowered your chance to win from {percent(graded.best_win)} to '
            f"{percent(graded.win)}. Find a better move.{before}"
        )
        return Puzzle(
            "mistakes",
            level_of(self.loss),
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
        sides = [
            ReviewedSide(game, seat)
            for game in index.games_with_reviews(warn)
            for seat, person in game.summary.people.items()
            if person.has_grades or person.error_rate is not None
        ]
        known = list({fold(side.person.name): side.person.name for side in sides}.values())
        self.name = name if name and not must_be_known else _choose_name(name, known)
        own = [side for side in sides if fold(side.person.name) == fold(self.name)]
        self._sides = [side for side in own if self._game in (None, side.game.summary.game)]
        for side in self._sides:
            self._collect(side, side.person)

    def _collect(self, side: ReviewedSide, person: index.Person) -> None:
        for move, key, loss in person.mistakes:
            if level_of(loss) <= self._level:
                self._found.setdefault(key, Mistake(side, move, key, loss))

    def _due(self) -> list[Mistake]:
        """Returns the mistakes that are due. Among the new ones, the costliest comes first."""
        keys = sorted(self._found, key=lambda key: -self._found[key].loss)
        return [self._found[key] for key in self._schedule.due(keys)]

    def puzzles(self, count: int, seed: int, review: Callable[[ReviewedSide], object]) -> list[Puzzle]:
        """Returns up to `count` puzzles. While too few are due, it calls `review` on games with no cached grades."""
        for side in self._sides:
            if not side.person.has_grades and len(self._due()) < count:
                review(side)
                self._collect(side, index.summarize(side.record).people[side.seat])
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


def _choose_name(name: str | None, known: Sequence[str]) -> str:
    if name is not None:
        return saved.known_name(name, known, "a reviewed game")
    if len(known) > 1 and saved.YOU not in map(fold, known):
        raise InputError(f"say whose mistakes with --name: {listing(map(quote, sorted(known)), 'or')}", "name")
    return known[0] if len(known) == 1 else saved.YOU
