"""The review of a saved game, as JSON and as text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pizzacli.ai.grading import MARKS, Grade, error_rate, grade, ledger
from pizzacli.ai.parallel import workers
from pizzacli.ai.search.budget import Budget
from pizzacli.app.extras import extras_for
from pizzacli.app.thinking import think
from pizzacli.errors import plural
from pizzacli.games.seeds import derive
from pizzacli.games.state import State, only_move
from pizzacli.io.record import Record
from pizzacli.io.text import layout
from pizzacli.io.text.safe import safe

DEFAULT_SIMS = 5_000  # for each decision
_LEDGER = ("start", "lost", "given", "luck", "end")
_POINTS = (
    "A point is 1% of the chance of winning. Luck is what the cards and dice added between the start and the end; "
    "it passes 100 if it made up for many errors."
)
_CHART_WIDTH = 56
_BARS = "▁▂▃▄▅▆▇█"
_SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


def gradable(record: Record) -> list[int]:
    """The places of the moves that were a choice, made by a seat whose cards are known."""
    places = []
    for place, move in enumerate(record.moves):
        position = record.positions[place]
        if position.seat and position.state.knows(position.seat - 1) and only_move(position.state) is None:
            real_time = extras_for(position.state.game).real_time if record.real_time else None
            if real_time is None or move != real_time.passing:
                places.append(place)
    return places


def _grade(task: tuple[State, int, Budget, int]) -> Grade:
    state, move, budget, seed = task
    return grade(think(state, budget, seed, study=[move]), move)


def grade_all(record: Record, places: list[int], budget: Budget, seed: int) -> Iterator[Grade]:
    """One decision on each core. Two simulations are the fewest that can compare two moves."""
    each = Budget(budget.sims and max(2, budget.sims), budget.seconds)
    tasks = ((record.positions[at].state, record.moves[at], each, derive(seed, at)) for at in places)
    return workers.run_in_order(_grade, tasks, budget.jobs)


@dataclass(frozen=True)
class Review:
    record: Record
    grades: dict[int, Grade]  # by the move's place

    def to_json(self) -> dict[str, Any]:
        end = self.record.now
        return {
            "winners": end.winners,
            "finished": end.state.over,
            "players": [self._player(seat) for seat in range(end.state.players)],
            "decisions": [self._decision(place, graded) for place, graded in self.grades.items()],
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
        }

    def to_text(self) -> str:
        end, data = self.record.now, self.to_json()
        labels = [layout.clip(label, 12) for label in end.labels]
        decisions = [
            [
                decision["number"],
                labels[decision["seat"] - 1],
                safe(decision["move"]),
                decision["best"] if decision["loss"] else "",
                layout.percent(decision["loss"]) if decision["loss"] else "",
                _SIGNS.get(decision["mark"], ""),
            ]
            for decision in data["decisions"]
        ]
        graded = [(label, player) for label, player in zip(labels, data["players"], strict=True) if player["decisions"]]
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
        legend = ", ".join(f"{_SIGNS[mark]} {mark} ({least * 100:.0f} points)" for mark, least in MARKS.items())
        parts = [
            layout.bold(f"{end.io.title}: {plural(len(self.grades), 'decision')}"),
            layout.table(
                decisions, ["no.", "who", "played", "best", "lost", ""], "rlllrl", [None, None, 20, 20, None, None]
            ),
            "\n".join(
                ["Chance of winning, as each seat could know it:", *map(self._chart, range(len(labels)), labels)]
            ),
            layout.table(skill, ["", "decisions", "points lost each", *_SIGNS.values()], "lrrrrr"),
            layout.table(accounts, ["", "start", "own errors", "others' errors", "luck", "end"], "lrrrrr"),
            layout.dim(layout.wrap(f"{_POINTS} {legend}.")),
            layout.bold(layout.wrap(end.result() if end.state.over else "The game is not finished.")),
        ]
        return "\n\n".join(parts)

    def _chart(self, seat: int, label: str) -> str:
        """Each column shows the seat's latest estimate by that point of the game."""
        points = [(place, graded.win) for place, graded in self.grades.items() if graded.seat == seat]
        if not points:
            return f"{label:12}  (no decision to grade)"
        moves, end = len(self.record.moves), self.record.now.state
        points = [(0, self.grades[points[0][0]].best_win), *((place + 1, win) for place, win in points)]
        points += [(moves, end.share(seat))] * end.over
        bars = ""
        for column in range(_CHART_WIDTH):
            win = next(win for place, win in reversed(points) if place * (_CHART_WIDTH - 1) <= column * moves)
            bars += _BARS[min(len(_BARS) - 1, int(win * len(_BARS)))]
        return f"{label:12} {points[0][1]:4.0%} {bars} {points[-1][1]:4.0%}"
