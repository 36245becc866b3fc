"""The saved games: finding them and listing them."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from pizzacli.errors import InputError, at, listing, quote
from pizzacli.framework.record import DATE, Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text import layout
from pizzacli.io.text.safe import fold, safe

LAST = "last"
YOU = "you"  # a person who plays alone, and has given no name


def paths(folder: Path | None = None) -> list[Path]:
    """The newest first."""
    with at("folder" if folder else ""):
        found = disk.json_files(folder or data_folder())
    if folder is not None and not folder.is_dir():
        raise InputError(f"{folder} is not a folder", "folder")
    return sorted(found, key=lambda path: (_modified(path), path), reverse=True)


def _modified(path: Path) -> int:
    """A file that cannot be looked at counts as the oldest. Reading it will tell the cause."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def date_of(path: Path) -> str:
    return time.strftime(DATE, time.localtime(_modified(path) // 10**9))


def json_files_in(folder: Path, warn: Callable[[str], None]) -> list[Path]:
    """Lists the files that are kept beside the games. A folder that cannot be read is named, and skipped."""
    try:
        return disk.json_files(folder)
    except InputError as error:
        warn(f"{error}. It is skipped.")
        return []


def find(name: str, warn: Callable[[str], None]) -> str:
    """Unless there is such a file, a bare name is looked for among the saved games; `last` is the newest that opens."""
    if name == "-" or os.path.lexists(name) or Path(name).name != name:
        return name
    if name != LAST:
        kept = (data_folder() / each for each in (name, f"{name}.json"))
        return str(next(filter(os.path.isfile, kept), name))
    for game, _ in read_all(found := paths(), warn):
        return str(game.path)
    if found:
        raise InputError(f"none of the saved games in {data_folder()} can be read")
    raise InputError(f"there is no saved game in {data_folder()} yet; play one first")


def note_error_rates(path: Path, record: Record) -> None:
    """Only a writable game in the data folder is changed, and only if nobody has played on. It keeps its date."""
    with suppress(OSError, InputError), disk.one_at_a_time():
        if path.parent.samefile(data_folder()) and not disk.is_read_only(path):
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
    share: float | None = None  # of the win, for the one person in a finished game
    error_rate: float | None = None  # likewise, if it was reviewed

    def of_seat(self, record: Record, seat: int, error_rate: float | None) -> "SavedGame":
        end = record.now.state
        return replace(self, share=end.share(seat) if end.over else None, error_rate=error_rate)

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "path": str(self.path)}


def people(record: Record) -> dict[int, str]:
    """The name of each person whose game it is, by seat. At a real table that is only the one who was advised."""
    seats = [seat for seat, bot in enumerate(record.bots) if bot is None]
    seats = seats if record.assisted is None else [record.assisted]
    return {
        seat: (record.now.names[seat] or "").strip() or (YOU if len(seats) == 1 else record.now.labels[seat])
        for seat in seats
    }


def known_name(name: str, known: Sequence[str], kind: str = "a saved game") -> str:
    """As the games spell it."""
    for each in known:
        if fold(each) == fold(name):
            return each
    others = f"; try {listing(map(quote, sorted(known)), 'or')}" if known else ""
    raise InputError(f"nobody called {quote(name)} has {kind}{others}", "name")


def read_all(found: Iterable[Path], warn: Callable[[str], None]) -> Iterator[tuple[SavedGame, Record]]:
    """A damaged record is named, and skipped."""
    for path in found:
        try:
            record = Record.load(path)
        except InputError as error:
            warn(f"Skipped {path}: {error}")
            continue
        yield summary(path, date_of(path), record), record


def summary(path: Path, date: str, record: Record) -> SavedGame:
    end, seats = record.now, list(people(record))
    level = (
        "real table"
        if record.assisted is not None
        else ", ".join(sorted({bot for bot in record.bots if bot})) or "people"
    )
    result = end.result().removeprefix("The game is over").strip(":,. ") if end.state.over else "not finished"
    game = SavedGame(path, date, end.state.game, level, len(record.moves), result)
    if len(seats) == 1:
        game = game.of_seat(record, seats[0], record.review[seats[0]] if record.review else None)
    return game


def games_text(games: Sequence[SavedGame], folder: Path | None) -> str:
    where = safe(str(folder or data_folder()))
    if not games:
        return f"There is no saved game in {where} yet."
    rows = [[safe(game.path.name), game.date, safe(game.level), game.result] for game in games]
    return f"Saved games in {where}\n\n" + layout.table(
        rows, ["file", "last played", "against", "result"], "llll", [None, None, 10, 16]
    )
