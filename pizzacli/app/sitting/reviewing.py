"""A review that somebody waits for, and playing its costliest positions again."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pizzacli import interrupts
from pizzacli.ai.search.budget import Budget
from pizzacli.app import saved
from pizzacli.app.kept import KeptReview
from pizzacli.app.review import Judged, Review, decision_budget, gradable, grade_all, judge_move, notes_on
from pizzacli.app.sitting.front import GAP, Event, Front, Remark, View
from pizzacli.app.sitting.solving import attempt
from pizzacli.errors import InputError
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

_RECALLED = 20  # moves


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
    return Review(record, shown, withheld=withheld, notes=notes_on(record, budget, shown.values()))


def retry(front: Front, reviewed: Review, budget: Budget, seed: int) -> None:
    places = reviewed.costliest()
    budget = replace(decision_budget(reviewed.record, budget), jobs=budget.jobs)
    if not places:
        front.part("No decision clearly lost anything, so there is nothing to play again.")
    with suppress(EOFError):
        for place in places:
            seen, heading = reviewed.seen(place), Remark(f"{reviewed.heading(place)}.", "strong")
            played = reviewed.record.moves[place]
            front.write(f"\n{layout.bold(layout.wrap(reviewed.heading(place)))}\n\n{seen.draw()}\n")
            front.show(View(seen, seen.state.to_move))
            front.note(heading)
            front.retell(_leading_to(reviewed.record, place))
            while (move := _attempt(front, seen, played)) is not None:
                front.busy("Thinking")
                judged = judge_move(seen, move, budget, seed)
                if judged.grade.mark is None and move != played:
                    is_best = judged.grade.best == move
                    front.say(f"Yes, that is {'the best move' if is_best else 'about as good as the best'}.", "good")
                    break
                front.say(f"That loses {100 * judged.grade.loss:.0f} points: {judged.why_not}.", "bad")
            lesson = [f"{label}: {words}" for label, words in reviewed.lesson(place)]
            front.write("\n".join(layout.wrap(line, " " * 8) for line in lesson))
            front.note(heading, GAP, Remark(lesson[0]), GAP, Remark(lesson[1], "good"))
            front.wait("", "Leave" if place == places[-1] else "Next position")


def _leading_to(record: Record, place: int) -> list[Event]:
    """The moves before, as the seat that is then to move saw them."""
    seat, steps = record.positions[place].state.to_move, zip(record.positions[:place], record.moves, strict=False)
    return [Event(position.narrate(move, seat), position.seat == seat + 1) for position, move in [*steps][-_RECALLED:]]


def _attempt(front: Front, seen: Position, played: int) -> int | None:
    """None if the person gives up."""
    task = f"You played {seen.spoken(played)}. Find a better move"
    front.write(layout.wrap(f"{task}, or press Enter to see it."))
    return attempt(front, seen, "> ", f"{task}.")
