"""Playing a review's costliest positions again."""

from contextlib import suppress
from dataclasses import replace

from pizzacli.ai.search.budget import Budget
from pizzacli.app import guide
from pizzacli.app.review import Review, decision_budget, judge_move
from pizzacli.app.sitting.front import GAP, Event, Front, Remark, View
from pizzacli.app.sitting.trying import Trying
from pizzacli.errors import plural
from pizzacli.io.game import teaching_for
from pizzacli.io.record import Record
from pizzacli.io.text import layout

_RECALLED = 20  # moves


def retry(front: Front, reviewed: Review, budget: Budget, seed: int) -> None:
    places = reviewed.costliest()
    budget = replace(decision_budget(reviewed.record, budget), jobs=budget.jobs)
    if not places:
        front.part(f"{reviewed.nothing_lost()} There is nothing to play again.")
    with suppress(EOFError):
        for place in places:
            heading = Remark(f"{reviewed.heading(place)}.", "strong")
            _try_again(front, reviewed, place, heading, budget, seed)
            lesson = [f"{label}: {words}" for label, words in reviewed.lesson(place)]
            front.write("\n".join(layout.wrap(line, " " * 8) for line in lesson))
            front.note(heading, GAP, Remark(lesson[0]), GAP, Remark(lesson[1], "good"))
            front.wait("", "Leave" if place == places[-1] else "Next position")


def _try_again(front: Front, reviewed: Review, place: int, heading: Remark, budget: Budget, seed: int) -> None:
    """Until a good move is found, or the person gives up."""
    record, seen = reviewed.record, reviewed.seen(place)
    played, rules = record.moves[place], guide.childrens_rules(seen) if record.for_children else ""
    front.write(f"\n{layout.bold(layout.wrap(reviewed.heading(place)))}\n\n{seen.draw()}\n")
    front.show(View(seen, seen.state.to_move, rules=rules))
    front.retell(_leading_to(record, place))
    trying = Trying(front, seen, guide.hints_to(seen, [(seen.state, reviewed.grades[place].best)]), [heading], rules)
    task = f"You played {seen.spoken(played)}. Find a better move"
    front.write(layout.wrap(f"{task}, type hint or help, or press Enter to see it."))
    while isinstance(move := trying.read("> ", f"{task}."), int):
        front.busy("Thinking")
        judged = judge_move(seen, move, budget, seed)
        if judged.grade.mark is None and move != played:
            is_best = judged.grade.best == move
            return front.say(f"Yes, that is {'the best move' if is_best else 'about as good as the best'}.", "good")
        if record.for_children and teaching_for(seen.state.game).is_sum(seen.state, move):
            return front.say("That is a right sum, well done!", "good")
        front.say(f"That loses {plural(round(100 * judged.grade.loss), 'point')}: {judged.why_not}.", "bad")
    return None


def _leading_to(record: Record, place: int) -> list[Event]:
    """The moves before, as the seat that is then to move saw them."""
    seat, steps = record.positions[place].state.to_move, zip(record.positions[:place], record.moves, strict=False)
    return [Event(position.narrate(move, seat), position.seat == seat + 1) for position, move in [*steps][-_RECALLED:]]
