"""Statistics for each person over the saved games: ratings, wins, error rates and typed sums.

With no game that counts, a rating in the JSON is the middle of the scale, and its margin covers all levels.
"""

import datetime
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from pizzacli import registry
from pizzacli.app.arena.levels import CHARACTERS, levels_of
from pizzacli.app.history import index, saved
from pizzacli.app.history.game_list import SavedGame, as_characters, row_of
from pizzacli.app.history.rating import LATEST_GAMES, Rating, rating_from
from pizzacli.app.history.sums import read_sum_logs
from pizzacli.app.review.report import ERROR_RATE_NOTE
from pizzacli.arithmetic.operators import BASIC, SIGNS
from pizzacli.framework.record import DATE, Sum
from pizzacli.io.text import layout
from pizzacli.io.text.safe import fold, safe

_TREND_WIDTH = 28
_MAX_SUM_ROWS = 8  # A longer table of sums is grouped by one of _PERIODS.
_PERIODS: list[Callable[[datetime.datetime], str]] = [
    lambda date: f"{date:%Y-%m-%d}",
    lambda date: f"week {date - datetime.timedelta(date.weekday()):%Y-%m-%d}",
    lambda date: f"{date:%Y-%m}",
    lambda date: f"{date:%Y}",
]
_COLUMNS = [sign for operator, sign in SIGNS.items() if operator & BASIC]
_TITLES = {"game": "sums", "practice": "practice", "puzzles": "puzzles"}  # The keys are the values of `SumSeries.kind`.
_NO_RATES_NOTE = (
    "A game gets an error rate once all your decisions in it are reviewed. For the latest: pizzacli review last"
)
_RATING_NOTE = (
    f"A rating comes from your last {LATEST_GAMES} games: from who won and, if you review them, from your errors. "
    "± says how far off it may be. Games with a hint, the guide, the tutor or undo do not count. Games with other "
    "rules or other rivals than usual count for less."
)
_SUMS_NOTE = (
    "Seconds are the usual time that a right sum took. Under a sign, 3/4 means that 4 sums used it and 3 were right. "
    "A card alone is not counted as a sum."
)


class SumSeries(NamedTuple):
    """The sums that one person typed in one game, practice session or set of puzzles."""

    game: str
    kind: str
    sums: list[Sum]

    def to_json(self) -> dict[str, Any]:
        using = {sign: _with_operator(self.sums, sign) for sign in SIGNS.values()}
        return {
            "date": self.sums[0].date.strftime(DATE),
            "game": self.game,
            "kind": self.kind,
            "tried": len(self.sums),
            "right": _count_right(self.sums),
            "seconds": _median_seconds(self.sums),
            "operators": [
                {"operator": sign, "tried": len(own), "right": _count_right(own)} for sign, own in using.items() if own
            ],
        }


@dataclass
class PlayerStats:
    name: str
    games: list[SavedGame] = field(default_factory=list)  # Oldest first, with this person's results.
    series: list[SumSeries] = field(default_factory=list)
    ratings: dict[str, Rating] = field(default_factory=dict)  # For each game that they have finished.

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "ratings": [{"game": game, **rating._asdict()} for game, rating in self.ratings.items()],
            **_games_json(self.games),
            "sums": [each.to_json() for each in self.series],
        }


@dataclass(frozen=True)
class Stats:
    players: list[PlayerStats]
    solo_games: list[SavedGame]  # The games in which only one person played.
    only_game: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {**_games_json(self.solo_games), "players": [player.to_json() for player in self.players]}

    def to_text(self) -> str:
        if not self.players:
            return f"You have not played {_title(self.only_game) if self.only_game else 'a game'} yet."
        has_rates = any(game.error_rate is not None for player in self.players for game in player.games)
        notes = [_RATING_NOTE] if any(player.ratings for player in self.players) else []
        if any(player.games for player in self.players):
            notes.append(ERROR_RATE_NOTE if has_rates else _NO_RATES_NOTE)
        if any(player.series for player in self.players):
            notes.append(_SUMS_NOTE)
        return "\n\n".join([*map(_player_text, self.players), *(layout.dim(layout.wrap(note)) for note in notes)])


def stats(folder: Path | None, name: str | None, warn: Callable[[str], None], only_game: str | None = None) -> Stats:
    """Collects the statistics of the person with this name, or of everybody if it is None, in one game or in all."""
    players: dict[str, PlayerStats] = {}
    solo_games = []
    counted = defaultdict[str, set[Sum]](set)  # By starting position, as two files may share a game's sums.
    entries = [entry for entry in index.saved_games(folder, warn) if only_game in (None, entry.summary.game)]
    for entry in reversed(entries):
        summary = entry.summary
        for person in summary.people.values():
            player = players.setdefault(fold(person.name), PlayerStats(person.name))
            player.games.append(row_of(entry, person))
            if sums := [each for each in person.sums if each not in counted[summary.start]]:
                counted[summary.start].update(sums)
                player.series.append(SumSeries(summary.game, "game", sums))
            if len(summary.people) == 1 and (name is None or fold(name) == fold(person.name)):
                solo_games.append(player.games[-1])
    for exercise in read_sum_logs(folder, warn):
        if only_game in (None, exercise.game) and (sums := [each.read() for each in exercise.sums]):
            player = players.setdefault(fold(exercise.name), PlayerStats(exercise.name))
            player.series.append(SumSeries(exercise.game, exercise.kind, sums))
    for player in players.values():
        player.series.sort(key=lambda each: each.sums[0].date)
        for game in sorted({each.game for each in player.games if each.share is not None}):
            player.ratings[game] = rating_from((entry.summary for entry in entries), player.name, game)
    if name is None:
        return Stats([players[key] for key in sorted(players)], solo_games, only_game)
    kind = f"a saved game of {_title(only_game)}" if only_game else "a saved game"
    known = saved.known_name(name, [player.name for player in players.values()], kind)
    return Stats([players[fold(known)]], solo_games, only_game)


