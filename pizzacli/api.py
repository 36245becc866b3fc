"""The Python API, which `pizzacli` exports. Answers have the keys of the commands' JSON."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict, cast

from pizzacli import limits, registry
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.arena.match import Match
from pizzacli.ai.arena.sprt import MAX_GAIN
from pizzacli.ai.budget import Budget
from pizzacli.app import loading
from pizzacli.app.arena.bots import Bot, BuiltInBot, UserBotAdapter, named_bot
from pizzacli.app.arena.bots import Learner as Learner
from pizzacli.app.arena.match import Scoreboard, match_table
from pizzacli.app.arena.tournament import GAMES, Tournament
from pizzacli.app.engine.queries import New, SearchFlags, answer_query
from pizzacli.errors import InputError, at, quote
from pizzacli.framework import record as saved
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.io.files import jsontext, outputs
from pizzacli.io.schema import fields


class Outcome(TypedDict):
    name: str
    seat: int
    words: str
    chance: float
    win: float | None  # It is None if the event never happened.


class Read(TypedDict):
    seat: int
    words: str
    chance: float
    before: float


class Turn(TypedDict):
    moves: list[str]
    win: float
    margin: float
    why: str


class RankedMove(TypedDict):
    move: str
    win: float
    margin: float
    score: float
    visits: int
    exact: bool
    line: list[str]
    why: str
    versus: NotRequired[str]  # Every move but the best has it.
    outcomes: list[Outcome]


class Analysis(TypedDict):
    seat: int
    best: str | None  # It is None before a roll.
    sims: int
    seconds: float
    seed: int
    notes: list[str]
    moves: list[RankedMove]
    close: NotRequired[list[str]]
    threat: NotRequired[str | None]
    reads: NotRequired[list[Read]]
    turns: NotRequired[list[Turn]]
    win: NotRequired[float]
    rolls: NotRequired[list[dict[str, Any]]]
    pizzas: NotRequired[list[dict[str, Any]]]


class Plan(TypedDict):
    status: str
    moves: list[str]
    pizzas: int
    steps: list[str]
    notes: list[str]
    exchanges: NotRequired[int]
    slices: NotRequired[int]
    cards: NotRequired[int]
    points: NotRequired[int]
    covered: NotRequired[int]


class BotResult(TypedDict):
    bot: str
    win: float
    low: float
    high: float


class SeatResult(TypedDict):
    seat: int
    win: float
    low: float
    high: float


class SprtResult(TypedDict):
    verdict: str
    gain: float
    llr: float
    bound: float


class MatchResult(TypedDict):
    game: str
    games: int
    seed: int
    options: dict[str, Any]
    capped: int
    capped_games: list[int]
    different_games: int
    length: dict[str, float]
    bots: list[BotResult]
    seats: list[SeatResult]
    sprt: NotRequired[SprtResult]
    rows: NotRequired[list[dict[str, Any]]]


class Record:
    """A saved game, from `load_record`."""

    def __init__(self, record: saved.Record) -> None:
        self._record = record
        self.moves: list[str] = list(record.texts)  # They include the chance outcomes.
        self.bots: list[str | None] = list(record.bots)

    def positions(self) -> list[Position]:
        """Returns the start, and the position after each move."""
        return self._record.positions_with_history()

    def to_json(self) -> dict[str, Any]:
        return self._record.to_json()


def load_record(source: str | os.PathLike[str] | Mapping[str, Any]) -> Record:
    """Reads a saved game from a file's path or from a dict. Raises InputError."""
    return Record(loading.read_record(_plain(source)) if isinstance(source, Mapping) else loading.load_record(source))


def review(
    record: Record,
    *,
    sims: int | None = None,
    time: float | None = None,
    seed: int | None = None,
    jobs: int = 1,
    seat: int | None = None,
) -> dict[str, Any]:
    """Grades each decision in a saved game, as the command `review` does."""
    if not isinstance(record, Record):
        raise InputError("this takes a record from load_record", "record")
    query = {"command": "review", "record": record._record, "sims": sims, "time": time, "seed": seed, "jobs": jobs}
    return _answer({**query, "seat": seat})


def odds(
    position: Position,
    *,
    time: float | None = None,
    sims: int | None = None,
    seed: int | None = None,
    seat: int | None = None,
) -> dict[str, Any]:
    """Estimates each seat's chance of winning, from all that the position shows or from what `seat` may know."""
    return _answer({"command": "odds", "position": position, "time": time, "sims": sims, "seed": seed, "seat": seat})


def load(source: str | os.PathLike[str] | Mapping[str, Any]) -> Position:
    """Reads a position from a file's path, from JSON text or from a dict. Raises InputError."""
    if isinstance(source, Mapping):
        return loading.read_position(_plain(source))
    if isinstance(source, str) and source.lstrip().startswith("{"):
        return loading.read_position(jsontext.parse(source))
    return loading.load_position(source)


def new(
    game: str, players: int | None = None, *, options: Mapping[str, Any] | None = None, seed: int | None = None
) -> Position:
    """Deals a new game, with all hands known. The board game starts at a roll: `apply()` makes it."""
    query = {"game": game, "players": players, "options": _options(options), "seed": seed}
    return fields.validate(New, _plain(query)).position()


