"""Starts the record of a game to play or to assist: who sits where, and from which position."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pizzacli import limits, registry
from pizzacli.app.arena.bots import is_built_in
from pizzacli.app.history import saved
from pizzacli.app.positions import new_table, position_to_play
from pizzacli.core.seeds import stream
from pizzacli.errors import InputError, at, plural
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.interfaces import io_for, teaching_for
from pizzacli.io.schema import fields

USUAL_BOT = "normal"
_RECENT = 5  # saved games; reading more would hold up the menu


def named_game(game: str | None) -> str:
    if game is None:
        raise InputError(f"name a game: {', '.join(registry.GAMES)}", "game")
    return registry.game_name(game)


def check_game(game: str | None, position: Position) -> None:
    if game is not None and registry.game_name(game) != position.state.game:
        raise InputError(f"the file holds a game of {position.state.game}, not {registry.game_name(game)}", "game")


def start_position(
    game: str | None, path: str | None, players: int | None, options: dict[str, Any], seed: int
) -> Position:
    """A new deal, or a file's position with its unknown cards dealt."""
    if path is None:
        return position_to_play(named_game(game), players, options, seed)
    position = given_position(game, path, players, options)
    state = position.state.copy()
    state.redeal(stream(seed, "start"))
    return replace(position, state=state, notes=())


def given_position(game: str | None, path: str, players: int | None, options: dict[str, Any]) -> Position:
    return check_start(game, Position.load(path), players, options)


def check_start(game: str | None, position: Position, players: int | None, options: dict[str, Any]) -> Position:
    check_game(game, position)
    position.io.files.check_whole(position.state)
    if options:
        raise InputError("a position has its own options; change them in the file", "option")
    if players not in (None, position.state.players):
        raise InputError(f"the position has {plural(position.state.players, 'seat')}, not {players}", "players")
    return position


def table_sizes(game: str, options: dict[str, Any]) -> Iterator[int]:
    """The numbers of seats that these options allow."""
    for players in io_for(game).players:
        with suppress(InputError):
            yield new_table(game, players, options).players


def count_players(
    game: str | None, players: int | None, humans: int, bots: Sequence[str], options: dict[str, Any]
) -> int | None:
    """For a new deal. One bot named fills all the other seats of a table that needs more."""
    if players is not None or game is None:
        return players
    game_io = io_for(registry.game_name(game))
    if len(bots) == 1 and humans + 1 < game_io.usual_players:
        try:
            new_table(game, humans + 1, options)
        except InputError:
            return game_io.usual_players
    return humans + len(bots) if bots else max(humans, game_io.usual_players)


def seat_people(start: Position, humans: int, seat: int | None, bots: Sequence[str], names: Sequence[str]) -> Record:
    """People sit from `seat` on (counted from 1), and the bots in the other seats, in order."""
    players = start.state.players
    if humans > players or len(bots) not in (0, 1, players - humans):
        raise InputError(
            f"{plural(humans, 'human')} and {plural(len(bots), 'bot')} do not fill {players} seats", "bots"
        )
    if len(names) > humans:
        raise InputError(f"there are more names than the {plural(humans, 'human')}", "names")
    with at("seat"):
        first = start.state.to_move if seat is None else fields.read_whole(seat, 1, players) - 1
    people = [(first + place) % players for place in range(humans)]
    others = [place for place in range(players) if place not in people]
    levels = dict(zip(others, list(bots or [USUAL_BOT]) * players, strict=False))
    with at("names"):
        given = dict(zip(people, (fields.read_text(name, limits.NAME_LENGTH) for name in names), strict=False))
    usual = {place: f"{level.partition(':')[0].title()[:20]} {place + 1}" for place, level in levels.items()}
    usual.update({first: "you"} if humans == 1 else {})
    labels = tuple(given.get(place) or start.names[place] or usual.get(place) for place in range(players))
    return Record([replace(start, names=labels)], [levels.get(place) for place in range(players)])


def to_offer() -> tuple[Path, Record] | None:
    """A recent game that a person has begun, and that can go on as it is."""
    try:
        recent = saved.paths()[:_RECENT]
    except InputError:
        return None  # a new game can still be played
    for path in recent:
        with suppress(InputError):
            record = Record.load(path)
            resume_with(record, [], None)
            if record.moves and None in record.bots and not record.now.state.over:
                return path, record
    return None


def to_resume(name: Path, game: str | None, warn: Callable[[str], None], *, assisted: bool) -> Path:
    """Here `last` names the newest unfinished game that this command saved, or else its newest finished one."""
    if str(name) != saved.LAST or os.path.lexists(name):
        return Path(saved.find(str(name), warn))
    wanted, finished = game and registry.game_name(game), None
    for found, record in saved.read_all(saved.paths(), warn):
        if (record.assisted is not None) == assisted and wanted in (None, found.game):
            if not record.now.state.over:
                return found.path
            finished = finished or found.path
    if finished is None:
        kind = f"game of {wanted}" if wanted else "game"
        command = "assist" if assisted else "play"
        raise InputError(f"there is no saved {kind} from {command} in {data_folder()}; start a new one", "resume")
    return finished


def resume_with(record: Record, bots: Sequence[str], humans: int | None) -> None:
    """Checks that a record can be played on. Its bots may be replaced."""
    seats = [seat for seat, bot in enumerate(record.bots) if bot is not None]
    if record.assisted is not None:
        raise InputError("this game was at a real table; go on with assist --resume", "resume")
    if not all(record.now.state.knows(seat) for seat in range(len(record.bots))):
        raise InputError("this record has unknown cards, so only assist can go on with it", "resume")
    if humans not in (None, len(record.bots) - len(seats)) or len(bots) not in (0, 1, len(seats)):
        raise InputError(f"the saved game has {plural(len(seats), 'bot')} in {len(record.bots)} seats", "resume")
    if not bots and not all(is_built_in(record.bots[seat] or "") for seat in seats):
        raise InputError("opening a file never runs code, so name its bots again with --bots", "bots")
    for seat, bot in zip(seats, list(bots) * len(seats), strict=False):
        record.bots[seat] = bot


def for_children(game: str | None, path: str | None, options: dict[str, Any]) -> dict[str, Any]:
    """The preset's options, below the user's own. One that would rule out a table which those allow is left out."""
    if path is not None:
        raise InputError("a position has its own options; leave the preset out", "preset")
    name, own = named_game(game), fields.tidy_keys(options)
    preset, sizes = teaching_for(name).children, list(table_sizes(name, own))
    return {key: value for key, value in preset.items() if list(table_sizes(name, {key: value} | own)) == sizes} | own
