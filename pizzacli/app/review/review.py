"""A review as one HTML page.

The review of a saved game, as JSON and as text.
"""

import functools
from collections import Counter
from collections.abc import Generator, Iterable
from dataclasses import dataclass, replace
from typing import Any

from pizzacli import registry
from pizzacli.ai.budget import Budget, default_budget
from pizzacli.ai.grading import MARKS, Grade, error_rate, grade, ledger
from pizzacli.ai.parallel import workers
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.app.advice.compare import Versus
from pizzacli.app.advice.think import think
from pizzacli.core.seeds import derive
from pizzacli.core.state import State, only_move
from pizzacli.errors import at, listing, plural
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.framework.selection import scene_of
from pizzacli.framework.tips import Tip
from pizzacli.io.schema import fields
from pizzacli.io.text import grammar, html, layout
from pizzacli.io.text.safe import safe

_DEFAULT_SECONDS = 0.1  # worth of simulations, for each decision
_PATIENCE, _MOST_EACH = 90.0, 1.0  # interpreted: seconds on one core for a whole review, and for one decision
_CUT = (
    "pizzacli is not compiled, so each search was cut short. These figures are rough, and mistakes may be missed. "
    "review with --time 5 looks for longer."
)
_LEDGER = ("start", "lost", "given", "luck", "end")
_POINTS = (
    "A point is 1% of the chance of winning. Luck is what the cards and dice added between the start and the end; "
    "it passes 100 if it made up for many errors."
)
COSTLIEST = 3
LEAST_LOSS = 0.005  # a smaller one teaches nothing
_CHART_WIDTH = 56
SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def gradable(record: Record) -> list[int]:
    """The places of the moves that were a choice, made by a seat whose cards are known. A child's sums are left out."""
    places = []
    for place, move in enumerate(record.moves):
        position = record.positions[place]
        if position.seat and not position.lacking(position.seat - 1) and only_move(position.state) is None:
            real_time = extras_for(position.state.game).real_time if record.real_time else None
            if (real_time is None or move != real_time.passing) and not record.is_childs_sum(place):
                places.append(place)
    return places


@dataclass(frozen=True)
class Judged:
    grade: Grade
    why_best: str
    why_not: str  # what speaks against the move played
    is_explained: bool  # whether that says why it is worse
    sims: int  # that it rests on


def judge_move(position: Position, move: int, budget: Budget, seed: int) -> Judged:
    """By what the seat to move could know."""
    analysis = think(position.state, budget, seed, study=[move])
    versus = Versus(replace(position, state=analysis.view), analysis)
    played = analysis.verdict_on(move)
    why_best, why_not = versus.told(versus.best), versus.told(played)
    return Judged(grade(analysis, move), why_best, why_not, versus.of(played).is_explained, analysis.sims)


def _judge(task: tuple[Position, int, Budget, int]) -> Judged:
    return judge_move(*task)


def default_sims(state: State) -> int:
    return sims_worth(state, _DEFAULT_SECONDS)


def decision_budget(record: Record, budget: Budget) -> Budget:
    """Two simulations are the fewest that can compare two moves."""
    if budget.sims or budget.seconds:
        return Budget(budget.sims and max(2, budget.sims), budget.seconds)
    return default_budget(default_sims(record.now.state), min(_MOST_EACH, _PATIENCE / max(1, len(gradable(record)))))


def notes_on(record: Record, budget: Budget, judged: Iterable[Judged]) -> tuple[str, ...]:
    """Says so if a time limit that nobody asked for has cut the searches."""
    each = decision_budget(record, budget)
    is_cut = each.seconds != budget.seconds and any(0 < one.sims < (each.sims or 0) for one in judged)
    return (_CUT,) * is_cut


def grade_all(record: Record, places: list[int], budget: Budget, seed: int) -> Generator[Judged, None, None]:
    """One decision on each core."""
    each = decision_budget(record, budget)
    tasks = ((record.positions[place], record.moves[place], each, derive(seed, place)) for place in places)
    return workers.run_in_order(_judge, tasks, budget.jobs)


