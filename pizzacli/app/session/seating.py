"""Starts the record of a game to play or to assist: who sits where, and from which position."""

import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pizzacli import limits, registry
from pizzacli.app.arena.built_in import is_built_in
from pizzacli.app.arena.levels import LEVEL_NAMES, level_number
from pizzacli.app.history import saved
from pizzacli.app.history.rating import nearest_level
from pizzacli.app.loading import load_position, load_record
from pizzacli.app.positions import position_to_play
from pizzacli.app.session.characters import bot_names
from pizzacli.app.session.people import remembered_player
from pizzacli.core.seeds import stream
from pizzacli.errors import InputError, at, plural
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import data_folder
from pizzacli.io.schema import fields
from pizzacli.io.text.safe import fold

DEFAULT_BOT, AUTO = "normal", "auto"
UNRATED_LEVEL = 2  # What `auto` picks for people who have no rating, since they are probably new to the game.
_RECENT = 5  # How many saved games the menu looks at. Reading more would delay it.


def named_game(game: str | None) -> AnyGame:
    if game is None:
        raise InputError(f"name a game: {', '.join(registry.GAMES)}", "game")
    return registry.game_named(game)


def check_game(game: str | None, position: Position) -> None:
    if game is not None and registry.game_name(game) != position.game.name:
        raise InputError(f"the file holds another game: {position.game.title}", "game")


def start_position(
    game: str | None, path: str | None, players: int | None, options: dict[str, Any], seed: int
) -> Position:
    """Returns a new deal, or the position in the file at `path` with its unknown cards dealt at random."""
    if path is None:
        return position_to_play(named_game(game), players, options, seed)
    position = load_start_position(game, path, players, options)
    state = position.state.copy()
    state.determinize(stream(seed, "start"))
    return replace(position, state=state, notes=())


def load_start_position(game: str | None, path: str, players: int | None, options: dict[str, Any]) -> Position:
    return check_start(game, load_position(path), players, options)


def check_start(game: str | None, position: Position, players: int | None, options: dict[str, Any]) -> Position:
    """Returns the position. Raises InputError if it cannot be played on, or the other arguments contradict it."""
    check_game(game, position)
    position.game.files.check_playable(position.state)
    if options:
        raise InputError("a position has its own options; change them in the file", "option")
    if players not in (None, position.state.players):
        raise InputError(f"the position has {plural(position.state.players, 'seat')}, not {players}", "players")
    return position


def table_sizes(game: AnyGame, options: dict[str, Any]) -> Iterator[int]:
    """Yields the numbers of players that these options allow."""
    for players in game.players:
        with suppress(InputError):
            yield game.new_table(players, options).players


def count_players(
    game: str | None, players: int | None, humans: int, bots: Sequence[str], options: dict[str, Any]
) -> int | None:
    """Returns the number of seats for a new deal. A single bot fills several if the table would be too small."""
    if players is not None or game is None:
        return players
    named = registry.game_named(game)
    if len(bots) == 1 and humans + 1 < named.usual_players:
        try:
            named.new_table(humans + 1, options)
        except InputError:
            return named.usual_players
    return humans + len(bots) if bots else max(humans, named.usual_players)


def assign_seats(start: Position, humans: int, seat: int | None, bots: Sequence[str], names: Sequence[str]) -> Record:
    """Returns a new record with the humans from `seat` on (counted from 1), and the bots in the other seats."""
    players = start.state.players
    if humans > players or len(bots) not in (0, 1, players - humans):
        raise InputError(
            f"{plural(humans, 'human')} and {plural(len(bots), 'bot')} do not fill {players} seats", "bots"
        )
    if len(names) > humans:
        raise InputError(f"there are more names than the {plural(humans, 'human')}", "names")
    with at("seat"):
        first = start.state.to_move if seat is None else fields.read_whole(seat, 1, players) - 1
    human_seats = [(first + index) % players for index in range(humans)]
    others = [index for index in range(players) if index not in human_seats]
    levels = dict(zip(others, list(bots or [DEFAULT_BOT]) * players, strict=False))
    with at("names"):
        given = dict(zip(human_seats, (fields.read_text(name, limits.NAME_LENGTH) for name in names), strict=False))
    seated = [levels.get(index) for index in range(players)]
    chosen = [given.get(index) or start.names[index] for index in range(players)]
    if humans == 1 and not any(given.values()) and chosen[first] in (None, "", saved.YOU):
        chosen[first] = remembered_player() or saved.YOU
    labels = tuple(name or default for name, default in zip(chosen, bot_names(seated, chosen), strict=True))
    record = Record([replace(start, names=labels)], seated)
    if has_auto(bots):
        replace_bots(record, bots)
    return record


