"""How each person has done over the saved games: wins, errors and sums."""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pizzacli.app import saved
from pizzacli.app.kept import KeptReview
from pizzacli.app.review import Review
from pizzacli.app.sums import practices
from pizzacli.arithmetic.operators import BASIC, SIGNS
from pizzacli.io.sums import DATE, Sum
from pizzacli.io.text import charts, layout
from pizzacli.io.text.safe import fold, safe

_TREND_WIDTH = 36
_MOST_ROWS = 8  # of a table of sums
_PERIODS: list[Callable[[datetime.datetime], str]] = [
    lambda date: f"{date:%Y-%m-%d}",
    lambda date: f"week of {date - datetime.timedelta(date.weekday()):%Y-%m-%d}",
    lambda date: f"{date:%Y-%m}",
    lambda date: f"{date:%Y}",
]
_COLUMNS = {sign: [sign] for operator, sign in SIGNS.items() if operator & BASIC}
_COLUMNS["other"] = [sign for sign in SIGNS.values() if sign not in _COLUMNS]
_ERROR_RATE = (
    "The error rate is the points of winning chance lost for each decision, scaled to an even game. Lower is better."
)
_SUMS = (
    "Seconds are the middle time to a right sum. Under a sign, 3/4 means that 4 sums used it and 3 were right. "
    "A card alone is not counted as a sum."
)


class Workout(NamedTuple):
    """The sums of one person in one game or practice."""

    game: str
    is_practice: bool
    sums: list[Sum]

    def to_json(self) -> dict[str, Any]:
        using = {sign: _using(self.sums, [sign]) for sign in SIGNS.values()}
        return {
            "date": self.sums[0].date.strftime(DATE),
            "game": self.game,
            "practice": self.is_practice,
            "tried": len(self.sums),
            "right": _right(self.sums),
            "seconds": _seconds(self.sums),
            "operators": [
                {"operator": sign, "tried": len(own), "right": _right(own)} for sign, own in using.items() if own
            ],
        }


@dataclass
class Career:
    name: str
    games: list[saved.SavedGame] = field(default_factory=list)  # the oldest first, with this person's share and rate
    workouts: list[Workout] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, **_summed_up(self.games), "sums": [each.to_json() for each in self.workouts]}


@dataclass(frozen=True)
class Stats:
    careers: list[Career]
    alone: list[saved.SavedGame]  # the games with one person

    def to_json(self) -> dict[str, Any]:
        return {**_summed_up(self.alone), "players": [career.to_json() for career in self.careers]}

    def to_text(self) -> str:
        if not self.careers:
            return "You have not played a game yet."
        has_rates = any(game.error_rate is not None for career in self.careers for game in career.games)
        notes = [_ERROR_RATE if has_rates else "To see how your errors change, review your games: pizzacli review last"]
        notes += [_SUMS] * any(career.workouts for career in self.careers)
        return "\n\n".join([*map(_career_text, self.careers), *(layout.dim(layout.wrap(note)) for note in notes)])


def stats(folder: Path | None, name: str | None, warn: Callable[[str], None]) -> Stats:
    """For everybody, or for the person of this name."""
    careers: dict[str, Career] = {}
    alone = []
    for game, record in saved.read_all(reversed(saved.paths(folder)), warn):
        people = saved.people(record)
        rates = Review(record, KeptReview(record).judged()).error_rates() if people else []
        for seat, person in people.items():
            career = careers.setdefault(fold(person), Career(person))
            career.games.append(game.of_seat(record, seat, rates[seat]))
            if sums := [each for each in record.sums if each.seat == seat]:
                career.workouts.append(Workout(game.game, False, sums))
            if len(people) == 1 and (name is None or fold(name) == fold(person)):
                alone.append(career.games[-1])
    for practice in practices(folder, warn):
        if sums := [each.read() for each in practice.sums]:
            careers.setdefault(fold(practice.name), Career(practice.name)).workouts.append(
                Workout(practice.game, True, sums)
            )
    for career in careers.values():
        career.workouts.sort(key=lambda each: each.sums[0].date)
    keys = sorted(careers) if name is None else [fold(saved.known_name(name, [c.name for c in careers.values()]))]
    return Stats([careers[key] for key in keys], alone)


