"""The Python API, which `pizzacli` exports. Answers have the keys of the commands' JSON."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict, cast

from pizzacli import limits
from pizzacli.ai.arena.match import Match
from pizzacli.ai.arena.sprt import MOST_GAIN
from pizzacli.ai.search.budget import Budget
from pizzacli.app.bots import Bot, Entrant, named_bot
from pizzacli.app.match import Scoreboard
from pizzacli.app.new import new_table
from pizzacli.app.queries import Effort, answer_query
from pizzacli.errors import InputError, at
from pizzacli.io.files import jsontext
from pizzacli.io.position import Position
from pizzacli.io.schema import fields


class RankedMove(TypedDict):
    move: str
    win: float
    margin: float
    score: float
    visits: int
    exact: bool
    line: list[str]
    why: str
    versus: NotRequired[str]  # for all but the best move


class Analysis(TypedDict):
    seat: int
    best: str | None  # None before a roll
    sims: int
    seconds: float
    seed: int
    notes: list[str]
    moves: list[RankedMove]
    close: NotRequired[list[str]]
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


class SprtResult(TypedDict):
    verdict: str
    gain: float
    llr: float
    bound: float


class MatchResult(TypedDict):
    game: str
    games: int
    seed: int
    capped: int
    capped_games: list[int]
    bots: list[BotResult]
    sprt: NotRequired[SprtResult]


def load(source: str | os.PathLike[str] | Mapping[str, Any]) -> Position:
    """A position from a file's path, from JSON text, or from a dict. Raises InputError."""
    if isinstance(source, Mapping):
        return Position.from_json(dict(source))
    if isinstance(source, str) and source.lstrip().startswith("{"):
        return Position.from_json(jsontext.parse(source))
    return Position.load(source)


def new(
    game: str, players: int | None = None, *, options: Mapping[str, Any] | None = None, seed: int | None = None
) -> Position:
    """A fresh deal, with all hands known."""
    return load(
        answer_query({"command": "new", "game": game, "players": players, "options": dict(options or {}), "seed": seed})
    )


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
    """Ranks the moves, as `best` does. `moves` get as much study as the best one."""
    query = {"command": "best", "position": position, "time": time, "sims": sims, "seed": seed, "jobs": jobs}
    return cast(Analysis, answer_query({**query, "move": moves, "open": open}))


def plan(position: Position, *, goal: str | None = None, time: float | None = None) -> Plan:
    """The provably best use of this turn."""
    return cast(Plan, answer_query({"command": "plan", "position": position, "goal": goal, "time": time}))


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
) -> MatchResult:
    """Plays the bots, a seat each: names like "greedy", or your own. With several jobs, yours must pickle.

    With `sprt` it stops once the first bot is shown better than the other, or not better by `gain` points.
    """
    effort = fields.validate(Effort, {"seed": seed, "jobs": jobs})
    table = new_table(game, len(bots), dict(options or {}))
    if gain is not None and not (sprt and isinstance(gain, int | float) and 0 < gain <= MOST_GAIN):
        raise InputError(f"gain goes with sprt=True, and is a number above 0 and up to {MOST_GAIN:g}", "gain")
    if not all(isinstance(bot, str | Bot) for bot in bots):
        raise InputError("a bot is a name, or an instance of a subclass of pizzacli.Bot", "bots")
    names = [bot if isinstance(bot, str) else type(bot).__name__ for bot in bots]
    seated = [
        named_bot(bot, Budget(), bot_time) if isinstance(bot, str) else Entrant(bot, type(bot).__name__, bot_time)
        for bot in bots
    ]
    scoreboard = Scoreboard(Match(table, seated, effort.seed), names)
    if sprt:
        scoreboard.start_test(gain)
    with at("games"):
        games = fields.read_whole(scoreboard.usual_games if games is None else games, 1, limits.GAMES)
    for _ in scoreboard.play(games, effort.jobs, cluster):
        pass
    return cast(MatchResult, scoreboard.to_json())
