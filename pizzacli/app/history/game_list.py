"""Lists the saved games, with a row for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pizzacli.app.arena.levels import CHARACTERS, level_number
from pizzacli.app.history.index import Entry, Person, saved_games
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.text import layout
from pizzacli.io.text.safe import fold, safe


@dataclass(frozen=True)
class SavedGame:
    """The summary of a saved game, as one row of the list of games."""

    path: Path
    date: str
    game: str
    level: str  # The opponents: the bots' names, "people" or "real table".
    moves: int
    result: str
    share: float | None = None  # The person's share of the win, if one person played and the game is over.
    error_rate: float | None = None  # That person's error rate, if the game was reviewed.

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "path": str(self.path)}


def row_of(entry: Entry, person: Person | None) -> SavedGame:
    """Returns a game's row, with this person's result and error rate."""
    each, own = entry.summary, (person.share, person.error_rate) if person else (None, None)
    return SavedGame(entry.source.path, entry.source.date, each.game, each.level, each.moves, each.result, *own)


def listed(folder: Path | None, game: str | None, name: str | None, warn: Callable[[str], None]) -> list[SavedGame]:
    """Returns a row for each saved game, newest first. It keeps to `game` and to the person `name`, if given."""
    rows = []
    for entry in saved_games(folder, warn):
        people = list(entry.summary.people.values())
        if game in (None, entry.summary.game) and (
            name is None or any(fold(name) == fold(each.name) for each in people)
        ):
            rows.append(row_of(entry, people[0] if len(people) == 1 else None))
    return rows


def as_characters(opponents: str) -> str:
    """Names each level in a list of opponents by its character, so that "easy, level1" becomes "Pip"."""
    bots = sorted((level_number(bot) or 0, bot) for bot in opponents.split(", "))
    return ", ".join(dict.fromkeys(CHARACTERS[number - 1].name if number else bot for number, bot in bots))


def games_text(games: Sequence[SavedGame], folder: Path | None, is_filtered: bool = False) -> str:
    where = safe(str(folder or data_folder()))
    if not games:
        return f"There is no {'such ' if is_filtered else ''}saved game in {where} yet."
    rows = [[safe(game.path.name), game.date, safe(as_characters(game.level)), game.result] for game in games]
    return f"Saved games in {where}\n\n" + layout.table(
        rows, ["file", "last played", "opponents", "result"], "llll", [None, None, 10, 16]
    )