def _summed_up(games: Sequence[saved.SavedGame]) -> dict[str, Any]:
    shares: dict[tuple[str, str], list[float]] = defaultdict(list)
    for game in games:
        if game.share is not None:
            shares[game.game, game.level].append(game.share)
    results = [
        {"game": game, "level": level, "games": len(own), "wins": round(sum(own), 3)}
        for (game, level), own in sorted(shares.items())
    ]
    reviewed = [
        {"date": game.date, "game": game.game, "error_rate": game.error_rate}
        for game in games
        if game.error_rate is not None
    ]
    return {"results": results, "reviewed": reviewed}


def _right(sums: Iterable[Sum]) -> int:
    return sum(each.is_right for each in sums)


def _using(sums: Iterable[Sum], signs: Sequence[str]) -> list[Sum]:
    return [each for each in sums if set(each.operators) & set(signs)]


def _seconds(sums: Iterable[Sum]) -> float | None:
    times = [each.seconds for each in sums if each.is_right]
    return round(statistics.median(times), 2) if times else None


def _career_text(career: Career) -> str:
    summary = _summed_up(career.games)
    results = [
        [row["game"], safe(row["level"]), row["games"], f"{row['wins']:g}", f"{row['wins'] / row['games']:.0%}"]
        for row in summary["results"]
    ]
    parts = [layout.bold("You" if fold(career.name) == saved.YOU else layout.wrap(safe(career.name)))]
    parts.append(
        layout.table(results, ["game", "against", "games", "wins", "share"], "llrrr", [None, 40, None, None, None])
        if results
        else "No game is finished yet."
    )
    if summary["reviewed"]:
        parts.append(_errors_table(summary["reviewed"]))
    for kind in sorted({(each.game, each.is_practice) for each in career.workouts}):
        workouts = [each for each in career.workouts if (each.game, each.is_practice) == kind]
        parts.append(_sums_table(f"{kind[0]} {'practice' if kind[1] else 'sums'}", workouts))
    return "\n\n".join(parts)


def _errors_table(reviewed: Sequence[dict[str, Any]]) -> str:
    rates = defaultdict(list)
    for row in reviewed:
        rates[row["game"]].append(row["error_rate"])
    trends = []
    for game, own in sorted(rates.items()):
        latest, half = own[-_TREND_WIDTH:], (len(own) + 1) // 2
        halves = [f"{100 * statistics.mean(part):.1f}" if part else "" for part in (own[:half], own[half:])]
        trends.append([game, len(own), *halves, charts.bars(rate / (max(latest) or 1) for rate in latest)])
    return layout.table(trends, ["error rate", "reviewed", "earlier", "later", "game by game"], "lrrrl")


def _over_time(workouts: Sequence[Workout]) -> list[tuple[str, list[Sum]]]:
    """Game by game or, where that is too many rows, by the shortest period that fits."""
    rows = [(each.sums[0].date.strftime(DATE), each.sums) for each in workouts]
    for period in _PERIODS:
        if len(rows) <= _MOST_ROWS:
            break
        grouped = defaultdict(list)
        for each in (each for own in workouts for each in own.sums):
            grouped[period(each.date)].append(each)
        rows = sorted(grouped.items())
    return rows


def _sums_table(title: str, workouts: Sequence[Workout]) -> str:
    periods, every = _over_time(workouts), [each for own in workouts for each in own.sums]
    columns = {header: signs for header, signs in _COLUMNS.items() if _using(every, signs)}
    rows = [
        [
            when,
            f"{_right(sums)} of {len(sums)}",
            f"{_right(sums) / len(sums):.0%}",
            "" if (seconds := _seconds(sums)) is None else f"{seconds:.1f}",
            *(f"{_right(own)}/{len(own)}" if (own := _using(sums, signs)) else "" for signs in columns.values()),
        ]
        for when, sums in periods + [("in all", every)] * (len(periods) > 1)
    ]
    return layout.table(rows, [title, "right", "", "seconds", *columns], "l" + "r" * (3 + len(columns)))
