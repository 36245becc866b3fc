"""Runs a game's review while the user waits, with a progress display and a cache."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Protocol, TypeVar

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.review.review import MoveReview, Review, budget_notes, decision_budget, gradable, review_moves
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.errors import InputError, plural
from pizzacli.framework.record import Record
from pizzacli.io.text.safe import safe

T = TypeVar("T")


class Reporter(Protocol):
    """The part of a `UI` that a review needs."""

    def progress(self, items: Iterable[T], length: int, label: str) -> Iterator[T]: ...

    def warn(self, text: str) -> None: ...


def review(
    ui: Reporter,
    record: Record,
    source: Path | None,
    budget: Budget,
    seed: int,
    *,
    is_seeded: bool = False,
    withheld: frozenset[int] = frozenset(),
    seconds: float = math.inf,
) -> Review:
    """Grades the decisions that are not cached yet, and caches the grades even if the user interrupts.

    `source` is the record's file, and the seats in `withheld` are not graded. If `is_seeded`, the result must be
    repeatable, so only cached grades from the same seed and budget are used. The review stops after `seconds`.
    """
    cache, per_decision = ReviewCache(record), decision_budget(record, budget)
    known, fresh = cache.move_reviews(per_decision, seed if is_seeded else None), dict[int, MoveReview]()
    indexes = [index for index in gradable(record) if record.positions[index].state.current_player() not in withheld]
    missing = [index for index in indexes if index not in known]
    seeds = cache.seeds(index for index in indexes if index in known)
    deadline, results = time.monotonic() + seconds, review_moves(record, missing, budget, seed)
    try:
        with (
            interrupts.also_when(lambda: time.monotonic() >= deadline),
            closing(results),
        ):
            grades = ui.progress(results, len(missing), "Reviewing") if missing else ()
            for judged, index in zip(grades, missing, strict=False):
                if interrupts.is_due():
                    break
                fresh[index] = judged
    finally:
        try:
            cache.add(fresh, per_decision, seed, source)
        except InputError as error:
            ui.warn(f"{safe(error.message)}. The review is not kept.")
    known |= fresh
    rates = Review(record, fresh | cache.move_reviews()).error_rates()
    if any(rate is not None for rate in rates):
        record.review = rates
        if source:
            saved.store_error_rates(source, record)
    shown = {index: known[index] for index in indexes if index in known}
    notes = budget_notes(record, budget, shown.values())
    if len(shown) < len(indexes):
        stopped = (
            f"The review was stopped after {len(shown):,} of {plural(len(indexes), 'decision')}, so errors in the "
            "rest count as luck. Review the game again to go on."
        )
        notes = (stopped, *notes)
    return Review(record, shown, withheld=withheld, notes=notes, seeds=seeds | {seed} if fresh else seeds)
