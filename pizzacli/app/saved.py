"""The saved games: finding them, listing them and summing them up. The records are the only store."""

import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pizzacli.errors import InputError
from pizzacli.io.files import disk
from pizzacli.io.files.saving import data_folder
from pizzacli.io.record import Record
from pizzacli.io.text import charts, layout
from pizzacli.io.text.safe import safe

LAST = "last"
_TREND_WIDTH = 40


def paths(folder: Path | None = None) -> list[Path]:
    """The newest first."""
    if folder is not None and not folder.is_dir():
        raise InputError(f"{folder} is not a folder", "folder")
    dated = []
    for path in (folder or data_folder()).glob("*.json"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def find(name: str, warn: Callable[[str], None]) -> str:
    """Unless there is such a file, a bare name is looked for among the saved games; `last` is the newest that opens."""
    if name == "-" or os.path.lexists(name) or Path(name).name != name:
        return name
    if name != LAST:
        kept = (data_folder() / each for each in (name, f"{name}.json"))
        return str(next(filter(os.path.isfile, kept), name))
    for game in read_all(paths(), warn):
        return str(game.path)
    raise InputError(f"there is no saved game in {data_folder()} yet; play one first")


def note_error_rates(path: Path, record: Record) -> None:
    """Only a game in the data folder is changed, and only if nobody has played on since. It keeps its date."""
    with suppress(OSError, InputError), disk.one_at_a_time():
        if path.parent.samefile(data_folder()):
            before, there = path.stat(), Record.load(path)
            if (there.positions[0], there.texts) == (
                record.positions[0],
                record.texts,
            ) and there.review != record.review:
                disk.write_text(path, replace(there, review=record.review).to_text())
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@dataclass(frozen=True)
class SavedGame:
    path: Path
    date: str
    game: str
    level: str  # whom the people played against
    moves: int
    result: str
    share: float | None  # of the win, for the one person in a finished game
    error_rate: float | None  # likewise, if it was reviewed

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "path": str(self.path)}


def read_all(found: Iterable[Path], warn: Callable[[str], None]) -> Iterator[SavedGame]:
    """A damaged record is named, and skipped."""
    for path in found:
        try:
            record, seconds = Record.load(path), path.stat().st_mtime
        except (InputError, OSError) as error:
            warn(f"Skipped {path}: {error}")
            continue
        end = record.now
        people = (
            [seat for seat, bot in enumerate(record.bots) if bot is None]
            if record.assisted is None
            else [record.assisted]
        )
        own = people[0] if len(people) == 1 else None
        level = (
            "real table"
            if record.assisted is not None
            else ", ".join(sorted({bot for bot in record.bots if bot})) or "people"
        )
        result = end.result().removeprefix("The game is over").strip(":,. ") if end.state.over else "not finished"
        share = end.state.share(own) if own is not None and end.state.over else None
        rate = record.review[own] if own is not None and record.review else None
        yield SavedGame(
            path,
            time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)),
            end.state.game,
            level,
            len(record.moves),
            result,
            share,
            rate,
        )


def games_text(games: Sequence[SavedGame], folder: Path | None) -> str:
    where = safe(str(folder or data_folder()))
    if not games:
        return f"There is no saved game in {where} yet."
    rows = [[safe(game.path.name), game.date, safe(game.level), game.result] for game in games]
    return f"Saved games in {where}\n\n" + layout.table(
        rows, ["file", "last played", "against", "result"], "llll", [None, None, 10, 16]
    )


def stats(games: Iterable[SavedGame]) -> dict[str, Any]:
    """Over the games with one person, the oldest first."""
    shares: dict[tuple[str, str], list[float]] = defaultdict(list)
    reviewed = []
    for game in reversed(list(games)):
        if game.share is not None:
            shares[game.game, game.level].append(game.share)
        if game.error_rate is not None:
            reviewed.append({"date": game.date, "game": game.game, "error_rate": game.error_rate})
    results = [
        {"game": game, "level": level, "games": len(own), "wins": round(sum(own), 3)}
        for (game, level), own in sorted(shares.items())
    ]
    return {"results": results, "reviewed": reviewed}


def stats_text(answer: dict[str, Any]) -> str:
    rows = [
        [row["game"], safe(row["level"]), row["games"], f"{row['wins']:g}", f"{row['wins'] / row['games']:.0%}"]
        for row in answer["results"]
    ]
    parts = [
        layout.table(rows, ["game", "against", "games", "wins", "share"], "llrrr")
        if rows
        else "You have not finished a game yet."
    ]
    rates = defaultdict(list)
    for row in answer["reviewed"]:
        rates[row["game"]].append(row["error_rate"])
    if not rates:
        return f"{parts[0]}\n\nTo see how your errors change, review your games: pizzacli review last"
    trends = []
    for game, own in sorted(rates.items()):
        latest, half = own[-_TREND_WIDTH:], (len(own) + 1) // 2
        halves = [f"{100 * statistics.mean(part):.1f}" if part else "" for part in (own[:half], own[half:])]
        trends.append([game, len(own), *halves, charts.bars(rate / (max(latest) or 1) for rate in latest)])
    parts.append(layout.table(trends, ["error rate", "reviewed", "earlier", "later", "game by game"], "lrrrl"))
    parts.append(
        layout.dim(
            layout.wrap(
                "The error rate is the points of winning chance lost for each decision, scaled to an even game. "
                "Lower is better."
            )
        )
    )
    return "\n\n".join(parts)