def recent_unfinished_game() -> tuple[Path, Record] | None:
    """Returns the file and record of a recent unfinished game that the menu can offer to resume, if there is one."""
    try:
        recent = saved.paths()[:_RECENT]
    except InputError:
        return None  # a new game can still be played
    for path in recent:
        with suppress(InputError):
            record = load_record(path)
            prepare_resume(record, [], None)
            if record.moves and None in record.bots and not record.now.state.over:
                return path, record
    return None


def path_to_resume(name: Path, game: str | None, warn: Callable[[str], None], *, assisted: bool) -> Path:
    """Returns the file that `--resume` names. `last` is the command's newest unfinished game, or else its newest."""
    if str(name) != saved.LAST or os.path.lexists(name):
        return Path(saved.find(str(name), warn))
    wanted, finished = game and registry.game_name(game), None
    for path, record in saved.read_all(saved.paths(), warn):
        if (record.assisted is not None) == assisted and wanted in (None, record.now.game.name):
            if not record.now.state.over:
                return path
            finished = finished or path
    if finished is None:
        kind = f"game of {registry.game_named(wanted).title.replace('The ', 'the ')}" if wanted else "game"
        command = "assist" if assisted else "play"
        raise InputError(f"there is no saved {kind} from {command} in {data_folder()}; start a new one", "resume")
    return finished


def prepare_resume(record: Record, bots: Sequence[str], humans: int | None) -> None:
    """Checks that `play` can resume the record, and replaces its bots with `bots` if any are given."""
    seats = [seat for seat, bot in enumerate(record.bots) if bot is not None]
    if record.assisted is not None:
        raise InputError("this game was at a real table; go on with assist --resume", "resume")
    if not all(record.now.state.knows(seat) for seat in range(len(record.bots))):
        raise InputError("this record has unknown cards, so only assist can go on with it", "resume")
    if humans not in (None, len(record.bots) - len(seats)) or len(bots) not in (0, 1, len(seats)):
        raise InputError(f"the saved game has {plural(len(seats), 'bot')} in {len(record.bots)} seats", "resume")
    if not bots and not all(is_built_in(record.bots[seat] or "") for seat in seats):
        raise InputError("opening a file never runs code, so name its bots again with --bots", "bots")
    if bots:
        before = list(map(_identity, record.bots))
        replace_bots(record, bots)
        if record.moves and list(map(_identity, record.bots)) != before:
            for seat in saved.people(record):
                record.note_help(seat, "bots")


def _identity(bot: str | None) -> int | str | None:
    return level_number(bot) or bot


def has_auto(bots: Sequence[str]) -> bool:
    return AUTO in map(fold, bots)


def replace_bots(record: Record, bots: Sequence[str]) -> None:
    """Puts one bot into all the bots' seats, or one into each. A seat that was named after its bot is renamed.

    `auto` becomes the level that is nearest to the people's ratings.
    """
    names, seats = record.now.names, [seat for seat, bot in enumerate(record.bots) if bot is not None]
    if has_auto(bots):
        level = nearest_level(list(saved.people(record).values()), record.now.game.name) or UNRATED_LEVEL
        bots = [LEVEL_NAMES[level - 1] if fold(bot) == AUTO else bot for bot in bots]
    people = [name for seat, name in enumerate(names) if seat not in seats]
    before, seated = bot_names(record.bots, people), dict(zip(seats, itertools.cycle(bots)))
    record.bots = [seated.get(seat) for seat in range(len(names))]
    after = bot_names(record.bots, people)
    renamed = tuple(new if name == old else name for name, old, new in zip(names, before, after, strict=True))
    record.positions = [replace(position, names=renamed) for position in record.positions]


def childrens_options(game: str | None, path: str | None, options: dict[str, Any]) -> dict[str, Any]:
    """Returns the user's options on top of the children's preset.

    An option of the preset is left out if it would change which numbers of players are allowed.
    """
    if path is not None:
        raise InputError("a position has its own options; leave the preset out", "preset")
    named, own = named_game(game), fields.tidy_keys(options)
    preset, sizes = named.childrens_options, list(table_sizes(named, own))
    return {key: value for key, value in preset.items() if list(table_sizes(named, {key: value} | own)) == sizes} | own
