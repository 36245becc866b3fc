"""A review that somebody waits for."""

from pathlib import Path

from pizzacli import interrupts
from pizzacli.ai.budget import Budget
from pizzacli.app.history import saved
from pizzacli.app.review.review import Judged, Review, decision_budget, gradable, grade_all, notes_on
from pizzacli.app.review.review_cache import KeptReview
from pizzacli.app.session.ui import Front
from pizzacli.errors import InputError, plural
from pizzacli.framework.record import Record
from pizzacli.io.text.safe import safe


def review(
    front: Front,
    record: Record,
    source: Path | None,
    budget: Budget,
    seed: int,
    *,
    is_seeded: bool = False,
    withheld: frozenset[int] = frozenset(),
) -> Review:
    """Judges what is not kept already, and keeps it, even if it is cut short. `source` is the record's file.

    If it `is_seeded`, the answer must be repeatable, so only what this very seed and budget gave will do.
    """
    kept, each = KeptReview(record), decision_budget(record, budget)
    known, fresh = kept.judged(each, seed if is_seeded else None), dict[int, Judged]()
    places = [place for place in gradable(record) if record.positions[place].state.actor() not in withheld]
    missing = [place for place in places if place not in known]
    try:
        coming = front.progress(grade_all(record, missing, budget, seed), len(missing), "Reviewing") if missing else ()
        for judged, place in zip(coming, missing, strict=False):
            if not interrupts.is_due():
                fresh[place] = judged
    finally:
        try:
            kept.add(fresh, each, seed, source)
        except InputError as error:
            front.warn(f"{safe(error.message)}. The review is not kept.")
    known |= fresh
    rates = Review(record, fresh | kept.judged()).error_rates()
    if any(rate is not None for rate in rates):
        record.review = rates
        if source:
            saved.note_error_rates(source, record)
    shown = {place: known[place] for place in places if place in known}
    notes = notes_on(record, budget, shown.values())
    if len(shown) < len(places):
        stopped = (
            f"The review was stopped after {len(shown):,} of {plural(len(places), 'decision')}, so errors in the "
            "rest count as luck. Review the game again to go on."
        )
        notes = (stopped, *notes)
    return Review(record, shown, withheld=withheld, notes=notes)
