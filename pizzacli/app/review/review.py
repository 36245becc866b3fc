"""Grades the decisions of a saved game, and gives the results as JSON. `report` lays them out for people.

A review skips forced moves, moves by players whose cards were not recorded, and passes in a race. Its text also skips
the bots' moves in an unfinished game with hidden cards, because it would give their cards away. A move is marked only
if the search is sure that it loses something.

Unless the user gave `--time` or `--sims`, a decision is first searched on a tenth of the budget, and gets all of it
only if the move seems to lose a point. The tutor and the search for `move` puzzles screen in the same way.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from pizzacli import interrupts
from pizzacli.ai.analysis import CLOSE_LOSS, Analysis
from pizzacli.ai.budget import Budget, default_budget
from pizzacli.ai.grading import MARKS, Grade, error_rate, grade, ledger
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.app.advice.compare import Comparison, percent
from pizzacli.app.advice.think import think
from pizzacli.core.seeds import derive
from pizzacli.core.state import only_move
from pizzacli.errors import at, listing, plural
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.framework.tips import Tip
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar

_DEFAULT_SECONDS = 0.1  # By default a decision gets as many simulations as typically take this long.
_INTERPRETED_REVIEW_SECONDS = 90.0  # The time limit for a whole review on one core, if the engine is not compiled.
_INTERPRETED_DECISION_SECONDS = 1.0  # The time limit for one decision in that case.
_CUT_SHORT_NOTE = (
    "pizzacli is not compiled, so each search was cut short. These figures are rough, and mistakes may be missed. "
    "Add --time 5 to search for longer."
)
_LEDGER_KEYS = ("start", "lost", "given", "luck", "end")
COSTLIEST = 3  # How many of the worst decisions are explained.
_SUSPECT_LOSS = 0.01  # A move that seems to lose this much in a screening search gets the full search.
MARK_SYMBOLS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def gradable(record: Record) -> list[int]:
    """Returns the indices of the moves that were a real choice by a seat whose cards are known.

    A child's sums are left out, and so are the passes that slower seats are given in real time.
    """
    indices = []
    for index, move in enumerate(record.moves):
        position = record.positions[index]
        if position.seat and not position.missing_cards(position.seat - 1) and only_move(position.state) is None:
            passing = position.game.real_time_pass if record.real_time else None
            if move != passing and not record.is_childs_calculation(index):
                indices.append(index)
    return indices


@dataclass(frozen=True)
class MoveReview:
    """The grade of one move, with the reasons in words."""

    grade: Grade
    why_best: str  # What the best move achieves that the played one does not. It is empty if it is not known.
    why_not: str  # What speaks against the move that was played.
    is_explained: bool  # Whether `why_not` names a cause, and is more than a remark such as "It is about as good."
    sims: int  # The number of simulations behind the grade, or 0 if the position was solved.
    rest_of_turn: str = ""  # The steps that follow the best move in the same turn.

    @property
    def is_costly(self) -> bool:
        """Whether the move surely lost something, and cannot be called about as good as the best."""
        return self.grade.loss > self.grade.noise and self.grade.loss + self.grade.noise >= CLOSE_LOSS


def judge_move(position: Position, move: int, budget: Budget, seed: int) -> MoveReview:
    """Searches the position from the view of the seat to move, and grades the move against the best one."""
    analysis = screening(position, move, budget, seed)
    analysis = analysis or think(position.game, position.state, budget, seed, study=[move])
    return review_from_analysis(position, analysis, move)


def screening(position: Position, move: int, budget: Budget, seed: int) -> Analysis | None:
    """Returns a short analysis if the budget may stop early and the move seems to lose nothing, or else None."""
    if not budget.stops_early:
        return None
    analysis = think(position.game, position.state, budget.for_screening(), seed, study=[move])
    return analysis if grade(analysis, move).loss < _SUSPECT_LOSS else None


def review_from_analysis(position: Position, analysis: Analysis, move: int) -> MoveReview:
    """Grades a move that the analysis has studied."""
    comparison = Comparison(replace(position, state=analysis.view), analysis)
    played, graded = analysis.info_on(move), grade(analysis, move)
    if not graded.loss:
        return MoveReview(graded, "", "", False, analysis.sims)
    why_best, why_not = comparison.why_best(played), comparison.why_worse(played)
    steps = comparison.explainer.instructions(comparison.line(comparison.best), comparison.names)[1:]
    rest = grammar.later_steps(steps)
    return MoveReview(graded, why_best, why_not, comparison.contrast(played).is_explained, analysis.sims, rest)


def _review_task(task: tuple[Position, int, Budget, int]) -> MoveReview:
    return judge_move(*task)


def default_sims(position: Position) -> int:
    return sims_for_seconds(position.game.ai, position.state, _DEFAULT_SECONDS)


def decision_budget(record: Record, budget: Budget) -> Budget:
    """Returns the budget for one decision. It has at least two simulations, the fewest that can compare two moves."""
    if budget.sims or budget.seconds:
        return Budget(budget.sims and max(2, budget.sims), budget.seconds)
    seconds = min(_INTERPRETED_DECISION_SECONDS, _INTERPRETED_REVIEW_SECONDS / max(1, len(gradable(record))))
    return replace(default_budget(default_sims(record.now), seconds), stops_early=True)


def budget_notes(record: Record, budget: Budget, reviewed: Iterable[MoveReview]) -> tuple[str, ...]:
    """Returns a warning if a default time limit, which the user did not ask for, has cut any search short."""
    each = decision_budget(record, budget)
    sizes = {one.sims for one in reviewed} - {0, each.for_screening().sims}
    is_cut = each.seconds != budget.seconds and any(sims < (each.sims or 0) for sims in sizes)
    return (_CUT_SHORT_NOTE,) if is_cut else ()


def review_moves(record: Record, indices: list[int], budget: Budget, seed: int) -> Generator[MoveReview, None, None]:
    """Yields the reviews of the moves at these indices, in order. Each search runs on one core, several at a time."""
    each = decision_budget(record, budget)
    tasks = ((record.positions[index], record.moves[index], each, derive(seed, index)) for index in indices)
    return workers.run_in_order(_review_task, tasks, budget.jobs)


@dataclass(frozen=True)
class Review:
    """A game with the reviews of its moves, and the facts that the reports draw from them."""

    record: Record
    move_reviews: dict[int, MoveReview]  # By the move's index in the record.
    seat: int | None = None  # If set, only this seat (from 0) is reported on.
    withheld: frozenset[int] = frozenset()  # Seats that are left out, since their grades would reveal their cards.
    notes: tuple[str, ...] = ()
    seeds: frozenset[int] = frozenset()  # There are several if the cache held grades from other runs.

    @functools.cached_property
    def grades(self) -> dict[int, Grade]:
        return {index: reviewed.grade for index, reviewed in self.move_reviews.items()}

    @property
    def seats(self) -> list[int]:
        return [
            seat for seat in range(len(self.record.bots)) if self.seat in (None, seat) and seat not in self.withheld
        ]

    def without_seats(self, seats: frozenset[int]) -> "Review":
        """Returns a copy without the moves of these seats."""
        reviewed = {index: each for index, each in self.move_reviews.items() if each.grade.seat not in seats}
        return replace(self, move_reviews=reviewed, withheld=seats)

    def result(self) -> str:
        end = self.record.now
        if not self.withheld:
            return end.result() if end.state.over else "The game is not finished."
        return (
            f"The game is not finished, so the moves of {listing(end.labels[seat] for seat in sorted(self.withheld))} "
            "are left out, and their errors count as luck. --open adds them, and shows their cards."
        )

    def praise(self) -> list[str]:
        """Returns a sentence of praise for each child who calculated, since those moves are not graded.

        It counts the sums that `stats` counts. For a child who has none, it counts the right moves as answers.
        """
        record = self.record
        sums = Counter(each.seat for each in record.sums if each.is_right)
        answers = Counter(
            record.positions[index].state.current_player()
            for index in range(len(record.moves))
            if record.is_childs_calculation(index)
        )
        counts = {
            seat: plural(sums[seat], "sum") if sums[seat] else plural(answers[seat], "answer")
            for seat in self.seats
            if answers[seat]
        }
        return [grammar.sentence(f"{record.now.labels[seat]} got {counts[seat]} right. Well done!") for seat in counts]

    def _human_seats(self) -> list[int]:
        return [seat for seat in self.seats if self.record.bots[seat] is None]

    def nothing_lost(self) -> str:
        """Returns the sentence that is shown when there are no costly decisions."""
        is_mixed = 0 < len(self._human_seats()) < len(self.seats)
        return "No decision by a person clearly lost anything." if is_mixed else "No decision clearly lost anything."

    def costliest(self) -> list[int]:
        """Returns the indices of the moves that lost most. If any people played, only their moves count."""
        seats = self._human_seats() or self.seats
        lost = [
            (reviewed.grade.loss, index)
            for index, reviewed in self.move_reviews.items()
            if reviewed.grade.seat in seats and reviewed.is_costly
        ]
        return [index for _, index in sorted(lost, reverse=True)[:COSTLIEST]]

    def error_rates(self) -> list[float | None]:
        """Returns each seat's error rate. A seat with ungraded decisions gets the rate stored in the record, if any."""
        record = self.record
        waiting = {
            record.positions[index].state.current_player()
            for index in gradable(record)
            if index not in self.move_reviews
        }
        noted = record.review or [None] * len(record.bots)
        return [rate if seat in waiting else self._player_json(seat)["error_rate"] for seat, rate in enumerate(noted)]

    def seen(self, index: int) -> Position:
        """Returns the position before a move, as the player who made it saw it."""
        return self.record.positions[index].seen_by(self.grades[index].seat + 1)

    def heading(self, index: int) -> str:
        graded = self.grades[index]
        whose, before, after = grammar.whose(self.record.now.labels[graded.seat]), graded.best_win, graded.win
        has_rounds = self.record.positions[len(self.record.moves) - 1].state.round > 1
        when = f", in round {self.record.positions[index].state.round}" if has_rounds else ""
        return f"Move {index + 1}{when}: {whose} chance to win fell from {percent(before)} to {percent(after)}"

    def lesson(self, index: int) -> list[tuple[str, str]]:
        """Returns labelled lines on a move: what was played, what was better and why, and any tip that applies."""
        seen, reviewed, tip = self.seen(index), self.move_reviews[index], self.tip(index)
        played, better = (
            grammar.sentence(seen.game.explainer.instruction(seen.state, move, seen.labels))
            for move in (self.record.moves[index], reviewed.grade.best)
        )
        why = grammar.said_to(reviewed.grade.seat, reviewed.why_best, reviewed.grade.seat, seen.labels)
        lines = [("Played", played), ("Better", f"{better} {reviewed.rest_of_turn}".strip()), ("Why", why)]
        if tip is None:
            return lines
        shown_before = itertools.takewhile(lambda other: other != index, self.costliest())
        title, is_repeated = grammar.sentence(tip.title), tip in map(self.tip, shown_before)
        return [*lines, ("Tip", title if is_repeated else f"{title} {tip.words}")]

    def tip(self, index: int) -> Tip | None:
        """Returns the tip that a move went against, if there is one and the move clearly lost something."""
        if not self.move_reviews[index].is_costly:
            return None
        return self.record.now.game.tips.against(
            self.seen(index).state, self.record.moves[index], self.grades[index].best
        )

    def chances(self, seat: int) -> list[tuple[int, float]]:
        """Returns the points of a seat's chart: a number of moves, and its own estimate of winning after them."""
        own = [(index, graded) for index, graded in self.grades.items() if graded.seat == seat]
        end = self.record.now.state
        points = [(index + 1, graded.win) for index, graded in own]
        if end.over:
            points.append((len(self.record.moves), end.returns(seat)))
        return [(0, own[0][1].best_win), *points] if own else []

    def to_json(self) -> dict[str, Any]:
        end = self.record.now
        return {
            "winners": end.winners,
            "finished": end.state.over,
            "players": [self._player_json(seat) for seat in self.seats],
            "decisions": [
                self._decision_json(index, graded) for index, graded in self.grades.items() if graded.seat in self.seats
            ],
            "costliest": [index + 1 for index in self.costliest()],
            "notes": list(self.notes),
        }

    def _player_json(self, seat: int) -> dict[str, Any]:
        own = [graded for graded in self.grades.values() if graded.seat == seat]
        rate = error_rate(own)
        account = ledger(list(self.grades.values()), seat, self.record.now.state)
        return {
            "seat": seat + 1,
            "name": self.record.now.names[seat],
            "bot": self.record.bots[seat],
            "decisions": len(own),
            "error_rate": None if rate is None else round(rate, 6),
            "mean_loss": account and round(account.lost / len(own), 6),
            **{key: account and round(getattr(account, key), 6) for key in _LEDGER_KEYS},
            "marks": {mark: sum(graded.mark == mark for graded in own) for mark in MARKS},
        }

    def _decision_json(self, index: int, graded: Grade) -> dict[str, Any]:
        return {
            "number": index + 1,
            "seat": graded.seat + 1,
            "move": self.record.texts[index],
            "best": self.record.positions[index].format(graded.best),
            "win": round(graded.win, 6),
            "best_win": round(graded.best_win, 6),
            "loss": round(graded.loss, 6),
            "margin": round(graded.noise, 6),
            "mark": graded.mark,
            "versus": self.move_reviews[index].why_not if graded.loss else None,
            "tip": tip.title if (tip := self.tip(index)) else None,
        }


def review_game(record: Record, budget: Budget, seed: int) -> Review:
    """Grades every decision of a game, without the cache. An interrupt leaves those that are graded by then."""
    indices = gradable(record)
    with closing(review_moves(record, indices, budget, seed)) as results:
        reviewed = dict(zip(indices, itertools.takewhile(lambda _: not interrupts.is_due(), results), strict=False))
    return Review(record, reviewed, notes=budget_notes(record, budget, reviewed.values()), seeds=frozenset([seed]))


def seat_index_of(record: Record, number: int | None) -> int | None:
    """Converts a seat number that the user gave (from 1) to an index. Raises InputError if there is no such seat."""
    with at("seat"):
        return None if number is None else fields.read_whole(number, 1, len(record.bots)) - 1