def analyse(
    position: Position,
    *,
    time: float | None = None,
    sims: int | None = None,
    seed: int | None = None,
    jobs: int = 1,
    moves: Sequence[str] = (),
    open: bool = False,
) -> Analysis:
    """Ranks the moves, as the command `best` does. Those in `moves` are searched as much as the best one."""
    query = {"command": "best", "position": position, "time": time, "sims": sims, "seed": seed, "jobs": jobs}
    return cast(Analysis, _answer({**query, "move": moves, "open": open}))


def plan(position: Position, *, goal: str | None = None, time: float | None = None) -> Plan:
    """Finds the optimal turn for a goal, as the command `plan` does. Its `status` says whether that is proved."""
    return cast(Plan, _answer({"command": "plan", "position": position, "goal": goal, "time": time}))


def bot(name: str) -> BuiltInBot:
    """Returns a built-in bot, such as "greedy" or "mcts:sims=500". Its `choose(position, rng)` gives a move."""
    with at("name"):
        name = fields.read_text(name, limits.MOVE_LENGTH)
    return BuiltInBot(name)


def match(
    game: str,
    bots: Sequence[str | Bot],
    *,
    games: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    sprt: bool = False,
    gain: float | None = None,
    bot_time: float = limits.BOT_SECONDS,
    start: Position | None = None,
    rows: bool = False,
    records: str | os.PathLike[str] | None = None,
) -> MatchResult:
    """Plays a match with a seat for each bot, which is a name like "greedy" or a `Bot` (picklable, for several jobs).

    With `sprt` it stops once the first bot is shown better than the other, or not better by `gain` points.
    From a `start`, that position is played out, with its unknown cards dealt afresh each time.
    With `rows` the answer has a flat dict for each game, and each game is saved in the folder `records`.
    """
    effort = fields.validate(SearchFlags, {"seed": seed, "jobs": jobs})
    named = registry.game_named(game)
    table = match_table(named, len(bots), _options(options), start)
    gain = _plain(gain)
    if gain is not None and not (sprt and isinstance(gain, int | float) and 0 < gain <= MAX_GAIN):
        raise InputError(f"gain goes with sprt=True, and is a number above 0 and up to {MAX_GAIN:g}", "gain")
    names, seated = _seated(named, bots, bot_time)
    folder = None if records is None else outputs.checked_folder(records, "records")
    scoreboard = Scoreboard(named, Match(named.ai, table, seated, effort.seed), names, records=folder)
    if sprt:
        scoreboard.start_test(gain)
    with at("games"):
        games = fields.read_whole(scoreboard.default_games if games is None else games, 1, limits.GAMES)
    listed = [scoreboard.row(played) for played in scoreboard.play(games, effort.jobs, cluster) if rows]
    return cast(MatchResult, scoreboard.to_json() | ({"rows": listed} if rows else {}))


def tournament(
    game: str,
    bots: Sequence[str | Bot],
    *,
    games: int = GAMES,
    options: Mapping[str, Any] | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    bot_time: float = limits.BOT_SECONDS,
) -> dict[str, Any]:
    """Plays every bot against every other, with so many `games` for each pairing, and rates them."""
    effort = fields.validate(SearchFlags, {"seed": seed, "jobs": jobs})
    named = registry.game_named(game)
    playing = Tournament.of(named, _options(options), *_seated(named, bots, bot_time), effort.seed)
    with at("games"):
        games = fields.read_whole(games, 1, limits.GAMES)
    for _ in playing.play(games, effort.jobs, cluster):
        pass
    return playing.to_json()


def _answer(query: dict[str, Any]) -> dict[str, Any]:
    return answer_query(_plain(query))


def _options(options: Any) -> dict[str, Any]:
    """Converts whatever `dict` accepts into a game's options, and refuses anything else with an example."""
    try:
        given = dict(options or {})
    except (TypeError, ValueError):
        raise InputError(f'expected a dict, like {{"target": 30}}, not {quote(options)}', "options") from None
    with at("options"):
        return cast(dict[str, Any], _plain(given))


def _plain(value: Any, depth: int = 0) -> Any:
    """Converts a value to JSON's types: NumPy's become Python's, and a tuple, set or range becomes a list."""
    if depth > limits.NESTING:
        raise InputError(f"this is nested more than {limits.NESTING} deep")
    if isinstance(value, Mapping):
        members = {}
        for key, member in value.items():
            with at(str(key)):
                members[key] = _plain(member, depth + 1)
        return members
    if isinstance(value, list | tuple | set | frozenset | range):
        fields.check_length(value, limits.RECORD_MOVES)
        return [_plain(member, depth + 1) for member in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _seated(game: AnyGame, bots: Sequence[str | Bot], seconds: float) -> tuple[list[str], list[Player]]:
    """Returns the names and the players for a list of built-in and users' bots."""
    if not all(isinstance(bot, str | Bot) for bot in bots):
        raise InputError("a bot is a name, or an instance of a subclass of pizzacli.Bot", "bots")
    bots = [bot.name if isinstance(bot, BuiltInBot) else bot for bot in bots]
    names = [bot if isinstance(bot, str) else type(bot).__name__ for bot in bots]
    return names, [
        named_bot(game, bot, Budget(), seconds) if isinstance(bot, str) else UserBotAdapter(game, bot, name, seconds)
        for bot, name in zip(bots, names, strict=True)
    ]