@dataclass(frozen=True)
class Review:
    record: Record
    judged: dict[int, Judged]  # by the move's place
    seat: int | None = None  # the only one to tell of, from 0
    withheld: frozenset[int] = frozenset()  # seats that are not judged, as that would give their cards away
    notes: tuple[str, ...] = ()

    @functools.cached_property
    def grades(self) -> dict[int, Grade]:
        return {place: judged.grade for place, judged in self.judged.items()}

    @property
    def seats(self) -> list[int]:
        return [
            seat for seat in range(len(self.record.bots)) if self.seat in (None, seat) and seat not in self.withheld
        ]

    def withholding(self, seats: frozenset[int]) -> "Review":
        judged = {place: each for place, each in self.judged.items() if each.grade.seat not in seats}
        return replace(self, judged=judged, withheld=seats)

    def result(self) -> str:
        end = self.record.now
        if not self.withheld:
            return end.result() if end.state.over else "The game is not finished."
        return (
            f"The game is not finished, so the moves of {listing(end.labels[seat] for seat in sorted(self.withheld))} "
            "are left out, and their errors count as luck. --open adds them, and shows their cards."
        )

    def praise(self) -> list[str]:
        """For the children's sums, which are not graded."""
        record = self.record
        sums = Counter(
            record.positions[place].state.actor() for place in range(len(record.moves)) if record.is_childs_sum(place)
        )
        return [
            grammar.sentence(f"{record.now.labels[seat]} got {plural(sums[seat], 'sum')} right. Well done!")
            for seat in self.seats
            if sums[seat]
        ]

    def _people(self) -> list[int]:
        return [seat for seat in self.seats if self.record.bots[seat] is None]

    def nothing_lost(self) -> str:
        """What to say in place of the costliest decisions."""
        people = self._people()
        return f"No decision {'by a person ' * (0 < len(people) < len(self.seats))}clearly lost anything."

    def costliest(self) -> list[int]:
        """The places of the worst decisions: the people's, if any played."""
        seats = self._people() or self.seats
        lost = [
            (graded.loss, place)
            for place, graded in self.grades.items()
            if graded.seat in seats and graded.loss > max(LEAST_LOSS, graded.noise)
        ]
        return [place for _, place in sorted(lost, reverse=True)[:COSTLIEST]]

    def error_rates(self) -> list[float | None]:
        """For each seat, if all its decisions are judged. Failing that, what the record notes of an earlier review."""
        record = self.record
        waiting = {record.positions[place].state.actor() for place in gradable(record) if place not in self.judged}
        noted = record.review or [None] * len(record.bots)
        return [rate if seat in waiting else self._player(seat)["error_rate"] for seat, rate in enumerate(noted)]

    def seen(self, place: int) -> Position:
        return self.record.positions[place].view(self.grades[place].seat)

    def heading(self, place: int) -> str:
        graded = self.grades[place]
        who = self.record.now.labels[graded.seat]
        return f"Move {place + 1}, by {who}: the chance to win fell from {graded.best_win:.0%} to {graded.win:.0%}"

    def lesson(self, place: int) -> list[tuple[str, str]]:
        """What was played and what was better, each with its reason; and the tip that says so, if one does."""
        seen, judged, tip = self.seen(place), self.judged[place], self.tip(place)
        played, better = (
            seen.io.wording.advise(seen.state, move, seen.labels)
            for move in (self.record.moves[place], judged.grade.best)
        )
        return [
            ("Played", f"{grammar.sentence(played)} {grammar.sentence(judged.why_not)}"),
            ("Better", f"{grammar.sentence(better)} {grammar.sentence(judged.why_best)}"),
            *([("Tip", f"{grammar.sentence(tip.title)} {tip.words}")] if tip else []),
        ]

    def tip(self, place: int) -> Tip | None:
        """The one that the move went against, if it clearly lost something."""
        graded, view = self.grades[place], self.seen(place).state
        if graded.loss <= max(LEAST_LOSS, graded.noise):
            return None
        return registry.spec(view.game).tips().against(view, self.record.moves[place], graded.best)

    def chances(self, seat: int) -> list[tuple[int, float]]:
        """The seat's chance, as it could know it, after so many moves."""
        own = [(place, graded) for place, graded in self.grades.items() if graded.seat == seat]
        end = self.record.now.state
        points = [(place + 1, graded.win) for place, graded in own] + [
            (len(self.record.moves), end.share(seat))
        ] * end.over
        return [(0, own[0][1].best_win), *points] if own else []

    def to_json(self) -> dict[str, Any]:
        end = self.record.now
        return {
            "winners": end.winners,
            "finished": end.state.over,
            "players": [self._player(seat) for seat in self.seats],
            "decisions": [
                self._decision(place, graded) for place, graded in self.grades.items() if graded.seat in self.seats
            ],
            "costliest": [place + 1 for place in self.costliest()],
            "notes": list(self.notes),
        }

    def _player(self, seat: int) -> dict[str, Any]:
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
            **{key: account and round(getattr(account, key), 6) for key in _LEDGER},
            "marks": {mark: sum(graded.mark == mark for graded in own) for mark in MARKS},
        }

    def _decision(self, place: int, graded: Grade) -> dict[str, Any]:
        return {
            "number": place + 1,
            "seat": graded.seat + 1,
            "move": self.record.texts[place],
            "best": self.record.positions[place].format(graded.best),
            "win": round(graded.win, 6),
            "best_win": round(graded.best_win, 6),
            "loss": round(graded.loss, 6),
            "margin": round(graded.noise, 6),
            "mark": graded.mark,
            "versus": self.judged[place].why_not if graded.loss else None,
            "tip": tip.title if (tip := self.tip(place)) else None,
        }

    def to_text(self, lists_all: bool = False) -> str:
        end, data = self.record.now, self.to_json()
        labels = [layout.clip(label, 12) for label in end.labels]
        decisions = [
            [
                decision["number"],
                labels[decision["seat"] - 1],
                safe(decision["move"]),
                decision["best"] if decision["loss"] else "",
                layout.percent(decision["loss"]) if decision["loss"] else "",
                SIGNS.get(decision["mark"], ""),
            ]
            for decision in data["decisions"]
        ]
        graded = [(labels[player["seat"] - 1], player) for player in data["players"] if player["decisions"]]
        skill = [[label, p["decisions"], f"{100 * p['mean_loss']:.1f}", *p["marks"].values()] for label, p in graded]
        accounts = [
            [
                label,
                f"{p['start']:.0%}",
                *(f"{round(100 * x):+}" for x in (-p["lost"], p["given"], p["luck"])),
                f"{p['end']:.0%}",
            ]
            for label, p in graded
        ]
        legend = ", ".join(f"{SIGNS[mark]} {mark} ({least * 100:.0f} points)" for mark, least in MARKS.items())
        grading = [
            *([self._lesson_text(place) for place in self.costliest()] or [self.nothing_lost()]),
            layout.table(
                decisions, ["no.", "who", "played", "best", "lost", ""], "rlllrl", [None, None, 20, 20, None, None]
            )
            if lists_all
            else layout.dim("--all lists every decision, and --retry lets you play the costliest again."),
            "\n".join(
                [
                    "Chance of winning, as each seat could know it:",
                    *(self._chart(seat, labels[seat]) for seat in self.seats),
                ]
            ),
            layout.table(skill, ["", "decisions", "points lost each", *SIGNS.values()], "lrrrrr"),
            layout.table(accounts, ["", "start", "own errors", "others' errors", "luck", "end"], "lrrrrr"),
            layout.dim(layout.wrap(f"{_POINTS} {legend}.")),
        ]
        parts = [
            layout.bold(f"{end.io.title}: {plural(len(decisions), 'decision')}"),
            *map(layout.wrap, self.praise()),
            *(grading if decisions else ["There is no decision to grade."]),
            *map(layout.wrap, self.notes),
            layout.bold(layout.wrap(self.result())),
        ]
        return "\n\n".join(parts)

    def _lesson_text(self, place: int) -> str:
        lines = [layout.wrap(f"{label + ':':7} {words}", " " * 8) for label, words in self.lesson(place)]
        return "\n\n".join([layout.bold(layout.wrap(self.heading(place))), self.seen(place).draw(), "\n".join(lines)])

    def _chart(self, seat: int, label: str) -> str:
        """Each column shows the seat's latest estimate by that point of the game."""
        points, moves = self.chances(seat), len(self.record.moves)
        if not points:
            return f"{label:12}  (no decision to grade)"
        wins = (
            next(win for place, win in reversed(points) if place * (_CHART_WIDTH - 1) <= column * moves)
            for column in range(_CHART_WIDTH)
        )
        return f"{label:12} {points[0][1]:4.0%} {layout.bars(wins)} {points[-1][1]:4.0%}"


