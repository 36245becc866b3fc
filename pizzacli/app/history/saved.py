"""Finds, reads and lists the saved games."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pizzacli.app.loading import load_record
from pizzacli.errors import InputError, at, listing, quote
from pizzacli.framework.position import Position
from pizzacli.framework.record import DATE, Record
from pizzacli.io.files import disk
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import fold

LAST = "last"
YOU = "you"  # The name of a person who plays alone and has given none.


def paths(folder: Path | None = None) -> list[Path]:
    """Returns the JSON files in a folder, newest first. The default is the user's data folder."""
    with at("folder" if folder else ""):
        found = disk.json_files(folder or data_folder())
    if folder is not None and not folder.is_dir():
        raise InputError(f"{folder} is not a folder", "folder")
    return sorted(found, key=lambda path: (_modified(path), path), reverse=True)


def _modified(path: Path) -> int:
    """Returns the modification time in nanoseconds, or 0 on an error, which reading the file will report."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def date_of(path: Path) -> str:
    return time.strftime(DATE, time.localtime(_modified(path) // 10**9))


def json_files_in(folder: Path, warn: Callable[[str], None]) -> list[Path]:
    """Returns the JSON files in a folder. If the folder cannot be read, it warns and returns none."""
    try:
        return disk.json_files(folder)
    except InputError as error:
        warn(f"{error}. It is skipped.")
        return []


def find(name: str, warn: Callable[[str], None]) -> str:
    """Returns the path of the game that a user named.

    A bare name that is no file in the current folder is looked up in the data folder. "last" stands for the newest
    saved game that can be read.
    """
    if name == "-" or os.path.lexists(name) or Path(name).name != name:
        return name
    if name != LAST:
        candidates = (data_folder() / each for each in (name, f"{name}.json"))
        return str(next(filter(os.path.isfile, candidates), name))
    for path, _ in read_all(found := paths(), warn):
        return str(path)
    if found:
        raise InputError(f"none of the saved games in {data_folder()} can be read")
    raise InputError(f"there is no saved game in {data_folder()} yet; play one first")


def is_last(name: str) -> bool:
    """Returns whether a name stands for the newest saved game. A file of that name comes first."""
    return name == LAST and not os.path.lexists(name)


def last_position(warn: Callable[[str], None]) -> Position:
    """Returns the newest saved game where it now stands, as its person sees it.

    Of several people, that is the one to move. A game that is over, or that only bots play, hides nothing.
    """
    record = load_record(find(LAST, warn))
    now, seats = record.with_history(len(record.moves)), list(people(record))
    if now.state.over or not seats:
        return now
    if len(seats) == 1:
        return now.seen_by(seats[0] + 1)
    return now.seen_by(now.seat if now.state.current_player() in seats else None)


def is_in_data_folder(path: Path) -> bool:
    try:
        return path.parent.samefile(data_folder())
    except OSError:
        return False


def reviews_folder() -> Path:
    return data_folder() / "reviews"


def reviews_path(game: str, start: str) -> Path:
    """Returns the file with the reviews of the games whose first position has the digest `start`."""
    return reviews_folder() / f"{game}-{start}.json"


def store_error_rates(path: Path, record: Record) -> None:
    """Writes a review's error rates into the saved game, and preserves the file's modification time.

    It does nothing unless the file is writable, lies in the data folder, and still has the same moves.
    """
    with suppress(OSError, InputError), disk.locked():
        if is_in_data_folder(path) and not disk.is_read_only(path):
            before, on_disk = path.stat(), load_record(path)
            is_same_game = (on_disk.positions[0], on_disk.texts) == (record.positions[0], record.texts)
            if is_same_game and on_disk.review != record.review:
                disk.write_text(path, replace(on_disk, review=record.review).to_text())
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def people(record: Record) -> dict[int, str]:
    """Returns the human players' names by seat. At a real table, only the seat that was advised counts."""
    seats = [seat for seat, bot in enumerate(record.bots) if bot is None]
    seats = seats if record.assisted is None else [record.assisted]
    return {
        seat: (record.now.names[seat] or "").strip() or (YOU if len(seats) == 1 else record.now.labels[seat])
        for seat in seats
    }


def known_name(name: str, known: Sequence[str], kind: str = "a saved game") -> str:
    """Returns the entry of `known` that matches a typed name. Raises InputError if there is none."""
    for each in known:
        if fold(each) == fold(name):
            return each
    others = f"; try {listing(map(quote, sorted(known)), 'or')}" if known else ""
    raise InputError(f"nobody called {quote(name)} has {kind}{others}", "name")


def read_all(found: Iterable[Path], warn: Callable[[str], None]) -> Iterator[tuple[Path, Record]]:
    """Yields each file with its record. It warns about a damaged file, and skips it."""
    for path in found:
        try:
            yield path, load_record(path)
        except InputError as error:
            warn(f"Skipped {path}: {error}")
