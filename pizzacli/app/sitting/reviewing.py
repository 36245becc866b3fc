"""A review that somebody waits for, and playing its costliest positions again."""

from contextlib import suppress
from dataclasses import replace

from pizzacli.ai.search.budget import Budget
from pizzacli.app.review import Review, default_sims, gradable, grade_all, judge_move
from pizzacli.app.sitting.front import GAP, Event, Front, Remark, View
from pizzacli.app.sitting.solving import attempt
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import layout

_RECALLED = 20  # moves


def review(front: Front, record: Record, budget: Budget, seed: int, seat: int | None = None) -> Review:
    places = gradable(record)
    judged = front.progress(grade_all(record, places, budget, seed), len(places), "Reviewing")
    return Review(record, dict(zip(places, judged, strict=False)), seat)


def retry(front: Front, reviewed: Review, budget: Budget, seed: int) -> None:
    places = reviewed.costliest()
    if not (budget.sims or budget.seconds):
        budget = replace(budget, sims=default_sims(reviewed.record.now.state))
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
