"""Summarizes the saved games, and caches the summaries, since replaying a game is slow.

A summary is filed under a hash of the record's text, and holds a hash of the game's reviews. So it is never stale,
whatever happens to the files or their dates. Processes need no lock: the cache is replaced in one step, and a summary
that one of them drops is only worked out again.
"""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from pizzacli import __version__
from pizzacli.app.history import saved
from pizzacli.app.history.evidence import Errors, Evidence, evidence_of
from pizzacli.app.loading import read_record
from pizzacli.errors import InputError
from pizzacli.framework.record import Record, Sum
from pizzacli.io.files import disk, jsontext
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text.safe import fold


@dataclass(frozen=True)
class Person:
    """One person's part in a saved game."""

    name: str
    share: float | None  # Their share of the win, if the game is over.
    error_rate: float | None
    sums: list[Sum]
    evidence: Evidence


@dataclass(frozen=True)
class Summary:
    """All that the list of games, the statistics and the ratings need from a record and its review."""

    game: str
    level: str
    moves: int
    result: str
    people: dict[int, Person]  # By seat.
    start: str  # The digest of the first position.
    identity: str  # It is the same in every copy of the game.
    reviews_hash: str

    @property
    def is_current(self) -> bool:
        return self.reviews_hash == _file_hash(saved.reviews_path(self.game, self.start))


@dataclass(frozen=True)
class Entry:
    path: Path
    summary: Summary

    def row(self, person: Person | None) -> saved.SavedGame:
        """Returns the game's row in a list, with this person's result and error rate."""
        each = self.summary
        own = (person.share, person.error_rate) if person else (None, None)
        return saved.SavedGame(
            self.path, saved.date_of(self.path), each.game, each.level, each.moves, each.result, *own
        )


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
        people[seat] = Person(name, share, rate, sums, evidence_of(record, seat, errors))
    identity = _hash(json.dumps([start, keys[-1:], record.bots, record.resigned]).encode())
    level, result = saved.opponents(record), saved.outcome(record)
    return Summary(end.game.name, level, len(record.moves), result, people, start, identity, reviews_hash)


def saved_games(folder: Path | None, warn: Callable[[str], None]) -> list[Entry]:
    """Returns the saved games in a folder, newest first. It warns about a damaged file, and skips it."""
    paths = saved.paths(folder)
    if not paths:
        return []
    cache = _Cache(folder or data_folder())
    known, current, entries = cache.read(), dict[str, Summary](), []
    try:
        for path in paths:
            try:
                text = disk.read_text(path)
                key = _hash(text.encode())
                summary = current.get(key) or known.get(key)
                if summary is None or not summary.is_current:
                    summary = summarize(read_record(jsontext.parse(text)))
            except InputError as error:
                warn(f"Skipped {path}: {error}")
                continue
            current[key] = summary
            entries.append(Entry(path, summary))
    except KeyboardInterrupt:
        cache.write(known | current)
        raise
    if current != known:
        cache.write(current)
    return entries


def listed(
    folder: Path | None, game: str | None, name: str | None, warn: Callable[[str], None]
) -> list[saved.SavedGame]:
    """Returns a row for each saved game, newest first. It keeps to `game` and to the person `name`, if given."""
    rows = []
    for entry in saved_games(folder, warn):
        people = list(entry.summary.people.values())
        if game in (None, entry.summary.game) and (
            name is None or any(fold(name) == fold(each.name) for each in people)
        ):
            rows.append(entry.row(people[0] if len(people) == 1 else None))
    return rows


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