def review_budget(sims: int | None, seconds: float | None, jobs: int) -> Budget:
    return Budget(sims, seconds, jobs)


def seat_of(record: Record, number: int | None) -> int | None:
    with at("seat"):
        return None if number is None else fields.read_whole(number, 1, len(record.bots)) - 1


_WIDTH, _HEIGHT = 600, 200  # of the chart


def review_page(review: Review) -> str:
    end, moves = review.record.now, max(1, len(review.record.moves))

    def point(place: int, win: float) -> tuple[float, float]:
        return round(_WIDTH * place / moves, 1), round(_HEIGHT * (1 - win), 1)

    lessons = [
        {
            "heading": review.heading(place),
            "scene": scene_of(review.seen(place), review.seen(place).state.to_move),
            "lines": review.lesson(place),
            "point": point(place + 1, review.grades[place].win),
        }
        for place in review.costliest()
    ]
    players = [
        {**player, "label": end.labels[seat], "points": [point(*chance) for chance in review.chances(seat)]}
        for seat, player in zip(review.seats, review.to_json()["players"], strict=True)
        if player["decisions"]
    ]
    title = f"{end.io.title}: review"
    result = " ".join([review.result(), *review.praise(), *review.notes])
    return html.render(
        "review.html", title=title, result=result, players=players, lessons=lessons, nothing_lost=review.nothing_lost()
    )