def _title(game: str) -> str:
    return registry.game_named(game).title.replace("The ", "the ")


def _short_title(game: str) -> str:
    return registry.game_named(game).title.removeprefix("The Pizza Love ").removeprefix("Pizza ")


def _games_json(games: Sequence[SavedGame]) -> dict[str, Any]:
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


def _count_right(sums: Iterable[Sum]) -> int:
    return sum(each.is_right for each in sums)


def _with_operator(sums: Iterable[Sum], sign: str) -> list[Sum]:
    return [each for each in sums if sign in each.operators]


def _right_of_tried(sums: Sequence[Sum]) -> str:
    return f"{_count_right(sums)}/{len(sums)}" if sums else ""


def _median_seconds(sums: Iterable[Sum]) -> float | None:
    times = [each.seconds for each in sums if each.is_right]
    return round(statistics.median(times), 2) if times else None


def _player_text(player: PlayerStats) -> str:
    summary = _games_json([replace(game, level=as_characters(game.level)) for game in player.games])
    results = [
        [
            _short_title(row["game"]),
            safe(row["level"]),
            row["games"],
            f"{row['wins']:g}",
            f"{row['wins'] / row['games']:.0%}",
        ]
        for row in summary["results"]
    ]
    parts = [layout.bold("You" if fold(player.name) == saved.YOU else layout.wrap(safe(player.name)))]
    if player.ratings:
        parts.append(_ratings_table(player.ratings))
    if results:
        headers = ["game", "opponents", "games", "wins", "won"]
        parts.append(layout.table(results, headers, "llrrr", [None, 32, None, None, None]))
    elif player.games:
        parts.append("No game is finished yet.")
    parts += _error_rates(summary["reviewed"])
    for game, kind in sorted({(each.game, each.kind) for each in player.series}):
        series = [each for each in player.series if (each.game, each.kind) == (game, kind)]
        parts.append(_sums_table(f"{_short_title(game)} {_TITLES[kind]}", series))
    return "\n\n".join(parts)


def _ratings_table(ratings: dict[str, Rating]) -> str:
    rows = [
        [_short_title(game), rating if rating.games else "none yet", rating.games, _likeness(game, rating)]
        for game, rating in ratings.items()
    ]
    return layout.table(rows, ["game", "rating", "games that count", "plays like"], "lrrl")


def _likeness(game: str, rating: Rating) -> str:
    """Names the nearest level, with its own rating for comparison."""
    if not rating.games:
        return ""
    level = levels_of(registry.game_named(game))[rating.level - 1]
    return f"{level.character.name}: level {level.number} of {len(CHARACTERS)}, rated {level.rating:.0f}"


def _error_rates(reviewed: Sequence[dict[str, Any]]) -> list[str]:
    """Returns a table of the trends, and a sentence for each game that has too few reviews for a trend."""
    rates = defaultdict(list)
    for row in reviewed:
        rates[row["game"]].append(row["error_rate"])
    trends, single = [], []
    for game, own in sorted(rates.items()):
        if len(own) == 1:
            single.append(f"The error rate was {100 * own[0]:.1f} in the one reviewed game of {_title(game)}.")
            continue
        latest, half = own[-_TREND_WIDTH:], (len(own) + 1) // 2
        halves = [f"{100 * statistics.mean(part):.1f}" for part in (own[:half], own[half:])]
        trends.append(
            [_short_title(game), len(own), *halves, layout.bars(rate / (max(latest) or 1) for rate in latest)]
        )
    headers = ["error rate", "reviewed", "earlier", "later", "game by game"]
    return [*([layout.table(trends, headers, "lrrrl")] if trends else []), *map(layout.wrap, single)]


def _over_time(series: Sequence[SumSeries]) -> list[tuple[str, list[Sum]]]:
    """Groups sums into labelled rows: by series or, if those are too many, by the shortest period that fits."""
    rows = [(each.sums[0].date.strftime(DATE), each.sums) for each in series]
    for period in _PERIODS:
        if len(rows) <= _MAX_SUM_ROWS:
            break
        grouped = defaultdict(list)
        for each in (each for own in series for each in own.sums):
            grouped[period(each.date)].append(each)
        rows = sorted(grouped.items())
    return rows


def _sums_table(title: str, series: Sequence[SumSeries]) -> str:
    periods, every = _over_time(series), [each for own in series for each in own.sums]
    used = [sign for sign in SIGNS.values() if _with_operator(every, sign)]
    columns = [sign for sign in used if sign in _COLUMNS]
    rows = [
        [
            when,
            len(sums),
            f"{_count_right(sums) / len(sums):.0%}",
            "" if (seconds := _median_seconds(sums)) is None else f"{seconds:.1f}",
            *(_right_of_tried(_with_operator(sums, sign)) for sign in columns),
        ]
        for when, sums in periods
    ]
    table = layout.table(rows, [title, "sums", "right", "seconds", *columns], "l" + "r" * (3 + len(columns)))
    if len(periods) == 1 and used == columns:
        return table
    signs = ", ".join(f"{_right_of_tried(_with_operator(every, sign))} with {sign}" for sign in used)
    return f"{table}\n{layout.wrap(f'In all {_count_right(every):,} of {len(every):,} right: {signs}')}"
