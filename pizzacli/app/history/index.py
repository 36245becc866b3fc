"""Summarizes the saved games, and caches the summaries, since replaying a game is slow.

A summary is filed under a hash of the record's text, and holds a hash of the game's reviews. So it is never stale,
whatever happens to the files or their dates. Processes need no lock: the cache is replaced in one step, and a summary
that one of them drops is only worked out again.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from pizzacli import __version__
from pizzacli.app.history import saved
from pizzacli.app.history.evidence import Errors, Evidence, evidence_of
from pizzacli.app.loading import read_record
from pizzacli.errors import InputError
from pizzacli.framework.record import Record, Sum
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.outputs import data_folder


@dataclass(frozen=True)
class Person:
    """One person's part in a saved game."""

    name: str
    share: float | None  # Their share of the win, if the game is over.
    error_rate: float | None
    sums: list[Sum]
    evidence: Evidence
    has_grades: bool  # Whether any of their decisions is in the review cache.
    mistakes: list[tuple[int, str, float]]  # The index, the key in the review cache and the loss of each marked move.


@dataclass(frozen=True)
class Summary:
    """All that the list of games, the statistics, the ratings and the puzzles need from a record and its review."""

    game: str
    level: str
    moves: int
    result: str
    people: dict[int, Person]  # By seat.
    start: str  # The digest of the first position.
    last_move: str  # The key of the last move in the review cache, if there is one.
    identity: str  # It is the same in every copy of the game.
    reviews_hash: str

    @property
    def is_current(self) -> bool:
        return self.reviews_hash == _file_hash(saved.reviews_path(self.game, self.start))


class RecordText(NamedTuple):
    """A saved game that has been read, but not yet replayed."""

    path: Path
    date: str
    text: str

    def replay(self) -> Record:
        return read_record(jsontext.parse(self.text))


class Entry(NamedTuple):
    source: RecordText
    summary: Summary


def summarize(record: Record) -> Summary:
    # These are imported late, since they load the search, which a call that finds all in the cache does not need.
    from pizzacli.app.review.digest import digests
    from pizzacli.app.review.review import Review, default_sims, gradable
    from pizzacli.app.review.review_cache import ReviewCache

    end, names, (start, keys) = record.now, saved.people(record), digests(record)
    # The hash is taken first, so that a review that is written meanwhile makes the summary stale.
    reviews_hash = _file_hash(saved.reviews_path(end.game.name, start))
    cache, people = ReviewCache(record), {}
    reviewed = cache.move_reviews() if names else {}
    rates = Review(record, reviewed).error_rates() if reviewed else record.review or [None] * len(record.bots)
    for seat, name in names.items():
        errors = None
        if (rate := rates[seat]) is not None:
            own = [index for index in gradable(record) if record.positions[index].state.current_player() == seat]
            errors = Errors(rate, len(own), cache.median_sims(own) or default_sims(end), len(record.bots))
        share = end.state.returns(seat) if end.is_over else None
        sums = [each for each in record.sums if each.seat == seat]
        grades = {index: each.grade for index, each in reviewed.items() if each.grade.seat == seat}
        mistakes = [(index, keys[index], each.loss) for index, each in grades.items() if each.mark]
        people[seat] = Person(name, share, rate, sums, evidence_of(record, seat, errors), bool(grades), mistakes)
    identity = _hash(json.dumps([start, keys[-1:], record.bots, record.resigned]).encode())
    bots = ", ".join(sorted({bot for bot in record.bots if bot}))
    level = (bots or "people") if record.assisted is None else "real table"
    result = end.result().removeprefix("The game is over").strip(":,. ") if end.is_over else "not finished"
    return Summary(
        end.game.name, level, len(record.moves), result, people, start, "".join(keys[-1:]), identity, reviews_hash
    )


def saved_games(folder: Path | None, warn: Callable[[str], None]) -> list[Entry]:
    """Returns the saved games in a folder, newest first. It warns about a damaged file, and skips it."""
    paths = saved.paths(folder)
    return _summarized(_texts(paths, warn), folder or data_folder(), warn) if paths else []


def games_with_reviews(warn: Callable[[str], None]) -> list[Entry]:
    """Returns the saved games, newest first, then the reviewed games in other folders, then those that have moved."""
    from pizzacli.app.review.review_cache import read_cache_file

    entries, folder = saved_games(None, warn), saved.reviews_folder()
    files = {path: read_cache_file(path) for path in saved.json_files_in(folder, warn)}
    own = {os.path.realpath(entry.source.path) for entry in entries}
    named = dict.fromkeys(name for stored in files.values() for name in stored.records if name not in own)
    others = list(_texts(map(Path, filter(os.path.isfile, named)), warn))
    found = {entry.summary.last_move for entry in entries}
    for stored in files.values():
        copies = [copy for key, copy in stored.copies.items() if key not in found]
        others += [RecordText(Path(copy.path), copy.date, json.dumps(copy.record)) for copy in copies]
    entries += _summarized(others, folder, warn)
    in_use = {saved.reviews_path(entry.summary.game, entry.summary.start) for entry in entries}
    for path, stored in files.items():
        if stored.records and not stored.copies and path not in in_use:  # Version 1.2 stored no copies.
            warn(
                f"The reviewed game {stored.records[0]} is no longer there, so its mistakes are left out. "
                f"Review it where it is now, or delete {path} to forget it."
            )
    return entries


def _texts(paths: Iterable[Path], warn: Callable[[str], None]) -> Iterator[RecordText]:
    for path in paths:
        try:
            yield RecordText(path, saved.date_of(path), disk.read_text(path))
        except InputError as error:
            warn(f"Skipped {path}: {error}")


def _summarized(sources: Iterable[RecordText], folder: Path, warn: Callable[[str], None]) -> list[Entry]:
    """Returns the games with their summaries, and replays only those that the cache of `folder` lacks."""
    cache = _Cache(folder)
    known, current, entries = cache.read(), dict[str, Summary](), []
    try:
        for source in sources:
            key = _hash(source.text.encode())
            summary = current.get(key) or known.get(key)
            try:
                current[key] = summary if summary and summary.is_current else summarize(source.replay())
            except InputError as error:
                warn(f"Skipped {source.path}: {error}")
            else:
                entries.append(Entry(source, current[key]))
    except KeyboardInterrupt:
        cache.write(known | current)
        raise
    if current != known:
        cache.write(current)
    return entries


class _Cache:
    """The file with the summaries of one folder. One that is missing, damaged or from another version is empty."""

    def __init__(self, folder: Path) -> None:
        self._path = disk.cache_folder() / "games" / f"{_hash(os.fsencode(os.path.realpath(folder)))}.json"
        self._adapter = TypeAdapter(tuple[str, dict[str, Summary]])

    def read(self) -> dict[str, Summary]:
        try:
            version, summaries = self._adapter.validate_python(json.loads(self._path.read_bytes()))
        except (OSError, ValueError):
            return {}
        return summaries if version == __version__ else {}

    def write(self, summaries: dict[str, Summary]) -> None:
        with suppress(InputError):  # Without a cache, the answers are only slower.
            disk.make_folder(self._path.parent)
            disk.write_text(self._path, json.dumps(self._adapter.dump_python((__version__, summaries)), default=str))


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _file_hash(path: Path) -> str:
    try:
        return _hash(path.read_bytes())
    except OSError:
        return ""
