"""A review in the terminal: its progress, and playing the costliest positions again."""

import functools
from contextlib import suppress

from pizzacli.ai.search.budget import Budget
from pizzacli.app.review import Review, gradable, grade_all, judge_move
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console
from pizzacli.cli.terminal.progress import with_progress
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe


def review(record: Record, budget: Budget, seed: int, seat: int | None = None) -> Review:
    places = gradable(record)
    judged = with_progress(grade_all(record, places, budget, seed), len(places), "Reviewing")
    return Review(record, dict(zip(places, output.until_ctrl_c(judged, "decisions"), strict=False)), seat)


def retry(console: Console, reviewed: Review, budget: Budget, seed: int) -> None:
    places = reviewed.costliest()
    if not places:
        output.show("No decision clearly lost anything, so there is nothing to play again.")
    with suppress(EOFError):
        for place in places:
            seen = reviewed.seen(place)
            output.show(f"\n{layout.bold(layout.wrap(reviewed.heading(place)))}\n\n{seen.draw()}\n")
            question = f"You played {safe(reviewed.record.texts[place])}. Find a better move, or press Enter to see it."
            while (move := console.ask(question, functools.partial(_move_or_none, seen))) is not None:
                judged = judge_move(seen, move, budget, seed)
                if judged.grade.mark is None and move != reviewed.record.moves[place]:
                    output.show(
                        "Yes, that is the best move."
                        if judged.grade.best == move
                        else "Yes, that is about as good as the best."
                    )
                    break
                output.show(layout.wrap(f"That loses {100 * judged.grade.loss:.0f} points: {judged.why_not}."))
            output.show("\n".join(layout.wrap(f"{label}: {words}", " " * 8) for label, words in reviewed.lesson(place)))


def _move_or_none(seen: Position, text: str) -> int | None:
    return seen.parse(text) if text else None
