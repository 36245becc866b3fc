"""A person's own mistakes, from the reviewed games. One that is missed comes back until it is solved unaided."""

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
from pizzacli.app.history import saved
from pizzacli.app.puzzles.move import GAPS, level_of
from pizzacli.app.review.review import Judged, decision_budget, judge_move
from pizzacli.app.review.review_cache import KeptReview, games_with_reviews
from pizzacli.errors import InputError, listing, plural, quote
from pizzacli.framework.position import Position
from pizzacli.framework.puzzle import LEVELS, Puzzle
from pizzacli.framework.record import Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import fold, safe

Warn = Callable[[str], None]


class Reviewed(NamedTuple):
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
    side: Reviewed
    place: int
    judged: Judged
    key: str  # the same in every copy of the game

    @property
    def level(self) -> int:
        return level_of(self.judged.grade.loss)

    def puzzle(self, seed: int, is_back: bool, warn: Warn) -> Puzzle:
        record, graded = self.side.record, self.judged.grade
        position, played = record.with_history(self.place).view(graded.seat), record.moves[self.place]
        twin = functools.partial(
            registry.spec(position.state.game).agent(position.state).evaluator.canonical, position.state
        )

        def verdict(now: Position, move: int) -> bool:
            """Any move will do that wins most of the loss back, and is no mistake itself."""
            if twin(move) in (twin(graded.best), twin(played)):
                return twin(move) == twin(graded.best)
            own = judge_move(now, move, decision_budget(record, Budget()), seed).grade
            return own.mark is None and own.loss < graded.loss / 2

        goal = (
            f"{position.io.title}, {self.side.game.date[:10]}, move {self.place + 1}: "
            f'"{position.spoken(played)}" cost you {plural(round(100 * graded.loss), "point")} of your chance to win. '
            f"Find a better move.{' You missed this one last time.' * is_back}"
        )
        why = [self.judged.why_best]
        why += [f"not {position.spoken(played)}: {self.judged.why_not}"] * self.judged.is_explained
        line, tried = [(position.state, graded.best)], functools.partial(_note_try, self.key, warn)
        return Puzzle("mistakes", self.level, goal, position, line, verdict, why=why, tried=tried)


def _tries_file() -> Path:
    return data_folder() / "puzzles" / "mistakes.json"


def _tries(warn: Warn) -> dict[str, bool]:
    """Whether each mistake was solved when it was last set; the one that was set longest ago comes first."""
    try:
        text = disk.read_text(_tries_file()) if os.path.isfile(_tries_file()) else "{}"  # noqa: PTH113 - it never raises
        return TypeAdapter(dict[str, bool]).validate_json(text)
    except (InputError, ValidationError):
        warn(f"{_tries_file()} cannot be read, so all mistakes count as new.")
        return {}


def _note_try(key: str, warn: Warn, is_solved: bool) -> None:
    try:
        with disk.one_at_a_time():
            tries = {other: was for other, was in _tries(lambda _: None).items() if other != key} | {key: is_solved}
            disk.make_folder(_tries_file().parent)
            disk.write_text(_tries_file(), json.dumps(tries))
    except InputError as error:
        warn(f"{safe(error.message)}. This puzzle's result is not kept.")


class Mistakes:
    """Those of one person: by default the one without a name, or else the only one there is."""

    def __init__(self, name: str | None, game: str | None, level: int | None, warn: Warn) -> None:
        self._game, self._level, self._warn = game and registry.game_name(game), level or LEVELS, warn
        self._tries = _tries(warn)
        self._found: dict[str, Mistake] = {}
        sides = list(_reviewed(warn))
        self.name = _whose(name, list({fold(side.name): side.name for side, _ in sides}.values()))
        own = [(side, kept) for side, kept in sides if fold(side.name) == fold(self.name)]
        self._sides = [(side, kept) for side, kept in own if self._game in (None, side.game.game)]
        for side, kept in self._sides:
            self._take(side, kept)

    def _take(self, side: Reviewed, kept: KeptReview) -> None:
        for place, judged in kept.judged().items():
            mistake = Mistake(side, place, judged, kept.keys[place])
            if judged.grade.seat == side.seat and judged.grade.mark and mistake.level <= self._level:
                self._found.setdefault(mistake.key, mistake)

    def _due(self) -> list[Mistake]:
        """First those that were missed, and then the new ones, the costliest first."""
        missed = [self._found[key] for key, is_solved in self._tries.items() if not is_solved and key in self._found]
        new = [mistake for key, mistake in self._found.items() if key not in self._tries]
        return missed + sorted(new, key=lambda mistake: -mistake.judged.grade.loss)

    def puzzles(self, count: int, seed: int, review: Callable[[Reviewed], object]) -> list[Puzzle]:
        """While there are too few, a game that notes only its error rate is given to `review` again."""
        for side, kept in self._sides:
            if len(self._due()) < count and not _is_kept(side.seat, kept):
                review(side)
                self._take(side, KeptReview(side.record))
        return [each.puzzle(seed, each.key in self._tries, self._warn) for each in self._due()[:count]]

    def why_none(self) -> str:
        whose = "your" if fold(self.name) == saved.YOU else f"{safe(self.name)}'s"
        games = f"{whose} {self._game + ' ' if self._game else ''}games"
        costly = f" of {100 * GAPS[self._level]:.0f} points or more" * (self._level < LEVELS)
        if not self._sides:
            return f"None of {games} is reviewed yet. Play one, and then: pizzacli review last"
        if not self._found:
            return f"The reviews of {games} found no mistake{costly}."
        return (
            f"Every mistake{costly} from {games} is solved ({len(self._found):,} in all). Review a new game for more."
        )


def _is_kept(seat: int, kept: KeptReview) -> bool:
    return any(graded.seat == seat for graded in kept.grades().values())


def _reviewed(warn: Warn) -> Iterator[tuple[Reviewed, KeptReview]]:
    for game, kept in games_with_reviews(warn):
        record = kept.record
        for seat, name in saved.people(record).items():
            if (record.review and record.review[seat] is not None) or _is_kept(seat, kept):
                yield Reviewed(game, record, seat, name), kept


def _whose(name: str | None, known: Sequence[str]) -> str:
    if name is not None:
        return saved.known_name(name, known, "a reviewed game")
    if len(known) > 1 and saved.YOU not in map(fold, known):
        raise InputError(f"say whose mistakes with --name: {listing(map(quote, sorted(known)), 'or')}", "name")
    return known[0] if len(known) == 1 else saved.YOU
