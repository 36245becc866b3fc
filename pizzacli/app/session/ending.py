"""The end of a game: its result, what it meant for the people's ratings, their costliest decision, and what next."""

from dataclasses import dataclass
from pathlib import Path

from pizzacli.ai.budget import Budget
from pizzacli.app.arena.levels import CHARACTERS
from pizzacli.app.history import saved
from pizzacli.app.history.rating import RatingChange, rating_change
from pizzacli.app.review.report import review_text
from pizzacli.app.review.review import Review, default_sims, gradable
from pizzacli.app.session import review, tutor
from pizzacli.app.session.ui import UI, Notice, Option, Paragraph, Question
from pizzacli.errors import listing, plural
from pizzacli.framework.record import Record
from pizzacli.io.text import grammar, layout

REVIEW_SECONDS = 5.0  # The longest that people wait for the review of their decisions.
_AGAIN, _REVIEW, _EXPLORE = "p", "r", "e"
_TYPED = {"play": _AGAIN, "again": _AGAIN, "play again": _AGAIN, "review": _REVIEW}
_FIRST_GUESS = "That is only a first guess, which more games will sharpen. The ± says how far off it may be."


def _title(record: Record) -> str:
    end = record.now
    names = [end.labels[seat - 1] for seat in end.winners]
    if end.resigned is not None:
        return f"{end.labels[end.resigned]} resigned"
    if len(names) == 1:
        return f"{grammar.does(names[0], 'win')}!"
    if names:
        return f"{listing(names)} {'win together' if end.state.is_cooperative() else 'share the win'}!"
    return f"{end.game.renderer.result_without_winner(end.state)}{'!' if end.state.score(0) > 0 else ''}"


def _notice(record: Record, remarks: list[Paragraph]) -> Notice:
    """Returns the notice that names the winners and lists each seat's score, followed by the remarks."""
    end = record.now
    winners = [seat - 1 for seat in end.winners]
    starred = winners if end.resigned is None else []
    top = end.state.score(min(winners, default=0))
    seats = sorted(range(end.state.players), key=lambda seat: (seat not in winners, abs(end.state.score(seat) - top)))
    standings = [
        Paragraph(
            f"{'★ ' if seat in starred else ''}{end.labels[seat]}: {end.game.renderer.standing(end.state, seat)}"
            + (" (resigned)" if seat == end.resigned else ""),
            "strong" if seat in starred else "plain",
        )
        for seat in seats
    ]
    celebrates = any(seat in starred for seat in saved.people(record))
    return Notice(grammar.sentence(_title(record)), tutor.spaced(standings, remarks), celebrates, is_sudden=True)


def _rating_remark(name: str, change: RatingChange) -> Paragraph:
    before, after, whose = change.before, change.after, grammar.whose(name)
    if change.why_not or after is None:
        return Paragraph(f"Not rated for {name}: {change.why_not}.", "faint")
    level = f"near {CHARACTERS[after.level - 1].name}, level {after.level}"
    if before is None:
        return Paragraph(grammar.sentence(f"{whose} first rating is {after}, {level}"), "good")
    gain = after.rating - before.rating
    moved = f"{'rose' if gain > 0 else 'fell'} by {abs(gain)} to" if gain else "stays at"
    return Paragraph(grammar.sentence(f"{whose} rating {moved} {after}, {level}"), "good" if gain > 0 else "plain")


def _costliest_remarks(reviewed: Review) -> list[Paragraph]:
    """Describes the people's costliest decision, and says if the review did not get through all of them."""
    record, remarks = reviewed.record, []
    for index in reviewed.costliest()[:1]:
        seen = reviewed.seen(index)
        played, better = (
            grammar.sentence(seen.game.explainer.instruction(seen.state, move, seen.labels))
            for move in (record.moves[index], reviewed.grades[index].best)
        )
        remarks += [
            Paragraph("The costliest decision", "strong"),
            *map(Paragraph, [f"{reviewed.heading(index)}.", f"Played: {played}", f"Better: {better}"]),
        ]
    done = len(reviewed.grades)
    decisions = sum(record.positions[index].state.to_move in reviewed.seats for index in gradable(record))
    if done < decisions:
        unfinished = f"A quick check covered {done} of {plural(decisions, 'decision')}. A review does the rest."
        remarks.append(Paragraph(unfinished, "faint"))
    elif done and not remarks:
        whose = "of yours" if len(reviewed.seats) == 1 else "by a person"
        remarks.append(Paragraph(f"No decision {whose} clearly lost anything.", "good"))
    return remarks


@dataclass(frozen=True)
class Ending:
    """The end of a game that is over and has been saved."""

    ui: UI
    record: Record
    source: Path | None  # The record's file, if it has one.
    budget: Budget
    seed: int

    @property
    def _was_played_here(self) -> bool:
        return self.record.assisted is None

    def remarks(self) -> list[Paragraph]:
        """Says how the people did. Children are praised for their sums, and their decisions are not criticised."""
        record, people = self.record, saved.people(self.record)
        if not (people and self._was_played_here):
            return []
        if record.for_children:
            comments = [Paragraph(praise, "good") for praise in Review(record, {}).praise()]
        else:
            comments = _costliest_remarks(self._quick_review())
        changes = {seat: rating_change(record, self.source, seat) for seat in people}
        ratings = [_rating_remark(record.now.labels[seat], change) for seat, change in changes.items()]
        if any(change.after and not change.before for change in changes.values()):
            ratings.append(Paragraph(_FIRST_GUESS))
        return tutor.spaced(ratings, comments)

    def _quick_review(self) -> Review:
        """Reviews only the people's decisions, within a time limit. A small `--sims` shortens it too."""
        record, sims = self.record, self.budget.sims
        budget = Budget(sims if sims and sims < default_sims(record.now) else None, jobs=self.budget.jobs)
        bots = frozenset(seat for seat, bot in enumerate(record.bots) if bot is not None)
        return review.review(self.ui, record, self.source, budget, self.seed, withheld=bots, seconds=REVIEW_SECONDS)

    def offer_more(self, remarks: list[Paragraph]) -> bool:
        """Shows the result with the remarks, and offers what can follow. Returns whether to play again."""
        for remark in remarks:
            self.ui.write(layout.wrap(remark.text))
        while (answer := self._ask(remarks)) in (_REVIEW, _EXPLORE):
            if answer == _EXPLORE:
                self.ui.explore(self.record, None, self.budget, self.seed)
                continue
            reviewed = review.review(self.ui, self.record, self.source, Budget(jobs=self.budget.jobs), self.seed)
            self.ui.show_page("Review", review_text(reviewed, names_flags=False))
            remarks = self.remarks()
        return answer == _AGAIN and self._was_played_here

    def _ask(self, remarks: list[Paragraph]) -> str:
        again = [Option("Play again", _AGAIN)] if self._was_played_here else []
        if self.ui.is_full_screen:
            options = [*again, Option("Review", _REVIEW), Option("Explore", _EXPLORE), Option("Leave", "l")]
            return self.ui.read(Question("", options=options, notice=_notice(self.record, remarks)))
        if not (self.ui.is_terminal and None in self.record.bots):
            return ""
        prompt = f"{'Play again (p), review' if again else 'Review'} the game (r), or leave (Enter)> "
        typed = self.ui.read(Question(prompt)).lower()
        return typed if typed in (_AGAIN, _REVIEW) else _TYPED.get(typed, "")
